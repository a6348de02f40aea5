import pytest
from playwright.sync_api import expect

from tests.support.window import DESKTOP

pytestmark = pytest.mark.browser


def top_of(card):
    return card.bounding_box()["y"]


def test_cards_show_the_digest_in_order_and_more_on_request(app):
    digest = app.api("digest?n=60")["cards"]
    assert app.order() == [card["id"] for card in digest[:30]]
    for field in ("title", "summary", "source", "why"):
        expect(app.cards.first).to_contain_text(digest[0][field])

    covered = next(card for card in digest if card["also"])
    app.card(covered["id"]).get_by_text("Also in").click()
    expect(app.page.get_by_role("link", name=covered["also"][0]["title"])).to_be_visible()

    app.press("More stories")
    expect(app.card(digest[30]["id"])).to_be_focused()
    assert app.order() == [card["id"] for card in digest]
    app.page.set_viewport_size({"width": 320, "height": 568})
    app.assert_accessible()


def test_feedback_reorders_at_once_keeps_the_readers_place_and_can_be_undone(app):
    before = app.order()
    card = app.card(before[12])
    useful = card.get_by_role("button", name="Useful", exact=True)
    card.evaluate("card => card.scrollIntoView({block: 'center'})")
    place = top_of(card)

    useful.click()
    expect(useful).to_have_attribute("aria-pressed", "true")
    expect(useful).to_be_focused()
    after, ranked = app.order(), [card["id"] for card in app.api("digest?n=30")["cards"]]
    passed = [story for story in before[:13] if story in ranked]
    assert after != before
    assert after == passed + [story for story in ranked if story not in passed]
    assert top_of(card) == pytest.approx(place, abs=1)
    app.undo()
    assert app.order() == before

    app.press("Not useful", card)
    expect(card).to_have_count(0)
    heir = app.page.locator("article.card:focus")
    assert top_of(heir) == pytest.approx(place, abs=1)
    app.undo()
    assert app.order() == before


def test_an_opened_card_stays_in_place_dimmed(app):
    before = app.order()
    card = app.card(before[2])
    card.get_by_role("heading").get_by_role("link").click()
    expect(card).to_contain_class("read")
    expect(app.toast).to_contain_text("fictional")
    assert app.order() == before
    app.page.reload()
    expect(card).to_contain_class("read")
    assert app.order() == before


def test_a_new_edition_waits_for_a_reader_who_is_part_way_down(app):
    before = app.order()
    app.cards.nth(10).scroll_into_view_if_needed()
    app.daemon.client.put("/interests/starters", json={"names": ["Sport"]}).raise_for_status()
    app.daemon.wait_until_idle()
    app.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(app.page.get_by_role("button", name="Show the new edition")).to_be_visible()
    assert app.order() == before
    app.press("Show the new edition")
    expect(app.cards.first).to_be_in_viewport()
    assert app.order() == [card["id"] for card in app.api("digest?n=30")["cards"]] != before


def test_saved_stories_are_listed_until_unsaved(app):
    story = app.order()[1]
    app.press("Save", app.card(story))
    expect(app.toast).to_contain_text("Saved")
    app.go("Saved")
    assert app.order() == [story]
    app.press("Save", app.card(story))
    expect(app.page.get_by_text("Nothing saved")).to_be_visible()
    app.undo()
    assert app.order() == [story]


def test_a_source_a_name_and_a_phrase_can_each_be_muted_and_unmuted(app):
    before = app.order()
    story = next(card for card in app.api("digest")["cards"] if card["entities"])
    for chosen in (story["source"], story["entities"][0]):
        app.press("Mute", app.card(story["id"]))
        app.press(chosen, app.dialog)
        expect(app.toast).to_contain_text("Muted")
        expect(app.cards.filter(has_text=chosen)).to_have_count(0)
        app.undo()
        assert app.order() == before

    expect(app.cards.filter(has_text="insulin")).not_to_have_count(0)
    app.press("Mute", app.cards.first)
    app.assert_accessible()
    app.enter("Stories with this phrase", "Insulin")
    expect(app.cards.filter(has_text="insulin")).to_have_count(0)
    app.press("Muted (1)")
    app.press("Unmute Insulin")
    expect(app.toast).to_contain_text("Unmuted")
    assert app.order() == before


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
    expect(second).to_have_count(1)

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


def test_promise_2_google_is_a_labelled_choice_beside_other_ways(app):
    app.press("More stories")
    story = next(card for card in app.api("digest?n=60")["cards"] if not card["direct"])
    expect(app.card(story["id"])).to_be_visible()
    expect(app.page.locator("a[href*='google.com']")).to_have_count(0)

    app.press(story["title"])
    google = app.dialog.get_by_role("link", name="Open through Google")
    publisher = app.dialog.get_by_role("link", name=f"Go to {story['source']}")
    expect(google).to_have_attribute("href", story["via_google"])
    expect(publisher).to_have_attribute("href", story["url"])
    expect(app.card(story["id"])).not_to_contain_class("read")
    publisher.click()
    expect(app.card(story["id"])).to_contain_class("read")
