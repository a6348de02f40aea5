"""Rank each impression of a click log from its own history and the pool's texts alone."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pria.evaluation.clicklog import ClickLog, Impression
from pria.evaluation.rankers import Ranker
from pria.language.analyser import Analyser
from pria.language.analysis import Analysis, Corpus, Floats, Indices
from pria.profile.reads import Reads
from pria.progress import Progress, silent
from pria.ranking.pipeline import arrange
from pria.ranking.pool import Pool

# The log dates no read, so each history is spread evenly over four weeks.
HISTORY_DAYS = 28


@dataclass(frozen=True)
class Replay:
    log: ClickLog
    analyses: dict[str, Analysis]

    @classmethod
    def of(cls, log: ClickLog, progress: Progress = silent) -> "Replay":
        used = sorted({*log.pool, *(read for shown in log.impressions for read in shown.history)})
        analyses = Analyser().analyse([log.texts[article] for article in used], progress)
        return cls(log, dict(zip(used, analyses, strict=True)))

    @cached_property
    def pool(self) -> Pool:
        return Pool.of(self.corpus(self._places))

    def corpus(self, articles: Iterable[str]) -> Corpus:
        return Corpus.of(self.analyses[article] for article in articles)

    def reads(self, impression: Impression) -> Reads:
        history = self.corpus(impression.history)
        return Reads.plain(history, np.linspace(HISTORY_DAYS, 0, len(history)))

    def slate(self, impression: Impression) -> Indices:
        return np.array([self._places[article] for article in impression.candidates])

    def scores(self, ranker: Ranker, progress: Progress = silent) -> list[Floats]:
        """For each impression, the score of each of its candidates."""
        scores = []
        for impression in self.log.impressions:
            scores.append(ranker(self.reads(impression), self.pool, self.slate(impression)))
            progress("Ranking impressions", len(scores), len(self.log.impressions))
        return scores

    def orders(self, ranker: Ranker) -> list[Indices]:
        """For each impression, the positions of its candidates, best first."""
        return list(map(best_first, self.log.impressions, self.scores(ranker)))

    def as_shown(self, impression: Impression, scores: Floats) -> Indices:
        """The positions of the candidates as the product would list them, from positive scores."""
        embeddings = self.pool.load(self.slate(impression)).embeddings
        # The log names no source, so each article has its own.
        sources = np.arange(len(scores))
        running, personalised = best_first(impression, scores), bool(impression.history)
        return arrange(scores, embeddings, sources, running, personalised=personalised).order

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
