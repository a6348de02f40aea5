"""A change of `[feeds] languages`, on a home that was in use."""

import pytest

from pria.assistant.changes import catch_up
from pria.assistant.context import open_context
from pria.assistant.edition.digest import digest
from pria.assistant.profile import analysing, interests
from pria.assistant.profile.interest_map import map_interests
from pria.assistant.recall.search import search
from pria.assistant.refresh import refresh
from pria.language.models import MULTILINGUAL
from pria.settings import save_setting
from pria.store import analyses
from tests.support.world import read, subjects

GERMAN = [
    "Bayern München gewinnt das Spitzenspiel der Bundesliga mit zwei späten Toren",
    "Der Trainer von Borussia Dortmund ist nach der Niederlage entlassen worden",
    "Die Nationalmannschaft ist mit einem Sieg in die Fußball-WM gestartet",
    "Der Stürmer wechselt für eine Rekordsumme in die Premier League",
]


def models_in_use(context):
    return set(context.store.column("SELECT model FROM analyses"))


@pytest.fixture
def switched(reader, home, clock):
    save_setting(home.settings_file, "feeds", "languages", ["de", "en"])
    with open_context(home, now=clock) as context:
        yield context


@pytest.mark.slow
def test_everything_is_analysed_again_even_across_an_interruption(switched, monkeypatch):
    def interrupt(step, done, total):
        if done > 10:
            raise KeyboardInterrupt

    monkeypatch.setattr(analysing, "BATCH", 10)
    quiet, switched.progress = switched.progress, interrupt
    with pytest.raises(KeyboardInterrupt):
        catch_up(switched)
    assert models_in_use(switched) == {MULTILINGUAL.name}
    assert analyses.any_waiting(switched.store)
    assert digest(switched, 100)["cards"]

    switched.progress = quiet
    catch_up(switched)
    assert not analyses.any_waiting(switched.store)
    assert set(subjects(digest(switched, 100)["cards"])[:4]) == {"tennis", "space"}


@pytest.mark.slow
def test_a_german_history_gets_a_named_interest_and_english_queries_find_it(switched, world):
    world.browse([*world.visits, *(read(title, "sportblatt.de") for title in GERMAN)])
    refresh(switched)
    map_interests(switched)
    found = {each["name"]: each for each in interests.describe(switched)["interests"]}
    assert set(found["Football"]["examples"]) <= set(GERMAN)
    assert not {"die", "der", "ist", "mit"} & set(found["Football"]["words"])
    assert search(switched, "coach sacked after a defeat", 1)[0]["title"] == GERMAN[1]


def test_the_interests_stand_until_the_next_refresh(switched):
    map_interests(switched)
    names = {each["name"] for each in interests.describe(switched)["interests"]}
    assert names == {"Tennis", "Astronomy"}
    assert MULTILINGUAL.name not in models_in_use(switched)
