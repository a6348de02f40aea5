"""Health, models and backups."""

from pathlib import Path
from typing import Annotated

import typer

from pria.cli.consent import YesFlag, agree
from pria.cli.console import (
    JsonFlag,
    ask_secret,
    changing_context,
    print_json,
    say,
    user_context,
    working_context,
)
from pria.home import Home, models_dir
from pria.model.losses import Loss

commands = typer.Typer()


@commands.command()
def status(as_json: JsonFlag = False) -> None:
    """Check PrIA's health, and get advice."""
    from pria.assistant.status import checkup

    with user_context() as context:
        facts = checkup(context)
    if as_json:
        print_json(facts)
        return
    lines = {
        "Daemon": "running" if facts["running"] else "not running",
        "Settings": facts["settings"],
        "Store": facts["store"],
        "Key": f"in the {facts['key']}",
        "Pages": f"{facts['pages']:,}",
        "Stories": f"{facts['stories']:,}",
        **{f"Last {work}": at or "never" for work, at in facts["last"].items()},
    }
    for label, value in lines.items():
        say(f"{label:<14}{value}")
    for advice in facts["advice"]:
        say(f"\n{advice}", fg="yellow")


@commands.command()
def models() -> None:
    """Download and check the language models now."""
    from pria.assistant.models import install_models

    with working_context() as context:
        install_models(context)
    say(f"The models in {models_dir()} are whole.")


@commands.command()
def backup(file: Annotated[Path, typer.Argument(help="The backup to write.")]) -> None:
    """Copy your profile and settings into one file, under a passphrase."""
    from pria.assistant.privacy.backup import back_up

    with user_context() as context:
        back_up(context, file, ask_secret("Passphrase", confirm=True))
    say(f"Wrote {file}. Without the passphrase nobody can open it, you included.")


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file from `pria backup`.")], yes: YesFlag = False
) -> None:
    """Bring a backup back. Pauses, exclusions, forgetting and revocations since then stay."""
    from pria.assistant.privacy import restoring, rules

    def approve(loss: Loss) -> None:
        agree(loss, yes, heading="The backup lacks {} that PrIA has now.")

    restored = restoring.restore(Home.of_user(), file, ask_secret("Passphrase"), approve)
    say("Restored.")
    if restored.former:
        say(f"The store that was here is now {restored.former}. Delete it once you are content.")
        if not restored.kept_rules:
            say("It was unreadable, so repeat any later pause, exclusion or forgetting.")
    if restored.old_phones:
        say("Check `pria devices`: a phone that you revoked after this backup is paired again.")
    with changing_context() as context:
        if rules.is_paused(context):
            say("Learning is paused. `pria resume` starts it again.")
