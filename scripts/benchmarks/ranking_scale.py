"""The ranker at the product's size: its cost, its edition, and how soon a new interest shows.

    scripts/run python -m scripts.benchmarks.ranking_scale

Readers are made up from MIND's headlines, by its categories, which the ranker never sees.
"""

import time
import tracemalloc
from collections import Counter
from itertools import permutations

import numpy as np

from pria.evaluation.clicklog import read_articles
from pria.profile.nightly import MAX_PAGES, rebuild
from pria.profile.reads import Reads
from pria.ranking.appraisal import NO_APPRAISALS, appraise, bring_up_to_date
from pria.ranking.metrics import auc
from pria.ranking.pipeline import Stories, arrange, weigh
from pria.ranking.pool import Pool
from pria.ranking.walk import Walk
from scripts.benchmarks.ranking import replay_of
from tests.conftest import SHARED_DATA

STORIES = 4500
SCREEN = 20
SUBJECTS = ("sports", "finance", "foodanddrink", "health", "autos")


class Newsstand:
    def __init__(self):
        self.replay, self.random = replay_of("mind"), np.random.default_rng(0)
        articles = read_articles(SHARED_DATA / "mind")
        self.subject = {name: articles[name].category for name in self.replay.analyses}
        stories = self.random.permutation(self.replay.log.pool)[:STORIES].tolist()
        self.archive = sorted(self.subject.keys() - stories)
        self.pool = Pool.of(self.replay.corpus(stories), self.replay.subject_embeddings)
        self.subjects = np.array([self.subject[story] for story in stories])

    def reading(self, subject, count):
        choices = [article for article in self.archive if self.subject[article] == subject]
        return self.random.choice(choices, count, replace=count > len(choices)).tolist()

    def profile(self, history, ages):
        reads = Reads.plain(self.replay.corpus(history), np.array(ages))
        rebuilt = rebuild(reads, np.ones(len(reads), dtype=bool), None, self.pool.sample.space)
        return rebuilt.applied_to(reads), rebuilt.topics

    def edition(self, history, ages):
        """The scores, and the subjects of the picks in the order shown."""
        walk = Walk.of(*self.profile(history, ages), self.pool.sample)
        ids = self.pool.ids
        scores, merits, is_pick = weigh(Stories.undated(ids), appraise(walk, self.pool, ids))
        embeddings = self.pool.load(ids).embeddings
        shown = arrange(merits, embeddings, ids, ids, is_pick=is_pick)
        return scores, self.subjects[shown.order[shown.is_pick]]


def cost(stand, new=100):
    """Past the 17,000 headlines at hand, a pool holds copies of them."""
    history = stand.reading("news", MAX_PAGES)
    reads, topics = stand.profile(history, np.linspace(60, 0, MAX_PAGES))
    headlines = stand.replay.corpus(stand.replay.analyses)

    def ranking(ids, earlier):
        start, pool = (
            time.process_time(),
            Pool(
                ids, lambda some: headlines.take(some % len(headlines)), stand.pool.embed_subjects
            ),
        )
        appraisals = bring_up_to_date(Walk.of(reads, topics, pool.sample), pool, earlier)
        return appraisals, time.process_time() - start

    print(f"{len(reads):,} reads: CPU for the whole pool, and for an hour of {new} new stories")
    for size in (1500, 15_000, 50_000):
        earlier, whole = ranking(np.arange(size), NO_APPRAISALS)
        hourly = min(ranking(np.arange(size) + new, earlier)[1] for _ in range(3))
        tracemalloc.start()
        ranking(np.arange(size), NO_APPRAISALS)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"{size:6,} stories: {whole:.2f} s and {hourly:.2f} s, at most {megabytes:.0f} MB")


def history_sizes(stand):
    """The same tastes should give the same edition, however much was read."""
    tastes = {"sports": 0.5, "finance": 0.25, "foodanddrink": 0.15, "autos": 0.1}
    print(f"\nA reader of {tastes}")
    for size in (20, 200, MAX_PAGES):
        history = [a for s, share in tastes.items() for a in stand.reading(s, round(share * size))]
        scores, edition = stand.edition(history, stand.random.uniform(0, 60, len(history)))
        liked = np.isin(stand.subjects, list(tastes))
        print(
            f"{size:5} reads: AUC {auc(liked[np.argsort(-scores)]):.3f},",
            f"scores {np.percentile(scores, [1, 50, 99]).round(2)} at 1, 50 and 99%,",
            f"first {SCREEN} cards {dict(Counter(edition[:SCREEN].tolist()))}",
        )


def change_of_interest(stand, per_day=4):
    print(f"\nA year of one subject, then a week of another, at {per_day} reads a day")
    firsts, counts = [], []
    for old, new in permutations(SUBJECTS, 2):
        history = stand.reading(old, 365 * per_day) + stand.reading(new, 7 * per_day)
        _, edition = stand.edition(history, np.linspace(372, 0, len(history)))
        firsts.append(int(np.argmax(np.append(edition, new) == new)) + 1)
        counts.append(int((edition[:SCREEN] == new).sum()))
    print(f"Place of its first card: {sorted(firsts)}\nIts cards of {SCREEN}: {sorted(counts)}")


if __name__ == "__main__":
    newsstand = Newsstand()
    cost(newsstand)
    history_sizes(newsstand)
    change_of_interest(newsstand)
