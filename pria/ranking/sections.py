"""Which stories make an edition, and in which of its sections. This needs no NumPy."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from pria.model.cards import Section
from pria.model.edition import Slot

TOP = 5
USUAL_SIZE = 25
MAX_SIZE = 30
PER_THREAD = 2

_FOLLOWING = 10
# However busy the followed feeds are, some room is left for picks.
_FOLLOWING_WITH_POSTS = 20
_FEWEST_PICKS = 8
_SECTIONS: tuple[Section, ...] = ("top", "following", "picks")


class Offers(NamedTuple):
    """Each is best first, and is drawn on only as far as needed."""

    main_events: Iterable[Slot] = ()
    posts: Iterable[Slot] = ()
    """Of followed feeds. These always show, whatever their thread."""
    followed: Iterable[Slot] = ()
    picks: Iterable[Slot] = ()


def choose(offers: Offers, before: Sequence[Slot] = (), kept: Collection[int] = ()) -> list[Slot]:
    """The edition in order. The `kept` stories stay in the places that they had `before`."""
    page = _Page([slot for slot in before if slot.story_id in kept])
    page.fill("top", TOP, offers.main_events, per_thread=1)
    page.fill("following", _FOLLOWING_WITH_POSTS, offers.posts, per_thread=MAX_SIZE)
    room = max(_FOLLOWING, page.count("following") + PER_THREAD)
    page.fill("following", min(room, _FOLLOWING_WITH_POSTS), offers.followed)
    room = USUAL_SIZE - page.count("top") - page.count("following")
    page.fill("picks", max(room, _FEWEST_PICKS), offers.picks)
    edition = []
    for section in _SECTIONS:
        slots = [slot for slot in page.added if slot.section == section]
        for place, slot in enumerate(slot for slot in before if slot.section == section):
            if slot.story_id in kept:
                slots.insert(place, slot)
        edition += slots
    return edition


class _Page:
    def __init__(self, kept: Sequence[Slot]) -> None:
        self.added: list[Slot] = []
        self._slots = {slot.story_id: slot for slot in kept}
        self._threads = Counter(slot.thread_id for slot in kept)

    def count(self, section: Section) -> int:
        return sum(slot.section == section for slot in self._slots.values())

    def fill(
        self, section: Section, size: int, offered: Iterable[Slot], per_thread: int = PER_THREAD
    ) -> None:
        room, offers = min(size - self.count(section), MAX_SIZE - len(self._slots)), iter(offered)
        while room > 0 and (slot := next(offers, None)):
            if slot.story_id not in self._slots and self._threads[slot.thread_id] < per_thread:
                self._slots[slot.story_id] = slot
                self._threads[slot.thread_id] += 1
                self.added.append(slot)
                room -= 1
