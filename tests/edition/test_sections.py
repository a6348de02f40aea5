from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from pria.model.edition import Slot
from pria.ranking.sections import Offers, choose

SECTIONS = ["top", "following", "picks"]


def slots(section, story_ids):
    """Four stories make a thread."""
    return [Slot(story_id, story_id // 4, section) for story_id in story_ids]


def offered(section):
    stories = st.lists(st.integers(0, 150), max_size=80, unique=True)
    return stories.map(lambda story_ids: slots(section, story_ids))


OFFERS = st.builds(Offers, offered("top"), st.just([]), offered("following"), offered("picks"))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(OFFERS, OFFERS, st.sets(st.integers(0, 150), min_size=30))
def test_an_edition_keeps_its_bounds_and_what_was_seen_when_it_is_chosen_again(one, other, kept):
    first = choose(one)
    second = choose(other, first, kept)
    for edition in first, second:
        sections = [slot.section for slot in edition]
        assert len({slot.story_id for slot in edition}) == len(edition) <= 30
        assert sections == sorted(sections, key=SECTIONS.index)
        assert max(Counter(slot.thread_id for slot in edition).values(), default=0) <= 2
        top = [slot.thread_id for slot in edition if slot.section == "top"]
        assert len(set(top)) == len(top) <= 5
    assert [slot for slot in second if slot in first and slot.story_id in kept] == [
        slot for slot in first if slot.story_id in kept
    ]


def test_an_edition_has_25_cards_and_grows_to_30_only_for_followed_feeds():
    top, picks = slots("top", range(0, 40, 4)), slots("picks", range(400, 800, 4))
    assert Counter(slot.section for slot in choose(Offers(top, picks=picks))) == {
        "top": 5,
        "picks": 20,
    }
    busy = choose(Offers(top, slots("following", range(100, 200)), picks=picks))
    assert Counter(slot.section for slot in busy) == {"top": 5, "following": 20, "picks": 5}
