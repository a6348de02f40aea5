"""The search box and the reader."""

import time
from typing import get_args

import pytest
from playwright.sync_api import expect

from pria.assistant import timetable
from pria.assistant.context import open_context
from pria.assistant.news.feeds import add_feed_url
from pria.assistant.refresh import refresh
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
from tests.support.web import RecordingProxy, Response, item, rss

pytestmark = pytest.mark.browser

SITE, LOCKED = "http://herald.example", "Bankers gather for a private summit"
TRAPS = (
    f"<img src='{SITE}/pixel.gif'><iframe src='{SITE}/frame'></iframe><script>alert(1)</script>"
    "<h2>Costs</h2><p>&lt;img src=x onerror=alert(1)&gt;</p><ul><li>Cables</li><li>Paint</li></ul>"
)


@pytest.fixture
def proxy():
    with RecordingProxy() as proxy:
        yield proxy


@pytest.fixture
def app(open_app, home, proxy):
    home.settings_file.write_text(f'{QUIET_SETTINGS}[network]\nproxy = "{proxy.url}"\n')
    now = time.time() - 600
    items = [
        item(BRIDGE_TITLE, f"{SITE}/bridge", markup(BRIDGE) + TRAPS + markup(PADDING), now),
        item(TRIAL_TITLE, proxy.serve(f"{SITE}/trial", web_page(TRIAL)), published=now),
        item(LOCKED, proxy.serve(f"{SITE}/summit", Response(status=402)), published=now),
    ]
    with open_context(home) as context:
        add_feed_url(context, proxy.serve(f"{SITE}/feed", rss(items, "The Herald", SITE)))
        refresh(context)
        for work in get_args(timetable.Work):
            timetable.note_done(context, work)
    proxy.requests.clear()
    window = open_app(home)
    window.go("All the news")
    return window


def read_here(app, title):
    app.press("Read here", app.cards.filter(has_text=title))
    expect(app.dialog.get_by_role("heading", name=title)).to_be_visible()


def test_a_feeds_text_is_read_as_text_alone_and_can_be_kept(app, proxy):
    read_here(app, BRIDGE_TITLE)
    expect(app.dialog).to_contain_text("<img src=x onerror=alert(1)>")
    expect(app.dialog.get_by_role("listitem")).to_have_text(["Cables", "Paint"])
    expect(app.dialog.locator("img, iframe, script")).to_have_count(0)
    expect(app.dialog.get_by_role("link", name="The Herald")).to_have_attribute(
        "href", f"{SITE}/bridge"
    )
    app.assert_accessible()
    app.press("Keep offline", app.dialog)
    expect(app.dialog).to_contain_text("Saved, and kept offline")
    app.page.go_back()
    expect(app.dialog).to_have_count(0)
    expect(app.page).to_have_title("All the news · PrIA")
    assert [(card["title"], card["read"]) for card in app.api("saved")] == [(BRIDGE_TITLE, True)]

    read_here(app, LOCKED)
    assert proxy.requests == []
    app.press("Fetch the text")
    expect(app.dialog).to_contain_text("behind a paywall")
    expect(app.dialog.get_by_role("link", name="Open the original")).to_be_visible()
    app.assert_accessible()


def test_a_fetched_text_answers_a_question_and_back_keeps_the_search(app, proxy):
    read_here(app, TRIAL_TITLE)
    expect(app.dialog).to_contain_text("The Herald will see the request")
    assert proxy.requests == []
    app.press("Fetch the text")
    expect(app.dialog).to_contain_text(DOSE)
    app.press("Close", app.dialog)
    app.page.wait_for_function("() => !history.state")

    question = "What dose did the migraine patients take?"
    app.go("Search")
    app.enter("What do you remember", question)
    expect(app.page.locator(".answer blockquote")).to_have_text(TRIAL[1])
    expect(app.page.locator(".answer mark")).to_contain_text(DOSE)
    app.assert_accessible()
    app.press(f"Read here: {TRIAL_TITLE}", app.page.locator(".answer"))
    expect(app.dialog.locator("mark")).to_contain_text(DOSE)
    app.page.go_back()

    app.go("Saved")
    app.page.go_back()
    expect(app.page.get_by_role("searchbox")).to_have_value(question)
    expect(app.page.locator(".answer mark")).to_contain_text(DOSE)
    assert "dose" not in app.page.url + app.page.evaluate("JSON.stringify(history.state)")
    app.enter("What do you remember", "Who painted the Mona Lisa?")
    expect(app.page.get_by_text("Nothing that you have read answers that.")).to_be_visible()
