"""The one way into the history: past the chore filter and the user's own rules, into the store."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from pria.assistant.context import Context
from pria.assistant.history.classifying import meaning_of
from pria.assistant.privacy import forgetting
from pria.assistant.privacy.rules import Rules
from pria.assistant.recall.texts import keep_text
from pria.clock import DAY
from pria.history.evidence import MeaningOf
from pria.history.habits import Habits, ListedHabits
from pria.history.sifting import Sieve, Sifted
from pria.history.vocabulary import PRIVATE
from pria.model.history import Page, Signal, Visit
from pria.model.sources import Tally
from pria.store import articles, echoes, pages, sources, visits, welcome
from pria.store.former_keys import former_key
from pria.urls import without_secrets

# Feeds rarely carry an article for longer than this after it was read.
SUMMARY_DAYS = 7
# Raise it when the filter changes its mind, and browsers' old days are read again.
FILTER_REVISION = 2
SHARES = "pria:shares"


@dataclass
class Intake:
    """Counts of visits, links or posts, and of the pages among them that PrIA did not have."""

    found: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    new_pages: int = 0

    @property
    def kept(self) -> int:
        return self.found - self.skipped.total()

    def add(self, other: "Intake") -> None:
        self.found += other.found
        self.skipped.update(other.skipped)
        self.new_pages += other.new_pages


def record_visits(
    context: Context,
    visits: Iterable[Visit],
    kind: str,
    location: str,
    name: str,
    chosen: bool = False,
) -> Intake:
    """Store what is reading. What the user has `chosen` is turned away only if it is private."""
    visits = list(visits)
    sifted = sieve_for(context, ListedHabits(visits), chosen).sift(visits)
    with context.store.transaction():
        source_id = sources.ensure(context.store, kind, location, name).id
        intake = admit(context, source_id, sifted)
        before = sources.tallies(context.store, source_id).get(0, Tally(0, {}))
        tally = Tally(before.found + intake.found, intake.skipped + Counter(before.skipped))
        sources.put_tally(context.store, source_id, 0, tally)
        sources.note_scan(context.store, source_id, context.now())
    return intake


def add_link(context: Context, url: str, title: str, at: float) -> str | None:
    """Keep a link that the user adds on purpose, or say why not. It loads no model."""
    visit = Visit(url, title, at, signal="bookmark")
    intake = record_visits(context, [visit], "pria", SHARES, "Shared to PrIA", chosen=True)
    reason = next(iter(intake.skipped), None)
    return "private" if reason in PRIVATE else reason


def sieve_for(
    context: Context, habits: Habits, chosen: bool = False, meaning: MeaningOf | None = None
) -> Sieve:
    feed_title, sites = partial(articles.title_at, context.store), welcome.sites(context.store)
    return Sieve(habits, chosen, feed_title, meaning or partial(meaning_of, context), sites)


def filter_stamp(context: Context) -> str:
    """It differs whenever the filter might judge an old visit differently."""
    return f"{FILTER_REVISION} {welcome.sites(context.store)}"


def admit(context: Context, source_id: int, sifted: Sifted, fresh: bool = False) -> Intake:
    """Store the pages that the user's rules allow. `fresh` makes old visits count from today."""
    store, now = context.store, context.now()
    intake = Intake(sifted.found, Counter(sifted.skipped))
    # The rules are read under the write lock, so that nothing forgotten meanwhile slips back in.
    with store.transaction():
        allowed = _allowed(context, sifted.pages, intake.skipped)
        keys = [page.key for page in allowed]
        intake.new_pages = len(keys) - len(pages.ids_by_key(store, keys))
        pages.put(store, allowed)
        ids = pages.ids_by_key(store, keys)
        rows = []
        for page in allowed:
            for visit in page.visits:
                fresh_at = now if fresh else min(visit.at or now, now)
                details = visit.at or 0, visit.dwell, visit.signal, fresh_at, page.certainty
                rows.append(visits.New(ids[page.key], *details))
        visits.put(store, source_id, rows)
        _settle_echoes(context, source_id, sifted, list(ids.values()))
        pages.describe(store, {page.key: page.description for page in allowed})
        pages.describe(store, articles.summaries_for(store, keys))
        pages.sum_up(store, ids.values())
        for page in allowed:
            for text in filter(None, (visit.text for visit in page.visits)):
                keep_text(context, ids[page.key], text, imported=True)
    return intake


def adopt_summaries(context: Context) -> None:
    """Describe recently read pages with the summaries of feed items that came after the visit."""
    keys = pages.undescribed_keys(context.store, context.now() - SUMMARY_DAYS * DAY)
    pages.describe(context.store, articles.summaries_for(context.store, keys))


def retract_visits(context: Context, location: str, key: str, signal: Signal) -> None:
    """Take back one kind of signal, as when a like is undone. A page left with none goes."""
    keys = [without_secrets(key)]
    if (source_id := sources.id_at(context.store, location)) is not None:
        with context.store.transaction():
            reconcile(context, visits.remove_by_key(context.store, source_id, keys, signal))
        context.store.scrub()


def reconcile(context: Context, page_ids: Sequence[int]) -> int:
    """After pages have lost visits: erase those with none left, and return how many."""
    orphans = pages.unvisited(context.store, page_ids)
    if orphans:
        forgetting.drop_pages(context, orphans)
    pages.sum_up(context.store, page_ids)
    return len(orphans)


def _settle_echoes(context: Context, source_id: int, sifted: Sifted, page_ids: list[int]) -> None:
    """A history file shows the visits around a page, so its verdict outranks the extension's."""
    store = context.store
    if (extension_id := sources.id_at(store, echoes.SOURCE)) is not None:
        echoes.merge(store, extension_id, page_ids)
        chores = sifted.chores if source_id != extension_id else ()
        if reconcile(context, visits.remove_by_key(store, extension_id, chores, "visit")):
            store.scrub()


def _allowed(context: Context, candidates: list[Page], skipped: Counter[str]) -> list[Page]:
    rules, allowed = Rules(context), []
    for page in candidates:
        kept = []
        for visit in page.visits:
            objection = rules.objection(page.key, page.site, visit.at or 0)
            # What the first release was told to forget may have had another key then.
            if not objection and ("?" in visit.url or "amp" in visit.url):
                objection = rules.objection(former_key(visit.url), page.site, visit.at or 0)
            if objection:
                skipped[objection] += 1
            else:
                kept.append(visit)
        if kept:
            allowed.append(replace(page, visits=kept))
    return allowed
