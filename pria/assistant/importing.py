"""Import history databases, archives and exports, and take an import back."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import TypedDict

from pria.assistant.context import Context
from pria.assistant.intake import Intake, admit, reconcile, sieve_for
from pria.errors import NotFoundError
from pria.history.exports.reading import Export, read_export
from pria.history.habits import ListedHabits
from pria.history.titles import tidy
from pria.store import sources, visits

KIND = "import"


class Imported(TypedDict):
    id: int
    name: str
    format: str


class ImportReport(TypedDict):
    found: int
    kept: int
    skipped: dict[str, int]
    new_pages: int
    imports: list[Imported]
    notes: list[str]


def import_paths(context: Context, paths: Iterable[Path]) -> ImportReport:
    """Every path is read before any is stored, so a bad one leaves the store as it was."""
    paths, exports = [Path(path) for path in paths], []
    for done, path in enumerate(paths):
        context.progress("Reading files", done, len(paths))
        exports.append(read_export(path, context.home.scratch_dir))
    total, imports, notes = Intake(), list[Imported](), []
    for done, (path, export) in enumerate(zip(paths, exports, strict=True), 1):
        notes += export.notes
        name = tidy(path.resolve().name)
        if export.visits:
            source_id, intake = _store(context, name, export)
            total.add(intake)
            imports.append({"id": source_id, "name": name, "format": ", ".join(export.formats)})
        elif export.formats:
            notes.append(f"Nothing to import: {name} ({export.formats[0]}) has no web pages in it.")
        context.progress("Reading files", done, len(paths))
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
        page_ids = sorted({visit.page_id for visit in visits.of_source(store, source_id)})
        sources.remove(store, source_id)
        erased = reconcile(context, page_ids)
    store.scrub()
    return erased


def _store(context: Context, name: str, export: Export) -> tuple[int, Intake]:
    store = context.store
    sifted = sieve_for(context, ListedHabits(export.visits)).sift(export.visits)
    location = f"{KIND}:{store.keyed_hash(KIND, _fingerprint(export)).hex()}"
    with store.transaction():
        source_id = sources.ensure(store, KIND, location, name)["id"]
        intake = admit(context, source_id, sifted, fresh=True)
        sources.put_tally(store, source_id, 0, sources.Tally(intake.found, intake.skipped))
        sources.note_scan(store, source_id, context.now())
    return source_id, intake


def _fingerprint(export: Export) -> str:
    """The same for the same records, whatever their order and the file's name or packing."""
    digests = (hashlib.sha256(ascii(visit).encode()).digest() for visit in export.visits)
    return str(sum(int.from_bytes(digest) for digest in digests))
