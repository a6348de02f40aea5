"""Every view, at both sizes, in one tour that also checks what the browser was left holding."""

import pytest
from playwright.sync_api import expect

from tests.support.daemon import wait_until
from tests.support.window import DESKTOP, PHONE

pytestmark = pytest.mark.browser

STORAGE = """async () => ({
    session: Object.keys(sessionStorage), local: Object.keys(localStorage), cookie: document.cookie,
    databases: await indexedDB.databases(), caches: await caches.keys(),
    workers: await navigator.serviceWorker.getRegistrations(),
})"""


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_each_view_is_accessible_and_leaves_nothing_in_the_browser(open_app, demo_copy, size):
    app = open_app(demo_copy, size)
    page = app.page

    def check(shown, section):
        expect(shown.first).to_be_visible()
        app.assert_accessible()
        assert (page.url, page.title()) == (
            f"{app.daemon.url}/#/{section[1]}",
            f"{section[0]} · PrIA",
        )

    assert page.url == f"{app.daemon.url}/"
    app.go("Today")
    app.press("Save", app.cards.first)
    app.cards.nth(1).get_by_role("heading").get_by_role("link").click()
    check(page.locator(".card.read"), ("Today", "today"))
    wait_until(lambda: app.api("earlier"))

    app.go("All the news")
    check(app.cards, ("All the news", "news"))

    app.go("Following")
    app.enter("A name or a phrase", "insulin")
    check(page.get_by_role("checkbox"), ("Following", "following"))

    app.go("Earlier")
    check(app.cards, ("Earlier", "earlier"))

    app.go("Saved")
    check(app.cards, ("Saved", "saved"))

    app.go("Search")
    app.enter("What do you remember", "insulin on holiday")
    check(page.get_by_role("link", name="How to keep insulin cool"), ("Search", "search"))

    app.go("Interests")
    check(page.locator(".picture circle.interest"), ("Interests", "interests"))

    app.go("Blind test")
    app.press("Start a round")
    check(page.get_by_role("checkbox"), ("Blind test", "blind"))
    reveal = page.get_by_role("button", name="Reveal which is which")
    for name in "AB":
        expect(reveal).to_have_count(0)
        app.press(f"I have been through list {name}")
    app.press("Reveal which is which")
    check(page.get_by_role("table"), ("Blind test", "blind"))

    app.go("Sources")
    check(page.get_by_text("Fictional browser"), ("Sources", "sources"))

    app.go("Privacy")
    check(page.get_by_text("Nothing: PrIA has made no request."), ("Privacy", "privacy"))

    app.go("Phone")
    check(page.get_by_role("button"), ("Phone", "devices"))

    held = {kind: found for kind, found in page.evaluate(STORAGE).items() if found}
    assert held == {
        "session": ["pria-token"],
        "databases": [{"name": "pria-sign-in", "version": 1}],
    }
    assert not any("insulin" in url for url in app.requests)


def test_a_stopped_daemon_is_named_as_the_cause(app):
    app.stop_daemon()
    app.press("Save", app.cards.first)
    expect(app.toast).to_contain_text("pria up")
    app.page.get_by_role("link", name="Privacy").click()
    expect(app.page.get_by_role("main")).to_contain_text("pria up")
