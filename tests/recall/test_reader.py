"""Where the reader's text comes from, and what is asked of publishers for it."""

import time

import pytest

from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.edition.browsing import news
from pria.assistant.news.feeds import add_feed_url
from pria.assistant.privacy.forgetting import forget
from pria.assistant.privacy.ledger import ledger
from pria.assistant.privacy.rules import set_paused
from pria.assistant.recall.ask import ask
from pria.assistant.recall.fetching import fetch_text, keep_offline
from pria.assistant.recall.reader import text_for
from pria.assistant.recall.search import search
from pria.assistant.refresh import refresh
from pria.errors import NetworkError, NotFoundError
from pria.net.reply import Reply
from pria.news.article_text import article_in
from pria.store import passages
from tests.conftest import QUIET_SETTINGS
from tests.support.articles import (
    BRIDGE,
    BRIDGE_TITLE,
    DOSE,
    PADDING,
    TRIAL,
    TRIAL_TITLE,
    markup,
    web_page,
)
from tests.support.traces import decrypted_store
from tests.support.web import RecordingProxy, Response, item, rss

MAIN, CARRIED = "Earthquake strikes off the coast of Chile", BRIDGE_TITLE
QUAKE = ["The quake measured 7.1, and was felt in Santiago.", *PADDING]
HERALD, POST = "http://herald.example", "http://post.example"
TRIAL_URL = f"{HERALD}/trial"
NOT_FREE = '<script type="application/ld+json">{"isAccessibleForFree": "False"}</script>'


@pytest.fixture
def proxy(home, context):
    """Two papers carry one main event. One also has a story with its text, and one without."""
    with RecordingProxy() as proxy:
        home.settings_file.write_text(f'{QUIET_SETTINGS}[network]\nproxy = "{proxy.url}"\n')
        now = time.time() - 600
        teaser = f"{markup(PADDING)}<p>Read the full story at the Herald</p>"
        herald = [
            item(MAIN, proxy.serve(f"{HERALD}/quake", web_page(QUAKE)), published=now),
            item(CARRIED, f"{HERALD}/bridge", markup(BRIDGE + PADDING), now),
            item(TRIAL_TITLE, proxy.serve(TRIAL_URL, web_page(TRIAL)), teaser, now),
        ]
        post = [item(MAIN, proxy.serve(f"{POST}/quake", web_page(QUAKE)), published=now)]
        for site, items in {HERALD: herald, POST: post}.items():
            add_feed_url(context, proxy.serve(f"{site}/feed", rss(items, site[7:], site)))
        refresh(context)
        yield proxy


def story(context, title):
    return int(next(card["id"] for card in news(context)["cards"] if card["title"] == title))


def act(context, kind, title):
    apply_action(context, parse_action({"type": kind, "id": story(context, title)}))


def paragraphs(text):
    return [block["text"] for block in text["blocks"]]


def articles_asked_for(proxy):
    return [each.target.rpartition("/")[2] for each in proxy.requests if "feed" not in each.target]


def test_promise_1_text_is_fetched_ahead_for_main_events_alone_and_once(context, proxy):
    assert paragraphs(text_for(context, story(context, MAIN))) == QUAKE
    assert paragraphs(text_for(context, story(context, CARRIED))) == BRIDGE + PADDING
    assert text_for(context, story(context, TRIAL_TITLE))["state"] == "unfetched"
    for kind in ("open", "like", "save"):
        act(context, kind, TRIAL_TITLE)
    refresh(context)
    assert articles_asked_for(proxy) == ["quake"]
    assert search(context, "Santiago") == []


def test_a_press_fetches_the_text_and_it_is_remembered(context, proxy):
    trial = story(context, TRIAL_TITLE)
    assert paragraphs(fetch_text(context, trial)) == paragraphs(fetch_text(context, trial)) == TRIAL
    assert articles_asked_for(proxy) == ["quake", "trial"]
    assert paragraphs(text_for(context, url=TRIAL_URL)) == TRIAL
    assert ask(context, "What dose did patients take?")[0]["quote"] == DOSE


def test_a_story_just_opened_is_found_first_and_answers_from_its_feed(context, proxy):
    act(context, "open", MAIN)
    act(context, "open", CARRIED)
    assert search(context, "tremor in South America")[0]["title"] == MAIN
    assert "62 million" in ask(context, "How much did the bridge repairs cost?")[0]["quote"]


def test_nothing_is_remembered_during_a_pause(context, proxy):
    set_paused(context, True)
    assert paragraphs(fetch_text(context, story(context, TRIAL_TITLE))) == TRIAL
    assert passages.all_texts(context.store) == {}


def test_a_kept_text_outlives_the_news_and_goes_with_its_save(context, proxy):
    trial = story(context, TRIAL_TITLE)
    assert keep_offline(context, trial)["kept"]
    context.store.run("DELETE FROM articles")
    assert paragraphs(text_for(context, trial)) == TRIAL
    assert [page["title"] for page in search(context, "zolvetrin")] == [TRIAL_TITLE]
    assert ask(context, "What dose did patients take?")[0]["url"] == TRIAL_URL
    apply_action(context, parse_action({"type": "unsave", "id": trial}))
    assert (passages.all_texts(context.store), search(context, "migraine")) == ({}, [])


def test_keeping_what_is_on_screen_fetches_nothing(context, proxy):
    for title in (MAIN, CARRIED):
        shown = text_for(context, story(context, title))
        assert keep_offline(context, story(context, title)) == shown | {"kept": True}
    assert articles_asked_for(proxy) == ["quake"]


def test_promise_5_a_forgotten_story_takes_its_text_and_its_request(context, home, proxy):
    keep_offline(context, story(context, TRIAL_TITLE))
    act(context, "open", CARRIED)
    for url in (TRIAL_URL, f"{HERALD}/bridge"):
        forget(context, url)
    assert not any(word in decrypted_store(home) for word in (b"vetrin", b"commuters"))
    assert TRIAL_URL not in str(ledger(context))
    assert context.store.value("SELECT count(*) FROM article_texts") == 1


def test_a_paywall_says_so_and_is_not_kept(context, proxy):
    proxy.serve(TRIAL_URL, Response(web_page(TRIAL, NOT_FREE)))
    text = keep_offline(context, story(context, TRIAL_TITLE))
    assert (text["state"], text["kept"], text["url"]) == ("paywalled", False, TRIAL_URL)


def test_only_a_known_page_can_be_fetched(context, proxy):
    for wanted in ({"url": f"{POST}/unknown"}, {"story": 999}):
        with pytest.raises(NotFoundError):
            fetch_text(context, **wanted)
    assert articles_asked_for(proxy) == ["quake"]


def test_a_public_feed_cannot_point_the_reader_into_the_users_network(context, proxy):
    items = [item("The printer's own page of settings", f"{proxy.url}/inside")]
    add_feed_url(context, proxy.serve("http://odd.example/feed", rss(items)))
    refresh(context)
    with pytest.raises(NetworkError, match="private address"):
        fetch_text(context, story(context, "The printer's own page of settings"))


@pytest.mark.parametrize(
    ("status", "page", "landed_at", "state"),
    [
        (200, web_page(TRIAL), TRIAL_URL, "ready"),
        (200, web_page(PADDING, NOT_FREE), TRIAL_URL, "ready"),
        (200, web_page([*TRIAL, "Subscribe now to continue reading."]), TRIAL_URL, "paywalled"),
        (402, "", TRIAL_URL, "paywalled"),
        (200, web_page(PADDING), f"{HERALD}/login?next=trial", "paywalled"),
        (200, web_page(PADDING), "http://consent.herald.example/ask", "failed"),
        (200, web_page(PADDING), f"{HERALD}/", "failed"),
        (200, web_page(["Please enable JavaScript.", *TRIAL]), TRIAL_URL, "failed"),
        (403, web_page(PADDING), TRIAL_URL, "failed"),
        (200, "<html><div id=app></div></html>", TRIAL_URL, "failed"),
        (200, "", TRIAL_URL, "failed"),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_what_stands_in_an_articles_place_is_not_taken_for_it(status, page, landed_at, state):
    assert article_in(Reply(status, {}, page.encode(), landed_at), TRIAL_URL).state == state
