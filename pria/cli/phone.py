"""Pair phones, list and revoke them, and export their app."""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pria.cli import relay
from pria.cli.console import JsonFlag, advise, print_json, print_table, say, user_context
from pria.errors import SyncError
from pria.files import check_new

if TYPE_CHECKING:
    from pria.assistant.phone.pairing import PairingCode

CHECK_SECONDS = 2
WAKING_CHECKS = 15

commands = typer.Typer()
devices = typer.Typer()
app = typer.Typer(help="The web app's files.", no_args_is_help=True)
commands.add_typer(devices, name="devices")
commands.add_typer(relay.relay, name="relay")
commands.add_typer(app, name="app")


@commands.command()
def pair(
    certificate: Annotated[
        Path | None, typer.Option(help="Also save the certificate, to send by cable or AirDrop.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a code that pairs one phone, and wait for the phone."""
    from pria.assistant.locks import daemon_is_running
    from pria.assistant.phone import health, paired, pairing, setup
    from pria.daemon.phone.control import phone_link

    with user_context() as context, phone_link(context) as sync:
        if not (as_json or setup.relay(context)) and sys.stdin.isatty():
            relay.offer(context)
        if certificate:
            check_new(certificate)
            certificate.write_bytes(setup.authority(context).root_der)
        code = pairing.invite(context)
        try:
            sync()
            overview = paired.overview(context)
            print_json(code) if as_json else _show(code)
            advise(overview["updates"])
            if not overview["relay"]:
                advise("To update it while the laptop sleeps, set up a relay: `pria relay --help`.")
            if overview["relay_error"]:
                advise(overview["relay_error"])
            advise("Waiting for the phone. Ctrl-C withdraws the code.")
            while (outcome := pairing.outcome(context, code["id"])) == "waiting":
                time.sleep(CHECK_SECONDS)
                sync()
            # A laptop that has just woken needs a moment to find the relay, and any answer there.
            for _ in range(WAKING_CHECKS):
                if outcome != "expired" or not paired.overview(context)["relay_error"]:
                    break
                time.sleep(CHECK_SECONDS)
                sync()
                outcome = pairing.outcome(context, code["id"])
        finally:
            pairing.withdraw(context, code["id"])
        if outcome == "expired":
            expired = "The code has expired. Run `pria pair` again."
            raise SyncError(" ".join([expired, *health.local_network_advice(context)]))
        advise("The phone is paired." + ("" if outcome == "paired" else " Open PrIA on it."))
        if not daemon_is_running(context.home):
            advise("PrIA is not running. Start it with `pria up`, or the phone gets no updates.")


def _show(code: "PairingCode") -> None:
    if certificate := code["certificate"]:
        say("First, once for each phone: trust this laptop", bold=True)
        say("Open this address on the phone, and go past the browser's warning.")
        _show_address(certificate["url"])
        for system, steps in certificate["steps"].items():
            say(f"{system}: {steps}\n")
        say("Its SHA-256 fingerprint must be this one. If it is not, remove it from the phone.")
        say(f"{certificate['fingerprint']}\n")
    say("Scan this code, or paste it into the app", bold=True)
    say("It pairs one phone, within ten minutes.")
    _show_address(code["url"])


def _show_address(url: str) -> None:
    import segno

    if sys.stdout.isatty():
        rows = [list(row) for row in segno.make(url, micro=False).matrix_iter(border=2)]
        for upper, lower in zip(rows[::2], [*rows[1::2], rows[0]], strict=False):
            blocks = "".join(" ▀▄█"[a + 2 * b] for a, b in zip(upper, lower, strict=True))
            # Black on white whatever the terminal's theme: many cameras cannot read the inverse.
            say(blocks, fg=16, bg=231)
    say(f"{url}\n")


@devices.callback(invoke_without_command=True)
def _devices(invocation: typer.Context, as_json: JsonFlag = False) -> None:
    """List paired phones, or rename or revoke one."""
    if invocation.invoked_subcommand is None:
        list_devices(as_json)


@devices.command("list")
def list_devices(as_json: JsonFlag = False) -> None:
    """List paired phones."""
    from pria.assistant.phone.paired import overview

    with user_context() as context:
        report = overview(context)
    if as_json:
        print_json(report["devices"])
    elif report["devices"]:
        print_table(
            ["Id", "Name", "Paired", "Last heard", "Actions"],
            (
                [d["id"], d["name"], d["paired_at"][:10], d["heard_at"] or "never", d["events"]]
                for d in report["devices"]
            ),
        )
    else:
        say("No phone is paired. `pria pair` pairs one.")
    advise(report["relay_error"] or f"Relay: {report['relay'] or 'none'}")


@devices.command()
def rename(phone: Annotated[str, typer.Argument(help="Its id or name.")], name: str) -> None:
    """Give a phone another name."""
    from pria.assistant.phone import paired

    with user_context() as context:
        say(f"It is now called {paired.rename(context, phone, name)}.")


@devices.command()
def revoke(phone: Annotated[str, typer.Argument(help="Its id or name.")]) -> None:
    """Refuse a phone from now on. It erases what it holds when it next connects."""
    from pria.assistant.phone import paired
    from pria.daemon.phone.control import pass_on_changes

    with user_context() as context:
        say(f"Revoked {paired.revoke(context, phone)}.")
        pass_on_changes(context)
        if problem := paired.overview(context)["relay_error"]:
            advise(f"{problem} PrIA will tell the relay when it can.")


@app.command()
def export(folder: Path) -> None:
    """Write the phone's app into FOLDER, for a static host of your own."""
    from pria.assistant.phone.setup import relay_url
    from pria.daemon.phone import bundle

    with user_context() as context:
        count = bundle.export(folder, relay_url(context))
    say(f"Wrote {count} files to {folder}.")
    advise("Serve them over HTTPS, and set public_url under [phone] to their address.")
