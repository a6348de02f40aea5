"""Bring a backup back, without undoing what the user has kept out or revoked since."""

from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from pria.assistant.context import Context
from pria.assistant.locks import daemon_is_running
from pria.assistant.privacy import removal, rules
from pria.assistant.privacy.backup import normal_passphrase
from pria.errors import InputError, ServiceError, StoreError
from pria.files import write_private
from pria.home import Home
from pria.model.losses import Loss
from pria.store import backup, belongings, devices, marks, overview, pages, sources, visits, welcome
from pria.store.database import Store, raw_key
from pria.store.key import ensure_key, set_aside_damaged_key
from pria.store.migrations import migrate, refuse_newer
from pria.store.opening import open_store, opening_lock


class Restored(NamedTuple):
    former: Path | None
    """Where the store that was here now lies, if there was one."""
    kept_rules: bool
    """Whether that store could be read."""
    old_phones: int
    """Phones that are paired on the backup's word alone."""


def restore(
    home: Home, path: Path, passphrase: str, approve: Callable[[Loss], None] = lambda loss: None
) -> Restored:
    """`approve` hears what the present store has and the backup lacks. It may raise to stop."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    if daemon_is_running(home):
        raise ServiceError("Stop PrIA first (Ctrl-C, or `pria service uninstall`), then restore.")
    arriving = home.store_file.with_suffix(".restoring")
    with ExitStack() as stack:
        source = stack.enter_context(
            closing(backup.open_backup(path, normal_passphrase(passphrase)))
        )
        refuse_newer(source)
        present = None
        if home.store_file.exists():
            with suppress(StoreError):
                present = stack.enter_context(closing(open_store(home)))
        stack.enter_context(opening_lock(home))
        stack.callback(backup.discard, arriving)
        set_aside_damaged_key(home)
        key = ensure_key(home)
        backup.copy_under_key(source, arriving, key)
        with closing(Store(arriving, raw_key(key))) as store:
            migrate(store)
            kept_rules, kept_access = _inherit(Context(home, store), present, approve)
            old_phones = 0 if kept_access else len(devices.paired(store))
        if present:
            present.close()
        # Settings come first, so that no request can go out before the proxy is back.
        if not home.settings_file.exists():
            write_private(home.settings_file, backup.settings_in(source))
        return Restored(backup.swap_in(arriving, home.store_file), kept_rules, old_phones)


def _inherit(
    context: Context, present: Store | None, approve: Callable[[Loss], None]
) -> tuple[bool, bool]:
    """Whether the rules, and whether the ways in, came over. Damage can cost one part alone."""
    store, kept_rules, kept_access = context.store, False, False
    if present:
        with suppress(StoreError):
            approve(_lacking(present, store))
        with suppress(StoreError), store.transaction():
            _enforce(context, present)
            kept_rules = True
        with suppress(StoreError), store.transaction():
            kept_access = belongings.carry_access(present, store)
            devices.owe_everyone(store)
    return kept_rules, kept_access


def _lacking(present: Store, restored: Store) -> Loss:
    theirs = marks.everything(restored)
    saved = {mark.key for mark in theirs if mark.saved_at is not None}
    judged = {(mark.key, mark.verdict) for mark in theirs}
    lost = [
        mark._replace(
            saved_at=None if mark.key in saved else mark.saved_at,
            verdict=None if (mark.key, mark.verdict) in judged else mark.verdict,
        )
        for mark in marks.everything(present)
    ]
    return removal.loss_of(len(overview.keys(present) - overview.keys(restored)), lost)


def _enforce(context: Context, present: Store) -> None:
    """Take out of the backup what has been forgotten or excluded since it was made."""
    store, now = context.store, context.now()
    then, since = rules.Erasures(store, now), rules.Erasures(present, now)

    def has_gone(key: str, site: str, at: float) -> bool:
        return bool(since.objection(key, site, at)) and since.reaches_beyond(then, key, site)

    touched = set[int]()
    for source in sources.listing(store):
        gone = [v for v in visits.of_source(store, source.id) if has_gone(v.key, v.site, v.at)]
        visits.remove(store, source.id, gone)
        touched.update(visit.page_id for visit in gone)
    pages.sum_up(store, touched)
    still_chosen = {mark.key for mark in marks.everything(present) if removal.is_choice(mark)}
    keys = [m.key for m in marks.everything(store) if has_gone(m.key, m.site, m.touched_at)]
    unvisited = pages.unvisited(store, touched)
    going = removal.of_pages(store, unvisited, keys, spares=lambda mark: mark.key in still_chosen)
    going.drop_from_news(context)
    going.carry_out(context)
    for site in welcome.sites(store):
        if has_gone(site, site, now):
            welcome.remove_under(store, site)
    rules.carry(present, store)
