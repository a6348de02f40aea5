"""Import history databases, archives and exports, and take an import back."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from pria.assistant.context import Context
from pria.assistant.history.intake import Intake, admit, remove_source, sieve_for
from pria.errors import NotFoundError
from pria.history.exports.reading import Export, read_export
from pria.history.habits import ListedHabits
from pria.history.titles import tidy
from pria.model.imports import Imported, ImportReport
from pria.model.sources import Tally
from pria.store import revisions, sources

KIND = "import"
BATCH = 5000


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
        if not 0 < source_id < 2**63 or sources.kind_of(store, source_id) != KIND:
            raise NotFoundError(f"There is no import {source_id}. `pria import --list` shows them.")
        return remove_source(context, source_id)


def _store(context: Context, name: str, export: Export) -> tuple[int, Intake]:
    """In batches, to bound memory and the lock. An import that is cut short can be run again."""
    store, found, total = context.store, export.visits, Intake()
    location = f"{KIND}:{store.keyed_hash(KIND, _fingerprint(export)).hex()}"
    source_id = sources.ensure(store, KIND, location, name).id
    sieve = sieve_for(context, ListedHabits(found))
    for start in range(0, len(found), BATCH):
        sifted = sieve.sift(found[start : start + BATCH])
        with store.transaction():
            total.add(admit(context, source_id, sifted, fresh=True))
            sources.put_tally(store, source_id, 0, Tally(total.found, total.skipped))
            sources.note_scan(store, source_id, context.now())
            revisions.bump(store, "choices")
        context.progress(f"Importing {name}", total.found, len(found))
    return source_id, total


def _fingerprint(export: Export) -> str:
    """The same for the same records, whatever their order and the file's name or packing."""
    digests = (hashlib.sha256(ascii(visit).encode()).digest() for visit in export.visits)
    return str(sum(int.from_bytes(digest) for digest in digests))
