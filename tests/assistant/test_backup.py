import pytest

from pria.assistant.context import open_context
from pria.assistant.edition.digest import digest
from pria.assistant.privacy.backup import back_up
from pria.assistant.privacy.forgetting import forget
from pria.assistant.privacy.restoring import restore
from pria.assistant.recall.search import search
from pria.assistant.refresh import refresh
from pria.errors import InputError
from pria.home import Home
from pria.store.state import State
from tests.support.cli import pria
from tests.support.traces import files_holding

PASSPHRASE = "it's a long café passphrase"


def test_a_backup_brings_everything_to_a_new_laptop(reader, home, tmp_path):
    forget(reader, "space-weekly.com")
    refresh(reader)
    (folder := tmp_path / "stick").mkdir()
    back_up(reader, folder / "pria.backup", PASSPHRASE)
    assert files_holding("Federer", folder) == []

    new_home = Home.under(tmp_path / "new")
    assert (
        restore(new_home, folder / "pria.backup", PASSPHRASE.replace("é", "e\u0301")).former is None
    )
    assert new_home.settings_file.read_text() == home.settings_file.read_text()
    assert new_home.key_file.read_text() != home.key_file.read_text()
    with open_context(new_home) as restored:
        assert digest(restored, 100) == digest(reader, 100)
        restored.store.run("DELETE FROM tallies")
        restored.store.run("UPDATE sources SET stamp = NULL")
        assert refresh(restored)["pages"] == 5
        assert "Federer" in search(restored, "Federer")[0]["title"]


def test_a_wrong_passphrase_or_a_damaged_backup_changes_nothing(context, tmp_path):
    back_up(context, path := tmp_path / "pria.backup", PASSPHRASE)
    whole, new_home = path.read_bytes(), Home.under(tmp_path / "new")
    flipped = whole[:-5000] + bytes([whole[-5000] ^ 1]) + whole[-4999:]
    attempts = [
        (whole, "wrong"),
        (flipped, PASSPHRASE),
        (whole[:-8192], PASSPHRASE),
        (b"", PASSPHRASE),
    ]
    for content, passphrase in attempts:
        path.write_bytes(content)
        with pytest.raises(InputError, match="Nothing was changed"):
            restore(new_home, path, passphrase)
        assert not new_home.store_file.exists()


def test_a_lost_key_costs_nothing_with_a_backup(home, tmp_path):
    with open_context(home) as context:
        State("word", None).put(context.store, "remembered")
    pria("backup", path := tmp_path / "pria.backup", input=PASSPHRASE)
    assert "already exists" in pria("backup", path, input=PASSPHRASE, check=False).stderr
    home.key_file.unlink()
    assert "pria restore" in pria("today", check=False).stderr
    assert "replaced-1.db" in pria("restore", path, input=PASSPHRASE).stdout
    with open_context(home) as context:
        assert State("word", None).get(context.store) == "remembered"
