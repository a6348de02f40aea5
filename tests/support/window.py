"""A browser window on the app. On closing, it checks that the app kept to itself."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 860}
# Views wait for a child process that loads models, on a machine that may be busy.
PATIENCE_MS = 90_000

_OVERFLOWING = """(size) => {
    document.documentElement.style.fontSize = size;
    const boxes = [document.documentElement, ...document.querySelectorAll("dialog[open]")];
    return boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.tagName);
}"""

expect.set_options(timeout=PATIENCE_MS)


class Window:
    def __init__(self, browser, daemon, size):
        self.daemon = daemon
        self.context = browser.new_context(viewport=size)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.own_roots = [f"{daemon.url}/"]
        self.requests, self.faults = [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.faults.append(error.message))
        self.page.on("console", self._note_policy_violation)
        self.cards = self.page.locator("article.card")
        self.toast = self.page.locator("#toast")
        self.dialog = self.page.get_by_role("dialog")

    def __enter__(self):
        self.page.goto(self.daemon.sign_in_url())
        self._wait_for("Today")
        return self

    def __exit__(self, *_):
        self.context.close()
        assert self.faults == []
        own = tuple(kind + root for root in self.own_roots for kind in ("", "blob:"))
        assert [url for url in self.requests if not url.startswith(own)] == []

    def go(self, section):
        self.page.get_by_role("navigation").get_by_role("link", name=section, exact=True).click()
        self._wait_for(section)

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def enter(self, label, text):
        self.page.get_by_label(label).fill(text)
        self.page.get_by_label(label).press("Enter")

    def undo(self):
        self.press("Undo", self.toast)
        expect(self.toast).to_have_text("Undone.")

    def card(self, story_id):
        return self.page.locator(f'article.card[data-id="{story_id}"]')

    def order(self):
        return self.cards.evaluate_all("cards => cards.map(card => card.dataset.id)")

    def api(self, path):
        return self.daemon.client.get(path).raise_for_status().json()

    def stop_daemon(self):
        self.daemon.process.terminate()
        self.daemon.process.wait()

    def look_again(self):
        """As on coming back to the tab, when the app asks the daemon what is new."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def assert_accessible(self):
        """In light and dark, axe finds nothing, and nothing overflows, even with text at 150%."""
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            results = Axe().run(self.page)
            assert results.violations_count == 0, f"{scheme}: {results.generate_report()}"
        for text_size in ("150%", ""):
            assert self.page.evaluate(_OVERFLOWING, text_size) == [], (
                f"text at {text_size or '100%'}"
            )

    def _wait_for(self, section):
        expect(self.page).to_have_title(f"{section} · PrIA")
        expect(self.page.locator("main")).not_to_have_attribute("aria-busy", "true")

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)
