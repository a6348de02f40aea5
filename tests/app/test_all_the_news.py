"""Browsing and searching the pool, and following what is found there."""

import pytest
from playwright.sync_api import expect

from tests.support.daemon import wait_until

pytestmark = pytest.mark.browser


def assert_shown(app, **query):
    found = app.daemon.client.post("/news", json={"n": 36, **query}).json()
    assert found["cards"]
    expect(app.page.get_by_role("main").get_by_role("status")).to_contain_text(str(found["total"]))
    wait_until(lambda: app.order() == [card["id"] for card in found["cards"]], seconds=60)


def test_the_news_is_browsed_by_subject_and_feed_and_searched(app):
    app.go("All the news")
    assert_shown(app)
    app.press("More stories")
    expect(app.cards).to_have_count(72)

    subject = app.api("news/subjects")[0]
    app.press(subject["name"])
    assert_shown(app, subject=subject["name"])
    feed = subject["feeds"][-1]
    app.page.get_by_label("Feed").select_option(feed["id"])
    assert_shown(app, feed=feed["id"])
    app.press("Follow this feed")
    expect(app.page.get_by_role("button", name="Stop following this feed")).to_be_focused()
    app.assert_accessible()

    app.press("Everything")
    app.page.get_by_role("searchbox").fill("tennis")
    assert_shown(app, text="tennis")
    app.page.get_by_role("searchbox").fill("<b>zzyzx</b>")
    expect(app.page.get_by_role("heading", name="“<b>zzyzx</b>”")).to_be_visible()
    expect(app.page.get_by_text("No such news")).to_be_visible()
    assert not any("tennis" in url for url in [*app.requests, app.page.url])


def test_a_followed_phrase_gets_a_section_an_alert_and_an_undo(app):
    app.go("Following")
    app.enter("A name or a phrase", "tennis")
    app.page.get_by_label("Alert for tennis").check()
    wait_until(lambda: app.api("follows")[0]["alert"])
    app.press("Unfollow tennis")
    expect(app.page.get_by_text("Nothing followed")).to_be_visible()
    app.undo()
    expect(app.page.get_by_label("Alert for tennis")).to_be_checked()

    app.press("tennis")
    expect(app.page.get_by_role("searchbox")).to_have_value("tennis")
    assert_shown(app, text="tennis")
    app.go("Today")
    expect(app.page.locator(".following .card").first).to_contain_text("tennis", ignore_case=True)
