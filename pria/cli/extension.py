"""The browser extension."""

from pathlib import Path
from typing import Annotated

import typer

from pria.cli.console import JsonFlag, print_json, print_table, say, user_context

commands = typer.Typer()

_INSTRUCTIONS = """\
Chrome, Edge, Brave and Vivaldi
  Open chrome://extensions, turn on "Developer mode", press "Load unpacked", and choose
  {chrome}

Firefox ESR, Developer Edition and LibreWolf
  In about:config, set xpinstall.signatures.required to false. In about:addons, choose
  "Install Add-on From File" under the cog, and then
  {firefox}

Other Firefoxes take it only until they close: about:debugging, "This Firefox", "Load Temporary
Add-on".

Then run `pria open` in that browser, go to Sources, and press "Connect this browser"."""


@commands.command()
def extension(
    folder: Annotated[
        Path | None, typer.Argument(help="Where to write it. By default, beside PrIA's data.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List connected browsers.")] = False,
    revoke: Annotated[int | None, typer.Option(help="Disconnect the one with this id.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write the browser extension, and say how to load it."""
    from pria.assistant.extension import connections, packages

    with user_context() as context:
        if revoke is not None:
            connections.disconnect(context, revoke)
        if listing or revoke is not None:
            connected = connections.connected(context)
            if as_json:
                print_json(connected)
            elif connected:
                print_table(["Id", "Browser", "Connected"], [list(c.values()) for c in connected])
            else:
                say("No browser is connected.")
            return
        paths = {
            name: str(p) for name, p in packages.write_packages(context, folder)._asdict().items()
        }
    if as_json:
        print_json(paths)
    else:
        say(_INSTRUCTIONS.format(**paths))
