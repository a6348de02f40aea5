import json
import shutil

import pytest

from pria import __version__
from pria.assistant.changes import catch_up
from pria.assistant.context import open_context
from pria.assistant.edition.digest import digest
from pria.assistant.recall.search import search
from pria.files import private_dir
from pria.store import marks
from tests.support.released import RELEASED, contents_of


def test_this_version_has_left_a_store():
    assert (RELEASED / __version__ / "pria.db").exists()


@pytest.mark.parametrize("release", sorted(RELEASED.iterdir()), ids=lambda folder: folder.name)
def test_every_released_store_opens_whole_and_goes_on_working(release, home):
    shutil.copy(release / "pria.db", private_dir(home.data_dir))
    shutil.copy(release / "store.key", private_dir(home.key_file.parent))
    with open_context(home) as context:
        context.store.verify()
        now, then = contents_of(context), json.loads((release / "contents.json").read_text())
        assert now == then | {"digest": now["digest"]}
        # Each release has its own order and reasons, but loses no card and no verdict.
        cards = digest(context, 1000)["cards"]
        shown = {each["title"]: card["verdict"] for card in cards for each in (card, *card["also"])}
        assert all(
            shown[title] == verdict for title, _, verdict in then["digest"] if verdict != "like"
        )
        assert {title for title, _, verdict in then["digest"] if verdict == "like"} == {
            mark.title for mark in marks.everything(context.store) if mark.verdict == "like"
        }
        catch_up(context)
        assert "mortgage" in search(context, "mortgage")[0]["title"].lower()
        assert all(card["why"] for card in digest(context, 10)["cards"])
