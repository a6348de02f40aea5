"""Promise 8: things that happen to browsers, and that must cost the user nothing."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from pria.assistant.history.deleting import ask_again, erase_held, keep_held, questions
from pria.assistant.history.scanning import scan_browsers
from pria.assistant.privacy.rules import set_paused
from pria.clock import DAY, HOUR
from pria.store import marks
from tests.history.conftest import SUBJECTS, asked, read_widely
from tests.support.choices import choices, import_bookmarks, mark


def outlive_expiry(browser, clock, site, count):
    """Leaves `count` pages of a site that only PrIA still has, and a browser in daily use."""
    for number in range(count):
        browser.read(f"old{number}", days_ago=80 - number / 10, site=site)
    browser.scan()
    clock.advance(20 * DAY)
    browser.visits.clear()
    read_widely(browser)
    return {f"old{number}" for number in range(count)}


@pytest.mark.parametrize("paused", [False, True])
def test_promise_8_an_older_history_and_then_the_newer_one(
    any_browser, context, clock, stored, tmp_path, paused
):
    read_widely(any_browser)
    older = list(any_browser.visits)
    saved, imported, _ = (any_browser.read(name, 0.5) for name in ("saved", "imported", "plain"))
    any_browser.scan()
    mark(context, saved, "save", "like")
    import_bookmarks(context, tmp_path / "links.csv", [imported])
    everything, newer = stored(), any_browser.visits
    clock.advance(HOUR)
    set_paused(context, paused)

    any_browser.visits = older
    any_browser.scan()
    assert (stored(), stored(hidden=True)) == (SUBJECTS, {"saved", "imported"})
    any_browser.visits = newer
    any_browser.scan()
    set_paused(context, False)
    any_browser.scan()
    assert (stored(), asked(context)) == (everything, {})
    assert choices(context) == {saved.url: (True, "like")}


def test_promise_8_a_file_that_went_back_in_time_erases_nothing(browser, context, stored, tmp_path):
    browser.read("latest", days_ago=0.1)
    read_widely(browser)
    with closing(sqlite3.connect(browser.path, isolation_level=None)) as database:
        row = database.execute("DELETE FROM visits WHERE id = 7 RETURNING *").fetchall()[0]
        shutil.copy(browser.path, tmp_path / "older")
        database.execute("INSERT INTO visits VALUES (?, ?, ?, ?, ?, ?)", row)
    scan_browsers(context)
    shutil.copy(tmp_path / "older", browser.path)
    scan_browsers(context)
    assert (stored(hidden=True), asked(context)) == ({"latest"}, {"older file": 1})


@pytest.mark.parametrize("answer", ["keep", "the browser shows it again"])
def test_promise_8_clearing_the_last_hour_spares_a_sites_past(
    browser, context, clock, stored, answer
):
    old = outlive_expiry(browser, clock, "paper.example", 30)
    recent = browser.read("recent", days_ago=0.01, site="paper.example")
    browser.scan()
    browser.delete("recent")
    browser.scan()
    assert (stored(), stored(hidden=True), asked(context)) == (SUBJECTS, old, {"site": 30})
    assert questions(context)[0]["sites"] == ["paper.example"]

    clock.advance(HOUR)
    browser.read("later", days_ago=0, site="paper.example")
    browser.scan()
    assert stored(hidden=True) == old
    if answer == "keep":
        assert keep_held(context) == 30
    else:
        browser.visits.append(recent)
        browser.scan()
    assert stored() - {"recent"} == SUBJECTS | old | {"later"}


@pytest.mark.parametrize("verdict", ["like", "dislike", None])
def test_promise_8_a_save_outlives_its_visit(browser, context, stored, verdict):
    read_widely(browser)
    visit = browser.visits[2]
    mark(context, visit, "save", "open", *filter(None, [verdict]))
    browser.visits.remove(visit)
    browser.scan()
    assert len(stored()) == 5
    assert asked(context) == ({"elsewhere": 1} if verdict == "like" else {})
    erase_held(context)
    assert not stored(hidden=True)
    assert choices(context) == {visit.url: (True, verdict)}


def test_promise_5_having_opened_a_story_goes_with_the_visit(browser, context, stored):
    read_widely(browser)
    mark(context, browser.visits[0], "open")
    browser.delete("bees")
    browser.scan()
    assert (stored() | stored(hidden=True), marks.everything(context.store)) == (
        SUBJECTS - {"bees"},
        [],
    )


def test_promise_8_clear_on_exit_is_asked_about_until_it_is_answered_for_good(
    any_browser, context, clock, stored
):
    def session(subject):
        clock.advance(DAY)
        any_browser.read(subject, days_ago=0)
        any_browser.scan()
        any_browser.visits.clear()
        any_browser.scan()

    session("monday")
    session("tuesday")
    assert (stored(), asked(context)) == (set(), {"cleared": 2})
    assert keep_held(context, always=True) == 2
    session("wednesday")
    assert (len(stored()), asked(context)) == (3, {})
    ask_again(context)
    session("thursday")
    assert stored(hidden=True) == {"thursday"}


def test_a_cleared_browser_that_is_restored_releases_its_expired_pages_too(
    browser, context, clock, stored
):
    old = outlive_expiry(browser, clock, "paper.example", 3)
    backup, browser.visits = browser.visits, []
    browser.read("since", days_ago=0)
    browser.scan()
    assert stored(hidden=True) == SUBJECTS | old
    browser.visits += backup
    browser.scan()
    assert (stored(), asked(context)) == (SUBJECTS | old | {"since"}, {})


def test_an_old_day_that_comes_back_with_other_visits_is_read(browser, clock, stored):
    clock.time = clock.time // DAY * DAY
    for number in range(2):
        browser.read(f"dawn{number}", days_ago=99.9)
    read_widely(browser)
    browser.delete("dawn")
    browser.read("dusk", days_ago=99.1)
    browser.scan()
    assert stored() == SUBJECTS | {"dawn0", "dawn1", "dusk"}


def test_promise_8_signing_out_of_sync_takes_nothing_away(browser, context, stored):
    browser.synced = [browser.read(f"phone{n}", days_ago=n + 0.5) for n in range(3)]
    read_widely(browser)
    browser.delete("phone0")
    browser.scan()
    assert stored() | stored(hidden=True) == SUBJECTS | {"phone1", "phone2"}
    browser.delete("phone")
    browser.scan()
    assert (stored(), asked(context)) == (SUBJECTS | {"phone1", "phone2"}, {})


def test_signing_out_and_a_deletion_between_two_scans_are_told_apart(browser, context, stored):
    browser.synced = [browser.read(f"phone{n}", days_ago=n + 0.5) for n in range(2)]
    read_widely(browser)
    browser.delete("phone", "kilns")
    browser.scan()
    assert (stored(), stored(hidden=True)) == (SUBJECTS - {"kilns"}, {"phone0", "phone1"})


@pytest.mark.parametrize(("age", "stays"), [(61, True), (5, False)])
def test_promise_8_firefox_expires_long_addresses_early(make_browsers, stored, age, stays):
    (firefox,) = make_browsers("firefox")
    firefox.read("oldest", days_ago=200)
    firefox.read("long", days_ago=age)
    # Tracking makes most long addresses long, and PrIA does not keep it.
    firefox.visits[-1] = firefox.visits[-1]._replace(
        url=f"{firefox.visits[-1].url}?utm_campaign={'x' * 250}"
    )
    read_widely(firefox)
    firefox.delete("long")
    firefox.scan()
    assert ("long" in stored(), stored(hidden=True)) == (stays, set())


def test_promise_8_one_of_two_synced_browsers_is_cleared(make_browsers, context, stored):
    first, second = make_browsers("chromium", "chromium")
    read_widely(first)
    second.visits = list(first.visits)
    second.scan()
    first.visits.clear()
    first.scan()
    assert asked(context) == {"cleared": 6}
    assert (keep_held(context), stored()) == (6, SUBJECTS)


def test_promise_5_a_deletion_during_a_pause_is_followed(browser, context, clock, stored):
    read_widely(browser)
    set_paused(context, True)
    clock.advance(HOUR)
    browser.delete("kilns")
    browser.read("private", days_ago=0)
    browser.scan()
    assert stored() | stored(hidden=True) == SUBJECTS - {"kilns"}


def test_each_question_can_be_answered_by_itself(browser, context, clock, stored, tmp_path):
    old = outlive_expiry(browser, clock, "bees.example", 2)
    import_bookmarks(context, tmp_path / "links.csv", [browser.visits[2]])
    browser.delete("bees", "kilns")
    browser.scan()
    ids = {question["cause"]: question["id"] for question in questions(context)}
    assert erase_held(context, ids["elsewhere"]).pages == 1
    assert keep_held(context, ids["site"]) == 2
    assert stored() == SUBJECTS - {"bees", "kilns"} | old


def test_an_address_that_a_new_release_spells_differently_was_not_deleted(browser, context, stored):
    read_widely(browser)
    context.store.run("UPDATE pages SET key = key || '?source=rss'")
    browser.read("today", days_ago=1)
    browser.scan()
    assert (stored(), stored(hidden=True)) == (SUBJECTS | {"today"}, set())
