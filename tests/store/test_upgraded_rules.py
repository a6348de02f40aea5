"""Pauses, tombstones and hidden pages, as the first release stored them."""

import json
import math
import shutil
import time
from contextlib import closing

import pytest

from pria.assistant.context import open_context
from pria.assistant.history.deleting import keep_held, questions
from pria.assistant.privacy.forgetting import allow_again, forget, kept_out
from pria.assistant.privacy.restoring import restore
from pria.assistant.privacy.rules import Rules, is_paused
from pria.clock import DAY, HOUR
from pria.files import private_dir
from pria.home import Home
from pria.store.backup import copy_under_passphrase
from pria.store.database import Store, raw_key
from pria.store.key import load_key
from tests.support.released import RELEASED


@pytest.fixture
def old_store(home):
    shutil.copy(RELEASED / "0.1.0" / "pria.db", private_dir(home.data_dir))
    shutil.copy(RELEASED / "0.1.0" / "store.key", private_dir(home.key_file.parent))
    with closing(Store(home.store_file, raw_key(load_key(home)))) as store:
        yield store


def test_old_pauses_hold_and_one_that_never_ended_ends(old_store, home):
    now = time.time()
    pauses = [[now - 9 * DAY, now - 8 * DAY], [now - DAY, now + 2000 * DAY]]
    old_store.run("INSERT OR REPLACE INTO state VALUES ('pauses', ?)", [json.dumps(pauses)])
    with open_context(home, lambda: now + 2 * HOUR) as context:
        rules, times = Rules(context), [now - 8.5 * DAY, now - 2 * DAY, now - HOUR, now + HOUR]
        objections = [rules.objection("a.example/1", "a.example", at) for at in times]
        assert (objections, is_paused(context)) == (["paused", None, "paused", None], False)


def test_an_open_pause_stays_open(old_store, home):
    old_store.run("INSERT OR REPLACE INTO state VALUES ('pauses', '[[1767600000.5, null]]')")
    with open_context(home) as context:
        assert is_paused(context)


def test_old_tombstones_hold_and_can_be_lifted(old_store, home):
    old_store.run("DELETE FROM forgotten")
    for key, until in [("a.example/1", math.inf), ("a.example/2", 1e9)]:
        old_store.run(
            "INSERT INTO forgotten VALUES (?, ?)", [old_store.keyed_hash("page", key), until]
        )
    with open_context(home) as context:
        objection = Rules(context).objection
        assert objection("a.example/1", "a.example", 2e9) == "forgotten"
        assert [objection("a.example/2", "a.example", at) for at in (9e8, 11e8)] == [
            "forgotten",
            None,
        ]
        (entry,) = kept_out(context)
        allow_again(context, entry["id"])
        assert not Rules(context).objection("a.example/1", "a.example", 2e9)


def test_pages_that_were_hidden_are_still_asked_about(old_store, home):
    old_store.run("UPDATE visits SET state = 'held' WHERE page_id < 4")
    count = old_store.run("UPDATE pages SET hidden = 1 WHERE id < 4")
    with open_context(home) as context:
        assert sum(question["pages"] for question in questions(context)) == count == 3
        assert keep_held(context) == 3


def test_a_backup_from_the_first_release_is_restored_under_todays_rules(old_store, tmp_path):
    copy_under_passphrase(old_store, tmp_path / "backup", "a long passphrase", b"")
    sites = old_store.column("SELECT site FROM pages")
    with open_context(new_home := Home.under(tmp_path / "new")) as context:
        forget(context, sites[0])
    restore(new_home, tmp_path / "backup", "a long passphrase")
    with open_context(new_home) as context:
        left = context.store.column("SELECT site FROM pages")
    assert sorted(left) == sorted(site for site in sites if site != sites[0])
