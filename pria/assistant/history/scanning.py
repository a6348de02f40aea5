"""Keep the store in step with the browsers."""

import math
from dataclasses import dataclass, field
from pathlib import Path

from typing_extensions import TypedDict

from pria import __version__
from pria.assistant.context import Context
from pria.assistant.history.browsers import followed_profiles
from pria.assistant.history.days import Pass
from pria.assistant.history.deleting import release_returned
from pria.assistant.history.intake import Intake, filter_stamp
from pria.assistant.privacy import forgetting
from pria.assistant.privacy.rules import excluded_sites, is_paused, mend_moments
from pria.clock import iso_or_none
from pria.errors import HistoryError
from pria.history.database import open_history
from pria.history.discovery import explain
from pria.history.overlay import RewrittenError, stamp_of
from pria.model.sources import Source
from pria.store import sources

# A browser writes every ten seconds or so. Attempts that get anywhere are not counted.
ATTEMPTS = 5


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
    """Read what changed, newest first. Past about `page_budget` new pages, leave a backlog.

    During a pause, only deletions are followed.
    """
    store, report = context.store, ScanReport()
    mend_moments(context)
    forgetting.follow_settings(context)
    profiles = followed_profiles(context)
    sources.clear_other_errors(store, {str(profile.path) for profile in profiles})
    for number, profile in enumerate(profiles):
        source = sources.ensure(store, "browser", str(profile.path), profile.name)
        # Each browser gets a share, so that the first edition knows them all.
        left = math.inf if page_budget is None else page_budget - report.new_pages
        stop_at = report.new_pages + max(left / (len(profiles) - number), 1)
        if problem := profile.problem or _scan(context, source, report, stop_at):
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


def intake_counts(context: Context) -> IntakeCounts:
    found, skipped, _ = sources.total(context.store)
    return {"found": found, "kept": found - sum(skipped.values()), "skipped": dict(skipped)}


def _scan(context: Context, source: Source, report: ScanReport, stop_at: float) -> str | None:
    """Returns what kept the database from being read, if anything."""
    failures = 0
    while True:
        found = report.found
        try:
            _attempt(context, source, report, stop_at)
            return None
        except RewrittenError as error:
            failures += report.found == found
            if failures == ATTEMPTS:
                return str(error)
        except OSError as error:
            return explain(error)
        except HistoryError as error:
            return str(error)


def _attempt(context: Context, source: Source, report: ScanReport, stop_at: float) -> None:
    store, path, paused = context.store, Path(source.location), is_paused(context)
    judged_by = f"{__version__} {filter_stamp(context)} {excluded_sites(context)}"
    rules = store.keyed_hash("rules", judged_by).hex()
    stamp: str | None = f"{stamp_of(path)} | {rules} {paused}"
    if stamp != source.stamp:
        with open_history(path) as history:
            scan = Pass(context, source.id, path, history, rules)
            scan.follow_deletions()
            for done, day in enumerate([] if paused else scan.days, 1):
                if report.new_pages >= stop_at:
                    stamp, report.backlog = None, True
                    break
                report.add(scan.read(day))
                context.progress("Reading history", done, len(scan.days))
        release_returned(context, source.id)
        if stamp and not paused:
            scan.finish()
    sources.note_scan(store, source.id, context.now(), stamp)
