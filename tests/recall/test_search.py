from datetime import datetime

import pytest

from pria.assistant.history.intake import record_visits
from pria.assistant.models import kit_of
from pria.assistant.recall.embedding import embed_texts
from pria.assistant.recall.search import search
from pria.assistant.recall.texts import keep_text
from pria.assistant.refresh import refresh
from pria.clock import DAY
from pria.errors import InputError, LimitError
from pria.language.query import parse_query
from pria.model.history import Visit
from tests.support.articles import BRIDGE_TITLE, TRIAL_TITLE, import_articles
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


def have_read(context, pages):
    """Each is a title, a site and how many days ago."""
    visits = [
        Visit(f"https://{site}/news/{number}", title, context.now() - days * DAY)
        for number, (title, site, days) in enumerate(pages)
    ]
    record_visits(context, visits, "import", "test", "Test", chosen=True)
    return lambda query: [page["title"] for page in search(context, query)]


def test_the_right_site_or_date_beats_better_words_from_elsewhere(context):
    dim, apt = "Cephalopods may dream", "That piece on how the octopus sleeps"
    found = have_read(context, [(dim, "newscientist.com", 1), (apt, "blog.example", 90)])
    for memory in ("I saw in New Scientist", "from yesterday", "on newscientist.com"):
        assert found(f"that piece about how the octopus sleeps {memory}")[0] == dim
    assert found("That piece I saw in New Scientist") == [dim]
    assert found("a New Scientist article on octopus sleep")[0] == dim


def test_a_wrong_site_or_a_title_that_looks_like_one_loses_nothing(context):
    life, sweets = "Is there life on Mars", "Chocolate bars get smaller again"
    found = have_read(context, [(life, "space.example", 1), (sweets, "mars.com", 1)])
    assert found("life on Mars")[0] == life
    assert sweets in found("shrinking chocolate on space.example")


@pytest.mark.parametrize(
    ("word", "title", "other"),
    [
        ("芯片", "新一代芯片将于明年量产", "新一代电池将于明年量产"),
        ("iphone", "苹果发布新款iPhone手机", "苹果发布新款平板电脑"),
        ("半導体", "新しい半導体が来年量産へ", "新しい電池が来年量産へ"),
        ("猫", "なぜ猫はよく眠るのか", "なぜ犬はよく眠るのか"),
        ("반도체", "차세대 반도체가 내년에 양산된다", "차세대 배터리가 내년에 양산된다"),
        ("ชิป", "ชิปรุ่นใหม่จะผลิตปีหน้า", "รถรุ่นใหม่จะผลิตปีหน้า"),
    ],
)
def test_a_word_is_found_inside_an_unspaced_title_or_text(context, word, title, other):
    found = have_read(context, [(title, "a.example", 9), (other, "a.example", 1)])
    assert found(word)[0] == title
    context.store.run("UPDATE pages SET title = 'Notes from a trip' WHERE id = 1")
    keep_text(context, 1, title)
    assert found(word)[0] == "Notes from a trip"


@pytest.mark.slow
def test_search_crosses_languages_and_follows_a_change_of_encoder(context, home, tmp_path):
    import_articles(context, tmp_path)
    embed_texts(context)
    home.settings_file.write_text("[feeds]\nlanguages = ['de', 'en']\n")
    del context.settings
    assert search(context, "Hafenbrücke wieder offen")[0]["title"] == BRIDGE_TITLE
    embed_texts(context)
    assert search(context, "klinische Studie in zwölf Krankenhäusern")[0]["title"] == TRIAL_TITLE
    assert context.store.column("SELECT DISTINCT model FROM texts") == [kit_of(context).name]


@pytest.mark.parametrize(
    "text",
    [
        "that article I saw about octopus sleep",
        "I remember reading something about octopus sleep",
        "find me the really interesting piece on octopus sleep that I read a while ago",
        "what was that story about octopus sleep?",
        "hmm, there was a blog post about octopus sleep, I think",
        "that octopus sleep article",
        "where did I read about octopus sleep",
    ],
)
def test_talk_of_remembering_is_no_part_of_the_subject(text):
    assert parse_query(text, 0, []).subject == "octopus sleep"


@pytest.mark.parametrize(
    "text",
    ["Toy Story", "post office scandal", "Saw X review", "page rank", "maybe", "in the news"],
)
def test_a_subject_that_sounds_like_such_talk_stays(text):
    assert parse_query(text, 0, ["news.example.com"]).subject == text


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
        "a New York Times piece about rockets",
        "that thing on rockets, I read it on the NYT website",
    ],
)
def test_site_names(text):
    query = parse_query(text, 0, ["nytimes.com", "bbc.co.uk"])
    assert (query.subject, query.sites) == ("rockets", {"nytimes.com"})
