from itertools import product

import numpy as np
import pytest
from scipy import sparse

from attack_lab.aggregator import clients
from attack_lab.aggregator.adversary import area_under_curve, beliefs, deal_folds
from attack_lab.aggregator.run import PRIA, SEARCHING, SIGNED_IN, run
from attack_lab.aggregator.tradeoff import (
    BORROWED_DECOYS,
    PLAIN,
    POPULAR_SHELF,
    RANDOM_SHELF,
    Tradeoff,
)
from attack_lab.report.results import matching
from attack_lab.words import terms_in
from pria.assistant.privacy.export import export
from pria.errors import InputError
from pria.progress import silent
from tests.support.ratings import lab_json, write_click_log


def gains(data):
    return {row["client"]: row["gain"] for row in matching(data["beliefs"], subject="health")}


@pytest.mark.slow
def test_promise_1_the_aggregator_learns_nothing_from_prias_requests(tmp_path, home):
    data = lab_json("aggregator", "--data", write_click_log(tmp_path), "--out", tmp_path / "out")

    assert gains(data)[PRIA] == 0
    assert gains(data)[SIGNED_IN] > 0.5 and gains(data)[SEARCHING] > 0.5
    [pria] = matching(data["clients"], client=PRIA)
    assert pria["distinct_request_sets"] == 1 and pria["median_requests"] > 5
    [plain] = matching(data["tradeoff"], client=PLAIN, searches=5)
    [hidden] = matching(data["tradeoff"], client=BORROWED_DECOYS, decoys=95)
    assert hidden["gain"] < plain["gain"] / 2
    assert hidden["finds"] >= plain["finds"] > 0.5
    assert {row["gain"] for row in matching(data["tradeoff"], searches=0)} == {0}
    assert "too few labelled articles" in (tmp_path / "out" / "aggregator.html").read_text()
    assert not home.store_file.exists()


def test_a_planner_that_looked_at_the_history_would_be_caught(tmp_path, monkeypatch):
    def leaky(context):
        history = str(export(context))
        return [f"https://news.example/{int('insulin' in history or 'asthma' in history)}"]

    monkeypatch.setattr(clients, "planned_requests", leaky)
    data = run(write_click_log(tmp_path), 90, 0, silent).data
    for row in *matching(data["beliefs"], client=PRIA), *matching(data["tradeoff"], searches=0):
        assert row["gain"] > 0.1 and row["auc"] == 1


def test_decoys_are_added_to_the_real_searches_and_are_never_the_readers_own():
    real, rng = [["insulin"], ["derby"], ["ferry"]], np.random.default_rng(0)
    borrowed = clients.with_others_searches(real, 1, rng)
    padded = clients.with_random_words(real, 4, terms_in(["beach goal"]), rng)

    for own, with_borrowed, with_random in zip(real, borrowed, padded, strict=True):
        assert set(own) < set(with_borrowed) and len(with_borrowed) == 2
        assert with_random == sorted([*own, "beach", "goal"])


def test_no_client_sees_the_articles_that_it_has_to_find():
    words = ["".join(letters) for letters in product("bcdfg", repeat=4)][:500]
    reads = list(np.arange(500).reshape(100, 5))
    tradeoff = Tradeoff(reads, terms_in(words), np.random.default_rng(0))

    searchers = matching(list(tradeoff.searchers(lambda sent: {})), client=PLAIN)
    shelves = list(tradeoff.shelves({}))

    assert [row["articles_fetched"] for row in searchers] == [1, 4, 4, 4]
    assert {row["finds"] for row in searchers} == {0}
    assert matching(shelves, client=POPULAR_SHELF, articles_fetched=25)[0]["finds"] == 0
    [half] = matching(shelves, client=RANDOM_SHELF, articles_fetched=250)
    assert half["finds"] == pytest.approx(0.5, abs=0.15)


def test_a_readers_own_answer_plays_no_part_in_the_belief_about_them():
    rng = np.random.default_rng(0)
    interested = rng.random(100) < 0.3
    features = sparse.hstack([sparse.eye_array(100), rng.normal(size=(100, 2))], format="csr")
    folds, flipped = deal_folds(interested, rng), interested.copy()
    flipped[7] ^= True

    before, after = beliefs(features, interested, folds), beliefs(features, flipped, folds)

    assert (before.prior[7], before.posterior[7]) == (after.prior[7], after.posterior[7])
    assert (before.posterior != after.posterior).any()


def test_area_under_curve_counts_a_tie_as_half():
    interested = np.array([True, True, False, False])
    assert area_under_curve(np.array([0.9, 0.2, 0.2, 0.1]), interested) == 3.5 / 4


def test_a_log_without_categories_is_refused(shared_data):
    with pytest.raises(InputError, match="category column"):
        run(shared_data / "deskdrop", 100, 0, silent)
