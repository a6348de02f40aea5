import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import chromium_path
from tests.support.daemon import wait_until
from tests.support.extension import (
    ARTICLE,
    MAIL,
    QUESTION,
    SENTENCE,
    SEQUEL,
    TEXT,
    stored_texts,
    stored_visits,
)
from tests.support.window import PATIENCE_MS

pytestmark = [pytest.mark.browser, pytest.mark.slow]


class Browser:
    """Chromium with the extension loaded. `sent` has each request that the extension made."""

    def __init__(self, context, home):
        context.set_default_timeout(PATIENCE_MS)
        self.context, self.home, self.page, self.sent = context, home, context.pages[0], []
        self.worker = (context.service_workers or [context.wait_for_event("serviceworker")])[0]
        context.on("request", lambda request: request.service_worker and self.sent.append(request))

    def connect(self, daemon):
        self.page.goto(daemon.sign_in_url())
        self.page.get_by_role("navigation").get_by_role("link", name="Sources").click()
        self.page.get_by_role("button", name="Connect this browser").click()
        expect(self.page.get_by_text("Chrome (this browser)")).to_be_visible()

    def until(self, condition):
        """Playwright hears of requests only while it is being called."""
        return wait_until(lambda: self.page.wait_for_timeout(100) or condition())

    def read(self, url):
        self.page.goto(url)
        self.until(lambda: stored_texts(self.home).get(url))

    def bodies(self, route):
        return [each.post_data_json for each in self.sent if each.url.endswith(f"/{route}")]

    def popup(self):
        """In a tab of its own, behind the page that it is about."""
        popup = self.context.new_page()
        self.page.bring_to_front()
        popup.goto(self.worker.url.replace("background.js", "popup.html"))
        return popup


@pytest.fixture
def browser(home, packages, web, tmp_path):
    arguments = [f"--load-extension={packages.chrome}", f"--proxy-server=127.0.0.1:{web}"]
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            tmp_path / "profile",
            executable_path=chromium_path(),
            args=arguments,
            ignore_default_args=["--disable-extensions"],
        )
        with closing(context):
            yield Browser(context, home)


def test_an_article_that_was_read_answers_a_question(browser, daemon, home):
    browser.connect(daemon)
    browser.read(ARTICLE)
    assert stored_texts(home) == {ARTICLE: TEXT}
    assert daemon.client.post("/ask", json={"text": QUESTION}).json()[0]["quote"] == SENTENCE
    badge = "async () => chrome.action.getBadgeText({tabId: (await chrome.tabs.query({}))[0].id})"
    assert browser.worker.evaluate(badge) == "✓"

    # A site may change its page without loading one.
    browser.page.evaluate(
        """url => {
            history.pushState(null, "", url);
            document.title = "Comet is seen from the islands for the first time in years";
            document.body.textContent = "It rose at dusk.";
        }""",
        SEQUEL,
    )
    browser.until(lambda: stored_texts(home).get(SEQUEL) == "It rose at dusk.")
    assert stored_texts(home)[ARTICLE] == TEXT
    assert stored_visits(home)[0] == ("extension", browser.bodies("time")[-1]["seconds"])

    browser.worker.evaluate("url => chrome.history.deleteUrl({url})", ARTICLE)
    browser.until(lambda: list(stored_texts(home)) == [SEQUEL])
    assert daemon.client.post("/ask", json={"text": QUESTION}).json() == []


def test_promise_4_neither_mail_nor_typing_reaches_the_daemon(browser, daemon, home):
    browser.connect(daemon)
    browser.page.goto(MAIL)
    popup = browser.popup()
    expect(popup.get_by_text("This page looks private")).to_be_visible()
    expect(popup.get_by_role("button", name="Save")).to_have_count(0)
    assert {body["url"] for body in browser.bodies("visit")} == {MAIL}

    browser.read(ARTICLE)
    browser.page.get_by_role("textbox").first.fill("My own words")
    browser.page.locator("#preview").evaluate("p => p.textContent = 'My own words'")
    popup.reload()
    popup.get_by_role("button", name="Save").click()
    expect(popup.get_by_role("heading")).to_have_text("Saved")

    assert {(body["url"], body["text"]) for body in browser.bodies("text")} == {(ARTICLE, TEXT)}
    outward = [each.url for each in browser.sent if not each.url.startswith("chrome-extension:")]
    assert all(url.startswith(f"{daemon.url}/api/v1/extension/") for url in outward)


def test_the_button_forgets_a_page_and_then_its_site(browser, daemon, home):
    browser.connect(daemon)
    browser.read(ARTICLE)
    popup = browser.popup()
    expect(popup.get_by_role("heading")).to_have_text("Learnt")
    popup.get_by_role("button", name="Forget").click()
    expect(popup.get_by_text("This erases 1 page,")).to_be_visible()
    popup.get_by_role("button", name="Erase and keep out").click()
    expect(popup.get_by_role("heading")).to_have_text("Forgotten")
    assert stored_texts(home) == {}

    popup.get_by_role("button", name="Never this site").click()
    popup.get_by_role("button", name="Erase and keep out").click()
    expect(popup.get_by_text("PrIA never learns from this site")).to_be_visible()
    assert daemon.client.get("/privacy").json()["excluded"] == ["news.example.org"]

    (extension,) = daemon.client.get("/extensions").json()
    daemon.client.delete(f"/extensions/{extension['id']}").raise_for_status()
    popup.reload()
    expect(popup.get_by_role("heading")).to_have_text("Not connected")
    assert browser.worker.evaluate("chrome.storage.local.get()") == {}


def test_promise_7_a_web_page_can_neither_report_nor_take_the_extension(browser, daemon, home, web):
    browser.connect(daemon)
    connection = browser.worker.evaluate("chrome.storage.local.get()")["connection"]
    report = {"url": ARTICLE, "title": "Trial finds a cheap drug", "at": 1e9, "seconds": 1}

    # Even from this machine, and even with the credential.
    browser.page.goto(f"http://127.0.0.1:{web}/")
    outcome = browser.page.evaluate(
        """async ([address, credential, report]) => {
            const body = JSON.stringify(report);
            const Authorization = `Bearer ${credential}`;
            const headers = {"Content-Type": "application/json", Authorization};
            await fetch(address, {method: "POST", mode: "no-cors", body}).catch(() => {});
            const sent = fetch(address, {method: "POST", headers, body});
            return sent.then(reply => reply.status, () => "refused");
        }""",
        [f"{daemon.url}/api/v1/extension/visit", connection["credential"], report],
    )
    assert outcome == "refused"
    assert stored_texts(home) == {}

    browser.page.evaluate("postMessage({pria: 'connect', credential: 'mine'})")
    browser.until(lambda: any(f":{web}/" in each.url for each in browser.sent))
    browser.read(ARTICLE)
    assert {each.url.rpartition("/")[2] for each in browser.sent if f":{web}/" in each.url} == {
        "hello"
    }


def test_promise_7_a_program_on_the_stopped_daemon_s_port_is_told_nothing(browser, daemon):
    heard = []

    class Impostor(BaseHTTPRequestHandler):
        def do_POST(self):
            heard.append((self.path, self.headers["Authorization"]))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'{"signature": "%s=="}' % (b"A" * 86))

    browser.connect(daemon)
    daemon.process.terminate()
    daemon.process.wait()
    with HTTPServer(("127.0.0.1", int(daemon.url.rpartition(":")[2])), Impostor) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser.page.goto(ARTICLE)
        expect(browser.popup().get_by_role("heading")).to_have_text("PrIA is not running")
        server.shutdown()
    assert set(heard) == {("/api/v1/extension/hello", None)}
    assert list(browser.worker.evaluate("chrome.storage.local.get()")) == ["connection"]
