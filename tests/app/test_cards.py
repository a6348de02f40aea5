"""What a reader does with a card."""

import pytest
from playwright.sync_api import expect

from pria.assistant.context import open_context
from tests.support.daemon import wait_until
from tests.support.window import DESKTOP, PHONE

pytestmark = pytest.mark.browser


def top_of(card):
    return card.bounding_box()["y"]


def pages_read(app):
    """Each page's address, by its title."""
    with open_context(app.daemon.home) as context:
        return context.store.pairs("SELECT title, url FROM pages")


def show_until(app, is_wanted):
    """Ask for more stories until one that is wanted is on the page."""
    story = next(filter(is_wanted, app.api("digest?n=200")["cards"]))
    while story["id"] not in (shown := app.order()):
        app.press("More stories")
        expect(app.cards).not_to_have_count(len(shown))
    return story


def test_feedback_moves_nothing_that_was_reached_and_can_be_undone(app):
    before = app.order()
    card, below = app.card(before[7]), app.card(before[8])
    useful = card.get_by_role("button", name="Useful", exact=True)
    card.evaluate("card => card.scrollIntoView({block: 'center'})")
    places = top_of(card), top_of(below)

    useful.click()
    expect(useful).to_have_attribute("aria-pressed", "true")
    expect(useful).to_be_focused()
    assert app.order()[:9] == before[:9]
    assert (top_of(card), top_of(below)) == places
    app.undo()
    expect(useful).to_have_attribute("aria-pressed", "false")

    app.press("Not useful", card)
    expect(card).to_have_count(0)
    assert top_of(below) == pytest.approx(places[1], abs=1)
    app.undo()
    assert app.order()[:9] == before[:9]
    app.press("Not useful", card)
    expect(card).to_have_count(0)
    app.assert_accessible()


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_double_click_counts_once_however_slow(open_app, demo_copy, size):
    app = open_app(demo_copy, size)
    before = app.order()
    save = app.card(before[6]).get_by_role("button", name="Save")
    save.dblclick(delay=150)
    expect(app.toast).to_contain_text("Saved.")

    box = app.card(before[6]).get_by_role("button", name="Not useful").bounding_box()
    for _ in range(2):
        app.page.mouse.click(box["x"] + 10, box["y"] + 10)
        expect(app.card(before[6])).to_have_count(0)
    app.go("Saved")
    assert app.order() == [before[6]]
    verdicts = [app.api(f"stories/{story}")["verdict"] for story in before]
    assert verdicts.count("dislike") == 1


def test_undo_outlasts_a_restart_of_the_daemon(app, restart):
    card = app.card(app.order()[1])
    app.press("Not useful", card)
    expect(app.toast).to_contain_text("less like this")
    app.stop_daemon()
    app.press("Undo", app.toast)
    expect(app.toast).to_contain_text("pria up")
    restart(app)
    app.undo()
    expect(card).to_be_visible()


def test_an_opened_card_stays_in_place_dimmed(app):
    story = show_until(app, lambda card: card["direct"])
    card, place = app.card(story["id"]), app.order().index(story["id"])
    card.get_by_role("heading").get_by_role("link").click()
    expect(card).to_contain_class("read")
    expect(app.toast).to_contain_text("fictional")
    app.page.reload()
    expect(card).to_contain_class("read")
    assert app.order()[place] == story["id"]


def test_other_coverage_records_the_article_that_was_opened(app):
    def others(card):
        return [each for each in card["also"] if each["direct"] and each["title"] != card["title"]]

    story, known = show_until(app, others), pages_read(app)
    other = others(story)[0]
    app.card(story["id"]).get_by_role("button", name=f"{story['outlets']} outlets").click()
    expect(app.dialog.get_by_role("listitem")).to_have_count(len(story["also"]) + 1)
    app.assert_accessible()
    app.dialog.get_by_role("link", name=other["title"]).click()
    assert wait_until(lambda: pages_read(app).keys() - known) == {other["title"]}


def test_promise_2_google_is_a_labelled_choice_beside_other_ways(app):
    story = show_until(app, lambda card: not card["direct"])
    card = app.card(story["id"])
    expect(app.page.locator("a[href*='google.com']")).to_have_count(0)

    app.press(story["title"], card.get_by_role("heading"))
    google = app.dialog.get_by_role("link", name="Open through Google")
    publisher = app.dialog.get_by_role("link", name=f"Go to {story['source']}")
    expect(google).to_have_attribute("href", story["via_google"])
    expect(publisher).to_have_attribute("href", story["url"])
    publisher.evaluate("link => link.addEventListener('click', (event) => event.preventDefault())")
    publisher.click()
    app.press("Save", card)
    expect(app.toast).to_contain_text("Saved")
    expect(card).not_to_contain_class("read")

    app.press(story["title"], card.get_by_role("heading"))
    google.click()
    expect(card).to_contain_class("read")
    assert pages_read(app)[story["title"]] is None


def test_saved_stories_are_listed_until_unsaved(app):
    story = app.order()[1]
    app.press("Save", app.card(story))
    expect(app.toast).to_contain_text("Saved")
    app.go("Saved")
    assert app.order() == [story]
    app.press("Save", app.card(story))
    expect(app.cards).to_have_count(0)
    assert app.api("saved") == []
    app.undo()
    assert app.order() == [story]


def test_a_source_a_name_and_a_phrase_can_each_be_muted_and_unmuted(app):
    story = show_until(app, lambda card: card["entities"])
    card = app.card(story["id"])
    for chosen in (story["source"], story["entities"][0]):
        app.press("Follow or mute", card)
        app.press(f"Mute {chosen}", app.dialog)
        expect(app.toast).to_contain_text(f"Muted {chosen}. That hides")
        expect(app.cards.filter(has_text=story["title"])).to_have_count(0)
        app.undo()
        expect(card).to_be_visible()

    insulin = app.cards.filter(has=app.page.get_by_role("heading", name="insulin"))
    expect(insulin).not_to_have_count(0)
    app.press("Follow or mute", app.cards.first)
    app.assert_accessible()
    app.enter("Stories with this phrase", "Insulin")
    expect(insulin).to_have_count(0)
    app.press("Muted (1)")
    expect(app.dialog).to_contain_text(f"Phrase, hides {app.api('mutes')[0]['hides']} stories")
    app.assert_accessible()
    app.press("Unmute Insulin")
    expect(insulin).not_to_have_count(0)
