"""A real Chromium that browses a loopback site under public-looking names, and keeps running."""

import html
import threading
import time
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright

from pria.errors import HistoryError
from pria.history.database import open_history
from tests.support.chromium import chromium_path


class LiveBrowser:
    def __init__(self, page, titles, profile):
        self._page, self._titles = page, titles
        self.history = profile / "Default" / "History"

    def browse(self, titles):
        """Open each http:// address, which is served with its title, and wait until it is saved."""
        self._titles.update(titles)
        for url in titles:
            self._page.goto(url)
        # Chromium commits its history about every ten seconds.
        deadline = time.monotonic() + 120
        while not self._has_saved(titles):
            assert time.monotonic() < deadline, "Chromium did not save its history"
            self._page.wait_for_timeout(500)

    def _has_saved(self, titles):
        try:
            with open_history(self.history) as history:
                return set(titles.items()) <= {visit[:2] for visit in history.visits()}
        except (HistoryError, FileNotFoundError):
            return False


@contextmanager
def live_browser(folder):
    """Every name resolves to the loopback site, so the browser can reach nothing else."""
    titles = {}

    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            title = titles.get(f"http://{self.headers['Host']}{self.path}")
            self.send_response(200 if title else 404)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(f"<title>{html.escape(title or '')}</title><p>Text".encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        rules = f"--host-resolver-rules=MAP * 127.0.0.1:{server.server_port}"
        browser = playwright.chromium.launch_persistent_context(
            folder / "profile", executable_path=chromium_path(), args=[rules, "--no-proxy-server"]
        )
        try:
            with closing(browser):
                yield LiveBrowser(browser.new_page(), titles, folder / "profile")
        finally:
            server.shutdown()
