"""Rank each impression of a click log from its own history and the pool's texts alone."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pria.evaluation.clicklog import ClickLog, Impression
from pria.evaluation.rankers import Ranker, judge
from pria.language.analyser import Analyser
from pria.language.analysis import Analysis, Corpus, Floats, Indices
from pria.profile.reads import Reads
from pria.profile.subjects import all_subjects
from pria.progress import Progress, silent
from pria.ranking.pipeline import Scoring, arrange
from pria.ranking.pool import Pool

# The log dates no read, so each history is spread evenly over four weeks.
HISTORY_DAYS = 28


@dataclass(frozen=True)
class Replay:
    log: ClickLog
    analyses: dict[str, Analysis]
    subject_embeddings: Floats

    @classmethod
    def of(cls, log: ClickLog, progress: Progress = silent) -> "Replay":
        used = sorted({*log.pool, *(read for shown in log.impressions for read in shown.history)})
        analyser = Analyser()
        analyses = analyser.analyse([log.texts[article] for article in used], progress)
        subjects = analyser.embed([subject.description for subject in all_subjects()])
        return cls(log, dict(zip(used, analyses, strict=True)), subjects)

    @cached_property
    def pool(self) -> Pool:
        return Pool.of(self.corpus(self._places), self.subject_embeddings)

    def corpus(self, articles: Iterable[str]) -> Corpus:
        return Corpus.of(self.analyses[article] for article in articles)

    def reads(self, impression: Impression) -> Reads:
        history = self.corpus(impression.history)
        return Reads.plain(history, np.linspace(HISTORY_DAYS, 0, len(history)))

    def slate(self, impression: Impression) -> Indices:
        return np.array([self._places[article] for article in impression.candidates])

    def orders(self, ranker: Ranker, progress: Progress = silent) -> list[Indices]:
        """For each impression, the positions of its candidates, best first."""
        return [
            best_first(each, ranker(self.reads(each), self.pool, self.slate(each)))
            for each in self._impressions(progress)
        ]

    def orders_of_product(self, progress: Progress = silent) -> tuple[list[Indices], list[Indices]]:
        """By score, and as shown."""
        by_score, shown = [], []
        for each in self._impressions(progress):
            scoring = judge(self.reads(each), self.pool, self.slate(each))
            by_score.append(best_first(each, scoring.scores))
            shown.append(self.as_shown(each, scoring))
        return by_score, shown

    def as_shown(self, impression: Impression, scoring: Scoring) -> Indices:
        embeddings = self.pool.load(self.slate(impression)).embeddings
        # The log names no source, so each article has its own.
        sources, running = np.arange(len(embeddings)), best_first(impression, scoring.merits)
        facts = scoring.merits, embeddings, sources, running
        return arrange(*facts, is_pick=scoring.is_pick, personalised=bool(impression.history)).order

    def _impressions(self, progress: Progress) -> Iterator[Impression]:
        for done, impression in enumerate(self.log.impressions, start=1):
            yield impression
            progress("Ranking impressions", done, len(self.log.impressions))

    @cached_property
    def _places(self) -> dict[str, int]:
        return {article: place for place, article in enumerate(self.log.pool)}


def best_first(impression: Impression, scores: Floats) -> Indices:
    """Ties are broken by lot, since a log may list the read candidates first."""
    draw = np.random.default_rng(zlib.crc32(impression.id.encode()))
    lots = np.empty(len(scores))
    lots[np.argsort(impression.candidates, kind="stable")] = draw.random(len(scores))
    return np.lexsort((lots, -scores))


def prediction_lines(log: ClickLog, orders: list[Indices]) -> str:
    """MIND's submission format: each candidate's rank, in the order of the log."""
    return "".join(
        f"{impression.id} [{','.join(map(str, np.argsort(order) + 1))}]\n"
        for impression, order in zip(log.impressions, orders, strict=True)
    )
