"""Seeing what left the machine, and taking your data back."""

from pathlib import Path
from typing import Annotated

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
from pria.files import check_new, write_private

commands = typer.Typer()


@commands.command()
def privacy(as_json: JsonFlag = False) -> None:
    """Show every host that PrIA contacted, and what it kept of your history."""
    from pria.assistant.privacy.report import report

    with user_context() as context:
        facts = report(context)
    if as_json:
        print_json(facts)
        return
    ledger, history = facts["ledger"], facts["history"]
    route = "through your proxy" if facts["proxy"] else "with no proxy set"
    say(f"{counted(ledger['total'], 'request')} left this machine, {route}.", bold=True)
    if ledger["hosts"]:
        print_table(
            ["Host", "For", "Requests", "Last"],
            [(h["host"], h["purpose"], h["requests"], h["last"]) for h in ledger["hosts"]],
        )
    say(f"\nOf {counted(history['found'], 'visit')}, {history['kept']:,} were kept.", bold=True)
    if history["skipped"]:
        print_table(["Dropped as", "Visits"], history["skipped"].items())
    if facts["excluded"]:
        say(f"\nExcluded sites: {', '.join(facts['excluded'])}")
    if facts["paused"]:
        say("\nLearning is paused.")


@commands.command()
def forget(
    target: Annotated[str, typer.Argument(help="A page's address, or a site such as bbc.co.uk.")],
    allow: Annotated[
        bool, typer.Option("--allow", help="Learn from future visits to it again.")
    ] = False,
) -> None:
    """Erase a page or a site from everything that PrIA knows, and keep it out."""
    from pria.assistant.privacy import forgetting

    if allow:
        with user_context() as context:
            forgetting.allow_again(context, target)
        say("PrIA will learn from future visits. Past ones stay forgotten.")
        return
    with changing_context() as context:
        pages = forgetting.forget(context, target)
    say(f"Forgot {counted(pages, 'page')}. It stays out until you use --allow.")
    if not pages and "/" in target.rpartition("://")[2].strip("/"):
        advise("No page matched. An address with a path means that one page, not a section.")


@commands.command()
def export(
    file: Annotated[Path | None, typer.Argument(help="By default, standard output.")] = None,
) -> None:
    """Write all that PrIA knows about you as JSON, unencrypted."""
    from pria.assistant.privacy.export import export_json

    with user_context() as context:
        exported = export_json(context)
    if file:
        check_new(file)
        write_private(file, exported.encode())
        say(f"Wrote {file}. It is not encrypted.")
    else:
        typer.echo(exported)


@commands.command()
def erase(yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Erase all that PrIA has learnt, and pause learning."""
    from pria.assistant.privacy.forgetting import erase_everything

    if not yes:
        typer.confirm("Erase your reading, feedback, feeds and accounts for good?", abort=True)
    with changing_context() as context:
        erase_everything(context)
    say("Erased. Learning is paused; `pria resume` reads your browsers again.")
