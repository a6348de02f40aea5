"""Running the daemon, and getting into it."""

import signal
import sys
import threading
from pathlib import Path
from typing import Annotated

import typer

from pria.assistant import access
from pria.assistant.context import open_context
from pria.cli.console import JsonFlag, advise, progress_bars, say, user_context
from pria.cli.digest import show_digest
from pria.home import Home
from pria.process_settings import spare_memory

commands = typer.Typer()

Port = Annotated[int | None, typer.Option(min=0, max=65535, help="Listen on this port.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the address.")]
Renew = Annotated[bool, typer.Option("--renew", help="Make a new one; the old one stops working.")]


@commands.command()
def up(
    port: Port = None,
    no_browser: NoBrowser = False,
    as_service: Annotated[bool, typer.Option("--as-service", hidden=True)] = False,
    root: Annotated[Path | None, typer.Option("--home", hidden=True)] = None,
) -> None:
    """Run PrIA in the foreground, and open the app."""
    spare_memory()
    from pria.daemon import server
    from pria.settings import load_settings

    _exit_on_sigterm()
    home = Home.under(root) if root else Home.of_user()
    port = load_settings(home.settings_file).daemon.port if port is None else port
    if as_service:
        # A service's output is logged, and a sign-in address does not belong in a log.
        server.wait_for_key(home, advise)
        server.serve(home, port, lambda url: None)
    else:
        server.serve(home, port, lambda url: _announce(url, no_browser))


@commands.command("open")
def open_app(no_browser: NoBrowser = False) -> None:
    """Open the app in your browser, signed in."""
    with user_context() as context:
        url = access.sign_in_url(context)
    say(url)
    if not no_browser:
        _browse(url)


@commands.command()
def demo(
    once: Annotated[bool, typer.Option("--once", help="Print the edition and exit.")] = False,
    port: Port = 0,
    no_browser: NoBrowser = False,
    as_json: JsonFlag = False,
) -> None:
    """Try PrIA on a fictional history and fictional feeds. Your own data is not touched."""
    from pria.assistant.changes import catch_up
    from pria.demo import demo_home

    _exit_on_sigterm()
    advise("The demo's reader, outlets and stories are fictional and model-written.")
    with demo_home() as home:
        with progress_bars() as progress, open_context(home, progress=progress) as context:
            catch_up(context)
        if once:
            with open_context(home) as context:
                show_digest(context, None, as_json)
        else:
            from pria.daemon import server

            server.serve(home, port or 0, lambda url: _announce(url, no_browser))


@commands.command()
def token(renew: Renew = False) -> None:
    """Print the API token, for your own scripts."""
    with user_context() as context:
        say(access.token(context, "api", renew))


@commands.command()
def atom(renew: Renew = False) -> None:
    """Print the address of the edition as an Atom feed, for your feed reader."""
    with user_context() as context:
        origin, password = access.daemon_origin(context), access.token(context, "atom", renew)
    say(f"{origin.replace('://', f'://pria:{password}@')}/api/v1/digest.atom")
    advise("If your reader asks separately, the user is pria and the password is before the @.")


def _exit_on_sigterm() -> None:
    """Unwind as on Ctrl-C, so that children stop and a throwaway home is removed."""
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(0))


def _announce(url: str, no_browser: bool) -> None:
    say(f"PrIA is running. This address signs you in once: {url}")
    advise("Ctrl-C stops it.")
    if not no_browser:
        # Some browsers hold their caller until they close.
        threading.Thread(target=_browse, args=[url], daemon=True).start()


def _browse(url: str) -> None:
    import webbrowser

    if not webbrowser.open(url):
        advise("No browser could be started. Paste that address into yours.")
