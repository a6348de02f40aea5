"""A sign-in lasts, and whoever holds the port while PrIA is stopped gets nothing to take away."""

import hashlib
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.cli import pria
from tests.support.daemon import wait_until

pytestmark = pytest.mark.browser

_READ_OUT = """async (challenge) => {
    const result = (request) => new Promise((ok) => (request.onsuccess = () => ok(request.result)));
    const database = await result(indexedDB.open("pria-sign-in"));
    const [key] = await result(database.transaction("sign-in").objectStore("sign-in").getAll());
    const signed = await crypto.subtle.sign("HMAC", key, new TextEncoder().encode(challenge));
    return {
        key: await crypto.subtle.exportKey("raw", key).then(() => "read", () => "sealed"),
        proof: [...new Uint8Array(signed)].map((n) => n.toString(16).padStart(2, "0")).join(""),
        token: sessionStorage.getItem("pria-token"),
    };
}"""
_WORKERS = "async () => (await navigator.serviceWorker.getRegistrations()).length"


@contextmanager
def another_program(app, folder):
    """Serves a blank page and a service worker from the stopped daemon's port."""
    (folder / "index.html").write_text("<title>Another program</title>")
    (folder / "worker.js").write_text("addEventListener('fetch', () => {});")
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", urlsplit(app.daemon.url).port), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()


def bookmark(app):
    tab = app.context.new_page()
    tab.goto(f"{app.daemon.url}/#/saved")
    return tab


def test_a_bookmark_works_in_a_new_tab_and_after_a_restart(open_app, home, restart):
    app = open_app(home)
    expect(bookmark(app).get_by_text("Nothing saved")).to_be_visible()
    app.stop_daemon()
    restart(app)
    expect(bookmark(app).get_by_text("Nothing saved")).to_be_visible()
    app.go("Saved")
    expect(app.page.get_by_text("Nothing saved")).to_be_visible()


def test_after_signing_out_a_window_says_how_to_sign_in(open_app, home):
    app = open_app(home)
    other_tab = bookmark(app)
    expect(other_tab.get_by_text("Nothing saved")).to_be_visible()
    app.press("Sign out of all browsers")
    expect(app.page.get_by_text("pria open")).to_be_visible()
    app.assert_accessible()
    other_tab.reload()
    expect(other_tab.get_by_text("pria open")).to_be_visible()

    app.page.goto(app.daemon.sign_in_url())
    expect(app.page).to_have_title("Today · PrIA")
    assert "code" not in app.page.url


def test_promise_7_the_next_program_on_the_port_can_take_no_sign_in_away(
    open_app, home, restart, tmp_path
):
    app = open_app(home)
    token = app.page.evaluate("sessionStorage.getItem('pria-token')")
    app.stop_daemon()
    with another_program(app, tmp_path):
        app.page.reload()
        found = app.page.evaluate(_READ_OUT, hashlib.sha256(token.encode()).hexdigest())
    assert (found["key"], app.context.cookies()) == ("sealed", [])

    restart(app)
    with httpx.Client(base_url=f"{app.daemon.url}/api/v1", trust_env=False) as client:
        bearer = {"Authorization": f"Bearer {found['token']}"}
        assert client.get("/saved", headers=bearer).status_code == 401
        assert client.post("/sign-in", json={"proof": found["proof"]}).status_code == 401


def test_promise_7_finding_the_port_taken_signs_its_browsers_out(open_app, home, restart, tmp_path):
    app = open_app(home)
    app.stop_daemon()
    with another_program(app, tmp_path):
        port = str(urlsplit(app.daemon.url).port)
        assert pria("up", "--no-browser", "--port", port, check=False).returncode == 1
    restart(app)
    expect(bookmark(app).get_by_text("pria open")).to_be_visible()


def test_promise_7_a_service_worker_left_by_another_program_is_removed(
    open_app, home, restart, tmp_path
):
    app = open_app(home)
    app.stop_daemon()
    with another_program(app, tmp_path):
        app.page.reload()
        app.page.evaluate("navigator.serviceWorker.register('worker.js').then(() => {})")
        app.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    restart(app)
    # A browser looks for a worker's new version after each visit.
    tab = bookmark(app)
    wait_until(lambda: tab.evaluate(_WORKERS) == 0, seconds=60)
    expect(bookmark(app).get_by_text("pria open")).to_be_visible()
