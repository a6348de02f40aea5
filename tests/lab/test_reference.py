"""The engine against the outputs of the Mahout build that the paper's authors published."""

import numpy as np
import pytest

from attack_lab.knn.attack import aux_sizes
from attack_lab.knn.service import TEAMMATE, Rules, Service, count_counterparts

LOWEST_ID = Rules(random_ties=False)


def teams_of(case, table):
    """(ids of the accounts, their profile) for each distinct Sybil profile."""
    for team in case["teams"]:
        target = table.profiles.take(np.array([table.users.index(str(team["target"]))]))
        ids = team["sybil_ids"]
        shared = "aux" in team
        groups = [ids] if shared else [[sybil] for sybil in ids]
        for accounts, aux in zip(
            groups, [team["aux"]] if shared else team["aux_per_sybil"], strict=True
        ):
            assert len(aux) == aux_sizes(target.sizes, round(100 * team["aux_share"]))[0]
            yield accounts, target.keep(np.isin(target.items, np.array(aux) - 1))


def check(answers, asker, accounts, row_of, reference):
    for copy, account in enumerate(accounts):
        expected = reference[account]
        neighbours = [TEAMMATE if n in accounts else row_of[n] for n in expected["neighbours"]]
        ours = sorted(
            zip(answers.neighbours[asker, copy], answers.similarities[asker, copy], strict=True)
        )
        theirs = sorted(zip(neighbours, expected["similarities"], strict=True))
        assert [row for row, _ in ours] == [row for row, _ in theirs]
        assert [value for _, value in ours] == pytest.approx([value for _, value in theirs])

        items = {int(item) + 1 for item in answers.items[asker, copy] if item >= 0}
        above, at_cut = set(expected["items_above_cut"]), set(expected["items_at_cut"])
        assert above <= items <= above | at_cut
        estimates = [np.float32(value) for _, value in expected["recommendations"]]
        assert list(answers.estimates[asker, copy, : len(items)]) == estimates


@pytest.fixture(scope="module")
def references(golden):
    results = golden("mahout_fork_lower")
    return [
        (case, {sybil["sybil"]: sybil for sybil in result["sybils"]})
        for case, result in zip(golden("cases"), results, strict=True)
    ]


@pytest.mark.parametrize("number", range(60))
def test_reference_case_with_the_sybils_inside_the_service(movielens, references, number):
    case, reference = references[number]
    teams = list(teams_of(case, movielens))
    members, accounts = movielens.profiles, [[int(user)] for user in movielens.users]
    for ids, profile in teams:
        members, accounts = members.followed_by(profile), [*accounts, ids]
    order = np.argsort([ids[0] for ids in accounts])
    row_of = {account: row for row, place in enumerate(order) for account in accounts[place]}
    service = Service(members.take(order), LOWEST_ID, np.array([len(accounts[at]) for at in order]))

    rows = np.array([row_of[ids[0]] for ids, _ in teams])
    answers = service.ask_as_members(rows, len(teams[0][0]), np.random.default_rng(number))

    for asker, (ids, _) in enumerate(teams):
        check(answers, asker, ids, row_of, reference)


def test_single_team_cases_with_the_sybils_as_newcomers(movielens, references):
    service = Service(movielens.profiles, LOWEST_ID)
    row_of = {int(user): row for row, user in enumerate(movielens.users)}
    for case, reference in references[:42]:
        [(ids, profile)] = teams_of(case, movielens)
        answers = service.ask_as_newcomers(profile, len(ids), np.random.default_rng(0))
        check(answers, 0, ids, row_of, reference)


def test_every_users_counterpart_count(movielens, golden):
    expected = golden("perfect_counterparts")
    assert [int(user) for user in movielens.users] == expected["user_ids"]
    assert count_counterparts(Service(movielens.profiles)).tolist() == expected["fork"]
