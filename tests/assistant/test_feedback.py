from xml.etree import ElementTree

import pytest

from pria.assistant.changes import catch_up
from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.edition.atom import digest_as_atom
from pria.assistant.edition.digest import digest, saved_cards
from pria.assistant.news.feeds import add_feeds, remove_feed
from pria.assistant.recall.search import search
from pria.assistant.refresh import refresh
from pria.errors import InputError, NotFoundError
from pria.store import analyses
from tests.support.editions import EVENTS, cover
from tests.support.newsdesk import Newsdesk
from tests.support.web import google_item, rss
from tests.support.world import NEWS, subjects


def act(context, **action):
    apply_action(context, parse_action(action))
    return digest(context, 100)["cards"]


def card_titled(context, title):
    return next(card for card in digest(context, 100)["cards"] if card["title"] == title)


def mean_place(cards, subject, but):
    others = [card for card in cards if card["title"] != but]
    places = [place for place, name in enumerate(subjects(others)) if name == subject]
    return sum(places) / len(places)


@pytest.mark.parametrize(
    ("verdict", "subject", "sign"), [("like", "baking", -1), ("dislike", "tennis", 1)]
)
@pytest.mark.slow
def test_a_verdict_moves_its_neighbours_at_once_and_can_be_undone(reader, verdict, subject, sign):
    before, title = digest(reader, 100)["cards"], NEWS[subject][1]
    story = card_titled(reader, title)["id"]
    after = act(reader, type=verdict, id=story)
    assert sign * (mean_place(after, subject, title) - mean_place(before, subject, title)) > 0
    assert act(reader, type="clear", id=story) == before


def test_a_like_seeds_the_next_walk(reader, clock):
    liked = NEWS["baking"][1]
    act(reader, type="like", id=card_titled(reader, liked)["id"])
    refresh(reader)
    cards = digest(reader, 100)["cards"]
    assert liked not in [card["title"] for card in cards]
    assert any(liked[:30] in card["why"] for card in cards)
    assert search(reader, "pastry recipes")[0]["title"] == liked


def test_an_opened_card_stays_in_place_until_the_next_digest(reader):
    before = digest(reader, 100)["cards"]
    after = act(reader, type="open", id=before[2]["id"])
    assert after == [*before[:2], before[2] | {"read": True}, *before[3:]]
    assert act(reader, type="like", id=before[-1]["id"])[2]["id"] == before[2]["id"]
    refresh(reader)
    assert before[2]["id"] not in [card["id"] for card in digest(reader, 100)["cards"]]


def test_a_saved_story_outlives_its_feed(reader, world, clock):
    card = digest(reader, 1)["cards"][0]
    act(reader, type="save", id=card["id"])
    world.headlines[:] = ["Volcano erupts on a remote island in the Pacific"] * 2
    clock.advance(400 * 86400)
    refresh(reader)
    assert [saved["url"] for saved in saved_cards(reader)] == [card["url"]]
    act(reader, type="unsave", id=card["id"])
    assert saved_cards(reader) == []


def test_a_like_from_a_phone_counts_after_its_story_has_expired(reader):
    copy = {
        "title": "Volcano erupts on a remote island",
        "url": "https://wire.com/news/volcano-erupts",
    }
    act(reader, type="like", id="999999", card=copy)
    assert search(reader, "volcano")[0]["url"] == copy["url"]


def test_bad_actions_are_refused(context):
    with pytest.raises(NotFoundError):
        act(context, type="like", id="7")
    for action in (
        {"type": "like", "id": "x"},
        {"type": "mute", "kind": "phrase", "value": " "},
        {},
    ):
        with pytest.raises(InputError):
            act(context, **action)


def test_a_card_can_be_saved_after_its_article_has_gone(reader, world):
    card = next(card for card in digest(reader, 100)["cards"] if card["source"] == "Herald")
    remove_feed(reader, world.feeds[0])
    analyses.drop_unused(reader.store)
    act(reader, type="save", id=int(card["id"]), card=card)
    assert [saved["url"] for saved in saved_cards(reader)] == [card["url"]]


@pytest.fixture
def covered(context):
    desk = Newsdesk(context)
    cover(desk, EVENTS[0], outlets=3)
    catch_up(context)
    return digest(context)["cards"][0]


def history(context):
    return context.store.pairs("SELECT url, title FROM pages")


def test_the_link_that_was_opened_is_the_one_recorded(context, covered):
    other = covered["also"][1]
    assert act(context, type="open", id=covered["id"], url=other["url"])[0]["read"]
    assert history(context) == {other["url"]: other["title"]}


def test_a_story_known_only_from_google_is_read_only_through_its_link(world, context):
    lead = (EVENTS[0], "The Wire")
    feed = world.web.serve("/google.xml", rss([google_item(lead, home="https://wire.example/")]))
    add_feeds(context, [feed])
    catch_up(context)
    [card] = digest(context)["cards"]
    assert not act(context, type="open", id=card["id"], url=card["url"])[0]["read"]
    assert history(context) == {}
    assert act(context, type="open", id=card["id"], url=card["via_google"])[0]["read"]
    assert history(context) == {None: EVENTS[0]}


def test_what_xml_cannot_hold_does_not_break_the_atom_feed(context, covered):
    context.store.run("UPDATE articles SET title = title || ?1, url = url || ?1", ["\uffff"])
    [link] = ElementTree.fromstring(digest_as_atom(context)).findall("{*}entry/{*}link")
    assert link.get("href") == covered["url"]
