import pytest

from pria.assistant.history.intake import record_visits
from pria.assistant.news.feeds import add_feed_url
from pria.assistant.privacy.forgetting import forget
from pria.assistant.privacy.ledger import ledger
from pria.assistant.recall.full_text import fetch_full_texts
from pria.model.history import Visit
from pria.store import passages
from tests.support.web import RecordingProxy, Response, item, redirect, rss

URL = "http://news.example/2026/glaciers-retreat-faster"
TEXT = "The glaciers of the Alps lost a tenth of their ice in two summers, a survey has found. "
PAGE = f"<html><nav><a href='/'>Subscribe</a></nav><article><p>{TEXT * 6}</p></article></html>"


@pytest.fixture
def proxy(home, context):
    with RecordingProxy() as proxy:
        home.settings_file.write_text(
            "[history]\ndiscover = false\nfull_text = true\n"
            f'[feeds]\ndefaults = false\n[network]\nproxy = "{proxy.url}"\n'
        )
        feed = rss([item("Elsewhere", "http://blog.example/a-b-c")], link="http://news.example/")
        add_feed_url(context, proxy.serve("http://news.example/feed", feed))
        proxy.requests.clear()
        yield proxy


def read(context, *urls):
    visits = [Visit(url, "Glaciers retreat faster than thought", context.now()) for url in urls]
    assert record_visits(context, visits, "import", "test", "Test", chosen=True).kept == len(urls)


def test_promise_1_nothing_is_fetched_unless_asked(context, home, proxy):
    read(context, proxy.serve(URL, PAGE))
    home.settings_file.write_text(home.settings_file.read_text().replace("full_text = true", ""))
    del context.settings
    assert (fetch_full_texts(context), proxy.requests) == (0, [])


def test_only_a_known_publishers_plain_article_is_fetched_and_only_once(context, proxy):
    others = [f"{URL}?page=2", "http://blog.example/2026/my-own-notes", "http://news.example/world"]
    read(context, proxy.serve(URL, PAGE), *others)
    assert [fetch_full_texts(context) for _ in range(2)] == [1, 0]
    assert len(proxy.requests) == 1
    assert list(passages.all_texts(context.store).values()) == [(TEXT * 6).strip()]
    latest = ledger(context)["requests"][0]
    assert (latest["url"], latest["purpose"]) == (URL, "full text")


@pytest.mark.parametrize(
    ("page", "requests"),
    [(Response(PAGE, 403), 1), (Response(PAGE, 500), 3), (redirect("/consent?to=x"), 2)],
)
def test_a_refusal_is_not_taken_for_the_article(context, proxy, page, requests):
    proxy.serve("http://news.example/consent", PAGE)
    read(context, proxy.serve(URL, page))
    assert sum(fetch_full_texts(context) for _ in range(5)) == 0
    assert len(proxy.requests) == requests


def test_promise_5_a_forgotten_page_leaves_the_ledger(context, proxy):
    read(context, proxy.serve(URL, PAGE))
    fetch_full_texts(context)
    forget(context, URL)
    assert "glaciers" not in str(ledger(context))
