"""The phone as it is mostly used: through the relay, with the laptop shut."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from pria.assistant.edition.digest import digest, saved_cards
from pria.assistant.edition.earlier import earlier
from pria.assistant.phone import pairing, rounds, setup
from pria.assistant.phone.paired import overview
from pria.assistant.recall.reader import text_for
from pria.assistant.refresh import refresh
from pria.clock import DAY, HOUR
from pria.relay.mailboxes import Slot
from pria.store import devices, marks
from pria.sync.envelope import unseal
from pria.sync.keys import Channel
from tests.support.daemon import wait_until
from tests.support.editions import EVENTS, act, edition, events, ids, see
from tests.support.handset import handset
from tests.support.newsroom import DETAIL
from tests.support.phone import Route

pytestmark = [pytest.mark.phone, pytest.mark.slow]


@pytest.fixture
def pick_up(playwright, context, link, away, newsroom, tmp_path, clock):
    """Starts the same paired phone afresh each time. The laptop no longer listens."""
    app, began = setup.app_url(context), clock()

    def switched_on():
        return handset(playwright, tmp_path / "phone", setup.authority(context))

    with switched_on() as phone:
        url = pairing.invite(context)["url"]
        link.tick()
        phone.pair(url)
        phone.wait_until_paired()
    link.stop()

    @contextmanager
    def pick_up():
        with switched_on() as phone:
            ahead = (clock() - began) * 1000
            phone.context.add_init_script(f"(n => Date.now = () => n() + {ahead})(Date.now)")
            phone.page.goto(app)
            yield phone

    return pick_up


def shows(phone, cards):
    wait_until(lambda: phone.order() == ids(cards), 60)


def actions_at_relay(context, relay):
    channel = Channel(devices.paired(context.store)[0].root)
    owner = {"Authorization": f"Bearer {relay.secret}"}
    path = f"v1/mailboxes/{channel.mailbox}/{Slot.TO_LAPTOP}"
    envelope = Route("relay", relay.url).request("GET", path, headers=owner).content
    waiting = unseal(channel, Slot.TO_LAPTOP, envelope)[1]["events"] if envelope else []
    return [event["action"]["type"] for event in waiting]


def test_two_mornings_with_the_laptop_off(context, newsroom, relay, pick_up, clock):
    newsroom.cover(EVENTS[:4])
    refresh(context)
    clock.advance(8 * HOUR)
    with pick_up() as phone:
        shows(phone, edition(context))
        expect(phone.page.locator(".age")).to_have_text("Updated 8 hours ago")
        phone.context.set_offline(True)
        phone.page.reload()
        expect(phone.notice.first).to_contain_text("Offline")
        expect(phone.page.locator(".photo img")).to_have_count(4)
        assert phone.page.locator(".photo img").first.evaluate("e => e.decode().then(() => true)")
        first, second, *_ = monday = phone.read_to_the_end()
        expect(phone.page.get_by_role("heading", name="You are up to date")).to_be_visible()
        phone.press("Read here", phone.card(first))
        expect(phone.dialog).to_contain_text(DETAIL)
        phone.press("Close", phone.dialog)
        phone.press("Useful", phone.card(first))
        phone.press("Read here", phone.card(second))
        phone.press("Keep offline", phone.dialog)
        expect(phone.dialog).to_contain_text("kept offline")
        phone.press("Close", phone.dialog)
        phone.press("Follow or mute", phone.card(second))
        phone.press("Follow this story", phone.dialog)
        expect(phone.toast).to_contain_text("Following")
        phone.context.set_offline(False)
        wait_until(lambda: "follow" in actions_at_relay(context, relay), 60)

    clock.advance(2 * HOUR)
    with pick_up() as phone:
        expect(phone.page.locator(".end")).to_contain_text("Nothing new")
        phone.go("Earlier")
        assert sorted(phone.order()) == sorted(monday)

    clock.advance(DAY - 10 * HOUR)
    newsroom.cover(EVENTS[4:])
    refresh(context)
    mark = marks.find(context.store, int(first))
    assert (mark.opened, mark.verdict, ids(saved_cards(context))) == (True, "like", [second])
    assert sorted(ids(earlier(context, 10))) == sorted(monday)
    assert len(digest(context)["follows"]) == 1 and text_for(context, int(second))["kept"]
    clock.advance(8 * HOUR)
    with pick_up() as phone:
        assert sorted(events(edition(context))) == [4, 5, 6]
        shows(phone, edition(context))
        assert phone.waiting() == []
        phone.context.set_offline(True)
        phone.press("Read here", phone.cards.first)
        expect(phone.dialog).to_contain_text(DETAIL)
    assert overview(context)["devices"][0]["rejected"] == 0


def test_what_was_seen_or_followed_on_the_laptop_reaches_the_phone(context, newsroom, pick_up):
    newsroom.cover(EVENTS[:3])
    refresh(context)
    seen, *unseen = edition(context)
    see(context, [seen])
    act(context, type="follow", kind="phrase", value="Zanzibar")
    refresh(context)
    with pick_up() as phone:
        shows(phone, unseen)
        phone.go("Following")
        expect(phone.page.locator("main")).to_contain_text("Zanzibar")


def test_a_resumed_app_offers_the_new_edition_and_holds_the_page_still(context, newsroom, pick_up):
    newsroom.cover(EVENTS[2:5], outlets=3)
    refresh(context)
    with pick_up() as phone:
        shows(phone, edition(context))
        before = phone.read_to_the_end()
        phone.set_hidden(True)
        newsroom.cover(EVENTS[:2])
        refresh(context)
        top = phone.cards.last.bounding_box()["y"]
        phone.set_hidden(False)
        expect(phone.page.get_by_role("button", name="Show the new edition")).to_be_visible()
        assert phone.order() == before
        assert phone.cards.last.bounding_box()["y"] == pytest.approx(top, abs=1)
        phone.press("Show the new edition")
        shows(phone, [card for card in digest(context, newest=True)["cards"] if not card["seen"]])
        assert len(phone.order()) == 2


def test_promise_6_reading_asks_nothing_of_the_relay_and_feedback_goes_at_once(
    context, newsroom, relay, pick_up
):
    newsroom.cover(EVENTS[:3])
    refresh(context)
    with pick_up() as phone:
        shows(phone, edition(context))
        asked = []
        phone.page.on("request", lambda r: r.method in ("PUT", "GET") and asked.append(r.url))
        phone.read_to_the_end()
        phone.press("Read here", phone.cards.last)
        expect(phone.dialog).to_contain_text(DETAIL)
        phone.page.keyboard.press("Escape")
        wait_until(phone.waiting)
        assert [url for url in asked if url.startswith(relay.url)] == []

        with phone.page.expect_request(f"{relay.url}**/to-laptop"):
            phone.press("Useful", phone.cards.last)
        phone.context.new_page()
        phone.page.close()
        wait_until(lambda: "like" in actions_at_relay(context, relay), 60)


def test_what_was_seen_goes_when_the_app_is_left(context, newsroom, relay, pick_up):
    newsroom.cover(EVENTS[:1])
    refresh(context)
    with pick_up() as phone:
        shows(phone, edition(context))
        phone.read_to_the_end()
        assert actions_at_relay(context, relay) == []
        phone.set_hidden(True)
        wait_until(lambda: actions_at_relay(context, relay) == ["seen"], 60)


def test_offline_the_phone_searches_what_it_holds_and_says_so(context, newsroom, pick_up):
    newsroom.cover(EVENTS[:3])
    refresh(context)
    with pick_up() as phone:
        shows(phone, edition(context))
        phone.context.set_offline(True)
        phone.go("Search")
        phone.page.get_by_role("searchbox").fill("the harbour pilot in that cyclone")
        phone.page.keyboard.press("Enter")
        expect(phone.page.locator("main")).to_contain_text("only the stories on this phone")
        expect(phone.page.locator("main li").first).to_contain_text("Cyclone Freya")


def test_pairing_waits_for_a_sleeping_laptop(playwright, context, link, away, tmp_path):
    url = pairing.invite(context)["url"]
    link.tick()
    with handset(playwright, tmp_path, setup.authority(context)) as phone:
        phone.page.goto(url)
        phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        link.stop()
        phone.page.get_by_label("Name for this phone").fill("Ada's phone")
        with phone.page.expect_response(f"{away.url}**/to-laptop"):
            phone.press("Pair with the laptop")
        expect(phone.page.locator("main")).to_contain_text("Waiting for the laptop")
    rounds.make_round(context)
    with handset(playwright, tmp_path, setup.authority(context)) as phone:
        phone.page.goto(setup.app_url(context))
        phone.wait_until_paired()
    rounds.make_round(context)
    [listed] = overview(context)["devices"]
    assert listed["name"] == "Ada's phone" and listed["heard_at"]


def test_a_pairing_that_is_cancelled_leaves_no_phantom(context, link, away, phone):
    url = pairing.invite(context)["url"]
    link.tick()
    phone.page.goto(url)
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    link.stop()
    for button in ("Pair with the laptop", "Cancel"):
        with phone.page.expect_response(lambda r: r.request.method == "PUT" and r.ok):
            phone.press(button)
    rounds.make_round(context)
    assert overview(context)["devices"] == []
