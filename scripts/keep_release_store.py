"""Write a store from the demo's data, for later versions to open in their tests."""

import json
import shutil
from pathlib import Path

from pria import __version__
from pria.assistant.changes import catch_up
from pria.assistant.context import open_context
from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.edition.digest import digest
from pria.assistant.privacy.forgetting import forget, set_excluded
from pria.demo import demo_home
from tests.support.released import RELEASED, contents_of


def use_a_little(context):
    catch_up(context)
    forget(context, "forgotten.example")
    set_excluded(context, "excluded.example", True)
    catch_up(context)
    cards = digest(context, 4)["cards"]
    actions = [
        {"type": kind, "id": card["id"]}
        for kind, card in zip(("like", "dislike", "save", "open"), cards, strict=True)
    ]
    for action in (*actions, {"type": "mute", "kind": "phrase", "value": "football"}):
        apply_action(context, parse_action(action))
    # The throwaway home's path has no place in the project.
    context.store.run(
        "UPDATE sources SET location = 'History', stamp = NULL WHERE kind = 'browser'"
    )
    context.store.run("VACUUM")


def main():
    folder: Path = RELEASED / __version__
    folder.mkdir(parents=True)
    with demo_home() as home:
        with open_context(home) as context:
            use_a_little(context)
            (folder / "contents.json").write_text(json.dumps(contents_of(context), indent=1) + "\n")
        shutil.copyfile(home.store_file, folder / "pria.db")
        shutil.copyfile(home.key_file, folder / "store.key")


if __name__ == "__main__":
    main()
