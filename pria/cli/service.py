"""`pria service`."""

import typer

from pria.assistant.locks import daemon_is_running
from pria.cli.console import JsonFlag, advise, print_json, say
from pria.home import Home

commands = typer.Typer()
service = typer.Typer(help="Start PrIA at login.", no_args_is_help=True)
commands.add_typer(service, name="service")


@service.command()
def install() -> None:
    """Start PrIA now, and at every login."""
    from pria.daemon import service as system

    home = Home.of_user()
    definition = system.service_for(home)
    system.install(definition)
    say(f"Installed with {definition.manager}. `pria open` shows the app.")
    advise("If `pria up` is running in a terminal, stop it, and the service will take over.")


@service.command()
def uninstall() -> None:
    """Stop PrIA, and no longer start it at login. Your data stays."""
    from pria.daemon import service as system

    removed = system.uninstall(system.service_for(Home.of_user()))
    say("Uninstalled." if removed else "The service was not installed.")


@service.command()
def status(as_json: JsonFlag = False) -> None:
    """Say whether the service is installed, and whether PrIA is running."""
    from pria.daemon.service import service_for

    home = Home.of_user()
    definition = service_for(home)
    installed = definition.path.exists()
    running = home.data_dir.exists() and daemon_is_running(home)
    if as_json:
        print_json({"manager": definition.manager, "installed": installed, "running": running})
    else:
        say(f"Installed at {definition.path}." if installed else "The service is not installed.")
        say("PrIA is running." if running else "PrIA is not running.")
