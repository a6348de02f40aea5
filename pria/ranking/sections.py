"""Which stories make an edition, and in which of its sections. This needs no NumPy."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

Section = Literal["top", "following", "picks"]

TOP = 5
USUAL_SIZE = 25
MAX_SIZE = 30
PER_THREAD = 2

_FOLLOWING = 10
# However busy the followed feeds are, some room is left for picks.
_FOLLOWING_WITH_POSTS = 20
_FEWEST_PICKS = 8
_SECTIONS: tuple[Section, ...] = ("top", "following", "picks")


class Slot(NamedTuple):
    story_id: int
    thread_id: int
    section: Section


class Offers(NamedTuple):
    """Each is best first, and is drawn on only as far as needed."""

    main_events: Iterable[Slot] = ()
    posts: Iterable[Slot] = ()
    """Of followed feeds. These always show, whatever their thread."""
    followed: Iterable[Slot] = ()
    picks: Iterable[Slot] = ()


def choose(offers: Offers, kept: Sequence[Slot] = ()) -> list[Slot]:
    """The edition in order. What is `kept` has been on screen, and leads its section."""
    page = _Page(kept)
    page.fill("top", TOP, offers.main_events, per_thread=1)
    page.fill("following", _FOLLOWING_WITH_POSTS, offers.posts, per_thread=MAX_SIZE)
    room = max(_FOLLOWING, page.count("following") + PER_THREAD)
    page.fill("following", min(room, _FOLLOWING_WITH_POSTS), offers.followed)
    room = USUAL_SIZE - page.count("top") - page.count("following")
    page.fill("picks", max(room, _FEWEST_PICKS), offers.picks)
    return sorted(page.slots.values(), key=lambda slot: _SECTIONS.index(slot.section))


class _Page:
    def __init__(self, kept: Sequence[Slot]) -> None:
        self.slots = {slot.story_id: slot for slot in kept}
        self._threads = Counter(slot.thread_id for slot in kept)

    def count(self, section: Section) -> int:
        return sum(slot.section == section for slot in self.slots.values())

    def fill(
        self, section: Section, size: int, offered: Iterable[Slot], per_thread: int = PER_THREAD
    ) -> None:
        room, offers = min(size - self.count(section), MAX_SIZE - len(self.slots)), iter(offered)
        while room > 0 and (slot := next(offers, None)):
            if slot.story_id not in self.slots and self._threads[slot.thread_id] < per_thread:
                self.slots[slot.story_id] = slot
                self._threads[slot.thread_id] += 1
                room -= 1
