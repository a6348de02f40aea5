"""What follows a change, and which of two actions stands."""

import pytest

from pria.assistant.changes import catch_up, follow_change
from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.edition.digest import digest, saved_cards
from pria.assistant.news.feeds import add_feed_url, remove_feed
from pria.assistant.refresh import refresh
from pria.clock import DAY, HOUR
from pria.store import marks, mutes, stories
from pria.store.staleness import is_overtaken
from tests.support.web import google_item, item, rss

STORM = "Gales close every harbour along the northern coast"
FERRY = "Ferry firms cancel all sailings until further notice"


def act(context, done_at=None, **action):
    apply_action(context, parse_action(action), done_at)


def card_titled(context, title):
    cards = digest(context, 100)["cards"]
    return next(c for c in cards if title in [c["title"], *(a["title"] for a in c["also"])])


@pytest.mark.parametrize(("hours_ago", "verdict"), [(2, "dislike"), (0.5, "like")])
def test_the_newest_verdict_wins_by_its_own_time(reader, clock, hours_ago, verdict):
    story = digest(reader, 1)["cards"][0]["id"]
    act(reader, type="dislike", id=story)
    clock.advance(HOUR)
    act(reader, clock() - hours_ago * HOUR, type="like", id=story)
    assert marks.find(reader.store, int(story)).verdict == verdict


def test_what_was_taken_back_is_not_redone_by_an_older_action(reader, clock):
    story, earlier = digest(reader, 1)["cards"][0]["id"], clock() - HOUR
    for do, undo, subject in (
        ("save", "unsave", {"id": story}),
        ("like", "clear", {"id": story}),
        ("mute", "unmute", {"kind": "phrase", "value": "rockets"}),
    ):
        act(reader, type=do, **subject)
        act(reader, type=undo, **subject)
        act(reader, earlier, type=do, **subject)
    assert (marks.find(reader.store, int(story)), mutes.listed(reader.store)) == (None, [])


def test_an_action_under_a_wrong_clock_does_not_outrank_later_ones(reader, clock):
    story = digest(reader, 1)["cards"][0]["id"]
    clock.advance(900 * DAY)
    act(reader, type="dislike", id=story)
    clock.advance(-900 * DAY + HOUR)
    act(reader, clock(), type="like", id=story)
    assert marks.find(reader.store, int(story)).verdict == "like"


def test_a_choice_is_ranked_at_once_and_feedback_is_not(reader, world):
    act(reader, type="like", id=digest(reader, 1)["cards"][0]["id"])
    assert not is_overtaken(reader.store)
    add_feed_url(reader, world.web.serve("/storm", rss([item(STORM, "https://a.example/1")])))
    assert is_overtaken(reader.store)
    follow_change(reader)
    assert card_titled(reader, STORM) and not is_overtaken(reader.store)


def test_marks_and_old_ids_outlast_a_merge(reader, world):
    for name, title in (("Alpha", STORM), ("Beta", FERRY)):
        feed = rss([item(title, f"https://{name}.example/1")], title=name)
        add_feed_url(reader, world.web.serve(f"/{name}", feed))
    catch_up(reader)
    first, second = (card_titled(reader, title)["id"] for title in (STORM, FERRY))
    assert first != second
    act(reader, type="save", id=second)
    add_feed_url(
        reader, world.web.serve("/g", rss([google_item((STORM, "Alpha"), (FERRY, "Beta"))]))
    )
    catch_up(reader)
    assert (card_titled(reader, FERRY)["id"], card_titled(reader, FERRY)["saved"]) == (first, True)
    assert [(card["id"], card["title"]) for card in saved_cards(reader)] == [(first, FERRY)]
    assert stories.current_id(reader.store, int(second)) == int(first)
    act(reader, type="unsave", id=second)
    assert saved_cards(reader) == []


def test_a_marked_story_that_leaves_the_pool_and_returns_is_the_same(reader, world):
    url = world.web.serve("/storm", rss([item(STORM, "https://a.example/1")]))
    add_feed_url(reader, url)
    catch_up(reader)
    story = card_titled(reader, STORM)["id"]
    act(reader, type="save", id=story)
    remove_feed(reader, url)
    refresh(reader)
    add_feed_url(reader, url)
    catch_up(reader)
    assert (card_titled(reader, STORM)["id"], card_titled(reader, STORM)["saved"]) == (story, True)
