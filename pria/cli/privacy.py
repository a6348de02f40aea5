"""Seeing what left the machine, and taking your data back."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from pria.assistant.wording import counted
from pria.cli.consent import DryRunFlag, YesFlag, with_consent
from pria.cli.console import (
    JsonFlag,
    advise,
    print_json,
    print_table,
    say,
    user_context,
)
from pria.errors import InputError
from pria.files import check_new, write_private
from pria.urls import typed_site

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
    target: Annotated[
        str | None,
        typer.Argument(help="A page's address, or a site's bare name such as bbc.co.uk."),
    ] = None,
    allow: Annotated[
        bool, typer.Option("--allow", help="Learn from future visits to it again.")
    ] = False,
    list_: Annotated[bool, typer.Option("--list", help="List what is kept out, by date.")] = False,
    yes: YesFlag = False,
    dry_run: DryRunFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Erase a page or a site from everything that PrIA knows, and keep it out."""
    from pria.assistant.privacy import forgetting, places

    if list_ == (target is not None) or (allow and dry_run):
        raise InputError("Give a page or a site to forget, or one to --allow, or --list alone.")
    if target is None:
        _list_forgotten(as_json)
        return
    if allow:
        with user_context() as context:
            forgetting.allow_again(context, target)
        say("PrIA will learn from future visits. Past ones stay forgotten.")
        return
    loss = with_consent(partial(forgetting.forget, target=target), yes, dry_run, as_json)
    if as_json:
        print_json(asdict(loss))
        return
    say(f"Forgot {loss}. It stays out until you use --allow.")
    if not loss and places.to_forget(target).kind == "page":
        advise(
            "No page matched. An address means that one page. For a whole site, give its bare "
            f"name ({typed_site(target)}); for a section, use `pria exclude`."
        )


@commands.command()
def export(
    file: Annotated[Path | None, typer.Argument(help="By default, standard output.")] = None,
    with_keys: Annotated[
        bool, typer.Option("--with-keys", help="Include keys and passwords in feeds' addresses.")
    ] = False,
) -> None:
    """Write all that PrIA knows about you as JSON, unencrypted. `pria import` reads it back."""
    from pria.assistant.privacy.export import export_json, feeds_with_keys

    if file:
        check_new(file)
    with user_context() as context:
        exported = export_json(context, with_keys)
        if not with_keys and (count := feeds_with_keys(context)):
            advise(f"Left out the key in the address of {counted(count, 'feed')}. See --with-keys.")
    if file:
        write_private(file, exported.encode())
        say(f"Wrote {file}. It is not encrypted.")
    else:
        typer.echo(exported)


@commands.command()
def erase(
    everything: Annotated[
        bool,
        typer.Option("--everything", help="Also saves, mutes, follows, added feeds and accounts."),
    ] = False,
    yes: YesFlag = False,
    dry_run: DryRunFlag = False,
) -> None:
    """Start afresh: erase your reading, likes and dislikes, and pause learning."""
    from pria.assistant.privacy import erasing

    if not everything:
        advise("Your saves, feeds, mutes, follows, accounts and settings stay.")
    control = partial(erasing.erase, extent="everything" if everything else "reading")
    loss = with_consent(control, yes, dry_run, always_ask=True)
    say(f"Erased {loss}. Learning is paused; after `pria resume`, PrIA learns from new visits.")


def _list_forgotten(as_json: bool) -> None:
    from pria.assistant.privacy.forgetting import kept_out

    with user_context() as context:
        listed = kept_out(context)
    if as_json:
        print_json(listed)
    elif listed:
        rows = [(e["id"], e["kind"] or "page or site", e["forgotten_at"] or "") for e in listed]
        print_table(["ID", "Kind", "Forgotten"], rows)
        say("Their names are not kept. To let one in again: pria forget --allow ID")
    else:
        say("Nothing forgotten is being kept out.")
