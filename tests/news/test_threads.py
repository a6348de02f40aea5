"""Threads, main events and rounds. The headlines are model-written."""

import random

import pytest

from pria.assistant.news import grouping
from pria.assistant.news.stories import stories_by_id
from pria.clock import DAY, HOUR
from pria.store import articles, stories
from tests.support.newsdesk import Newsdesk
from tests.support.world import SUBJECT_OF

ERUPTION = [
    "Volcano erupts in Iceland, forcing evacuation of fishing town",
    "Iceland fishing town evacuated as volcano erupts",
    "Residents flee Iceland town after volcano erupts",
    "Icelandic volcano erupts near evacuated fishing town",
]
FLIGHTS = [
    "Ash from the volcano in Iceland grounds flights across Europe",
    "Flights grounded across Europe by ash from Iceland volcano",
    "Airlines in Europe ground flights over Iceland volcano ash",
]
RATES = ["Central bank raises interest rates again", "Central bank lifts interest rates again"]


@pytest.fixture
def desk(context):
    return Newsdesk(context)


def main_events(context, **options):
    return [each.story_id for each in stories.main_events(context.store, context.now(), **options)]


def test_the_days_of_one_affair_are_one_thread(context, desk, clock):
    desk.stories(*ERUPTION, *RATES)
    clock.advance(2 * DAY)
    eruption, rates, flights = desk.stories(*FLIGHTS)
    thread_id = stories.thread_of(context.store, flights.id)
    assert [each.story_id for each in stories.in_thread(context.store, thread_id)] == [
        flights.id,
        eruption.id,
    ]
    assert "Iceland" in stories.threads(context.store, [thread_id])[thread_id].title
    assert main_events(context, horizon=7 * DAY) == [flights.id, rates.id]
    assert main_events(context, horizon=7 * DAY, per_thread=2)[:2] == [flights.id, eruption.id]


def test_look_alikes_are_not_one_thread(desk):
    quakes = desk.stories(*(f"Strong earthquake hits {x}" for x in ("Japan", "Chile", "Turkey")))
    assert len({story.facts.thread_id for story in quakes}) == 3


def test_main_events_go_by_distinct_outlets_and_by_age(context, desk, clock):
    for title in ERUPTION:
        desk.post(title, outlet="alder" if title is ERUPTION[0] else "birch")
    eruption, rates = desk.stories(*RATES, RATES[0])
    assert (eruption.facts.outlets, len(eruption.also)) == (2, 3)
    assert main_events(context) == [rates.id, eruption.id]
    clock.advance(DAY)
    *_, storm = desk.stories("Storm closes ports on the coast", "Coast ports closed by storm")
    assert main_events(context)[0] == storm.id
    clock.advance(1000 * DAY)
    assert main_events(context)[0] == storm.id


def test_a_headline_edited_in_place_is_a_development(desk, clock):
    url = desk.post("Two hikers missing in the Cairngorms", outlet="alder")
    (before,) = desk.stories()
    clock.advance(HOUR)
    desk.post("Two walkers missing in the Cairngorms", outlet="alder", url=url)
    assert desk.stories()[0].facts.development == before.facts.development
    desk.post("Two walkers found dead in the Cairngorms", outlet="alder", url=url)
    (after,) = desk.stories()
    assert after.facts.development > before.facts.version


def test_a_development_is_news_once_and_leads_even_if_all_came_at_once(desk, clock):
    desk.post("Senate rejects the housing bill")
    desk.post("Senate to vote on the housing bill", published=clock() - 5 * HOUR)
    (first,) = desk.stories()
    clock.advance(HOUR)
    (later,) = desk.stories("Housing bill fails in the Senate", "Senate may vote on housing bill")
    assert first.title == later.title == "Senate rejects the housing bill"
    assert later.facts.development == first.facts.development
    assert later.facts.developed_at == first.published


def test_an_outcome_leads_however_many_awaited_it(desk, clock):
    for _ in range(12):
        desk.post("Senate to vote on the housing bill", published=clock() - 5 * HOUR)
    (story,) = desk.stories(*["Senate rejects the housing bill"] * 4)
    assert story.title == "Senate rejects the housing bill"


def test_a_lead_gives_the_toll_unless_something_has_happened_since(desk, clock):
    (story,) = desk.stories("Several dead in Peru bus crash", "Bus crash in Peru kills 12")
    assert story.title == "Bus crash in Peru kills 12"
    clock.advance(HOUR)
    (story,) = desk.stories("Driver arrested over Peru bus crash")
    assert story.title == "Driver arrested over Peru bus crash"


def test_an_older_article_that_comes_late_is_no_development(desk, clock):
    (before,) = desk.stories("Harlow found guilty of fraud")
    desk.post("Harlow resigns over fraud", published=clock() - 6 * HOUR)
    (after,) = desk.stories()
    assert (after.title, after.facts.development) == (before.title, before.facts.development)


def test_a_removed_article_leaves_no_word_behind_and_its_story_a_lead(context, desk):
    desk.post("Zanzibar volcano erupts in Iceland, forcing evacuation of town", "Lava flows.")
    (story,) = desk.stories(ERUPTION[0])
    articles.delete(context.store, [story.facts.lead_id])
    assert context.store.column("SELECT words FROM story_words") == []
    assert stories_by_id(context, [story.id])[0].title == ERUPTION[0]
    assert desk.stories()[0].facts.outlets == 1


@pytest.mark.parametrize("seed", range(4))
def test_in_any_order_each_article_has_one_story_and_every_id_lasts(
    context, desk, clock, monkeypatch, seed
):
    monkeypatch.setattr(grouping, "ROUND_SIZE", 3)
    chance, waiting = random.Random(seed), [*ERUPTION, *FLIGHTS, *RATES, *SUBJECT_OF]
    chance.shuffle(waiting)
    posted, shown = [], {}
    while waiting:
        titles = [waiting.pop() for _ in range(min(len(waiting), chance.randint(1, 6)))]
        posted += titles
        clock.advance(chance.uniform(0, HOUR))
        pool = desk.stories(*titles)
        cards = [[story.title, *(each["title"] for each in story.also)] for story in pool]
        assert sorted(title for card in cards for title in card) == sorted(posted)
        shown |= {story.id: story.title for story in pool}
        for story_id, title in shown.items():
            assert title in stories_by_id(context, [story_id])[0].titles
