"""A browser's database is read where it lies, while the browser goes on using it."""

import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from pria.assistant.history.scanning import scan_browsers
from pria.errors import HistoryError
from pria.history import overlay
from pria.history.database import open_history
from pria.history.overlay import RewrittenError

# Each commit moves every visit to a new row, so nearly any mix of two states lacks some visits.
BUSY_BROWSER = """
import sqlite3, sys, time
database = sqlite3.connect(sys.argv[1], isolation_level=None, timeout=0)
database.executescript(
    f"PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = {sys.argv[2]};"
    "PRAGMA synchronous = OFF; PRAGMA cache_size = 1; PRAGMA wal_autocheckpoint = 20"
)
for turn in range(sys.maxsize):
    database.executescript(
        "BEGIN; CREATE TEMP TABLE moved AS SELECT * FROM visits; DELETE FROM visits;"
        "INSERT INTO visits SELECT id + 1000, url, visit_time, transition, visit_duration, ''"
        " FROM moved ORDER BY random(); DROP TABLE moved; COMMIT"
    )
    if not turn:
        print(flush=True)
    time.sleep(0.1 if turn % 20 == 0 else 0)
"""
CHECKSUMS = """
import sys, zlib
for name in sys.argv[1:]:
    print(name, zlib.crc32(open(name, "rb").read()))
"""


def files_of(browser):
    # In another process: closing a descriptor of our own would drop the browser's locks.
    command = [sys.executable, "-c", CHECKSUMS, *sorted(browser.path.parent.iterdir())]
    return subprocess.run(command, capture_output=True, check=True).stdout


def running(browser, journal_mode):
    browser.save()
    database = sqlite3.connect(browser.path, isolation_level=None)
    database.executescript(f"PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = {journal_mode}")
    return closing(database)


def test_rows_that_are_only_in_the_log_arrive_and_no_file_changes(browser, context, stored):
    for subject in ("bees", "owls", "maps"):
        browser.read(subject)
    with running(browser, "WAL") as database:
        scan_browsers(context)
        database.execute("DELETE FROM visits WHERE id = 2")
        database.execute("UPDATE urls SET url = replace(url, 'maps', 'charts')")
        before = files_of(browser)
        assert not scan_browsers(context).problems
        assert files_of(browser) == before
    assert stored() == {"bees", "charts"}
    assert not list(context.home.scratch_dir.glob("*"))


def test_a_half_made_change_is_not_seen(browser, context, stored):
    for number in range(300):
        browser.read(f"part{number}", days_ago=1 + number / 1000)
    with running(browser, "TRUNCATE") as database:
        scan_browsers(context)
        whole = files_of(browser).splitlines()[0]
        database.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM urls WHERE id % 9 = 0")
        before = files_of(browser)
        assert before.splitlines()[0] != whole, "the change should have reached the main file"
        assert not scan_browsers(context).problems
        assert files_of(browser) == before
    assert len(stored()) == 300


def test_the_browser_can_write_while_it_is_read_and_the_read_is_then_void(browser):
    browser.read("bees")
    browser.save()
    with pytest.raises(RewrittenError), open_history(browser.path) as history:
        next(history.visits())
        with closing(sqlite3.connect(browser.path, timeout=0)) as database:
            database.executescript("BEGIN EXCLUSIVE; DELETE FROM visits; COMMIT")


@pytest.mark.slow
@pytest.mark.parametrize("journal_mode", ["TRUNCATE", "WAL"])
def test_promise_8_a_torn_read_never_looks_like_a_deletion(browser, context, journal_mode):
    chance = random.Random(0)
    for number in range(200):
        browser.read(f"part{number}", days_ago=chance.uniform(1, 20))
    browser.scan()
    visits = "SELECT page_id, at, state FROM visits"
    before = [tuple(row) for row in context.store.rows(visits)]
    command = [sys.executable, "-c", BUSY_BROWSER, browser.path, journal_mode]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
        try:
            writer.stdout.readline()
            for _ in range(30):
                assert all("kept writing" in said for said in scan_browsers(context).problems)
            assert writer.poll() is None, "the browser was locked out"
        finally:
            writer.kill()
    assert not scan_browsers(context).problems
    assert [tuple(row) for row in context.store.rows(visits)] == before


def test_a_title_that_is_not_valid_text_costs_only_its_bad_bytes(browser):
    browser.read("bees")
    with running(browser, "DELETE") as database:
        database.execute("UPDATE urls SET title = CAST(x'42656573ff' AS TEXT)")
    with open_history(browser.path) as history:
        assert [visit.title for visit in history.visits()] == ["Bees\ufffd"]


def test_a_log_past_the_limit_is_refused_with_advice(browser):
    with browser.path.with_name("db-wal").open("wb") as log:
        os.ftruncate(log.fileno(), overlay.MAX_COMPANION_BYTES + 1)
    with pytest.raises(HistoryError, match="Close the browser"), open_history(browser.path):
        pass
