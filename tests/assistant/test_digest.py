import pytest

from pria.assistant.changes import catch_up
from pria.assistant.edition.digest import digest
from pria.assistant.news.feeds import remove_feed
from pria.assistant.profile import interests, learning
from pria.assistant.refresh import follow_browsers, refresh
from pria.language.analyser import Analyser
from tests.support.browsers import Visit
from tests.support.web import item, rss
from tests.support.world import NEWS, READING, SUBJECT_OF, read, reading, subjects


def cards_of(context):
    return digest(context, 100)["cards"]


def test_the_digest_leads_with_what_was_read_about_and_drops_nothing(reader):
    cards = cards_of(reader)
    assert set(subjects(cards)[:6]) == {"tennis", "space"}
    assert {card["title"] for card in cards} == set(SUBJECT_OF)
    scores = [card["score"] for card in cards]
    assert scores == sorted(scores, reverse=True)


def test_a_reason_names_the_read_and_the_entity_that_carried_it(reader):
    card = next(card for card in cards_of(reader) if card["title"] == NEWS["tennis"][0])
    assert any(title[:40] in card["why"] for title in READING["tennis"])
    assert "Federer" in card["why"]


def test_what_was_read_leaves_the_digest_by_address_or_by_headline(reader, world):
    first, second, *rest = cards_of(reader)
    by_address = Visit(first["url"] + "?utm_source=x", "Its editor has renamed this story", 0, 90)
    by_address = by_address._replace(at=reader.now() - 60)
    world.browse([*world.visits, by_address, read(second["title"], "syndicator.com")])
    follow_browsers(reader)
    assert [card["id"] for card in cards_of(reader)] == [card["id"] for card in rest]
    refresh(reader)
    assert {card["id"] for card in cards_of(reader)} == {card["id"] for card in rest}


def test_with_no_history_the_sources_order_stands_and_says_so(world, context):
    world.subscribe(context)
    refresh(context)
    result = digest(context, 100)
    assert not result["personalised"] and "own order" in result["notice"]
    herald = [card["title"] for card in result["cards"] if card["source"] == "Herald"]
    assert herald == world.headlines[::2]


def test_picked_interests_stand_in_for_a_history(world, context):
    world.subscribe(context)
    interests.pick_starters(context, ["business"])
    refresh(context)
    best = cards_of(context)[0]
    assert SUBJECT_OF[best["title"]] == "money" and "You picked Business" in best["why"]


@pytest.mark.slow
def test_each_text_is_analysed_once(reader, world, monkeypatch):
    seen, analyse = [], Analyser.analyse

    def recording(self, texts, *rest):
        seen.extend(texts)
        return analyse(self, texts, *rest)

    monkeypatch.setattr(Analyser, "analyse", recording)
    world.headlines.append("Volcano erupts on a remote island in the Pacific")
    world.browse([*world.visits, read(NEWS["money"][0], "syndicator.com")])
    refresh(reader)
    refresh(reader)
    assert seen == [world.headlines[-1]]


def test_a_long_history_gives_a_digest_from_its_newest_pages_first(world, context, monkeypatch):
    monkeypatch.setattr("pria.assistant.refresh.FIRST_PAGES", 5)
    old = [
        read(title, "baking-weekly.com", 24 * (20 + n)) for n, title in enumerate(READING["baking"])
    ]
    world.browse([*reading("space"), *old])
    world.subscribe(context)
    first = refresh(context)
    assert (first["pages"], first["backlog"]) == (5, True)
    assert subjects(cards_of(context))[0] == "space"
    second = refresh(context)
    assert (second["pages"], second["backlog"]) == (9, False)


@pytest.mark.slow
def test_an_interest_can_be_weakened_strengthened_and_forgotten(reader):
    from pria.assistant.profile.interest_map import map_interests

    def interest_in(word):
        map_interests(reader)
        found = interests.describe(reader)["interests"]
        return next((i for i in found if word in " ".join(i["examples"])), None)

    for word, other, subject in [("tennis", "NASA", "tennis"), ("NASA", "tennis", "space")]:
        for _ in range(2):
            interests.change(reader, interest_in(word)["id"], "strengthen")
            interests.change(reader, interest_in(other)["id"], "weaken")
        catch_up(reader)
        if interest_in(word)["steer"] > 0:
            assert subjects(cards_of(reader))[:2] == [subject] * 2
    assert interest_in("tennis")["steer"] == 0

    interests.change(reader, interest_in("NASA")["id"], "forget")
    refresh(reader)
    assert interest_in("NASA") is None
    assert subjects(cards_of(reader))[0] == "tennis"


def test_a_feed_removed_during_a_rebuild_leaves_the_digest(reader, world, clock, monkeypatch):
    rebuild = learning.rebuild_profile

    def interrupted(*arguments):
        rebuild(*arguments)
        remove_feed(reader, world.feeds[0])

    monkeypatch.setattr(learning, "rebuild_profile", interrupted)
    clock.advance(86400)
    catch_up(reader)
    assert {card["source"] for card in cards_of(reader)} == {"Courier"}


def test_a_visit_with_a_poor_title_still_counts_as_having_read_the_story(world, context):
    urls = [f"https://paper.example/{number}" for number in (1, 2, 3)]
    world.feeds = [world.web.serve("/paper.xml", rss(map(item, NEWS["money"], urls)))]
    world.browse(
        Visit(url, title, context.now() - 60) for url, title in [(urls[0], ""), (urls[1], "Rates")]
    )
    world.subscribe(context)
    refresh(context)
    assert [card["url"] for card in cards_of(context)] == urls[2:]
