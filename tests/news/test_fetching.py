import pytest

from pria.assistant.news.feed_list import list_feeds
from pria.assistant.news.feeds import remove_feed
from pria.assistant.news.fetching import fetch_news
from pria.clock import DAY, HOUR
from pria.news import parsing
from pria.store import articles, expiry, forgotten, revisions
from tests.support.web import Response, item, rss


def pool(context, columns="title"):
    rows = context.store.rows(f"SELECT {columns} FROM articles ORDER BY id")
    return [row[0] if len(row) == 1 else tuple(row) for row in rows]


def post(number, **options):
    return item(f"Post {number}", f"https://a.example/{number}", **options)


@pytest.fixture
def poll(context, clock, follow):
    def poll(*items, after=HOUR, path="/feed"):
        clock.advance(after)
        follow(path, rss(items))
        return fetch_news(context)

    return poll


def test_articles_that_share_a_guid_are_both_kept_once(context, poll):
    assert poll(post(1, guid="x"), post(2, guid="x")).new_articles == 2
    assert poll(post(2, guid="x"), post(1, guid="x")).new_articles == 0
    assert poll(post(3, guid="x")).new_articles == 1
    assert pool(context) == ["Post 1", "Post 2", "Post 3"]


def test_a_guid_used_again_for_other_news_is_a_new_article(context, poll):
    poll(item("Harbour reopens", "https://a.example/1", guid="top"))
    poll(item("Choir wins prize", "https://a.example/2", guid="top"))
    assert pool(context) == ["Harbour reopens", "Choir wins prize"]


@pytest.mark.parametrize(
    "change",
    [
        {"title": "Quite another headline"},
        {"guid": "2"},
        {"link": "https://a.example/storm?utm_source=rss&at_medium=x#top", "guid": "2"},
        {"link": "https://a.example/storm?unheard_of=91", "guid": "2"},
        {"link": "http://www.a.example/storm/", "guid": "2"},
        {"title": "Storm closes three ports", "link": "https://a.example/storm-three"},
    ],
)
def test_an_edited_item_is_still_one_article(context, poll, change):
    first = {"title": "Storm closes two ports", "link": "https://a.example/storm", "guid": "1"}
    poll(item(**first))
    assert poll(item(**first | change)).new_articles == 0
    (row,) = pool(context, "id, title, key || ' ' || former_keys")
    assert row[:2] == (1, (first | change)["title"])
    assert "a.example/storm" in row[2].split()


def test_posts_that_link_to_one_page_stay_apart(context, poll):
    releases = [
        item(f"Version {n}", f"https://a.example/changes#v{n}", guid=f"v{n}") for n in (2, 1)
    ]
    poll(releases[1])
    poll(*releases, releases[0])
    assert pool(context) == ["Version 1", "Version 2"]


@pytest.mark.parametrize("date", [None, "not a date", "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_useless_date_becomes_a_first_seen_time_that_never_moves(context, clock, poll, date):
    poll(post(1, published=date))
    seen = clock()
    poll(post(2), post(1, published=date, summary="Edited."))
    assert pool(context, "published")[0] == seen


def test_a_web_page_is_a_failure_that_names_the_cause(context, follow):
    follow("/feed", "<!doctype html><title>Moved</title>")
    assert "web page" in fetch_news(context).failed[0]["error"]
    assert "web page" in list_feeds(context)[0]["error"]


def test_a_feed_recovers_unaided_and_nothing_expires_offline(context, clock, follow, poll):
    items = [post(n) for n in range(5)]
    poll(*items)
    follow("/feed", lambda request: 1 / 0)
    for _ in range(3):
        clock.advance(4 * DAY)
        assert len(fetch_news(context).failed) == 1
    assert len(pool(context)) == 5
    assert poll(post(9), *items).new_articles == 1
    assert list_feeds(context)[0]["error"] is None


def test_a_fault_in_reading_one_feed_spares_the_rest(context, follow, poll, monkeypatch):
    monkeypatch.setattr(parsing, "read_json_feed", lambda *_: 1 / 0)
    follow("/json", {"items": []})
    report = poll(post(1))
    assert (report.new_articles, len(report.failed)) == (1, 1)


def test_retry_after_is_honoured(context, clock, web, follow, poll):
    follow("/feed", Response(status=429, headers={"Retry-After": 2 * HOUR}))
    assert "429" in fetch_news(context).failed[0]["error"]
    assert (poll(post(1)).feeds, len(web.requests)) == (0, 1)
    assert poll(post(1), after=HOUR + 1).new_articles == 1


def test_the_same_bytes_are_not_parsed_again(context, poll, monkeypatch):
    assert poll(post(1)).new_articles == 1
    before = revisions.current(context.store)
    monkeypatch.delattr(parsing, "parse_feed")
    assert poll(post(1)).failed == []
    assert revisions.current(context.store) == before
    assert list_feeds(context)[0]["items"] == 1


def test_old_items_give_articles_once(context, poll):
    old = [post(n, published=1e9 + n) for n in range(10)]
    assert poll(*old).new_articles == 10
    poll(*old, after=6 * DAY)
    assert len(pool(context)) == 10
    poll(*old, after=2 * DAY)
    assert pool(context) == ["Post 7", "Post 8", "Post 9"]
    for week in range(3):
        assert poll(post(f"new-{week}"), *old, after=8 * DAY).new_articles == 1
    assert list_feeds(context)[0]["items"] == 11


def test_the_pool_levels_off_and_a_monthly_feed_stays_in_it(context, poll, monkeypatch):
    monkeypatch.setattr(expiry, "MAX_ARTICLES", 120)
    poll(item("The monthly letter", "https://rare.example/1"), path="/rare")
    sizes = []
    for day in range(30):
        poll(*(post(f"{day}-{n}") for n in range(50)), after=DAY)
        sizes.append((len(pool(context)), context.store.value("SELECT count(*) FROM retired")))
    assert sizes[-1] == sizes[14]
    assert sizes[-1][0] == 120
    assert "The monthly letter" in pool(context)


def test_promise_5_a_forgotten_article_does_not_return(context, poll):
    poll(post(1), post(2))
    forgotten.add_for_good(context.store, "page", "a.example/1", [], context.now())
    articles.delete_by_keys(context.store, ["a.example/1"])
    poll(post(3), post(1), post(2))
    assert pool(context) == ["Post 2", "Post 3"]


def test_a_removed_feed_takes_its_articles(context, web, poll):
    poll(post(1))
    remove_feed(context, f"{web.url}/feed")
    assert (pool(context), list_feeds(context)) == ([], [])
