"""One pass over one browser's database.

There is no cursor, because ids are reused and synced visits arrive late. Each day has a checksum,
and a day whose checksum differs from the stored one is read again.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pria.assistant.context import Context
from pria.assistant.history.deleting import take_back
from pria.assistant.history.intake import Intake, admit, reconcile, sieve_for
from pria.assistant.privacy.rules import last_erased
from pria.clock import DAY
from pria.history import deletions
from pria.history.database import BrowserHistory, open_history
from pria.history.overlay import RewrittenError
from pria.history.sifting import Sieve
from pria.model.sources import Stored, Tally
from pria.store import pages, sources, visits

# Titles and reading times settle soon. Behind this many visits, they are compared only daily.
RECENT_VISITS = 3000
_PART = 8


@dataclass
class Pass:
    context: Context
    source_id: int
    path: Path
    history: BrowserHistory
    rules: str
    """A new filter or list of exclusions makes every day look changed."""

    def __post_init__(self) -> None:
        store = self.context.store
        self._tallies = sources.tallies(store, self.source_id)
        self._last = sources.last_look(store, self.source_id)
        self._is_thorough = abs(self.context.now() - self._last.compared_at) > DAY
        self.days = sorted(self._changed_days(), reverse=True)
        """Those to read, newest first."""

    def follow_deletions(self) -> None:
        context, store, history = self.context, self.context.store, self.history
        stored = {
            day: visits.present_on(store, self.source_id, day)
            for day in self.days
            if day in self._tallies
        }
        losses, missing = None, _vanished(history, stored)
        if missing:
            known = visits.of_source(store, self.source_id)
            losses = deletions.explain_losses(history, missing, known, self._last, context.now())
            # Some file systems keep times too coarsely to show every write. Two reads must agree.
            with open_history(self.path) as again:
                if _vanished(again, stored) != missing:
                    raise RewrittenError
        newest = max(history.latest_visits(1), default=0)
        look = history.file.commits(), newest, history.count_recent(until=newest)
        history.file.check()
        with store.transaction():
            if losses:
                take_back(context, self.source_id, losses)
                sources.mark_unread(store, self.source_id, {int(v.at // DAY) for v in missing})
            sources.note_look(store, self.source_id, *look)

    def read(self, day: int) -> Intake:
        context, store, history = self.context, self.context.store, self.history
        now, before, erased = context.now(), self._tallies.get(day), last_erased(store)
        found = [visit for visit in history.visits(day) if not erased.covers(visit.at or 0, now)]
        # Expiry eats a day from its start. A day with another end is not what is left of this one.
        end = store.keyed_hash("end", str(max((v.at or 0 for v in found), default=0)))[:_PART]
        checksum = self._outline(day)[1] + self._details(day) + end
        is_remnant = not found or (before and (before.checksum or b"").endswith(end))
        if before and is_remnant and len(found) < before.found and self._is_expiring(day):
            # What is left of an expiring day would make an old routine look like a single read.
            history.file.check()
            sources.put_tally(store, self.source_id, day, before._replace(checksum=checksum))
            return Intake()
        sifted, fleeting = self._sieve.sift(found), history.fleeting_times(day)
        history.file.check()
        reading = {(page.key, visit.at) for page in sifted.pages for visit in page.visits}
        with store.transaction():
            if last_erased(store) != erased:
                raise RewrittenError
            intake = admit(context, self.source_id, sifted)
            visits.note_fleeting(store, self.source_id, fleeting)
            stored = visits.present_on(store, self.source_id, day) if before else []
            chores = [
                visit
                for visit in stored
                if (visit.key, visit.at) not in reading and not erased.covers(visit.at, now)
            ]
            visits.remove(store, self.source_id, chores)
            routines = visits.remove_by_key(store, self.source_id, sifted.routines, "visit")
            if reconcile(context, [*routines, *(visit.page_id for visit in chores)]):
                store.scrub()
            tally = Tally(intake.found, intake.skipped, checksum)
            sources.put_tally(store, self.source_id, day, tally)
        return intake

    def finish(self) -> None:
        """Once a day, or when the clock has jumped."""
        store, now = self.context.store, self.context.now()
        if self._is_thorough:
            with store.transaction():
                sources.note_compared(store, self.source_id, now)
                if abs(sources.last_look(store, self.source_id).newest_visit - now) < DAY:
                    # The browser agrees with the clock, so it is the stored times that are wrong.
                    pages.sum_up(store, visits.mend_freshness(store, now))

    @cached_property
    def _sieve(self) -> Sieve:
        return sieve_for(self.context, self.history)

    def _changed_days(self) -> Iterator[int]:
        counted = 0
        for day in sorted({*self.history.days(), *self._tallies}, reverse=True):
            count, outline = self._outline(day)
            stored = (tally.checksum if (tally := self._tallies.get(day)) else None) or b""
            in_detail = self._is_thorough or counted < RECENT_VISITS
            if not stored.startswith(outline + self._details(day) if in_detail else outline):
                yield day
            counted += count

    def _outline(self, day: int) -> tuple[int, bytes]:
        outline = self.history.outline(day)
        return outline[0], self.context.store.keyed_hash(self.rules, str(outline))[:_PART]

    def _details(self, day: int) -> bytes:
        return self.context.store.keyed_hash(self.rules, self.history.details(day))[:_PART]

    def _is_expiring(self, day: int) -> bool:
        is_old = day * DAY < self.context.now() - self.history.dialect.retention
        return is_old and day * DAY <= self._oldest

    @cached_property
    def _oldest(self) -> float:
        return self.history.reaches_back_to() or self.context.now()


def _vanished(history: BrowserHistory, stored: dict[int, list[Stored]]) -> list[Stored]:
    return [
        visit
        for day, present in stored.items()
        if present
        for visit in deletions.vanished(history, day, present)
    ]
