import feedparser
import pytest

from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.edition.atom import digest_as_atom
from pria.assistant.edition.digest import digest, saved_cards
from pria.assistant.edition.mutes import Mutes, kind_of
from pria.assistant.news.feeds import remove_feed
from pria.assistant.recall.search import search
from pria.assistant.refresh import refresh
from pria.errors import InputError, NotFoundError
from pria.store import analyses, mutes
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
    ("verdict", "subject", "sign"), [("like", "baking", -1), ("dislike", "space", 1)]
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


@pytest.mark.parametrize("name", ["herald", "daily-herald.com", "https://www.Daily-Herald.com/"])
@pytest.mark.slow
def test_a_muted_source_is_gone_everywhere(reader, name):
    before = digest(reader, 100)["cards"]
    act(reader, type="save", id=next(c["id"] for c in before if c["source"] == "Herald"))
    assert kind_of(reader.store, name) == "source"
    after = act(reader, type="mute", kind="source", value=name)
    assert {card["source"] for card in after} == {"Courier"}
    assert saved_cards(reader) == []
    atom = feedparser.parse(digest_as_atom(reader))
    assert [entry.link for entry in atom.entries] == [card["url"] for card in after]
    refresh(reader)
    assert "herald" not in str(digest(reader, 100)["cards"]).lower()
    assert len(act(reader, type="unmute", kind="source", value=name)) == len(before)


def test_another_outlet_leads_a_story_whose_source_is_muted(context):
    def coverage(name):
        url = f"https://{name}.com/a"
        return {
            "title": name,
            "source": name,
            "site": f"{name}.com",
            "url": url,
            "via_google": None,
        }

    card = coverage("a") | {
        "summary": "by a",
        "entities": [],
        "also": [coverage("b"), coverage("c")],
    }
    mutes.add(context.store, "source", "a.com")
    mutes.add(context.store, "source", "c")
    assert Mutes(context.store).applied_to(card) == coverage("b") | {
        "summary": "",
        "entities": [],
        "also": [],
    }


@pytest.mark.parametrize(
    ("phrase", "text", "hidden"),
    [
        ("art", "Modern ART: a review", True),
        ("art", "A party starts", False),
        ("c++", "Why C++ endures", True),
        ("o'neill", "O’Neill’s return", True),
        ("地震", "東京で地震が発生", True),
        (".*", "Anything", False),
    ],
)
def test_a_muted_phrase_matches_whole_words_and_stays_text(context, phrase, text, hidden):
    mutes.add(context.store, "phrase", phrase)
    assert Mutes(context.store).hides_text(text) == hidden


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
    act(reader, type="save", id=int(card["id"]))
    assert [saved["url"] for saved in saved_cards(reader)] == [card["url"]]
