import shutil
import sqlite3
from contextlib import closing

import pytest

from pria.assistant.history.deleting import erase_held, keep_held
from pria.assistant.history.scanning import list_sources, scan_browsers
from pria.clock import DAY, HOUR
from tests.history.conftest import SUBJECTS, asked, read_widely
from tests.support.browsers import follow

DELETE_SECOND_VISIT = "DELETE FROM moz_historyvisits WHERE id = 2"


@pytest.mark.parametrize("subject", ["bees", "maps", "tides"], ids=["newest", "middle", "oldest"])
def test_promise_5_a_page_deleted_in_the_browser_is_erased(any_browser, context, stored, subject):
    read_widely(any_browser)
    any_browser.delete(subject)
    any_browser.scan()
    assert (stored(), stored(hidden=True)) == (SUBJECTS - {subject}, set())
    assert not context.store.rows("SELECT 1 FROM page_words(?)", [subject])


def test_promise_5_a_page_that_another_browser_has_is_hidden_and_asked_about(
    make_browsers, context, clock, stored
):
    first, second = make_browsers("chromium", "firefox")
    second.read("bees", days_ago=3, site="bees.example")
    second.save()
    read_widely(first)
    first.delete("bees")
    second.read("bees", days_ago=0.5, site="bees.example")
    second.save()
    first.scan()
    assert (stored(hidden=True), asked(context)) == ({"bees"}, {"elsewhere": 1})

    assert erase_held(context).pages == 1
    second.read("synced", days_ago=3)
    second.scan()
    assert "bees" not in stored() | stored(hidden=True)
    clock.advance(HOUR)
    first.read("bees", days_ago=0, site="bees.example")
    first.scan()
    assert "bees" in stored()


def test_promise_5_a_page_deleted_in_both_synced_browsers_is_erased(make_browsers, context, stored):
    first, second = make_browsers("chromium", "chromium")
    read_widely(first)
    second.visits = list(first.visits)
    second.scan()
    for browser in (first, second):
        browser.delete("bees")
        browser.scan()
    assert (stored(), stored(hidden=True), asked(context)) == (SUBJECTS - {"bees"}, set(), {})


def test_a_hidden_page_that_is_read_again_is_back_in_use(make_browsers, context, clock, stored):
    first, second = make_browsers("chromium", "firefox")
    second.read("bees", site="bees.example")
    second.save()
    read_widely(first)
    first.delete("bees")
    first.scan()
    clock.advance(HOUR)
    second.read("bees", days_ago=0, site="bees.example")
    second.scan()
    assert (stored(), asked(context)) == (SUBJECTS, {})


def test_promise_5_a_redirect_left_behind_does_not_save_a_page(make_browsers, context, stored):
    first, second = make_browsers("firefox", "safari")
    visit = second.read("bees")
    second.save()
    first.visits = [visit, visit._replace(url=visit.url.replace("https", "http"), at=visit.at - 1)]
    first.save()
    for change in ("UPDATE moz_places SET hidden = 1 WHERE id = 1", DELETE_SECOND_VISIT):
        with closing(sqlite3.connect(first.path)) as database, database:
            database.execute(change)
        scan_browsers(context)
    assert (stored(), stored(hidden=True)) == (set(), {"bees"})


def test_deleting_one_of_two_visits_keeps_the_page(browser, context):
    older, newer = browser.read("bees", days_ago=5), browser.read("bees", days_ago=1)
    browser.scan()
    browser.visits.remove(newer)
    browser.scan()
    assert context.store.value("SELECT last_read FROM pages") == pytest.approx(older.at, abs=1e-3)


def test_promise_5_expiry_is_not_deletion(any_browser, clock, stored):
    read_widely(any_browser)
    clock.advance(400 * DAY)
    any_browser.visits.clear()
    any_browser.read("today", days_ago=0)
    any_browser.scan()
    assert stored() == SUBJECTS | {"today"}


def test_an_old_visit_was_deleted_if_older_ones_remain(any_browser, clock, stored):
    read_widely(any_browser)
    clock.advance(400 * DAY)
    any_browser.delete("kilns")
    any_browser.scan()
    assert stored() == SUBJECTS - {"kilns"}


def test_promise_5_deleting_a_site_hides_its_expired_pages_too(browser, clock, stored):
    browser.read("old", days_ago=80, site="clinic.example")
    browser.read("unrelated", days_ago=80)
    browser.scan()
    clock.advance(20 * DAY)
    browser.visits.clear()
    for subject in ("one", "two", "three", "four"):
        browser.read(subject, site="clinic.example")
    browser.read("comets", days_ago=2)
    browser.scan()
    browser.delete("/one")
    browser.scan()
    assert "old" in stored()
    browser.delete("clinic")
    browser.scan()
    assert (stored(), stored(hidden=True)) == ({"unrelated", "comets"}, {"old"})


def test_two_of_three_pages_is_an_ordinary_deletion(browser, stored):
    for subject in ("bees", "owls", "maps"):
        browser.read(subject)
    browser.scan()
    browser.delete("bees", "owls")
    browser.scan()
    assert (stored(), stored(hidden=True)) == ({"maps"}, set())


def test_a_missing_file_is_not_a_deletion(browser, context, stored):
    read_widely(browser)
    browser.path.unlink()
    assert "missing" in scan_browsers(context).problems[0]
    browser.path.touch()
    assert scan_browsers(context).problems
    assert stored() == SUBJECTS


@pytest.mark.parametrize("erase", [True, False])
def test_promise_5_a_mass_deletion_hides_and_asks(any_browser, context, stored, erase):
    read_widely(any_browser)
    any_browser.visits.clear()
    any_browser.read("fresh", days_ago=0)
    any_browser.scan()
    assert (stored(), stored(hidden=True)) == ({"fresh"}, SUBJECTS)
    assert list_sources(context)[0]["held"] == 6

    assert (erase_held(context).pages if erase else keep_held(context)) == 6
    any_browser.read("later", days_ago=0)
    any_browser.scan()
    assert stored() == {"fresh", "later"} | (set() if erase else SUBJECTS)
    assert not stored(hidden=True)


def test_a_reset_profile_is_held_even_if_all_was_on_one_site(browser, stored):
    for subject in SUBJECTS:
        browser.read(subject)
    browser.scan()
    browser.visits.clear()
    browser.scan()
    assert stored(hidden=True) == SUBJECTS


def test_a_restored_profile_releases_what_was_held(browser, stored):
    read_widely(browser)
    backup, browser.visits = browser.visits, []
    browser.scan()
    browser.visits = backup
    browser.scan()
    assert stored() == SUBJECTS


def test_a_real_firefox_that_reused_a_visit_id(shared_data, home, context, tmp_path, stored):
    samples, profile = shared_data / "samples" / "firefox", tmp_path / "profile"
    follow(home, profile / "places.sqlite")
    shutil.copytree(samples / "firefox153-running-wal", profile, copy_function=shutil.copyfile)
    scan_browsers(context)
    before = stored()
    profile.chmod(0o700)
    shutil.rmtree(profile)
    shutil.copytree(samples / "firefox153-closed-after-delete", profile)
    scan_browsers(context)
    assert (before - stored(), stored() - before) == ({"last"}, {"after"})
