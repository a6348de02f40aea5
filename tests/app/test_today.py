"""The edition on the page: its sections, its end, what was seen, and holding still."""

import pytest
from playwright.sync_api import expect

from tests.support.daemon import wait_until
from tests.support.window import DESKTOP

pytestmark = pytest.mark.browser


def ids(cards):
    return [card["id"] for card in cards]


def test_the_edition_has_sections_an_end_and_more_on_request(app):
    digest = app.api("digest?more=24")
    edition, more = digest["cards"][: digest["size"]], digest["cards"][digest["size"] :]
    assert app.order() == ids(edition)
    headings = app.page.get_by_role("heading", level=2)
    expect(headings).to_have_text(["Top stories", "Picked for you", "You are up to date"])
    expect(app.cards.first).to_contain_class("lead")
    pick = next(card for card in edition if card["section"] == "picks" and card["summary"])
    for field in ("title", "summary", "source", "why"):
        expect(app.card(pick["id"])).to_contain_text(pick[field])

    app.press("More stories")
    expect(app.card(more[0]["id"])).to_be_focused()
    assert app.order() == ids(edition + more)
    app.page.set_viewport_size({"width": 320, "height": 568})
    app.assert_accessible()


def test_the_age_and_the_tools_stay_in_view(app):
    app.cards.last.scroll_into_view_if_needed()
    expect(app.page.get_by_text("Updated")).to_be_in_viewport()
    expect(app.page.get_by_role("button", name="Look for news")).to_be_in_viewport()


def test_only_what_was_on_screen_is_seen_and_it_keeps_its_place(app):
    before = app.order()
    seen = ids(wait_until(lambda: app.api("earlier")))
    assert before[0] in seen
    assert before[-1] not in seen
    expect(app.cards.first.get_by_text("Seen", exact=True)).to_have_count(0)

    app.page.reload()
    expect(app.cards.first.get_by_text("Seen", exact=True)).to_be_visible()
    assert app.order() == before


def test_an_edition_that_is_done_is_found_under_earlier(app):
    before = app.order()
    app.press("Done for now")
    expect(app.cards).to_have_count(0)
    expect(app.page.get_by_text("You are up to date")).to_be_in_viewport()
    app.assert_accessible()

    app.press("More stories")
    expect(app.cards.first).to_be_visible()
    assert set(app.order()).isdisjoint(before)
    app.go("Earlier")
    assert set(app.order()) >= set(before)


def test_a_new_edition_waits_until_it_is_asked_for(app):
    before = app.order()
    wait_until(lambda: app.api("earlier"))
    card = app.cards.nth(10)
    card.scroll_into_view_if_needed()
    place = card.bounding_box()
    app.daemon.client.put("/interests/starters", json={"names": ["Sport"]}).raise_for_status()
    app.daemon.wait_until_idle()
    app.daemon.client.post("/actions", json={"type": "renew"}).raise_for_status()
    app.look_again()
    expect(app.page.get_by_role("button", name="Show the new edition")).to_be_in_viewport()
    assert (app.order(), card.bounding_box()) == (before, place)
    app.assert_accessible()

    app.press("Save", card)
    expect(app.toast).to_contain_text("Saved")
    assert app.order() == before
    app.press("Show the new edition")
    expect(app.card(before[0])).to_have_count(0)
    expect(app.cards.first).to_be_in_viewport()
    assert app.order() == ids(app.api("digest?more=0")["cards"])


def test_the_keyboard_does_it_all(open_app, demo_copy):
    app = open_app(demo_copy, DESKTOP)
    keyboard, second = app.page.keyboard, app.card(app.order()[1])
    keyboard.type("jjjk")
    expect(second).to_be_focused()
    keyboard.type("s")
    expect(second.get_by_role("button", name="Save")).to_have_attribute("aria-pressed", "true")
    keyboard.type("x")
    expect(second).to_have_count(0)
    keyboard.type("u")
    expect(second).to_be_focused()

    keyboard.type("?")
    expect(app.dialog).to_contain_text("Next story")
    app.assert_accessible()
    keyboard.press("Escape")
    expect(app.dialog).to_have_count(0)
    keyboard.type("gs")
    expect(app.page).to_have_title("Saved · PrIA")
    keyboard.type("/")
    expect(app.page.get_by_role("searchbox")).to_be_focused()
    keyboard.type("gt")
    expect(app.page.get_by_role("searchbox")).to_have_value("gt")


def test_j_pauses_at_the_end_and_then_goes_on(app):
    size = len(app.order())
    app.page.keyboard.type("j" * (size + 1))
    expect(app.page.locator(".end")).to_be_focused()
    app.page.keyboard.type("j")
    expect(app.cards.nth(size)).to_be_focused()
    shown = len(app.order())
    app.page.keyboard.type("j" * (shown - size))
    expect(app.cards.nth(shown)).to_be_focused()


def test_shortcuts_that_were_turned_off_stay_off(app):
    app.page.keyboard.type("?")
    app.page.get_by_label("Use shortcuts").uncheck()
    app.page.reload()
    expect(app.cards.first).to_be_visible()
    app.page.keyboard.type("j")
    expect(app.cards.first).not_to_be_focused()
