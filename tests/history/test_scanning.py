import os
import signal
import subprocess
import sys

import pytest

from pria.assistant import timetable
from pria.assistant.history import days, scanning
from pria.assistant.history.scanning import intake_counts, list_sources, scan_browsers
from pria.assistant.privacy.forgetting import set_excluded
from pria.assistant.privacy.rules import excluded_sites, set_paused
from pria.clock import DAY, HOUR, MINUTE
from pria.errors import InputError
from pria.history.scratch import scratch_folder, sweep
from tests.support.browsers import Visit, follow
from tests.support.live_browser import live_browser

EVERYTHING = (
    "SELECT key, title, last_read, weight, at, dwell FROM pages JOIN visits ON id = page_id"
    " ORDER BY key, at"
)


def test_a_visit_keeps_its_time_and_the_file_is_left_alone(any_browser, context):
    visit = any_browser.read("comets")
    any_browser.save()
    before = any_browser.path.read_bytes()
    report = scan_browsers(context)
    assert (report.found, report.kept, report.new_pages) == (1, 1, 1)
    assert context.store.value("SELECT last_read FROM pages") == pytest.approx(visit.at, abs=1e-3)
    assert any_browser.path.read_bytes() == before
    assert list(any_browser.path.parent.iterdir()) == [any_browser.path]
    assert not list(context.home.scratch_dir.glob("*"))


def test_an_unchanged_file_is_not_opened(browser, context, monkeypatch):
    browser.read("comets")
    assert browser.scan().new_pages == 1
    monkeypatch.delattr(scanning, "open_history")
    assert scan_browsers(context).found == 0


def test_only_changed_days_are_read_again_and_late_visits_are_found(any_browser, context, stored):
    for day in range(1, 30):
        any_browser.read(f"day{day}", days_ago=2 * day)
    any_browser.scan()
    any_browser.read("synced", days_ago=21)
    assert any_browser.scan().found == 1
    assert "synced" in stored()
    assert intake_counts(context) == {"found": 30, "kept": 30, "skipped": {}}


@pytest.mark.parametrize("family", ["chromium", "firefox"])
def test_dwell_is_taken_once_it_is_final(make_browsers, context, family):
    (browser,) = make_browsers(family)
    visit = browser.read("comets")
    browser.scan()
    browser.visits = [visit._replace(dwell=300)]
    assert browser.scan().found == 1
    assert context.store.value("SELECT dwell FROM visits") == 300
    assert context.store.value("SELECT weight FROM pages") > 1


def test_a_long_history_is_read_newest_first(browser, context, stored):
    for day in range(1, 11):
        browser.read(f"day{day}", days_ago=day)
    assert browser.scan(budget=3).backlog
    assert stored() == {"day1", "day2", "day3"}
    assert not scan_browsers(context, 100).backlog
    assert len(stored()) == 10


def test_old_days_of_a_long_history_are_compared_in_detail_daily(
    browser, context, clock, stored, monkeypatch
):
    monkeypatch.setattr(days, "RECENT_VISITS", 1)
    old, *_ = browser.read("bees", 5), browser.read("owls", 3), browser.read("maps", 1)
    browser.scan()
    browser.visits[0] = old._replace(dwell=300)
    browser.delete("owls")
    browser.scan()
    assert (stored(), context.store.value("SELECT max(dwell) FROM visits")) == (
        {"bees", "maps"},
        None,
    )
    clock.advance(DAY + 1)
    browser.scan()
    assert context.store.value("SELECT max(dwell) FROM visits") == 300


def test_promise_5_a_deletion_brings_the_next_scan_forward(any_browser, context, clock):
    for subject, age in [("ancient", 89), ("bees", 2), ("owls", 1)]:
        any_browser.read(subject, days_ago=age)
    any_browser.scan()
    timetable.note_done(context, "history")
    any_browser.delete("ancient")
    any_browser.read("new", days_ago=0)
    any_browser.save()
    clock.advance(5 * MINUTE + 1)
    assert not timetable.is_due(context, "history")
    any_browser.delete("owls")
    any_browser.save()
    assert timetable.is_due(context, "history")


def test_a_page_that_becomes_a_routine_leaves_the_store(any_browser, context, stored, clock):
    any_browser.read("comets")
    for day in range(8):
        any_browser.read("rota", days_ago=0)
        any_browser.scan()
        assert day > 1 or "rota" in stored()
        clock.advance(DAY)
    assert stored() == {"comets"}


def test_one_unreadable_browser_does_not_stop_the_others(make_browsers, context, stored):
    damaged, missing, sound = make_browsers("chromium", "firefox", "safari")
    damaged.path.write_bytes(damaged.path.read_bytes()[:5000])
    missing.path.unlink()
    sound.read("comets")
    sound.save()
    assert len(scan_browsers(context).problems) == 2
    assert stored() == {"comets"}
    assert [bool(source["error"]) for source in list_sources(context)] == [True, True, False]


def test_visits_made_during_a_pause_never_enter(browser, context, clock, stored):
    browser.read("before")
    set_paused(context, True)
    clock.advance(HOUR)
    browser.read("during", days_ago=0)
    assert browser.scan().found == 0
    clock.advance(HOUR)
    set_paused(context, False)
    clock.advance(HOUR)
    browser.read("after", days_ago=0)
    assert browser.scan().skipped == {"paused": 1}
    assert stored() == {"before", "after"}


def test_promise_4_an_excluded_site_is_erased_and_stays_out(browser, context, stored):
    browser.read("clinic", site="blog.health.example")
    browser.read("other", site="goodhealth.example")
    browser.scan()
    assert set_excluded(context, "https://www.Health.example/", True).pages == 1
    assert excluded_sites(context) == ["health.example"]
    browser.read("again", site="health.example")
    browser.scan()
    assert stored() == {"other"}
    set_excluded(context, "health.example", False)
    scan_browsers(context)
    assert stored() == {"clinic", "other", "again"}
    with pytest.raises(InputError, match="not a site"):
        set_excluded(context, "two words", True)


def test_promise_4_nothing_of_a_chore_is_in_any_table(browser, context):
    at = browser.read("comets").at
    browser.visits += [
        Visit("https://mail.quokka.example/m/1", "Quokka is coming to dinner on Friday", at),
        Visit("https://news.example.org/search?q=quokka", "What we found about quokka", at),
        Visit("https://news.example.org/articles/moon?token=quokka", "Why the moon is rusting", at),
    ]
    assert browser.scan().skipped == {"mail": 1, "search": 1}
    for table in context.store.column("SELECT name FROM sqlite_master WHERE type = 'table'"):
        rows = [tuple(row) for row in context.store.rows(f"SELECT * FROM {table}")]
        assert "quokka" not in repr(rows).lower()


KILLED_SCAN = """
import itertools, os, signal, sys
from pria.assistant.history.scanning import scan_browsers
from pria.assistant.context import open_context
from pria.home import Home
from pria.store import sources

calls, put_tally = itertools.count(), sources.put_tally
def die_in_the_third_day(*arguments):
    if next(calls) == 2:
        os.kill(os.getpid(), signal.SIGKILL)
    put_tally(*arguments)
sources.put_tally = die_in_the_third_day
with open_context(Home.of_user()) as context:
    scan_browsers(context)
"""


@pytest.mark.posix
def test_promise_3_a_killed_scan_leaves_no_copy_and_ends_the_same(browser, context):
    for day in range(1, 9):
        browser.read(f"day{day}", days_ago=day, dwell=day * 30)
    browser.save()
    killed = subprocess.run([sys.executable, "-c", KILLED_SCAN], env=os.environ, check=False)
    assert killed.returncode == -signal.SIGKILL
    assert context.store.value("SELECT count(*) FROM pages") == 2
    assert not list(context.home.scratch_dir.glob("*"))

    scan_browsers(context)
    resumed = [tuple(row) for row in context.store.rows(EVERYTHING)], intake_counts(context)
    context.store.run("DELETE FROM pages")
    context.store.run("DELETE FROM sources")
    scan_browsers(context)
    assert resumed == ([tuple(r) for r in context.store.rows(EVERYTHING)], intake_counts(context))


def test_a_sweep_spares_a_copy_in_use(tmp_path):
    with scratch_folder(tmp_path) as folder:
        sweep(tmp_path)
        assert folder.is_dir()


@pytest.mark.browser
@pytest.mark.slow
def test_a_running_chromium_is_read(home, context, tmp_path):
    titles = {
        "http://www.skywatch.org/": "Skywatch: the latest news from space",
        "http://www.skywatch.org/2027/01/comet": "A bright comet will pass in March | Night Notes",
        "http://www.skywatch.org/a/17": "Why Mars lost its water - and where it went | Night Notes",
        "http://webmail.fenwick.org/inbox/4": "Lunch on Friday with the whole team",
    }
    with live_browser(tmp_path) as chromium:
        chromium.browse(titles)
        follow(home, chromium.history)
        report = scan_browsers(context)
        chromium.browse(
            {"http://www.skywatch.org/2027/02/moon": "The Moon is older than we thought"}
        )
        assert scan_browsers(context).new_pages == 1
    assert (report.found, report.skipped) == (4, {"front page": 1, "mail": 1})
    assert context.store.column("SELECT title FROM pages ORDER BY last_read") == [
        "A bright comet will pass in March",
        "Why Mars lost its water - and where it went",
        "The Moon is older than we thought",
    ]


def test_a_glance_does_not_open_a_file_that_has_not_changed(browser, context, clock, monkeypatch):
    browser.read("owls", days_ago=1)
    browser.scan()
    timetable.note_done(context, "history")
    clock.advance(5 * MINUTE + 1)
    monkeypatch.setattr("pria.assistant.history.browsers.open_history", pytest.fail)
    assert not timetable.is_due(context, "history")
