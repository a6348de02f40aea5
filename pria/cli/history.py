"""Commands that decide what enters the history."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pria.assistant.wording import counted
from pria.cli.consent import DryRunFlag, YesFlag, agree, with_consent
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
    from pria.assistant.history.deleting import Question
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
    sites: Annotated[
        list[str] | None,
        typer.Argument(help="Sites, or sections such as example.org/health. None lists them."),
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Let them in again.")] = False,
    yes: YesFlag = False,
    dry_run: DryRunFlag = False,
    json: JsonFlag = False,
) -> None:
    """Keep sites or sections out of the history, and erase what is stored of them."""
    from pria.assistant.privacy import forgetting
    from pria.assistant.privacy.rules import excluded_sites

    if dry_run and (remove or not sites):
        raise InputError("--dry-run goes with a site to exclude.")
    if sites and not remove:
        loss = with_consent(partial(forgetting.exclude, typed=sites), yes, dry_run, json)
        if loss and not json:
            say(f"Erased {loss}.")
    with user_context() as context:
        for site in sites if sites and remove else []:
            forgetting.set_excluded(context, site, False)
        excluded = excluded_sites(context)
    if json:
        print_json(excluded)
    else:
        say(f"Excluded: {', '.join(excluded)}" if excluded else "No site is excluded.")


@commands.command()
def held(
    question: Annotated[str | None, typer.Argument(help="One question's id. None: all.")] = None,
    erase: Annotated[
        bool | None, typer.Option("--erase/--keep", help="Erase them for good, or keep them.")
    ] = None,
    always: Annotated[
        bool | None,
        typer.Option(
            "--always/--ask", help="With --keep: stop asking when that browser is cleared. Or ask."
        ),
    ] = None,
    yes: YesFlag = False,
    json: JsonFlag = False,
) -> None:
    """Decide about the pages that are hidden because they left a browser."""
    from pria.assistant.history import deleting

    if always and erase is not False:
        raise InputError("--always goes with --keep.")
    with user_context() as context:
        if always is False:
            deleting.ask_again(context)
            advise("PrIA will ask whenever a browser is cleared.")
        waiting = deleting.questions(context)
    if erase is None or not waiting:
        _list_questions(waiting, json)
        return
    if erase:
        pages = with_consent(partial(deleting.erase_held, question=question), yes).pages
    else:
        with changing_context() as context:
            pages = deleting.keep_held(context, question, bool(always))
    if json:
        print_json({"pages": pages})
    else:
        say(f"{'Erased' if erase else 'Kept'} {counted(pages, 'page')}.")


def _list_questions(waiting: "list[Question]", json: bool) -> None:
    if json:
        print_json(waiting)
    elif waiting:
        for each in waiting:
            say(f"[{each['id']}] {each['text']} Mostly from {', '.join(each['sites'])}.")
        say("They are hidden, and PrIA may hold the only copy. Saves and likes stay either way.")
        say("Run `pria held --keep` or `pria held --erase`, with an id for one question alone.")
        if any(each["cause"] == "cleared" for each in waiting):
            say("If the browser clears itself on exit, `pria held --keep --always` settles it.")
    else:
        say("No pages are waiting for a decision.")


def _import(paths: list[Path], json: bool) -> None:
    from pria.assistant.changes import catch_up
    from pria.assistant.history.importing import import_paths
    from pria.assistant.recall.embedding import embed_texts

    with changing_context() as context:
        report = import_paths(context, paths)
        if report["kept"]:
            catch_up(context)
            embed_texts(context)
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
