"""What the core and decay do over many weeks: each Deskdrop reader's profile, kept alive in order.

    scripts/run python -m scripts.benchmarks.ranking_weeks

Unlike `pria eval`, this follows a reader from row to row, which dates their reads to the week.
The profile is rebuilt before each of their weeks, and what decays stays gone.
"""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from unittest.mock import patch

import numpy as np

from pria.clock import DAY
from pria.evaluation.replay import HISTORY_DAYS, best_first
from pria.profile import nightly
from pria.profile.reads import Reads
from pria.profile.recipe import SHIPPED
from pria.ranking.walk import Walk
from scripts.benchmarks.ranking import replay_of, report_variants

# Few of these readers reach MIN_PAGES, so hard decay is also tried with a far lower floor.
VARIANTS = {
    "shipped": ({}, nightly.MIN_PAGES),
    "no core": ({"core": 0}, nightly.MIN_PAGES),
    "core of 20%": ({"core": 0.2}, nightly.MIN_PAGES),
    "core of 80%": ({"core": 0.8}, nightly.MIN_PAGES),
    "no fading or decay": ({"fade": 0}, nightly.MAX_PAGES),
    "decay down to 20 pages": ({}, 20),
}


def day_of(impression):
    return datetime.strptime(f"{impression.time} Z", "%m/%d/%Y %I:%M:%S %p %z").timestamp() / DAY


def live(replay, weeks, recipe):
    """Yield the order of each of one reader's weeks."""
    read_on, kept, topics = {}, [], None
    since = day_of(weeks[0]) - HISTORY_DAYS
    for week in weeks:
        today = day_of(week)
        new = [article for article in week.history if article not in read_on]
        read_on |= zip(new, np.linspace(since, today, len(new) + 2)[1:], strict=False)
        articles, since = kept + new, today
        ages = np.array([today - read_on[article] for article in articles])
        reads = Reads.plain(replay.corpus(articles), ages)
        is_new = np.arange(len(articles)) >= len(kept)
        rebuilt = nightly.rebuild(reads, is_new, topics, replay.pool.sample.space, recipe)
        kept, topics = [articles[n] for n in np.flatnonzero(rebuilt.keep)], rebuilt.topics
        walk = Walk.of(rebuilt.applied_to(reads), topics, replay.pool.sample, recipe)
        yield best_first(week, walk.scores(replay.pool.candidates(replay.slate(week))))


def main():
    replay, weeks_of, orders = replay_of("deskdrop"), defaultdict(list), {}
    for impression in sorted(replay.log.impressions, key=day_of):
        weeks_of[impression.reader].append(impression)
    for name, (changes, floor) in VARIANTS.items():
        recipe = replace(SHIPPED, **changes)
        with patch.object(nightly, "MIN_PAGES", floor):
            orders[name] = [o for weeks in weeks_of.values() for o in live(replay, weeks, recipe)]
    report_variants([week for weeks in weeks_of.values() for week in weeks], orders)


if __name__ == "__main__":
    main()
