import json
import shutil

import pytest

from pria import __version__
from pria.assistant.changes import catch_up
from pria.assistant.context import open_context
from pria.assistant.edition.digest import digest
from pria.assistant.recall.search import search
from pria.clock import DAY
from pria.files import private_dir
from pria.store import marks
from pria.store.cards import RANKING
from tests.support.released import RELEASED, contents_of


def test_this_version_has_left_a_store():
    assert (RELEASED / __version__ / "pria.db").exists()


@pytest.mark.parametrize("days_later", [0, 400])
@pytest.mark.parametrize("release", sorted(RELEASED.iterdir()), ids=lambda folder: folder.name)
def test_every_released_store_opens_whole_and_goes_on_working(release, days_later, home, clock):
    shutil.copy(release / "pria.db", private_dir(home.data_dir))
    shutil.copy(release / "store.key", private_dir(home.key_file.parent))
    with open_context(home, now=clock) as context:
        clock.time = RANKING.get(context.store)["made_at"] + days_later * DAY
        context.store.verify()
        now, then = contents_of(context), json.loads((release / "contents.json").read_text())
        assert now == then | {"digest": now["digest"]}
        # Each release has its own order and reasons, but loses no card and no verdict.
        cards, marked = digest(context, 1000)["cards"], marks.everything(context.store)
        shown = {each["title"]: card["verdict"] for card in cards for each in (card, *card["also"])}
        if days_later:  # An opened story keeps its place only while its edition is being read.
            shown |= {mark.title: mark.verdict for mark in marked if mark.opened}
        assert all(
            shown[title] == verdict for title, _, verdict in then["digest"] if verdict != "like"
        )
        assert {title for title, _, verdict in then["digest"] if verdict == "like"} == {
            mark.title for mark in marked if mark.verdict == "like"
        }
        catch_up(context)
        assert "mortgage" in search(context, "mortgage")[0]["title"].lower()
        assert all(card["why"] for card in digest(context, 10)["cards"])
