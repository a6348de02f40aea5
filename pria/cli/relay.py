"""Run a relay, or tell this laptop which one to use."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from pria.assistant.context import Context
from pria.cli.console import advise, ask_secret, say, user_context
from pria.home import Home

relay = typer.Typer()


@relay.callback(invoke_without_command=True)
def run(
    invocation: typer.Context,
    port: Annotated[int, typer.Option(min=0, max=65535)] = 7744,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    data: Annotated[Path | None, typer.Option(help="The folder for its database.")] = None,
    new_secret: Annotated[
        bool, typer.Option("--new-secret", help="Replace the enrolment secret.")
    ] = False,
) -> None:
    """Run a relay, which keeps sealed envelopes for phones while the laptop sleeps.

    Run it on a server of your own, behind HTTPS. Then run `pria relay use URL` on the laptop.
    """
    if invocation.invoked_subcommand:
        return
    from pria.relay.database import RelayDatabase
    from pria.relay.listening import listen
    from pria.relay.server import serve

    folder = data or Home.of_user().data_dir.parent / "relay"
    listener = listen(host, port, "Choose another with --port.")
    with listener, closing(RelayDatabase(folder)) as database:
        if new_secret or not database.has_secret():
            say(f"Enrolment secret: {database.renew_secret()}")
            advise("It is shown only now. Give it to `pria relay use URL` on the laptop.")
        else:
            advise("The enrolment secret was shown at the first start. --new-secret replaces it.")
        advise(f"The relay is listening on http://{host}:{listener.getsockname()[1]}")
        serve(database, listener)


@relay.command()
def use(url: str) -> None:
    """On the laptop: use the relay at URL. Asks for its secret, or reads it from standard input."""
    with user_context() as context:
        _enrol(context, url)


@relay.command()
def drop() -> None:
    """On the laptop: stop using the relay, and delete the mailboxes there."""
    from pria.assistant.phone.setup import drop_relay
    from pria.daemon.phone.control import pass_on_changes

    with user_context() as context:
        drop_relay(context)
        pass_on_changes(context)
    say("No relay is in use.")


def offer(context: Context) -> None:
    advise("With a relay, a phone also updates while this laptop sleeps or is far away.")
    advise("To make one, run `pria relay` on a server of your own, behind HTTPS.")
    question = "The relay's address, or Enter to go without"
    if url := typer.prompt(question, default="", show_default=False, err=True).strip():
        _enrol(context, url)


def _enrol(context: Context, url: str) -> None:
    from pria.assistant.phone import setup
    from pria.daemon.phone.control import pass_on_changes

    setup.use_relay(context, url, ask_secret("Enrolment secret"))
    pass_on_changes(context)
    say(f"Using the relay {setup.relay_url(context)}")
