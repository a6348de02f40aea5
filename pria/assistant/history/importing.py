"""Import history databases, archives and exports, and take an import back."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from pria.assistant.context import Context
from pria.assistant.history.deleting import remove_source
from pria.assistant.history.intake import Intake, admit, sieve_for
from pria.assistant.history.own_export import pages as own_pages
from pria.assistant.history.own_export.choices import adopt_choices
from pria.assistant.history.own_export.reading import FORMAT, read_own_export
from pria.assistant.news.feeds import follow_if_opml
from pria.errors import NotFoundError
from pria.history.exports.reading import Export, read_export
from pria.history.habits import ListedHabits
from pria.history.titles import tidy
from pria.model.export import OwnExport
from pria.model.history import Visit
from pria.model.imports import Imported, ImportReport
from pria.model.losses import Loss
from pria.model.sources import Source, Tally
from pria.store import revisions, sources, visits

KIND = "import"
BATCH = 5000
_WHOLE = "whole"


def import_paths(context: Context, paths: Iterable[Path]) -> ImportReport:
    """Every history is read before any is stored, so a bad one leaves the store as it was."""
    total, imports, notes = Intake(), list[Imported](), list[str]()
    exports: list[tuple[str, Export, OwnExport | None]] = []
    for path in map(Path, paths):
        name = tidy(path.resolve().name)
        if note := follow_if_opml(context, path):
            notes.append(note)
        elif own := read_own_export(path):
            exports.append((name, Export(own_pages.visits_in(own["pages"]), [FORMAT]), own))
        else:
            exports.append((name, read_export(path, context.home.scratch_dir), None))
    for name, export, own in exports:
        notes += export.notes
        if export.visits:
            source_id, intake = _store(context, name, export.visits, own)
            total.add(intake)
            imports.append({"id": source_id, "name": name, "format": ", ".join(export.formats)})
        elif export.formats and not own:
            notes.append(f"Nothing to import: {name} ({export.formats[0]}) has no web pages in it.")
        if own:
            total.add(own_pages.adopt_likes(context, own["pages"]))
            own_pages.adopt_texts(context, own["pages"])
            notes += adopt_choices(context, own)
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


def _store(
    context: Context, name: str, found: list[Visit], own: OwnExport | None
) -> tuple[int, Intake]:
    """In batches, to bound memory and the lock. An import that is cut short can be run again."""
    store, total = context.store, Intake()
    source_id, is_repeat = _source_for(context, name, _fingerprint(found))
    judge = (
        own_pages.judge_of(own["pages"]) if own else sieve_for(context, ListedHabits(found)).sift
    )
    for start in range(0, len(found), BATCH):
        sifted = judge(found[start : start + BATCH])
        with store.transaction():
            total.add(admit(context, source_id, sifted, fresh=not own))
            if not is_repeat:
                sources.put_tally(store, source_id, 0, Tally(total.found, total.skipped))
            is_whole = start + BATCH >= len(found)
            sources.note_scan(store, source_id, context.now(), _WHOLE if is_whole else None)
            revisions.bump(store, "choices")
        context.progress(f"Importing {name}", total.found, len(found))
    if own:
        own_pages.hide_again(context, source_id, own["pages"])
    return source_id, total


def _source_for(context: Context, name: str, records: str) -> tuple[int, bool]:
    """Each import can be undone by itself, a repeated one too. One that was cut short goes on."""
    store = context.store
    fingerprint = f"{KIND}:{store.keyed_hash(KIND, records).hex()}"
    same = [source for source in sources.listing(store) if source.fingerprint == fingerprint]
    unfinished = [source.id for source in same if source.stamp != _WHOLE]
    source_id = unfinished[0] if unfinished else sources.add_import(store, fingerprint, name)
    return source_id, len(same) > len(unfinished)


def _fingerprint(found: list[Visit]) -> str:
    """The same for the same records, whatever their order and the file's name or packing."""
    digests = (hashlib.sha256(ascii(visit).encode()).digest() for visit in found)
    return str(sum(int.from_bytes(digest) for digest in digests))
