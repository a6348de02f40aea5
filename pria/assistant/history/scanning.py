"""Keep the store in step with the browsers.

There is no cursor, because ids are reused and synced visits arrive late. Each day of each
database has a checksum, and a day whose checksum differs from the stored one is read again.
"""

import math
from dataclasses import dataclass, field
from pathlib import Path

from typing_extensions import TypedDict

from pria import __version__
from pria.assistant.context import Context
from pria.assistant.history.intake import (
    Intake,
    admit,
    reconcile,
    sieve_for,
)
from pria.assistant.privacy import forgetting
from pria.assistant.privacy.rules import excluded_sites, is_paused
from pria.assistant.profile.derived import withdraw_everywhere
from pria.clock import DAY, iso_or_none
from pria.errors import HistoryError
from pria.history import deletions
from pria.history.database import BrowserHistory, open_history
from pria.history.discovery import Profile, explain, find_profiles
from pria.history.sifting import Sieve
from pria.history.snapshot import snapshot, stamp_of
from pria.model.sources import Tally
from pria.store import pages, revisions, sources, visits


@dataclass
class ScanReport(Intake):
    backlog: bool = False
    problems: list[str] = field(default_factory=list)


class SourceStatus(TypedDict):
    id: int
    kind: str
    name: str
    location: str
    scanned_at: str | None
    error: str | None
    pages: int
    held: int


class IntakeCounts(TypedDict):
    found: int
    kept: int
    skipped: dict[str, int]


def scan_browsers(context: Context, page_budget: int | None = None) -> ScanReport:
    """Read what changed, newest first. Past about `page_budget` new pages, leave a backlog."""
    store, report = context.store, ScanReport()
    if is_paused(context):
        return report
    # The settings may have gained an excluded site.
    forgetting.erase_pages(context, pages.ids_on_sites(store, excluded_sites(context)), until=None)
    profiles = _profiles(context)
    sources.clear_other_errors(store, {str(profile.path) for profile in profiles})
    for number, profile in enumerate(profiles):
        source = sources.ensure(store, "browser", str(profile.path), profile.name)
        # Each browser gets a share, so that the first digest knows them all.
        left = math.inf if page_budget is None else page_budget - report.new_pages
        scan = _Scan(context, source.id, report, max(left / (len(profiles) - number), 1))
        if problem := profile.problem or scan.run(profile.path, source.stamp):
            sources.note_error(store, source.id, problem)
            report.problems.append(f"{profile.name}, {profile.path}: {problem}")
    return report


def list_sources(context: Context) -> list[SourceStatus]:
    counts = sources.counts(context.store)
    return [
        SourceStatus(
            id=row.id,
            kind=row.kind,
            name=row.name,
            location=row.location,
            scanned_at=iso_or_none(row.scanned_at),
            error=row.error,
            pages=counts[row.id].pages,
            held=counts[row.id].held,
        )
        for row in sources.listing(context.store)
        if row.id in counts
    ]


def settle_held(context: Context, erase: bool) -> int:
    """Erase the pages hidden after a mass deletion, or bring them back. Returns how many."""
    store = context.store
    with store.transaction():
        hidden = pages.hidden_ids(store)
        if erase and hidden:
            forgetting.erase_pages(context, hidden, until=context.now())
        reconcile(context, visits.remove_held(store) if erase else visits.keep_held(store))
        revisions.bump(store, "choices")
    store.scrub()
    return len(hidden)


def intake_counts(context: Context) -> IntakeCounts:
    found, skipped, _ = sources.total(context.store)
    return {"found": found, "kept": found - sum(skipped.values()), "skipped": dict(skipped)}


def _profiles(context: Context) -> list[Profile]:
    settings = context.settings.history
    listed = [context.home.settings_file.parent / path for path in settings.paths]
    profiles = [Profile(f"{path.parent.name}/{path.name}", path) for path in listed]
    profiles += find_profiles() if settings.discover else []
    return list({profile.path.resolve(): profile for profile in profiles}.values())


@dataclass
class _Scan:
    """One pass over one browser's database."""

    context: Context
    source_id: int
    report: ScanReport
    budget: float

    def run(self, path: Path, last_stamp: str | None) -> str | None:
        """Returns what kept the database from being read, if anything."""
        context = self.context
        # A new filter or list of exclusions makes every day look changed.
        rules = context.store.keyed_hash("rules", f"{__version__} {excluded_sites(context)}").hex()
        try:
            stamp = f"{stamp_of(path)} {rules}"
            finished = stamp == last_stamp
            if not finished:
                with (
                    snapshot(path, context.home.scratch_dir) as copy,
                    open_history(copy) as history,
                ):
                    finished = self._read(history, rules)
        except OSError as error:
            return explain(error)
        except HistoryError as error:
            return str(error)
        sources.note_scan(context.store, self.source_id, context.now(), stamp if finished else None)
        self.report.backlog |= not finished
        return None

    def _read(self, history: BrowserHistory, rules: str) -> bool:
        store = self.context.store
        tallies = sources.tallies(store, self.source_id)
        checksums = {
            day: store.keyed_hash(rules, figures) for day, figures in history.checksums().items()
        }
        revised = [day for day, tally in tallies.items() if tally.checksum != checksums.get(day)]
        self._follow_deletions(history, revised)

        days = sorted({*revised, *(checksums.keys() - tallies.keys())}, reverse=True)
        sieve, stop_at = sieve_for(self.context, history), self.report.new_pages + self.budget
        for done, day in enumerate(days, 1):
            if self.report.new_pages >= stop_at:
                return False
            self._read_day(history, sieve, day, tallies.get(day), checksums.get(day))
            self.context.progress("Reading history", done, len(days))
        return True

    def _read_day(
        self,
        history: BrowserHistory,
        sieve: Sieve,
        day: int,
        before: Tally | None,
        checksum: bytes | None,
    ) -> None:
        context, store = self.context, self.context.store
        found = list(history.visits(day))
        is_old = day * DAY < context.now() - history.dialect.retention
        if before and is_old and len(found) < before.found:
            # What is left of an expiring day would make an old routine look like a single read.
            sources.put_tally(store, self.source_id, day, before._replace(checksum=checksum))
            return
        sifted = sieve.sift(found)
        reading = {(page.key, visit.at) for page in sifted.pages for visit in page.visits}
        with store.transaction():
            intake = admit(context, self.source_id, sifted)
            stored = visits.present_on(store, self.source_id, day) if before else []
            chores = [visit for visit in stored if (visit.key, visit.at) not in reading]
            visits.remove(store, self.source_id, chores)
            routines = visits.remove_by_key(store, self.source_id, sifted.routines, "visit")
            erased = reconcile(context, [*routines, *(visit.page_id for visit in chores)])
            tally = Tally(intake.found, intake.skipped, checksum)
            sources.put_tally(store, self.source_id, day, tally)
        if erased:
            store.scrub()
        self.report.add(intake)

    def _follow_deletions(self, history: BrowserHistory, days: list[int]) -> None:
        context, store, source_id = self.context, self.context.store, self.source_id
        missing = [
            visit
            for day in days
            for visit in deletions.vanished(history, day, visits.present_on(store, source_id, day))
        ]
        if not missing:
            return
        known = visits.of_source(store, source_id)
        losses = deletions.explain_losses(history, missing, known, context.now())
        deleted = sorted({visit.page_id for visit in losses.deleted})
        with store.transaction():
            visits.mark(store, source_id, losses.expired, "expired")
            visits.remove(store, source_id, losses.thinned)
            if losses.is_mass:
                visits.mark(store, source_id, losses.deleted, "held")
                withdraw_everywhere(context)
            else:
                forgetting.erase_pages(context, deleted, until=context.now())
            reconcile(context, [*deleted, *(visit.page_id for visit in losses.thinned)])
        store.scrub()
