"""Pairing and the phone's settings, in real Chromium."""

import time
from contextlib import closing
from ipaddress import ip_address

import pytest
from axe_playwright_python.sync_playwright import Axe
from cryptography import x509
from playwright.sync_api import Error, expect

from pria.assistant.phone import pairing, setup
from pria.assistant.phone.paired import overview, revoke
from tests.support.chromium import chromium_path
from tests.support.daemon import running_daemon, wait_until
from tests.support.web import WebServer
from tests.support.window import DESKTOP, PHONE, Window

pytestmark = pytest.mark.phone


def test_promise_6_a_revoked_phone_erases_itself_and_its_code_is_spent(context, link, phone):
    url = pairing.invite(context)["url"]
    link.tick()
    phone.pair(url)
    phone.wait_until_paired()
    revoke(context, "1")
    phone.press("Look for news")
    expect(phone.page.get_by_role("heading", name="Pair this phone")).to_be_visible()
    assert not any(phone.stored().values())
    for text, advice in [(url, "was used or has expired"), (url[:-30], "not a whole pairing code")]:
        phone.page.get_by_label("Pairing code").fill(text)
        phone.press("Pair")
        expect(phone.toast).to_contain_text(advice)

    # As on iOS, where the code is pasted into the installed app, here with a line break.
    url = pairing.invite(context)["url"]
    phone.page.get_by_label("Pairing code").fill(f" {url[:70]}\n {url[70:]} ")
    phone.press("Pair")
    phone.wait_until_paired()


def test_the_front_page_needs_one_script_and_one_stylesheet(paired):
    paired.page.reload()
    expect(paired.page.get_by_role("heading", name="Nothing to read")).to_be_visible()
    loaded = paired.page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
    files = [url.rpartition("/")[2] for url in loaded if url.endswith((".js", ".css"))]
    assert sorted(files) == ["app.css", "main.js"]


def test_the_camera_pairs_where_the_browser_can_read_codes(context, link, open_phone):
    url = pairing.invite(context)["url"]
    link.tick()
    phone = open_phone(
        arguments=["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    )
    # Chromium on Linux has no decoder of its own.
    phone.context.add_init_script(f"""globalThis.BarcodeDetector = class {{
        static getSupportedFormats = async () => ["qr_code"];
        detect = async (video) => (video.videoWidth ? [{{ rawValue: "{url}" }}] : []);
    }}""")
    phone.page.goto(setup.app_url(context))
    phone.press("Scan the code")
    phone.wait_until_paired()


def test_a_relay_chosen_after_pairing_reaches_the_app(context, link, relay, paired):
    setup.use_relay(context, relay.url, relay.secret)
    link.tick()
    with paired.page.expect_event("load"):
        paired.press("Look for news")
    link.stop()
    paired.go("Phone")
    paired.press("Update")
    expect(paired.page.get_by_text("Connected through the relay")).to_be_visible()


def test_the_morning_notification_is_asked_for_and_shows_nothing_from_the_push(context, paired):
    paired.context.grant_permissions(["notifications"])
    # A real subscription would call the browser maker's push service.
    paired.page.evaluate("""() => {
        let held = null;
        const subscription = { endpoint: "https://push.example/1", unsubscribe: async () => (held = null) };
        PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => (held = key.length === 65 && subscription);
        PushManager.prototype.getSubscription = async () => held;
    }""")  # noqa: E501
    paired.go("Phone")
    for button, wanted in (("Turn on", True), ("Turn off", False)):
        paired.press(button)
        wait_until(lambda: overview(context)["devices"][0]["notifications"] == wanted)  # noqa: B023

    devtools = paired.context.new_cdp_session(paired.page)
    devtools.send("ServiceWorker.enable")
    push = {"origin": setup.app_url(context).rstrip("/"), "registrationId": "0", "data": "Buy now"}
    devtools.send("ServiceWorker.deliverPushMessage", push)
    shown = """async () => {
        const worker = await navigator.serviceWorker.ready;
        return (await worker.getNotifications()).map(({ body }) => body);
    }"""
    assert wait_until(lambda: paired.page.evaluate(shown), 30) == ["Your morning edition is ready."]


def test_promise_6_chromium_trusts_the_authority_only_when_told_and_only_for_its_name(
    context, link, open_phone
):
    pairing.invite(context)
    link.tick()
    with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
        open_phone(trusted=False).page.goto(setup.app_url(context))
    authority, page = setup.authority(context), open_phone().page
    assert page.goto(setup.app_url(context)).ok
    for name in (x509.DNSName("bank.example"), x509.IPAddress(ip_address("127.0.0.1"))):
        with (
            WebServer(authority.server_context(name, time.time())) as server,
            pytest.raises(Error, match=r"ERR_CERT_(INVALID|NAME_CONSTRAINT)"),
        ):
            page.context.new_page().goto(f"https://{name.value}:{server.port}/")


def test_the_phones_own_views_are_accessible(context, link, phone):
    def check(title):
        expect(phone.page.get_by_role("heading", name=title)).to_be_visible()
        results = Axe().run(phone.page)
        assert results.violations_count == 0, results.generate_report()
        for size in ("150%", ""):
            phone.page.evaluate(f"document.documentElement.style.fontSize = '{size}'")
            assert phone.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    url = pairing.invite(context)["url"]
    link.tick()
    phone.page.goto(url)
    check("Pair this phone")
    phone.press("Pair with the laptop")
    for section, title in (("Add", "Add a page"), ("Phone", "This phone")):
        phone.go(section)
        check(title)


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["narrow", "wide"])
def test_the_laptops_app_pairs_a_phone_chooses_a_relay_and_revokes(
    playwright, home, context, relay, phone, size
):
    browser = playwright.chromium.launch(executable_path=chromium_path())
    with closing(browser), running_daemon(home) as daemon, Window(browser, daemon, size) as laptop:
        laptop.go("Phone")
        laptop.page.get_by_label("Relay address").fill(relay.url)
        laptop.enter("Enrolment secret", relay.secret)
        expect(laptop.page.locator("main")).to_contain_text("While this laptop sleeps")
        laptop.press("Pair a phone")
        expect(laptop.page.locator("main")).to_contain_text(setup.authority(context).fingerprint)
        laptop.assert_accessible()
        phone.pair(laptop.page.locator("#pairing-code").inner_text())
        expect(laptop.toast).to_have_text("The phone is paired.")
        laptop.press("Rename Phone")
        laptop.dialog.get_by_label("Name").fill("Old phone")
        laptop.press("Rename", laptop.dialog)
        laptop.press("Revoke Old phone")
        laptop.press("Revoke", laptop.dialog)
        expect(laptop.page.get_by_role("heading", name="Paired")).to_have_count(0)
    phone.page.reload()
    expect(phone.page.get_by_role("heading", name="Pair this phone")).to_be_visible()
