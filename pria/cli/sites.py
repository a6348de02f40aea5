"""What was learnt from each site."""

from functools import partial
from typing import Annotated

import typer

from pria.assistant.wording import counted
from pria.cli.consent import YesFlag, with_consent
from pria.cli.console import JsonFlag, print_json, print_table, say, user_context
from pria.errors import InputError
from pria.model.sites import SiteReport, SiteRule

commands = typer.Typer()

SITES_SHOWN = 30

_RULES: dict[SiteRule, str] = {
    "auto": "PrIA judges each page.",
    "always": "PrIA learns from every page that is not private.",
    "never": "PrIA never learns from it.",
}


@commands.command("site")
def show_site(
    site: Annotated[str | None, typer.Argument(help="Without one, sites are listed.")] = None,
    always: Annotated[bool, typer.Option("--always", help="Learn all but private pages.")] = False,
    never: Annotated[bool, typer.Option("--never", help="Erase it, and keep it out.")] = False,
    auto: Annotated[bool, typer.Option("--auto", help="Let PrIA judge each page.")] = False,
    yes: YesFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Show what PrIA learnt from a site, or tell it always or never to learn from it."""
    from pria.assistant.history import sites

    flags: dict[SiteRule, bool] = {"always": always, "never": never, "auto": auto}
    rules = [rule for rule, given in flags.items() if given]
    if len(rules) > (site is not None):
        raise InputError("Name one site, and one of --always, --never and --auto.")
    if site is None:
        _list(as_json)
        return
    for rule in rules:
        with_consent(partial(sites.set_rule, typed=site, rule=rule), yes)
    with user_context() as context:
        report = sites.report_on(context, site)
    if as_json:
        print_json(report)
        return
    _print(report)
    if always or auto:
        say("Your browsers' past visits are judged again at the next refresh.")


def _list(as_json: bool) -> None:
    from pria.assistant.history.sites import list_sites

    with user_context() as context:
        listed = list_sites(context)
    if as_json:
        print_json(listed)
    elif not listed:
        say("PrIA has learnt from no site yet.")
    else:
        shown = [s for n, s in enumerate(listed) if n < SITES_SHOWN or s["rule"] != "auto"]
        print_table(["Site", "Pages", "Rule"], [(s["site"], s["pages"], s["rule"]) for s in shown])
        if rest := len(listed) - len(shown):
            say(f"And {counted(rest, 'other site')}, which --json lists.")


def _print(report: SiteReport) -> None:
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in report["kinds"].items())
    say(f"{report['site']}: {kinds or 'nothing learnt'}. {_RULES[report['rule']]}", bold=True)
    if report["latest"]:
        rows = [
            (p["read_at"][:10], p["kind"] + ", never quoted" * p["sensitive"], p["title"])
            for p in report["latest"]
        ]
        print_table(["Day", "Kind", "Title"], rows)
