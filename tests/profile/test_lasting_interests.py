import pytest

from pria.assistant.changes import catch_up
from pria.assistant.profile import interests
from pria.assistant.profile.interest_map import map_interests
from pria.assistant.refresh import follow_browsers, refresh
from pria.clock import DAY
from pria.errors import NotFoundError
from pria.store import graph
from tests.support.cli import pria, pria_json
from tests.support.world import NEWS, READING, read, reading

MORE_TENNIS = [read(title, "court-report.com") for title in NEWS["tennis"]]
UNLISTED = [
    "What Zorblatt told the committee",
    "Zorblatt and the long road back",
    "An afternoon with Zorblatt",
    "Why everyone is wrong about Zorblatt",
]


def by_name(context, **options):
    map_interests(context, **options)
    return {each["name"]: each for each in interests.describe(context)["interests"]}


def titles(context):
    return set(context.store.column("SELECT title FROM pages"))


@pytest.mark.slow
def test_an_interest_keeps_its_name_id_and_steering_as_reading_goes_on(reader, world, clock):
    before = by_name(reader)
    assert before.keys() == {"Tennis", "Astronomy"}
    interests.change(reader, before["Tennis"]["id"], "weaken")
    world.browse([*world.visits, *MORE_TENNIS, *reading("baking")])
    clock.advance(DAY)
    refresh(reader)

    levels = {page.title: page.emphasis for page in graph.members(reader.store)}
    assert {title for title in levels if levels[title]} == {*READING["tennis"], *NEWS["tennis"]}
    after = by_name(reader)
    assert {name: after[name]["id"] for name in before} == {n: i["id"] for n, i in before.items()}
    assert {name: each["steer"] for name, each in after.items()} == {
        "Tennis": -1,
        "Astronomy": 0,
        "Baking": 0,
    }
    assert {each["direction"] for each in after.values()} == {None}


@pytest.mark.slow
def test_forgetting_takes_decayed_and_unanalysed_pages_too(reader, world):
    tennis = by_name(reader)["Tennis"]["id"]
    world.browse([*world.visits, *MORE_TENNIS[:2]])
    refresh(reader)
    decayed = [page.id for page in graph.members(reader.store) if page.title in NEWS["tennis"]]
    graph.set_standings(reader.store, {}, decayed)
    world.browse([*world.visits, *MORE_TENNIS[2:]])
    follow_browsers(reader)
    assert interests.describe(reader)["working"]

    assert by_name(reader, every_page=True)["Tennis"]["pages"] == 9
    assert interests.forget(reader, tennis).pages == 9
    assert titles(reader) == set(READING["space"])
    with pytest.raises(NotFoundError):
        interests.change(reader, tennis, "strengthen")


@pytest.mark.slow
def test_promise_5_a_name_taken_from_pages_goes_with_them(reader, world):
    world.browse([*world.visits, *(read(title, "profiles.com") for title in UNLISTED)])
    refresh(reader)
    interests.forget(reader, by_name(reader)["Zorblatt"]["id"])
    assert set(reader.store.column("SELECT name FROM interests")) == {"tennis", "astronomy"}


@pytest.mark.slow
def test_steering_can_be_carried_to_pages_that_are_not_yet_placed(reader):
    interests.change(reader, by_name(reader)["Tennis"]["id"], "strengthen")
    exported = interests.steering(reader)
    reader.store.run("DELETE FROM interests")
    reader.store.run("DELETE FROM emphases")
    interests.restore_steering(reader, exported)
    catch_up(reader)
    assert by_name(reader)["Tennis"]["steer"] == 1


@pytest.mark.slow
def test_the_command_lists_picks_and_forgets(reader):
    ids = {each["name"]: each["id"] for each in pria_json("profile")["interests"]}
    result = pria("profile", "--forget", ids["Tennis"], "--pick", "business")
    assert "5 pages" in result.stderr
    assert "Astronomy" in result.stdout and "Tennis" not in result.stdout
    assert "Picked subjects: Business" in result.stdout


@pytest.mark.slow
def test_a_sample_of_a_long_history_founds_interests_and_the_rest_join(world, context, monkeypatch):
    monkeypatch.setattr("pria.assistant.profile.placing.MOST_COMPARED", 10)
    world.browse([*reading("tennis", "space"), *MORE_TENNIS])
    world.subscribe(context)
    refresh(context)
    placed = context.store.pairs(
        "SELECT title, name FROM pages JOIN interest_pages ON page_id = pages.id"
        " JOIN interests ON interests.id = interest_id"
    )
    assert len(placed) > len(world.visits) // 2, "only every second page was compared"
    of_space = {name for title, name in placed.items() if title in READING["space"]}
    of_tennis = {name for title, name in placed.items() if title not in READING["space"]}
    assert of_space and of_tennis and of_space.isdisjoint(of_tennis)
