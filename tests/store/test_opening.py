import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.errors import KeyringLocked

from pria.errors import KeyUnavailableError, StoreError
from pria.home import Home
from pria.store.key import key_place
from pria.store.migrations import SCHEMA_DIR, migrate
from pria.store.opening import open_store
from pria.store.state import State


class LockableKeyring(KeyringBackend):
    priority = 5

    def __init__(self):
        self.secrets, self.locked = {}, False

    def get_password(self, service, name):
        if self.locked:
            raise KeyringLocked("locked")
        return self.secrets.get((service, name))

    def set_password(self, service, name, secret):
        self.secrets[service, name] = secret


@pytest.fixture
def ring(monkeypatch):
    # When PrIA looks again, it must not find the developer's own.
    monkeypatch.setattr(keyring.core, "init_backend", lambda: None)
    monkeypatch.setattr(keyring.core, "_keyring_backend", ring := LockableKeyring())
    return ring


@pytest.fixture
def desktop_home(tmp_path):
    return Home(tmp_path / "config.toml", tmp_path / "data", tmp_path / "keys" / "store.key")


def remember(home):
    with closing(open_store(home)) as store:
        State("word", None).put(store, "remembered")
    return home.store_file.read_bytes()


def recall(home):
    with closing(open_store(home)) as store:
        return State("word", None).get(store)


def test_promise_3_the_store_is_encrypted_from_its_first_byte(home):
    content = remember(home)
    assert b"SQLite" not in content and b"remembered" not in content
    with closing(sqlite3.connect(home.store_file)) as plain, pytest.raises(sqlite3.DatabaseError):
        plain.execute("SELECT * FROM sqlite_master")


@pytest.mark.posix
def test_only_the_owner_can_read_the_key_and_the_store(home):
    remember(home)
    for path in (home.key_file, home.key_file.parent, home.store_file, home.data_dir):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


@pytest.mark.parametrize(
    ("key", "cause"), [("ab" * 32, "does not fit"), ("xyz", "damaged"), (None, "missing")]
)
def test_a_wrong_key_is_an_error_and_changes_nothing(home, key, cause):
    before, right_key = remember(home), home.key_file.read_text()
    home.key_file.write_text(key) if key else home.key_file.unlink()
    with pytest.raises(StoreError, match=cause):
        open_store(home)
    assert home.store_file.read_bytes() == before
    assert home.key_file.exists() == bool(key)
    home.key_file.write_text(right_key)
    assert recall(home) == "remembered"


def test_the_key_goes_in_the_keyring_where_there_is_one(ring, desktop_home):
    remember(desktop_home)
    assert (key_place(desktop_home), len(ring.secrets)) == ("keyring", 1)
    assert not desktop_home.key_file.exists()


def test_a_home_of_its_own_leaves_the_keyring_alone(ring, home):
    remember(home)
    assert (key_place(home), ring.secrets) == ("key file", {})


def test_a_locked_or_absent_keyring_is_never_taken_for_no_key(ring, desktop_home):
    remember(desktop_home)
    secrets, ring.locked = dict(ring.secrets), True
    with pytest.raises(KeyUnavailableError, match="Unlock"):
        open_store(desktop_home)
    ring.locked, ring.priority = False, 0
    with pytest.raises(KeyUnavailableError):
        open_store(desktop_home)
    ring.priority = 5
    assert ring.secrets == secrets and not desktop_home.key_file.exists()
    assert recall(desktop_home) == "remembered"


def test_first_commands_at_once_agree_on_one_key(home):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(remember, [home] * 6))
    assert recall(home) == "remembered"


def test_a_newer_schema_is_refused_untouched(home):
    with closing(open_store(home)) as store:
        store.run("PRAGMA user_version = 999")
    before = home.store_file.read_bytes()
    with pytest.raises(StoreError, match="newer PrIA"):
        open_store(home)
    assert home.store_file.read_bytes() == before


def test_a_migration_applies_wholly_or_not_at_all(context, tmp_path):
    store, schema = context.store, shutil.copytree(SCHEMA_DIR, tmp_path / "schema")
    version = store.value("PRAGMA user_version")
    (step := schema / "9999").mkdir()
    (step / "a.sql").write_text("CREATE TABLE added (x);\nINSERT INTO absent VALUES (1);\n")
    with pytest.raises(StoreError):
        migrate(store, schema)
    assert store.value("PRAGMA user_version") == version
    assert not store.rows("SELECT 1 FROM sqlite_schema WHERE name = 'added'")

    (step / "a.sql").write_text("CREATE TABLE added (x);\nINSERT INTO added VALUES (1);\n")
    migrate(store, schema)
    assert (store.value("PRAGMA user_version"), store.value("SELECT x FROM added")) == (
        version + 1,
        1,
    )


def test_a_full_disk_is_named_and_loses_nothing(context):
    store = context.store
    State("word", None).put(store, "remembered")
    store.run(f"PRAGMA max_page_count = {store.value('PRAGMA page_count')}")
    with pytest.raises(StoreError, match="disk may be full"), store.transaction():
        State("word", None).put(store, "overwritten")
        State("large", None).put(store, "x" * 1_000_000)
    assert State("word", None).get(store) == "remembered"


def test_an_emptied_store_is_not_taken_for_a_new_one(home):
    remember(home)
    home.store_file.write_bytes(b"")
    with pytest.raises(StoreError, match="pria restore"):
        open_store(home)
