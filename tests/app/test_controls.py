"""Search, Interests, Blind test and Privacy: what their controls do."""

import json
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from pria.assistant.history.scanning import scan_browsers
from pria.demo.browser import reading_visits
from pria.urls import site_of
from tests.support.browsers import follow, write_chromium

pytestmark = pytest.mark.browser


def downloaded(app, button):
    with app.page.expect_download() as download:
        app.press(button)
    return download.value.path().read_text("utf-8")


def test_search_finds_a_page_by_meaning_and_can_forget_it(app):
    title = "Why your sourdough loaf is dense, and how to fix it"
    app.go("Search")
    app.enter("What do you remember", "my bread came out heavy")
    expect(app.page.get_by_role("link", name=title)).to_be_visible()
    app.press(f"Forget {title}")
    app.press("Forget", app.dialog)
    expect(app.toast).to_have_text("Forgotten.")
    app.press("Search")
    expect(app.page.get_by_text("best match first")).to_be_visible()
    expect(app.page.get_by_role("link", name=title)).to_have_count(0)


def test_an_interest_can_be_steered_exported_and_forgotten(app):
    app.go("Interests")
    interest = app.api("interests")["interests"][0]
    name, entry = interest["name"], app.page.locator("article.interest").first
    app.press(f"Strengthen {name}")
    expect(entry).to_contain_text("Strengthened")
    app.undo()
    app.press(f"Weaken {name}")
    expect(entry).to_contain_text("Weakened")
    assert app.api("interests")["interests"][0]["steer"] == -1

    graph = ElementTree.fromstring(downloaded(app, "Download the graph as GraphML"))
    assert interest["examples"][0] in set(graph.itertext())

    pages = app.api("status")["pages"]
    app.press(f"Forget {name}")
    app.press("Cancel", app.dialog)
    assert app.api("status")["pages"] == pages
    app.press(f"Forget {name}")
    app.press("Forget", app.dialog)
    expect(app.toast).to_have_text("Forgotten.")
    assert app.api("status")["pages"] == pages - interest["pages"]
    expect(app.page.locator("article.interest").first).to_be_visible()
    expect(app.page.get_by_role("heading", name=name, exact=True)).to_have_count(0)


def test_the_blind_test_scores_what_was_ticked(app):
    app.go("Blind test")
    expect(app.page.get_by_text("it is not personalised")).to_be_visible()
    app.press("Start a round")
    expect(app.page.get_by_role("tab")).to_have_text(["List A", "List B"])
    expect(app.page.get_by_role("checkbox")).to_have_count(20)
    for place in range(3):
        app.page.get_by_role("checkbox").nth(place).check()
    for name in "AB":
        app.press(f"I have been through list {name}")
    app.press("Reveal which is which")
    expect(app.page.get_by_role("table")).to_be_visible()
    column = ["pria", "google"].index(app.api("blind")["round"]["tabs"][0]["ranker"])
    for measure, value in [("Precision at 5", "0.60"), ("at 10", "0.30"), ("Average", "1.00")]:
        cells = app.page.get_by_role("row", name=measure).get_by_role("cell")
        expect(cells.nth(column)).to_have_text(value)


def test_pages_that_vanish_from_a_browser_wait_for_a_decision(open_app, context, tmp_path):
    history, visits = tmp_path / "History", list(reading_visits(context.now()))[::10]
    follow(context.home, history)
    for remaining in (visits, []):
        write_chromium(history, remaining)
        scan_browsers(context)
    app = open_app(context.home)
    app.page.get_by_role("link", name="Keep or erase them").click()
    expect(app.page.get_by_text(f"was cleared, and {len(visits)} pages vanished")).to_be_visible()
    app.press("Keep them")
    expect(app.toast).to_have_text(f"Kept {len(visits)} pages.")
    assert app.api("status")["pages"] == len(visits)


def test_privacy_pauses_excludes_forgets_exports_and_erases(app):
    def sites():
        return {
            site_of(page["url"])
            for page in json.loads(downloaded(app, "Export everything"))["pages"]
        }

    app.go("Privacy")
    kept = app.api("privacy")["history"]["kept"]
    expect(app.page.get_by_role("row", name="Kept")).to_contain_text(str(kept))
    app.press("Pause learning")
    expect(app.page.get_by_role("button", name="Resume learning")).to_be_focused()
    assert app.api("status")["paused"]
    app.undo()
    assert not app.api("status")["paused"]

    before = sites()
    app.enter("must never learn from", "pulsereport.example")
    app.press("Exclude", app.dialog)
    expect(app.page.get_by_role("button", name="Allow pulsereport.example")).to_be_visible()
    pages = app.api("status")["pages"]
    app.enter("or a whole site", "coinandcolumn.example")
    announced = re.search(r"erases (\d+) pages", app.dialog.inner_text())[1]
    app.press("Forget", app.dialog)
    expect(app.toast).to_have_text(f"Forgot {announced} pages.")
    assert app.api("status")["pages"] == pages - int(announced)
    assert before - sites() == {"pulsereport.example", "coinandcolumn.example"}
    app.assert_accessible()
    app.page.get_by_role("button", name="Let in again: A site").click()
    expect(app.toast).to_contain_text("will learn from future visits")
    assert app.api("privacy")["forgotten"] == []


def test_erasing_names_the_saves_that_go_and_spares_them_unless_it_is_everything(app):
    card = app.api("digest?n=1")["cards"][0]
    app.daemon.client.post("/actions", json={"type": "save", "id": card["id"]}).raise_for_status()
    app.go("Privacy")
    app.press("Erase reading")
    expect(app.dialog).not_to_contain_text(card["title"])
    app.press("Erase reading", app.dialog)
    expect(app.toast).to_contain_text("Erased")
    assert (app.api("status")["pages"], len(app.api("saved"))) == (0, 1)

    app.press("Erase everything")
    expect(app.dialog.get_by_role("listitem")).to_have_text([card["title"]])
    app.assert_accessible()
    app.press("Erase everything", app.dialog)
    expect(app.toast).to_contain_text("1 save")
    assert app.api("saved") == []
