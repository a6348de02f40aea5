import pytest

from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.news.fetching import fetch_news, store_entries
from pria.clock import DAY, HOUR
from pria.news.entry import Entry
from pria.store import expiry, stories
from tests.support.newsdesk import Newsdesk
from tests.support.web import Response, item, rss

YEARS = 1500 * DAY


@pytest.fixture
def poll(context, clock, follow):
    def poll(*numbers, after=HOUR):
        clock.advance(after)
        follow("/feed", rss(item(f"Post {n}", f"https://a.example/{n}") for n in numbers))
        fetch_news(context)
        titles = context.store.column("SELECT title FROM articles WHERE title GLOB 'Post *'")
        return {int(title.split()[1]) for title in titles}

    return poll


def live(context, clock, days):
    for _ in range(days):
        clock.advance(DAY)
        expiry.expire(context.store, clock())


@pytest.mark.parametrize("error", [YEARS, -YEARS, 10 * DAY, -10 * DAY])
@pytest.mark.parametrize("readings", [1, 12])
def test_promise_8_a_wrong_clock_expires_nothing_and_its_articles_age_as_usual(
    context, clock, poll, error, readings
):
    poll(*range(10))
    clock.advance(error)
    for _ in range(readings):
        assert poll(*range(10, 20)) == set(range(20))
    assert poll(20, after=HOUR - error) == set(range(21))
    dates = context.store.column("SELECT published FROM articles")
    assert clock() - DAY < min(dates) <= max(dates) <= clock()
    assert poll(21, after=2 * DAY) == set(range(22))
    assert len(poll(22, after=1.5 * DAY)) == expiry.LATEST


def test_a_clock_that_was_ahead_from_the_start_is_given_up_after_a_day(poll):
    poll(*range(10), after=YEARS)
    poll(10, after=-YEARS)
    for day in range(11, 16):
        left = poll(day, after=DAY)
    assert left == {13, 14, 15}


def test_the_pool_of_someone_who_refreshes_weekly_levels_off(poll):
    sizes = [len(poll(*range(10 * week, 10 * week + 10), after=7 * DAY)) for week in range(6)]
    assert sizes[-3:] == [20, 20, 20]


def test_a_failing_feed_keeps_its_articles_while_another_answers(context, clock, poll, follow):
    follow("/local", rss([item("Backup finished", "https://b.example/1")]))
    poll(*range(10))
    follow("/feed", Response(status=500))
    for _ in range(10):
        clock.advance(DAY)
        fetch_news(context)
    assert context.store.value("SELECT count(*) FROM articles") == 11


def test_a_main_event_stays_for_a_week_and_its_thread_for_as_long_as_it_is_followed(context, clock):
    desk = Newsdesk(context)
    for outlet in "abcd":
        desk.post("Volcano forces evacuation of fishing town in Iceland", outlet=outlet)
    desk.post("Village bakery wins a prize for its rye loaf", outlet="a")
    main, minor = desk.stories()
    apply_action(context, parse_action({"type": "follow", "kind": "thread", "value": str(main.id)}))
    clock.advance(HOUR)
    for outlet in "abcd":
        later = [Entry(f"Post {n}", f"https://{outlet}.example/p{n}") for n in range(3)]
        store_entries(context, f"https://{outlet}.example/feed", later)
    live(context, clock, 7)
    assert stories.facts(context.store, [main.id, minor.id]).keys() == {main.id}
    live(context, clock, 60)
    assert stories.count(context.store) == 0
    assert [stories.thread_of(context.store, each.id) for each in (main, minor)] == [main.id, None]


@pytest.mark.slow
def test_no_fresh_article_is_dropped_from_a_pool_of_60_000(context, clock):
    with context.store.transaction():
        for feed in range(60):
            posts = [Entry(f"Post {n}", f"https://f{feed}.example/{n}") for n in range(1000)]
            store_entries(context, f"feed {feed}", posts)
    live(context, clock, 2)
    assert context.store.value("SELECT count(*) FROM articles") == 60_000
