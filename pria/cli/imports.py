"""Importing files, and taking an import back."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pria.assistant.wording import counted
from pria.cli.consent import YesFlag, agree
from pria.cli.console import (
    JsonFlag,
    advise,
    changing_context,
    print_json,
    print_table,
    say,
    user_context,
)
from pria.errors import InputError

if TYPE_CHECKING:
    from pria.model.imports import ImportReport

commands = typer.Typer()


@commands.command("import")
def import_(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files, folders or archives, as downloaded.")
    ] = None,
    list_: Annotated[bool, typer.Option("--list", help="List earlier imports.")] = False,
    undo: Annotated[int | None, typer.Option(metavar="ID", help="Take an import back.")] = None,
    yes: YesFlag = False,
    json: JsonFlag = False,
) -> None:
    """Import a history database, bookmarks, a reading list or a social archive."""
    if [bool(paths), list_, undo is not None].count(True) != 1:
        raise InputError("Give the files to import, or --list, or --undo ID.")
    if paths:
        _import(paths, json)
    elif undo is not None:
        _undo(undo, yes, json)
    else:
        _list_imports(json)


def _import(paths: list[Path], json: bool) -> None:
    from pria.assistant.changes import catch_up
    from pria.assistant.history.importing import import_paths

    with changing_context() as context:
        report = import_paths(context, paths)
        if report["kept"]:
            catch_up(context)
    for note in report["notes"]:
        advise(note)
    if json:
        print_json(report)
    elif report["found"]:
        _describe(report)


def _describe(report: "ImportReport") -> None:
    found, kept, new = report["found"], report["kept"], report["new_pages"]
    say(f"Found {found:,} and kept {kept:,}, which added {counted(new, 'page')}.")
    if report["skipped"]:
        say(f"Skipped: {', '.join(f'{why} {n:,}' for why, n in report['skipped'].items())}.")
    for one in report["imports"]:
        say(f"To take back {one['name']} ({one['format']}): pria import --undo {one['id']}")


def _undo(source_id: int, yes: bool, json: bool) -> None:
    from pria.assistant.history.importing import loss_on_undoing, undo_import

    with user_context() as context:
        agree(loss_on_undoing(context, source_id), yes)
    with changing_context() as context:
        erased = undo_import(context, source_id)
    if json:
        print_json({"pages": erased})
    else:
        say(f"Took back import {source_id}, and erased {counted(erased, 'page')}.")


def _list_imports(json: bool) -> None:
    from pria.assistant.history.scanning import list_sources

    with user_context() as context:
        imports = [source for source in list_sources(context) if source["kind"] == "import"]
    if json:
        print_json(imports)
    elif imports:
        rows = [(one["id"], one["name"], one["pages"], one["scanned_at"]) for one in imports]
        print_table(["ID", "File", "Pages", "Imported"], rows)
    else:
        say("Nothing has been imported.")
