"""`pria connect` and `pria disconnect`."""

from typing import Annotated

import typer

from pria.cli.consent import YesFlag, agree
from pria.cli.console import (
    JsonFlag,
    advise,
    ask_secret,
    changing_context,
    print_json,
    print_table,
    say,
    user_context,
)

commands = typer.Typer()
_connect = typer.Typer(help="Learn from a Mastodon or Bluesky account.", no_args_is_help=True)
commands.add_typer(_connect, name="connect")


@_connect.command()
def mastodon(server: Annotated[str, typer.Argument(help="Such as example.social.")]) -> None:
    """Follow your posts, favourites, bookmarks and home timeline, with read-only access."""
    from pria.assistant.accounts.connections import connect_mastodon

    def ask_for_code(address: str) -> str:
        advise(f"Open this address, approve, and paste the code that it shows:\n{address}")
        return ask_secret("Code").strip()

    with user_context() as context:
        _announce(connect_mastodon(context, server, ask_for_code))


@_connect.command()
def bluesky(
    handle: Annotated[str, typer.Argument(help="Such as ada.bsky.social.")],
    public: Annotated[bool, typer.Option("--public", help="Your posts only; no login.")] = False,
    server: Annotated[str, typer.Option(help="Your own server, if Bluesky is not your host.")] = "",
) -> None:
    """Follow your posts, likes, bookmarks and timeline. Asks for an app password."""
    from pria.assistant.accounts.connections import connect_bluesky

    password = None if public else ask_secret("App password").strip()
    with user_context() as context:
        _announce(connect_bluesky(context, handle, password, server))


@_connect.command("list")
def show(as_json: JsonFlag = False) -> None:
    """Show the connected accounts."""
    from pria.assistant.accounts.connections import list_accounts

    with user_context() as context:
        accounts = list_accounts(context)
    if as_json:
        print_json(accounts)
    elif accounts:
        rows = [[value or "" for value in account.values()] for account in accounts]
        print_table(["Service", "Account", "Last read", "Problem"], rows)
    else:
        say("No account is connected.")


@commands.command()
def disconnect(
    account: Annotated[str, typer.Argument(help="mastodon, bluesky, or the account's name.")],
    forget: Annotated[bool, typer.Option("--forget", help="Erase what it brought, too.")] = False,
    yes: YesFlag = False,
) -> None:
    """Revoke PrIA's access to an account, and delete the credentials."""
    from pria.assistant.accounts import connections

    if forget:
        with user_context() as context:
            agree(connections.loss_on_forgetting(context, account), yes)
    with changing_context() as context:
        name, problem = connections.disconnect(context, account, forget)
    say(f"Disconnected {name}.")
    if problem:
        advise(f"{problem} Revoke PrIA's access in the account's settings yourself.")


def _announce(name: str) -> None:
    say(f"Connected {name}. The next refresh will read it.")
