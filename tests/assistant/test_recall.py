from datetime import datetime

import pytest

from pria.assistant.recall.search import search
from pria.assistant.refresh import refresh
from pria.errors import InputError, LimitError
from pria.language.query import parse_query
from tests.support.world import READING, read, reading

RECENT, OLD = "How deep sleep helps the brain store memory", "Why sleep is vital for lasting memory"


@pytest.fixture
def remembered(world, context):
    sleep = [read(RECENT, "theguardian.com", 1), read(OLD, "bbc.co.uk", 24 * 21)]
    world.browse([*reading("tennis", "space", "baking"), *sleep])
    refresh(context)
    return lambda query: [page["title"] for page in search(context, query)]


def test_search_goes_by_words_meaning_date_and_site(remembered):
    assert remembered("croissant")[0] == READING["baking"][2]
    assert remembered("robot explores the red planet")[0] == READING["space"][2]
    assert remembered("that piece about sleep and memory three weeks ago") == [OLD]
    assert remembered("sleep and memory on the Guardian") == [RECENT]
    assert remembered("bbc.co.uk") == [OLD]
    assert set(remembered("sleep and memory in 2011")[:2]) == {RECENT, OLD}
    assert remembered("zyxqplorb") == []


def test_a_query_stays_text(remembered):
    for query in [
        'sourdough" OR',
        "NEAR(sourdough",
        "title:sourdough*",
        "'; sourdough --",
        "\0sourdough",
    ]:
        assert remembered(query)[0] == READING["baking"][0]
    assert remembered('"') == []


def test_a_page_that_has_decayed_is_still_found(remembered, context):
    context.store.run("DELETE FROM standings")
    assert remembered("sourdough")[0] == READING["baking"][0]


def test_an_empty_or_endless_query_is_refused(context):
    with pytest.raises(InputError):
        search(context, "  ")
    with pytest.raises(LimitError):
        search(context, "word " * 1000)


def moment(text):
    return datetime.fromisoformat(text).timestamp()


@pytest.mark.parametrize(
    ("phrase", "inside", "outside"),
    [
        ("yesterday", "2026-06-16T23:00", "2026-06-17T01:00"),
        ("last month", "2026-05-01T09:00", "2026-04-30T09:00"),
        ("last Monday", "2026-06-15T09:00", "2026-06-14T09:00"),
        ("this week", "2026-06-15T09:00", "2026-06-14T09:00"),
        ("in March", "2026-03-31T09:00", "2026-04-01T09:00"),
        ("in December", "2025-12-05T09:00", "2026-01-05T09:00"),
        ("a few days ago", "2026-06-14T09:00", "2026-06-01T09:00"),
    ],
)
def test_date_phrases(phrase, inside, outside):
    query = parse_query(f"rockets {phrase}", moment("2026-06-17T12:00"), [])
    start, end = query.period
    assert query.subject == "rockets"
    assert start <= moment(inside) < end and not start <= moment(outside) < end


@pytest.mark.parametrize("text", ["Theresa May resigns", "the march on Rome", "many years ago"])
def test_words_that_only_look_like_dates_stay_in_the_subject(text):
    query = parse_query(text, moment("2026-06-17T12:00"), ["bbc.co.uk"])
    assert (query.subject, query.period, query.sites) == (text, None, frozenset())


@pytest.mark.parametrize(
    "text",
    [
        "rockets in the New York Times",
        "nytimes.com rockets",
        "rockets site:nytimes",
        "from NYTimes rockets",
    ],
)
def test_site_names(text):
    query = parse_query(text, 0, ["nytimes.com", "bbc.co.uk"])
    assert (query.subject, query.sites) == ("rockets", {"nytimes.com"})
