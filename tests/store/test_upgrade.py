"""A home that the first release wrote while in full use. It holds only fiction."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pria.assistant import access
from pria.assistant.changes import catch_up
from pria.assistant.context import open_context
from pria.assistant.edition.digest import digest, saved_cards
from pria.assistant.news.subscriptions import planned_requests
from pria.assistant.phone import setup
from pria.assistant.privacy.restoring import restore
from pria.assistant.privacy.rules import Rules
from pria.files import private_dir
from pria.store import devices, marks, mutes
from tests.support.clock import FakeClock

IN_USE = Path(__file__).parent / "in_use" / "0.1.0"
FACTS = json.loads((IN_USE / "facts.json").read_text())

DIE_AT_STATEMENT = """
import os, sys
from pria.home import Home
from pria.store import migrations
from pria.store.opening import open_store

split, left = migrations._statements, int(sys.argv[1])

def until_killed(script):
    global left
    for statement in split(script):
        if not (left := left - 1):
            os._exit(9)
        yield statement

migrations._statements = until_killed
open_store(Home.of_user())
"""


@pytest.fixture
def old_home(home):
    shutil.copy(IN_USE / "pria.db", private_dir(home.data_dir))
    shutil.copy(IN_USE / "store.key", private_dir(home.key_file.parent))
    return home


def assert_whole(home):
    home.settings_file.write_text("[history]\ndiscover = false")
    with open_context(home, FakeClock(FACTS["now"])) as context:
        store = context.store
        store.verify()
        assert store.rows("PRAGMA foreign_key_check") == []
        visits = (
            "SELECT key, title, at, signal FROM pages JOIN visits ON page_id = id ORDER BY key, at"
        )
        assert list(map(list, store.rows(visits))) == FACTS["visits"]
        assert sorted(store.column("SELECT site FROM pages WHERE url IS NULL")) == [
            "coast.example",
            "facebook.com",
        ]

        marked = {kind: marks.find(store, int(each["id"])) for kind, each in FACTS["marks"].items()}
        assert (marked["like"].verdict, marked["dislike"].verdict) == ("like", "dislike")
        assert marked["open"].opened
        assert [card["title"] for card in saved_cards(context)] == [FACTS["marks"]["save"]["title"]]
        assert mutes.listed(store) == [{"kind": "phrase", "value": "pension"}]
        for site, objection in (
            ("excluded.example", "excluded"),
            ("forgotten.example", "forgotten"),
        ):
            assert Rules(context).objection(f"{site}/a", site, context.now()) == objection

        feeds = planned_requests(context)
        assert "https://ada:pw@herald.example/feed?token=abc" in feeds
        assert not [url for url in feeds if "topic/SPORTS" in url or url.endswith("espn/rss/news")]
        assert all(access.is_token(context, *token) for token in FACTS["tokens"].items())
        assert [phone.root.hex() for phone in devices.paired(store)] == [FACTS["phone_root"]]
        assert setup.authority(context).fingerprint == FACTS["fingerprint"]


def test_it_opens_whole_and_its_stories_keep_their_ids(old_home):
    assert_whole(old_home)
    old_home.settings_file.write_text("[history]\ndiscover = false\n[feeds]\ndefaults = false")
    with open_context(old_home, FakeClock(FACTS["now"])) as context:
        assert digest(context, 100)["cards"]
        catch_up(context)
        cards = digest(context, 100)["cards"]
    saved = [{"id": card["id"], "title": card["title"]} for card in cards if card["saved"]]
    assert saved == [FACTS["marks"]["save"]]
    assert FACTS["marks"]["dislike"]["title"] not in [card["title"] for card in cards]


@pytest.mark.slow
def test_a_kill_during_the_migration_loses_nothing(old_home):
    statuses = [
        subprocess.run([sys.executable, "-c", DIE_AT_STATEMENT, str(statement)]).returncode
        for statement in range(1, 70, 6)
    ]
    assert statuses == [9] * len(statuses)
    assert_whole(old_home)


def test_its_backup_is_restored_whole(home):
    restore(home, IN_USE / "backup.pria", "an old passphrase")
    assert_whole(home)
