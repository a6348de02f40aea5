"""The relay behind Caddy, and the app in WebKit."""

import pytest
from playwright.sync_api import expect

from pria.assistant.edition.digest import saved_cards
from pria.assistant.phone import pairing
from pria.assistant.phone.paired import overview
from pria.assistant.refresh import refresh
from pria.settings import save_setting
from tests.support.caddy import caddy_in_front
from tests.support.cli import pria
from tests.support.daemon import running_daemon, wait_until
from tests.support.editions import EVENTS
from tests.support.newsroom import DETAIL
from tests.support.webkit import webkit

pytestmark = [pytest.mark.phone, pytest.mark.slow]


def test_behind_caddy_with_tls_a_phone_pairs_reads_and_saves(
    home, reader, relay, open_phone, tmp_path, monkeypatch
):
    with caddy_in_front(relay, tmp_path) as (url, root):
        assert "certificate" in pria("relay", "use", url, input=relay.secret, check=False).stderr
        monkeypatch.setenv("SSL_CERT_FILE", str(root))
        pria("relay", "use", url, input=relay.secret)
        phone = open_phone(other_roots=[root.read_text()])
        with running_daemon(home) as daemon:

            def after_a_round(look):
                return daemon.client.post("/phone/sync").is_success and look()

            phone.page.goto(daemon.client.post("/phone/pairing").json()["url"])
            phone.leave_home()
            phone.press("Pair with the laptop")
            wait_until(lambda: after_a_round(lambda: overview(reader)["devices"]), 60)
            phone.press("Save", phone.cards.first)
            wait_until(lambda: after_a_round(lambda: saved_cards(reader)), 60)
        phone.go("Phone")
        phone.press("Update")
        expect(phone.page.locator("main")).to_contain_text("The laptop has everything")
        expect(phone.page.locator("main")).to_contain_text("Connected through the relay")


def test_in_webkit_a_phone_pairs_and_reads_with_the_laptop_off(
    home, context, link, lan_port, newsroom, tmp_path
):
    save_setting(home.settings_file, "phone", "public_url", f"http://127.0.0.1:{lan_port}")
    del context.settings
    newsroom.cover(EVENTS[:2])
    refresh(context)
    code = pairing.invite(context)
    link.tick()
    with webkit(tmp_path) as phone:
        phone.visit(code["url"])
        phone.press("Pair with the laptop")
        phone.press("Save")
        wait_until(lambda: saved_cards(context), 60)
        link.stop()
        phone.reload()
        wait_until(lambda: "Offline" in phone.text("main"), 60)
        wait_until(lambda: phone.run("document.querySelector('.photo img')?.naturalWidth"), 60)
        phone.press("Read here")
        wait_until(lambda: DETAIL in phone.text("dialog"), 60)
