"""Ranking quality on both click logs: the baselines, and what each part of the graph adds.

    scripts/run python -m scripts.benchmarks.ranking [baselines|parts]

Settings were tuned on the readers of half A. A difference comes with its own paired interval.
"""

import sys
import zlib
from collections import defaultdict
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from pria.evaluation.clicklog import read_click_log
from pria.evaluation.rankers import RANKERS
from pria.evaluation.replay import Replay, best_first
from pria.evaluation.summary import METRICS, Measured, intervals, measure
from pria.profile.nightly import rebuild
from pria.profile.recipe import SHIPPED
from pria.profile.space import Space
from pria.ranking.candidates import Candidates
from pria.ranking.walk import Walk
from tests.conftest import SHARED_DATA

LOGS = ("mind", "deskdrop")
AUC, NDCG = (list(METRICS).index(name) for name in ("auc", "ndcg@10"))


class CentredSpace(Space):
    by_subject = Space.centred


class UnsmoothedSpace(Space):
    by_subject = Space._on_axes


class UnthinnedPool(Candidates):
    @cached_property
    def sparseness(self):
        return np.full(len(self), 1 / self.sample.density.mean())


def seen_through(space):
    def pool_of(corpus):
        pool = Candidates(corpus)
        vars(pool)["space"] = space(corpus.embeddings)
        return pool

    return pool_of


PARTS = {
    "shipped": ({}, Candidates),
    "no embedding edges": ({"meaning": 0}, Candidates),
    "no word edges": ({"words": 0}, Candidates),
    "no entities": ({"entities": 0}, Candidates),
    "no topics": ({"topics": 0}, Candidates),
    "embedding edges alone": ({"words": 0, "entities": 0, "topics": 0}, Candidates),
    "no smoothing": ({}, seen_through(UnsmoothedSpace)),
    "no smoothing or axes": ({}, seen_through(CentredSpace)),
    "no thinning": ({}, UnthinnedPool),
}


@cache
def replay_of(name):
    return Replay.of(read_click_log(SHARED_DATA / name))


def report(label, measured, beside=None):
    """AUC and nDCG@10 with 95% intervals, or how far they are from those of `beside`."""
    if beside:
        measured = Measured(measured.readers, measured.values - beside.values)
    style = "+.4f" if beside else ".4f"
    means, bounds = measured.values.mean(axis=0), intervals(measured)
    in_b = np.array([zlib.crc32(reader.encode()) % 2 for reader in measured.readers], dtype=bool)
    columns = [
        f"{name} {means[n]:{style}} ({bounds[n, 0]:{style}} to {bounds[n, 1]:{style}})"
        for name, n in (("AUC", AUC), ("nDCG@10", NDCG))
    ]
    halves = (f"{measured.values[half, AUC].mean():{style}}" for half in (~in_b, in_b))
    print(f"{label:24}", *columns, "AUC on A and B:", *halves, sep="  ", flush=True)


def report_variants(impressions, orders):
    """The first variant in full, and the others as differences from it."""
    first, *others = orders
    reference = measure(impressions, orders[first])
    report(first, reference)
    for name in others:
        report(name, measure(impressions, orders[name]), beside=reference)


def baselines(replay):
    for name, ranker in RANKERS.items():
        if name != "ppr":
            report(name, measure(replay.log.impressions, replay.orders(ranker)))


def parts(replay):
    """The variants share one nightly rebuild, which is most of the work."""
    samples = {make: make(replay.pool.sample.corpus) for _, make in PARTS.values()}
    orders = defaultdict(list)
    for impression in replay.log.impressions:
        reads, slate = replay.reads(impression), replay.pool.load(replay.slate(impression))
        rebuilt = rebuild(reads, np.ones(len(reads), dtype=bool), None, samples[Candidates].space)
        reads = rebuilt.applied_to(reads)
        for name, (changes, make) in PARTS.items():
            sample, scores = samples[make], np.ones(len(slate))
            if len(reads):
                walk = Walk.of(reads, rebuilt.topics, sample, replace(SHIPPED, **changes))
                scores = walk.scores(type(sample)(slate, sample))
            orders[name].append(best_first(impression, scores))
    report_variants(replay.log.impressions, orders)


if __name__ == "__main__":
    for log in LOGS:
        print(f"\n== {log}")
        for table in (baselines, parts):
            if table.__name__ in sys.argv or len(sys.argv) == 1:
                table(replay_of(log))
