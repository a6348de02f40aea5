"""Commands that decide what enters the history."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pria.assistant.wording import counted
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
    json: JsonFlag = False,
) -> None:
    """Import a history database, bookmarks, a reading list or a social archive."""
    if [bool(paths), list_, undo is not None].count(True) != 1:
        raise InputError("Give the files to import, or --list, or --undo ID.")
    if paths:
        _import(paths, json)
    elif undo is not None:
        _undo(undo, json)
    else:
        _list_imports(json)


@commands.command()
def pause() -> None:
    """Stop learning. What you browse until `pria resume` never enters the store."""
    from pria.assistant.privacy.rules import set_paused

    with user_context() as context:
        set_paused(context, True)
    say("Paused. Nothing that you browse from now until `pria resume` will be kept.")


@commands.command()
def resume() -> None:
    """Learn from your browsing again."""
    from pria.assistant.privacy.rules import set_paused

    with user_context() as context:
        set_paused(context, False)
    say("PrIA is learning from your browsing.")


@commands.command()
def exclude(
    sites: Annotated[list[str] | None, typer.Argument(help="Leave out to list them.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Let the sites in again.")] = False,
    json: JsonFlag = False,
) -> None:
    """Keep sites out of the history, and erase what is stored of them."""
    from pria.assistant.privacy.forgetting import set_excluded
    from pria.assistant.privacy.rules import excluded_sites

    with changing_context() as context:
        erased = sum(set_excluded(context, site, not remove) for site in sites or [])
        excluded = excluded_sites(context)
    if json:
        print_json(excluded)
        return
    if erased:
        say(f"Erased {counted(erased, 'page')}.")
    say(f"Excluded: {', '.join(excluded)}" if excluded else "No site is excluded.")


@commands.command()
def held(
    erase: Annotated[
        bool | None, typer.Option("--erase/--keep", help="Erase them for good, or keep them.")
    ] = None,
) -> None:
    """Decide about the pages that were hidden when most of a browser's history vanished."""
    from pria.assistant.history.scanning import list_sources, settle_held

    with changing_context() as context:
        waiting = [source for source in list_sources(context) if source["held"]]
        settled = 0 if erase is None else settle_held(context, erase)
    if not waiting:
        say("No pages are waiting for a decision.")
    elif erase is None:
        for source in waiting:
            say(f"{counted(source['held'], 'page')} vanished from {source['name']}.")
        say("PrIA may hold the only copy. Run `pria held --keep` or `pria held --erase`.")
    else:
        say(f"{'Erased' if erase else 'Kept'} {counted(settled, 'page')}.")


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


def _undo(source_id: int, json: bool) -> None:
    from pria.assistant.history.importing import undo_import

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
