"""Commands that decide what enters the history."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from pria.assistant.wording import counted
from pria.cli.consent import DryRunFlag, YesFlag, with_consent
from pria.cli.console import (
    JsonFlag,
    advise,
    changing_context,
    print_json,
    say,
    user_context,
)
from pria.errors import InputError

if TYPE_CHECKING:
    from pria.assistant.history.deleting import Question

commands = typer.Typer()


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
