import pytest

from pria.assistant.edition.digest import digest
from pria.assistant.refresh import refresh
from tests.support.world import read, reading

READ = "NASA telescope finds water vapour on a distant planet"


def section_of(headline, world, context, visits):
    world.headlines.append(headline)
    world.browse(visits)
    world.subscribe(context)
    refresh(context)
    return {card["title"]: card["section"] for card in digest(context, 100)["cards"]}[headline]


@pytest.mark.parametrize(("days_ago", "section"), [(1, "more"), (30, "picks")])
def test_what_was_just_read_elsewhere_is_no_pick(world, context, days_ago, section):
    others = [visit for visit in reading("space") if visit.title != READ]
    visits = [*others, read(READ, "space-weekly.com", hours_ago=24 * days_ago)]
    headline = "Water vapour found on distant planet by NASA telescope"
    assert section_of(headline, world, context, visits) == section


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Two hikers missing on Mount Baldy", "Two missing hikers found dead on Mount Baldy"),
        ("Senate to vote on the farm bill", "Senate rejects the farm bill in a vote"),
        ("Storm kills 4 on the Kestrel Coast", "Storm kills 19 on the Kestrel Coast"),
    ],
)
def test_what_happened_next_is_a_pick(world, context, before, after):
    visits = [*reading("space"), read(before, "evening-post.com", hours_ago=20)]
    assert section_of(after, world, context, visits) == "picks"
