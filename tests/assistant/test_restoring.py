"""A restore brings back data, and never undoes what was kept out or revoked since."""

import pytest

from pria.assistant.access import is_token, token
from pria.assistant.context import open_context
from pria.assistant.history.deleting import erase_held
from pria.assistant.history.scanning import scan_browsers
from pria.assistant.privacy.backup import back_up
from pria.assistant.privacy.erasing import erase
from pria.assistant.privacy.forgetting import allow_again, exclude, forget, kept_out
from pria.assistant.privacy.restoring import restore
from pria.assistant.privacy.rules import Rules, is_paused, set_paused
from pria.clock import HOUR
from pria.home import Home
from pria.model.losses import Loss
from pria.store import devices, overview, welcome
from tests.support.browsers import Visit, follow, write_chromium
from tests.support.choices import choices, mark
from tests.support.traces import decrypted_store

PASSPHRASE = "a long enough passphrase"


class Laptop:
    def __init__(self, context, folder):
        self.context, self.folder, self.visits = context, folder, []
        follow(context.home, folder / "History")

    def read(self, subject):
        self.context.now.advance(HOUR)
        url, title = f"https://{subject}.example/articles/1", f"What we now know about {subject}"
        self.visits.append(Visit(url, title, self.context.now(), dwell=90))
        self.context.now.advance(HOUR)
        write_chromium(self.folder / "History", self.visits)
        scan_browsers(self.context)
        return self.visits[-1]

    def back_up(self):
        back_up(self.context, self.folder / "backup", PASSPHRASE)

    def restore(self, home=None, **options):
        """Returns what `restore` did, and leaves the restored store open."""
        home, clock = home or self.context.home, self.context.now
        self.context.store.close()
        restored = restore(home, self.folder / "backup", PASSPHRASE, **options)
        self._opening = open_context(home, clock)
        self.context = self._opening.__enter__()
        return restored

    def sites(self):
        return {key.partition(".")[0] for key in overview.keys(self.context.store)}


@pytest.fixture
def laptop(context, tmp_path):
    context.now.advance(-100 * HOUR)
    laptop = Laptop(context, tmp_path)
    yield laptop
    laptop.context.store.close()


def test_promise_5_later_pauses_exclusions_and_forgetting_survive_a_restore(laptop, home):
    bees, quokkas, _, owls = map(laptop.read, ["bees", "quokkas", "clinics", "owls"])
    exclude(laptop.context, ["owls.example"])
    for visit in (bees, quokkas, owls):
        mark(laptop.context, visit, "save")
    welcome.add(laptop.context.store, "quokkas.example")
    laptop.back_up()
    forget(laptop.context, "quokkas.example")
    exclude(laptop.context, ["clinics.example"])
    set_paused(laptop.context, True)
    laptop.read("secrets")
    set_paused(laptop.context, False)

    assert laptop.restore().kept_rules
    assert laptop.sites() == {"bees"} and set(choices(laptop.context)) == {bees.url, owls.url}
    assert b"quokkas" not in decrypted_store(home)
    for subject in ("quokkas", "clinics", "maps"):
        laptop.read(subject)
    assert laptop.sites() == {"bees", "maps"}


def test_promise_5_a_save_that_outlived_its_page_and_was_then_forgotten_stays_out(laptop):
    mark(laptop.context, saved := laptop.read("bees"), "save")
    laptop.visits.clear()
    laptop.read("owls")
    erase_held(laptop.context)
    laptop.back_up()
    forget(laptop.context, saved.url)
    laptop.restore()
    assert choices(laptop.context) == {}


@pytest.mark.parametrize("paused_now", [True, False])
def test_a_restore_leaves_learning_as_it_is_now(laptop, paused_now):
    set_paused(laptop.context, not paused_now)
    laptop.back_up()
    laptop.context.now.advance(HOUR)
    set_paused(laptop.context, paused_now)
    laptop.restore()
    assert is_paused(laptop.context) == paused_now


def test_revoked_phones_and_passwords_stay_revoked(laptop):
    store, old = laptop.context.store, token(laptop.context, "atom")
    for name in ("lost", "long gone", "mine"):
        devices.add(store, name, name, bytes(32), "", 0)
    laptop.back_up()
    devices.revoke(store, 1, 0)
    devices.delete(store, 2)
    token(laptop.context, "atom", renew=True)
    assert laptop.restore().old_phones == 0
    assert [device.name for device in devices.paired(laptop.context.store)] == ["mine"]
    assert not is_token(laptop.context, "atom", old)


def test_what_a_new_laptop_forgot_before_the_restore_stays_forgotten(laptop, tmp_path):
    laptop.read("bees"), laptop.read("quokkas")
    devices.add(laptop.context.store, "mine", "mine", bytes(32), "", 0)
    laptop.back_up()
    with open_context(new_home := Home.under(tmp_path / "new")) as fresh:
        new_home.settings_file.write_text(laptop.context.home.settings_file.read_text())
        forget(fresh, "quokkas.example")
    assert laptop.restore(new_home).old_phones == 1
    assert laptop.sites() == {"bees"}
    assert Rules(laptop.context).objection("quokkas.example/2", "quokkas.example", 2e9)
    allow_again(laptop.context, "quokkas.example")
    assert kept_out(laptop.context) == []


def test_a_restore_undoes_a_mistaken_erase(laptop):
    saved = laptop.read("bees")
    mark(laptop.context, saved, "save")
    laptop.back_up()
    erase(laptop.context, "everything")
    laptop.restore()
    set_paused(laptop.context, False)
    laptop.read("owls")
    assert (laptop.sites(), set(choices(laptop.context))) == ({"bees", "owls"}, {saved.url})


def test_a_restore_first_says_what_the_backup_lacks_and_can_be_refused(laptop, home):
    laptop.read("bees")
    laptop.back_up()
    mark(laptop.context, later := laptop.read("owls"), "save")

    def refuse(loss):
        assert loss == Loss(1, saves=[later.title])
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        laptop.restore(approve=refuse)
    assert [path.name for path in home.store_file.parent.glob("*.[dr][be]*")] == ["pria.db"]
    with open_context(home) as context:
        assert overview.page_count(context.store) == 2
