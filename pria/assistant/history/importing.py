"""Import history databases, archives and exports, and take an import back."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from pria.assistant.context import Context
from pria.assistant.history.deleting import remove_source
from pria.assistant.history.intake import Intake, admit, sieve_for
from pria.errors import NotFoundError
from pria.history.exports.reading import Export, read_export
from pria.history.habits import ListedHabits
from pria.history.titles import tidy
from pria.model.imports import Imported, ImportReport
from pria.model.losses import Loss
from pria.model.sources import Source, Tally
from pria.store import revisions, sources, visits

KIND = "import"
BATCH = 5000
_WHOLE = "whole"


def import_paths(context: Context, paths: Iterable[Path]) -> ImportReport:
    """Every path is read before any is stored, so a bad one leaves the store as it was."""
    exports = [(path, read_export(path, context.home.scratch_dir)) for path in map(Path, paths)]
    total, imports, notes = Intake(), list[Imported](), []
    for path, export in exports:
        notes += export.notes
        name = tidy(path.resolve().name)
        if export.visits:
            source_id, intake = _store(context, name, export)
            total.add(intake)
            imports.append({"id": source_id, "name": name, "format": ", ".join(export.formats)})
        elif export.formats:
            notes.append(f"Nothing to import: {name} ({export.formats[0]}) has no web pages in it.")
    return {
        "found": total.found,
        "kept": total.kept,
        "skipped": dict(total.skipped.most_common()),
        "new_pages": total.new_pages,
        "imports": imports,
        "notes": notes,
    }


def undo_import(context: Context, source_id: int) -> int:
    """Returns how many pages went. Those that another source also has stay."""
    store = context.store
    with store.transaction():
        if heir := _repetition_of(context, source_id):
            sources.hand_over(store, source_id, heir.id)
        return remove_source(context, source_id)


def loss_on_undoing(context: Context, source_id: int) -> Loss:
    if _repetition_of(context, source_id):
        return Loss()
    return Loss(len(visits.pages_of(context.store, source_id, alone=True)))


def _repetition_of(context: Context, source_id: int) -> Source | None:
    """The next import of the same records, which stored only what this one lacked."""
    imports = {
        source.id: source for source in sources.listing(context.store) if source.kind == KIND
    }
    if not (undone := imports.get(source_id)):
        raise NotFoundError(f"There is no import {source_id}. `pria import --list` shows them.")
    later = (source for source in imports.values() if source.id > source_id)
    return next((source for source in later if source.fingerprint == undone.fingerprint), None)


def _store(context: Context, name: str, export: Export) -> tuple[int, Intake]:
    """In batches, to bound memory and the lock. An import that is cut short can be run again."""
    store, found, total = context.store, export.visits, Intake()
    source_id, is_repeat = _source_for(context, name, _fingerprint(export))
    sieve = sieve_for(context, ListedHabits(found))
    for start in range(0, len(found), BATCH):
        sifted = sieve.sift(found[start : start + BATCH])
        with store.transaction():
            total.add(admit(context, source_id, sifted, fresh=True))
            if not is_repeat:
                sources.put_tally(store, source_id, 0, Tally(total.found, total.skipped))
            is_whole = start + BATCH >= len(found)
            sources.note_scan(store, source_id, context.now(), _WHOLE if is_whole else None)
            revisions.bump(store, "choices")
        context.progress(f"Importing {name}", total.found, len(found))
    return source_id, total


def _source_for(context: Context, name: str, records: str) -> tuple[int, bool]:
    """Each import can be undone by itself, a repeated one too. One that was cut short goes on."""
    store = context.store
    fingerprint = f"{KIND}:{store.keyed_hash(KIND, records).hex()}"
    same = [source for source in sources.listing(store) if source.fingerprint == fingerprint]
    unfinished = [source.id for source in same if source.stamp != _WHOLE]
    source_id = unfinished[0] if unfinished else sources.add_import(store, fingerprint, name)
    return source_id, len(same) > len(unfinished)


def _fingerprint(export: Export) -> str:
    """The same for the same records, whatever their order and the file's name or packing."""
    digests = (hashlib.sha256(ascii(visit).encode()).digest() for visit in export.visits)
    return str(sum(int.from_bytes(digest) for digest in digests))
