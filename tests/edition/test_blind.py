import json
import shutil

import pytest

from pria.assistant.changes import catch_up
from pria.assistant.context import open_context
from pria.assistant.edition import blind
from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.privacy.forgetting import forget
from pria.demo import fiction, fill
from pria.errors import InputError, NotFoundError
from pria.home import Home
from pria.store import cards


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with open_context(Home.under(tmp_path_factory.mktemp("demo"))) as context:
        fill(context)
        catch_up(context)
    return context.home.root


@pytest.fixture
def context(demo, home):
    shutil.copytree(demo, home.root, dirs_exist_ok=True)
    with open_context(home) as context:
        yield context


def ids(tab):
    return [item["id"] for item in tab["items"]]


def tabs_by_ranker(test):
    return {tab["ranker"]: tab for tab in test["round"]["tabs"]}


def personal_order(context):
    return [str(place.story_id) for place in cards.order(context.store)]


def play(context, useful_places):
    """Start a round, mark these places of PrIA's list, and reveal it."""
    started = blind.new_test(context)["round"]
    order = personal_order(context)
    prias = next(tab for tab in started["tabs"] if ids(tab) == sorted(ids(tab), key=order.index))
    for place in useful_places:
        blind.mark(context, started["id"], ids(prias)[place], True)
    for tab in "AB":
        blind.finish_list(context, started["id"], tab)
    return blind.reveal(context)


@pytest.mark.slow
def test_the_lists_are_the_personal_order_and_googles_own_order(context):
    tabs = tabs_by_ranker(play(context, []))
    assert ids(tabs["pria"]) == personal_order(context)[:20]
    story_of = context.store.pairs("SELECT title, CAST(story_id AS TEXT) FROM articles")
    at_google = [story_of[each.articles[0].title] for each in fiction.stories() if each.is_top]
    assert ids(tabs["google"]) == list(dict.fromkeys(at_google))[:20]


def test_nothing_tells_the_lists_apart_and_either_may_come_first(context):
    rounds = [blind.new_test(context)["round"] for _ in range(30)]
    assert len({tuple(ids(round["tabs"][0])) for round in rounds}) == 2
    for tab in rounds[0]["tabs"]:
        assert (tab["ranker"], tab["scores"], len(tab["items"])) == (None, None, 20)
        assert {key for item in tab["items"] for key in item} == {"id", "title", "source", "useful"}


def test_a_round_is_scored_once_and_then_closed(context):
    test = play(context, [0, 2, 9, 19])
    assert tabs_by_ranker(test)["pria"]["scores"] == pytest.approx(
        {
            "precision_at_5": 2 / 5,
            "precision_at_10": 3 / 10,
            "average_precision": (1 / 1 + 2 / 3 + 3 / 10 + 4 / 20) / 4,
        }
    )
    assert blind.reveal(context)["totals"]["rounds"] == 1
    with pytest.raises(NotFoundError, match="over"):
        blind.mark(context, test["round"]["id"], ids(test["round"]["tabs"][0])[0], True)


def test_a_round_cannot_be_revealed_half_done(context):
    started = blind.new_test(context)["round"]
    with pytest.raises(InputError, match="list A and list B"):
        blind.reveal(context)
    apply_action(context, parse_action({"type": "blind_done", "test": started["id"], "tab": "A"}))
    with pytest.raises(InputError, match="through list B first"):
        blind.reveal(context)
    for id in ids(started["tabs"][1]):
        blind.mark(context, started["id"], id, False)
    assert blind.reveal(context)["round"]["revealed"]


def test_rounds_add_up_and_never_repeat_a_story(context, monkeypatch):
    monkeypatch.setattr(blind, "LIST_LENGTH", 10)
    first, second = play(context, [0, 1, 2]), play(context, [])
    seen = [{id for tab in test["round"]["tabs"] for id in ids(tab)} for test in (first, second)]
    assert seen[0].isdisjoint(seen[1])
    assert second["totals"]["rounds"] == 2
    assert second["totals"]["pria"]["precision_at_5"] == pytest.approx(0.3)
    assert "more news" in second["unavailable"]


def test_a_story_in_both_lists_is_marked_and_unmarked_in_both(context):
    started = blind.new_test(context)["round"]
    shared = min(set(ids(started["tabs"][0])) & set(ids(started["tabs"][1])))
    for useful in (True, False):
        blind.mark(context, started["id"], shared, useful)
        for tab in blind.current_test(context)["round"]["tabs"]:
            assert [item["id"] for item in tab["items"] if item["useful"]] == [shared] * useful
    with pytest.raises(NotFoundError, match="not in this round"):
        blind.mark(context, started["id"], "0", True)


def test_a_muted_source_leaves_a_round_in_progress(context):
    assert "Meridian Wire" in json.dumps(blind.new_test(context))
    mute = {"type": "mute", "kind": "source", "value": "meridianwire.example"}
    apply_action(context, parse_action(mute))
    assert "Meridian Wire" not in json.dumps(blind.current_test(context))


def test_promise_5_forgetting_drops_the_round_and_keeps_the_scores(context):
    play(context, [0])
    forget(context, "pulsereport.example")
    test = blind.current_test(context)
    assert (test["round"], test["totals"]["rounds"]) == (None, 1)


def test_without_history_there_is_nothing_to_test(home):
    with open_context(home) as context:
        assert "no reading" in blind.current_test(context)["unavailable"]
        with pytest.raises(InputError, match="no reading"):
            blind.new_test(context)
