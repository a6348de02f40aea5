"""Chromium at a phone's size, which trusts the local authority as a phone would."""

import os
import shutil
import subprocess
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.chromium import chromium_path
from tests.support.window import PATIENCE_MS, PHONE


@contextmanager
def handset(playwright, folder, authority, trusted=True, arguments=()):
    """The same folder gives the same phone again. Names lead to loopback or nowhere."""
    if trusted:
        _trust(folder, authority)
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


def _trust(folder, authority):
    if not shutil.which("certutil"):
        pytest.skip("needs certutil, from libnss3-tools")
    database = folder / ".pki" / "nssdb"
    if not database.exists():
        database.mkdir(parents=True)
        certutil = ["certutil", "-d", f"sql:{database}"]
        subprocess.run([*certutil, "-N", "--empty-password"], check=True)
        add = [*certutil, "-A", "-a", "-n", "PrIA", "-t", "C,,"]
        subprocess.run(add, input=authority.root_pem, text=True, check=True)


class Handset:
    def __init__(self, context):
        context.set_default_timeout(PATIENCE_MS)
        self.context, self.page, self.faults = context, context.pages[0], []
        self.page.on("pageerror", lambda error: self.faults.append(error.message))
        self.cards = self.page.locator("article.card")
        self.toast = self.page.locator("#toast")
        self.notice = self.page.locator(".notice")

    def pair(self, url):
        self.page.goto(url)
        self.press("Pair with the laptop")

    def wait_until_paired(self):
        expect(self.toast).to_have_text("Paired.")

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def go(self, section):
        self.page.get_by_role("navigation").get_by_role("link", name=section).click()
        expect(self.page).to_have_title(f"{section} · PrIA")

    def order(self):
        expect(self.cards.first).to_be_visible()
        return self.cards.evaluate_all("cards => cards.map(card => card.dataset.id)")

    def call(self, module, function, *arguments):
        """Call a function of the app's own, in js/phone/."""
        source = "async ([m, f, a]) => (await import(`./js/phone/${m}.js`))[f](...a)"
        return self.page.evaluate(source, [module, function, list(arguments)])

    def stored(self):
        return self.call("storage", "read")
