"""Chromium at a phone's size, which trusts the local authority as a phone would."""

import os
import shutil
import subprocess
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.chromium import chromium_path
from tests.support.daemon import wait_until
from tests.support.window import PATIENCE_MS, PHONE

_SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@contextmanager
def handset(playwright, folder, authority, trusted=True, arguments=(), other_roots=()):
    """The same folder gives the same phone again. Names lead to loopback or nowhere."""
    if trusted:
        _trust(folder, [authority.root_pem, *other_roots])
    mapped = "".join(f"MAP {name} 127.0.0.1, " for name in (authority.host, "bank.example"))
    rules = f"{mapped}MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    context = playwright.chromium.launch_persistent_context(
        folder / "profile",
        executable_path=chromium_path(),
        args=[f"--host-resolver-rules={rules}", "--no-proxy-server", *arguments],
        env=os.environ | {"HOME": str(folder), "XDG_DATA_HOME": str(folder)},
        viewport=PHONE,
        is_mobile=True,
        has_touch=True,
    )
    with closing(context):
        phone = Handset(context)
        yield phone
    assert phone.faults == []


def _trust(folder, roots):
    if not shutil.which("certutil"):
        pytest.skip("needs certutil, from libnss3-tools")
    database = folder / ".pki" / "nssdb"
    if not database.exists():
        database.mkdir(parents=True)
        certutil = ["certutil", "-d", f"sql:{database}"]
        subprocess.run([*certutil, "-N", "--empty-password"], check=True)
        for n, root in enumerate(roots):
            add = [*certutil, "-A", "-a", "-n", f"Root {n}", "-t", "C,,"]
            subprocess.run(add, input=root, text=True, check=True)


class Handset:
    def __init__(self, context):
        context.set_default_timeout(PATIENCE_MS)
        self.context, self.page, self.faults = context, context.pages[0], []
        self.page.on("pageerror", lambda error: self.faults.append(error.message))
        self.cards = self.page.locator("article.card")
        self.toast = self.page.locator("#toast")
        self.notice = self.page.locator(".notice")
        self.dialog = self.page.get_by_role("dialog")

    def pair(self, url):
        self.page.goto(url)
        self.press("Pair with the laptop")

    def wait_until_paired(self):
        expect(self.toast).to_have_text("Paired.")

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def go(self, section):
        self.page.get_by_role("navigation").get_by_role("link", name=section, exact=True).click()
        expect(self.page).to_have_title(f"{section} · PrIA")

    def order(self):
        expect(self.cards.first).to_be_visible()
        return self.cards.evaluate_all("cards => cards.map(card => card.dataset.id)")

    def card(self, story_id):
        return self.page.locator(f'article.card[data-id="{story_id}"]')

    def read_to_the_end(self):
        """Dwell on each card until it counts as seen. Returns their ids."""
        ids = self.order()
        for story_id in ids:
            self.card(story_id).locator("h3").evaluate("e => e.scrollIntoView({block: 'center'})")
            wait_until(lambda: story_id in (self.stored()["sitting"] or {"ids": []})["ids"], 60)  # noqa: B023
        return ids

    def set_hidden(self, hidden):
        """As when the reader goes to another app, or comes back."""
        self.page.evaluate(_SET_HIDDEN, hidden)

    def leave_home(self, away=True):
        """Until it is reloaded, the app then has only the relay."""
        tag = self.page.locator('meta[name="pria-phone"]')
        tag.evaluate("(tag, from) => (tag.content = from)", "static" if away else "laptop")

    def waiting(self):
        """The actions that the laptop has not confirmed, but for what was merely seen."""
        return [e["action"] for e in self.stored()["events"] if e["action"]["type"] != "seen"]

    def call(self, module, function, *arguments):
        """Call a function of the app's own, in js/phone/."""
        source = "async ([m, f, a]) => (await import(`./js/phone/${m}.js`))[f](...a)"
        return self.page.evaluate(source, [module, function, list(arguments)])

    def stored(self):
        return self.call("storage", "read")
