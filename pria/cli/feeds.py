"""`pria feeds`."""

import sys
from dataclasses import asdict
from typing import Annotated

import typer

from pria.cli.console import (
    JsonFlag,
    advise,
    changing_context,
    print_json,
    print_table,
    say,
    user_context,
)

commands = typer.Typer()
_feeds = typer.Typer(help="Choose where the news comes from.", no_args_is_help=True)
commands.add_typer(_feeds, name="feeds")

_NAMED_ONE_BY_ONE = 5


@_feeds.command()
def add(
    places: Annotated[list[str], typer.Argument(metavar="URL_OR_OPML...")],
    as_json: JsonFlag = False,
) -> None:
    """Follow feeds, given by their address, by their site's address, or in an OPML file."""
    from pria.assistant.news.feeds import add_feeds

    with changing_context() as context:
        report = add_feeds(context, places)
    for failure in report.failing:
        advise(f"{failure['url']}: {failure['error']} PrIA will try again at each refresh.")
    for failure in report.refused:
        advise(f"Cannot add {failure['url']}. {failure['error']}")
    if as_json:
        print_json(asdict(report))
    if report.refused and not (report.added or report.already):
        raise typer.Exit(1)
    if as_json:
        return
    for verb, urls in (("Added", report.added), ("Already following", report.already)):
        for subject in urls if len(urls) <= _NAMED_ONE_BY_ONE else [f"{len(urls)} feeds"]:
            say(f"{verb} {subject}")
    _offer_languages(report.languages)


@_feeds.command()
def remove(urls: Annotated[list[str], typer.Argument(metavar="URL...")]) -> None:
    """Stop following feeds, built-in ones too."""
    from pria.assistant.news.feeds import remove_feed

    with changing_context() as context:
        for url in urls:
            removed = remove_feed(context, url)
            say(f"Removed {removed}")


@_feeds.command("list")
def show(as_json: JsonFlag = False) -> None:
    """Show each feed, and how its last fetch went."""
    from pria.assistant.news.feed_list import list_feeds

    with user_context() as context:
        feeds = list_feeds(context)
    if as_json:
        print_json(feeds)
    elif not feeds:
        say("No feeds. Add one with `pria feeds add URL`.")
    for feed in [] if as_json else feeds:
        count = f"{feed['items']} items" if feed["fetched_at"] else "not fetched yet"
        skipped = f", {feed['skipped']} unusable" if feed["skipped"] else ""
        say(f"{feed['title'] or feed['url']} ({count}{skipped})", bold=True)
        say(f"  {feed['url']}")
        if feed["error"]:
            say(f"  {feed['error']}", fg="red")


@_feeds.command()
def export() -> None:
    """Print the feeds as OPML, for another reader."""
    from pria.assistant.news.feeds import export_opml

    with user_context() as context:
        typer.echo(export_opml(context).encode(), nl=False)


@_feeds.command()
def edition(code: Annotated[str | None, typer.Argument(help="Such as en-GB.")] = None) -> None:
    """Choose the edition of Google News, or list the editions."""
    from pria.assistant.news.preferences import editions, set_edition

    if code is None:
        print_table(["Code", "Edition"], [[each["code"], each["name"]] for each in editions()])
        return
    with user_context() as context:
        set_edition(context, code)
    say("The next refresh will use that edition.")


@_feeds.command()
def languages(
    codes: Annotated[list[str] | None, typer.Argument(help="Such as: de en")] = None,
) -> None:
    """Choose the languages of your edition, or show them."""
    from pria.assistant.news.preferences import set_languages

    with changing_context() as context:
        if codes:
            set_languages(context, codes)
        chosen = context.settings.feeds.languages
    say(" ".join(chosen))


def _offer_languages(missing: list[str]) -> None:
    if not missing:
        return
    with user_context() as context:
        wanted = list(dict.fromkeys([*context.settings.feeds.languages, *missing]))
    advise(f"Your edition leaves out news in its language ({', '.join(sorted(set(missing)))}).")
    if sys.stdin.isatty() and typer.confirm("Add that language?", default=True, err=True):
        languages(wanted)
    else:
        advise(f"`pria feeds languages {' '.join(wanted)}` adds it.")
