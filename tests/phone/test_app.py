"""The installed app, in real Chromium, against a real daemon and a real relay."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from pria import demo
from pria.assistant.changes import catch_up
from pria.assistant.context import open_context
from pria.assistant.edition import blind
from pria.assistant.edition.digest import digest
from pria.assistant.phone import pairing, setup
from pria.assistant.phone.paired import overview
from pria.assistant.privacy import forgetting
from pria.home import Home
from pria.settings import save_setting
from pria.store import marks
from tests.support.cli import pria
from tests.support.daemon import running_daemon, wait_until
from tests.support.phone import listen_on_loopback

pytestmark = pytest.mark.phone

SHARED = "https://coastal.example/news/zanzibar-lighthouse-keepers-vote-to-strike"


@pytest.fixture(scope="module")
def fictional_reader(tmp_path_factory):
    with open_context(Home.under(tmp_path_factory.mktemp("reader"))) as context:
        demo.fill(context)
        catch_up(context)
    return context.home


@pytest.fixture(autouse=True)
def lan_port(fictional_reader, home):
    shutil.copytree(fictional_reader.root, home.root, dirs_exist_ok=True)
    return listen_on_loopback(home)


def order_on_laptop(context, count=30):
    return [card["id"] for card in digest(context, count)["cards"]]


@pytest.mark.parametrize("with_relay", [True, False], ids=["relay", "no relay"])
def test_a_like_made_offline_changes_the_order(home, context, relay, phone, with_relay):
    if with_relay:
        setup.use_relay(context, relay.url, relay.secret)
    with running_daemon(home) as daemon:
        daemon.wait_until_idle()
        phone.pair(daemon.client.post("/phone/pairing").json()["url"])
        phone.wait_until_paired()
        assert phone.order() == order_on_laptop(context)
        assert "pair=" not in phone.page.url
        # The laptop has news that the phone has not seen, and then goes to sleep.
        saved = digest(context, 1)["cards"][0]
        daemon.client.post("/actions", json={"type": "save", "id": saved["id"]})
        if with_relay:
            pria("relay", "use", relay.url, input=relay.secret)

    phone.page.reload()
    if with_relay:
        save_button = phone.cards.first.get_by_role("button", name="Save")
        expect(save_button).to_have_attribute("aria-pressed", "true")
    else:
        expect(phone.notice).to_contain_text("Offline")

    phone.context.set_offline(True)
    phone.page.reload()
    expect(phone.notice).to_contain_text("Offline. These stories were ranked")
    assert len(phone.stored()["letter"]["digest"]["cards"]) >= 100
    before = phone.order()
    phone.press("Useful", phone.cards.nth(25))
    expect(phone.notice).to_contain_text("1 action will be sent later")
    phone.page.reload()
    assert phone.order() == before

    phone.context.set_offline(False)
    if with_relay:
        expect(phone.notice).to_have_count(0)
    with running_daemon(home):
        if with_relay:
            wait_until(lambda: marks.find(context.store, int(before[25])))
        phone.press("Look for news")
        wait_until(lambda: phone.stored()["events"] == [])
    phone.page.reload()
    assert before != phone.order()
    assert marks.find(context.store, int(before[25]))["verdict"] == "like"
    assert overview(context)["devices"][0]["events"] == 1


def test_all_that_is_done_offline_shows_at_once_and_arrives_once(context, paired):
    phone, round_ = paired, blind.new_test(context)["round"]
    phone.press("Look for news")
    wait_until(lambda: phone.stored()["letter"]["blind"]["round"])
    phone.context.set_offline(True)
    phone.page.reload()
    kept, muted = phone.order()[1], digest(context, 1)["cards"][0]
    phone.press("Save", phone.cards.nth(1))
    phone.press("Mute", phone.cards.first)
    phone.press(muted["source"], phone.page.get_by_role("dialog"))
    expect(phone.page.locator(".source", has_text=muted["source"])).to_have_count(0)
    phone.go("Blind test")
    phone.page.get_by_role("checkbox").first.check()
    phone.go("Add")
    phone.page.get_by_label("Address").fill(f"Zanzibar lighthouse keepers vote to strike {SHARED}")
    phone.press("Add")
    expect(phone.toast).to_have_text("Added to your reading.")
    phone.page.reload()
    phone.go("Blind test")
    expect(phone.page.get_by_role("checkbox").first).to_be_checked()
    assert len(phone.stored()["events"]) == 4

    phone.context.set_offline(False)
    wait_until(lambda: phone.stored()["events"] == [])
    device = overview(context)["devices"][0]
    assert (device["events"], device["rejected"]) == (4, 0)
    assert marks.find(context.store, int(kept))["saved_at"]
    assert muted["source"] not in {card["source"] for card in digest(context, 200)["cards"]}
    assert context.store.value("SELECT title FROM pages WHERE url = ?", [SHARED]).startswith("Zanz")
    now = blind.current_test(context)["round"]
    assert now["id"] == round_["id"] and any(item["useful"] for item in now["tabs"][0]["items"])


def test_near_the_laptop_a_like_changes_the_order_at_once(context, paired):
    before = paired.order()
    paired.press("Useful", paired.cards.nth(25))
    wait_until(lambda: paired.order() != before, 30)
    paired.page.reload()
    assert paired.order() == order_on_laptop(context) != before


def test_promise_5_what_is_forgotten_leaves_the_phone(context, paired):
    card = next(c for c in digest(context, 30)["cards"] if "“" in c["why"] and not c["via_google"])
    quoted = card["why"].split("“")[1][:20]
    paired.press("Save", paired.page.locator(f'[data-id="{card["id"]}"]'))
    wait_until(lambda: paired.stored()["letter"]["saved"])
    assert quoted in str(paired.stored())

    read = context.store.value("SELECT url FROM pages WHERE instr(title, ?)", [quoted])
    for target in (read, card["url"]):
        forgetting.forget(context, target)
    paired.press("Look for news")
    expect(paired.page.locator("main")).not_to_contain_text(card["title"])
    left = str(paired.stored()) + paired.page.content()
    assert quoted not in left and card["url"] not in left


def test_a_shared_page_reaches_no_server_and_counts_only_after_a_tap(context, link, paired):
    share = """text => {
        const form = Object.assign(document.createElement("form"), { action: "share", method: "POST", enctype: "multipart/form-data" });
        form.append(Object.assign(document.createElement("input"), { name: "text", value: text }));
        document.body.append(form);
        form.submit();
    }"""  # noqa: E501
    link.stop()
    paired.page.evaluate(share, f"Lighthouse keepers <b>strike</b> {SHARED}")
    expect(paired.page.get_by_text("Lighthouse keepers <b>strike</b>")).to_be_visible()
    assert paired.stored()["events"] == [] and "zanzibar" not in paired.page.url
    paired.press("Add this")
    [event] = wait_until(lambda: paired.stored()["events"])
    assert event["action"] == {
        "type": "share",
        "url": SHARED,
        "title": "Lighthouse keepers <b>strike</b>",
    }


def test_an_exported_app_pairs_and_syncs_through_the_relay_alone(
    home, context, link, relay, phone, tmp_path
):
    setup.use_relay(context, relay.url, relay.secret)
    pria("app", "export", tmp_path / "site" / "news")
    with static_host(tmp_path / "site") as (url, asked):
        save_setting(home.settings_file, "phone", "public_url", f"{url}/news")
        del context.settings
        code = pairing.invite(context)
        link.tick()
        phone.pair(code["url"])
        wait_until(lambda: link.tick() or pairing.outcome(context, code["id"]) == "paired")
    phone.page.reload()
    assert phone.order() == order_on_laptop(context)
    assert [path for path in asked if "v1/" in path or "pair=" in path] == []


@contextmanager
def static_host(folder):
    asked = []

    class Files(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()
