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
from pria.assistant.profile.derived import BLIND_ROUND
from pria.home import Home
from pria.settings import save_setting
from pria.store import marks
from tests.support.cli import pria
from tests.support.daemon import running_daemon, wait_until
from tests.support.editions import act, edition, ids
from tests.support.phone import listen_on_loopback, save

pytestmark = pytest.mark.phone

SHARED = "https://coastal.example/news/zanzibar-lighthouse-keepers-vote-to-strike"

_AS_FIRST_RELEASE = """async (action) => {
    const only = (object, names) => Object.fromEntries(names.split(" ").map((n) => [n, object[n]]));
    const card = (each) => only(each, "id title summary url direct via_google source site " +
        "published also entities score why read verdict saved");
    await (await import("./js/phone/storage.js")).change(({ link, letter }) => ({
        link: only(link, "channel relay sent seen lastEvent"),
        letter: {
            ...only(letter, "acknowledged forgettings relay push_key blind saved"),
            digest: {
                ...only(letter.digest, "made_at personalised notice total mutes"),
                cards: letter.digest.cards.map(card),
            },
        },
        events: [{ number: Date.now(), at: Date.now(), action }],
        sitting: undefined, outcomes: undefined,
    }));
}"""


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


def order_on_laptop(context):
    return ids(edition(context))


@pytest.mark.parametrize("with_relay", [True, False], ids=["relay", "no relay"])
def test_a_like_made_offline_reaches_the_daemon(home, context, relay, phone, with_relay):
    if with_relay:
        setup.use_relay(context, relay.url, relay.secret)
    with running_daemon(home) as daemon:
        daemon.wait_until_idle()
        code = daemon.client.post("/phone/pairing").json()
        phone.pair(code["url"])
        phone.wait_until_paired()
        daemon.client.post("/phone/pairing/check", json={"id": code["id"]})
        assert phone.order() == order_on_laptop(context)
        assert "pair=" not in phone.page.url

    phone.context.set_offline(True)
    phone.page.reload()
    before = phone.order()
    phone.press("Useful", phone.cards.last)
    expect(phone.notice).to_have_text("Offline. 1 action will be sent later.")
    phone.page.reload()
    assert phone.order() == before

    phone.context.set_offline(False)
    if with_relay:
        expect(phone.notice).to_have_count(0)
    with running_daemon(home):
        if with_relay:
            wait_until(lambda: marks.find(context.store, int(before[-1])))
        phone.page.reload()
        wait_until(lambda: phone.waiting() == [])
    assert marks.find(context.store, int(before[-1])).verdict == "like"
    assert overview(context)["devices"][0]["events"] == 1


def test_all_that_is_done_offline_shows_at_once_and_arrives_once(context, paired):
    phone, round_ = paired, blind.new_test(context)["round"]
    phone.press("Look for news")
    wait_until(lambda: phone.stored()["letter"]["blind"]["round"])
    phone.context.set_offline(True)
    phone.page.reload()
    kept, muted = phone.order()[1], edition(context)[0]
    phone.press("Save", phone.cards.nth(1))
    phone.press("Follow or mute", phone.cards.first)
    phone.press(f"Mute {muted['source']}", phone.dialog)
    expect(phone.page.locator(".byline .source", has_text=muted["source"])).to_have_count(0)
    phone.go("Blind test")
    phone.page.get_by_role("checkbox").first.check()
    phone.go("Add")
    phone.page.get_by_label("Address").fill(f"Zanzibar lighthouse keepers vote to strike {SHARED}")
    phone.press("Add")
    expect(phone.page.locator("main")).to_contain_text("Waiting for the laptop")
    phone.page.reload()
    phone.go("Blind test")
    expect(phone.page.get_by_role("checkbox").first).to_be_checked()
    assert len(phone.waiting()) == 4

    phone.context.set_offline(False)
    wait_until(lambda: phone.waiting() == [])
    device = overview(context)["devices"][0]
    assert (device["events"], device["rejected"]) == (4, 0)
    assert marks.find(context.store, int(kept)).saved_at
    assert muted["source"] not in {card["source"] for card in digest(context, 200)["cards"]}
    assert context.store.value("SELECT title FROM pages WHERE url = ?", [SHARED]).startswith("Zanz")
    now = blind.current_test(context)["round"]
    assert now["id"] == round_["id"] and any(item["useful"] for item in now["tabs"][0]["items"])


def test_add_shows_what_the_laptop_really_did(context, paired):
    paired.go("Add")
    for link, outcome in [
        ("https://coastal.example/p/48213", "Added to your reading"),
        ("https://mail.google.com/mail/u/0/#inbox/Qx7Lm", "Not added. PrIA keeps no private page"),
    ]:
        paired.page.get_by_label("Address").fill(link)
        paired.press("Add")
        expect(paired.page.locator("main li").first).to_contain_text(outcome)
        kept = context.store.value("SELECT count(*) FROM pages WHERE url = ?", [link])
        assert kept == outcome.startswith("Added")
    assert "Qx7Lm" not in str(paired.stored())


def test_a_blind_test_mark_that_comes_too_late_is_not_lost_in_silence(context, paired):
    blind.new_test(context)
    paired.page.reload()
    paired.go("Blind test")
    box = paired.page.get_by_role("checkbox").first
    expect(box).to_be_visible()
    BLIND_ROUND.drop(context.store)
    box.click()
    expect(paired.toast).to_contain_text("A blind-test mark was not taken.")
    paired.go("Phone")
    expect(paired.page.locator("main")).to_contain_text("Not taken by the laptop")


def test_saved_and_the_connection_are_redrawn_when_news_arrives(context, paired):
    paired.go("Saved")
    card = edition(context)[0]
    act(context, type="save", id=card["id"])
    paired.set_hidden(False)
    expect(paired.card(card["id"])).to_be_visible()

    held = []
    paired.context.route("**/to-laptop", lambda route: held.append(route))
    paired.go("Phone")
    paired.page.reload()
    expect(paired.page.locator("main")).to_contain_text("Connecting…")
    paired.context.unroute("**/to-laptop")
    expect(paired.page.locator("main")).to_contain_text("Connected to the laptop")


def test_near_the_daemon_the_phone_searches_and_keeps_its_reasons(home, context, phone):
    def reasons():
        return [card["why"] for card in phone.stored()["letter"]["digest"]["cards"]]

    with running_daemon(home) as daemon:
        daemon.wait_until_idle()
        phone.pair(daemon.client.post("/phone/pairing").json()["url"])
        phone.wait_until_paired()
        phone.press("Useful", phone.cards.last)
        liked = phone.page.locator("article.card:has([data-action=like][aria-pressed=true])")
        wait_until(lambda: phone.waiting() == [] and liked.count())
        catch_up(context)
        phone.press("Useful", liked)
        wait_until(lambda: not liked.count() and phone.waiting() == [])
        assert any("“" in why for why in reasons())

        title = context.store.value("SELECT title FROM pages ORDER BY id")
        phone.go("Search")
        phone.page.get_by_role("searchbox").fill(f"{title}?")
        phone.press("Search")
        expect(phone.page.locator("main li").first).to_contain_text(title)
        expect(phone.page.locator("main")).to_contain_text("answer")
        expect(phone.notice).to_have_count(0)


def test_what_the_first_release_stored_still_shows_and_its_events_arrive(context, paired):
    paired.context.set_offline(True)
    card, *_ = edition(context)
    paired.page.evaluate(_AS_FIRST_RELEASE, save(card["id"], card["title"], card["url"]))
    paired.page.reload()
    assert paired.order()[0] == card["id"]
    for section in ("Saved", "Earlier", "Following", "Add", "Phone"):
        paired.go(section)
        expect(paired.page.locator("main")).not_to_have_attribute("aria-busy", "true")
        expect(paired.page.locator("main")).not_to_contain_text("That did not work")
    paired.context.set_offline(False)
    wait_until(lambda: paired.waiting() == [])
    assert marks.find(context.store, int(card["id"])).saved_at


def test_promise_5_what_is_forgotten_leaves_the_phone(context, paired):
    card = next(c for c in edition(context) if "“" in c["why"] and not c["via_google"])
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
    assert paired.waiting() == [] and "zanzibar" not in paired.page.url
    paired.press("Add this")
    [action] = wait_until(paired.waiting)
    assert action == {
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
