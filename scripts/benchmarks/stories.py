"""How well headlines are grouped into stories, against Google News's own stories of March 2014.

    PRIA_EXTRAS=dev scripts/run python -m scripts.benchmarks.stories [--tuning] [--languages en de]

Each draw takes 1 to 12 headlines of every story in ../shared/data/story-clusters, mixes them into
other news, and runs the real rounds on a new store. Every second story was used to choose the
figures in pria/news/stories/likeness.py; the rest are reported. A pair of one drawn headline and
one of the other news counts as wrong. Before that, it judges the pairs in headline_pairs.txt.
"""

import argparse
import csv
import random
from collections import Counter, defaultdict
from contextlib import contextmanager
from math import comb
from pathlib import Path
from tempfile import TemporaryDirectory

from pria.assistant.context import open_context
from pria.assistant.news.fetching import store_entries
from pria.assistant.news.stories import group_new_articles
from pria.assistant.profile.analysing import analyse_waiting
from pria.clock import HOUR
from pria.home import Home
from pria.news.entry import Entry
from pria.urls import site_of
from scripts.benchmarks.real_days import analyses, archive
from tests.conftest import SHARED_DATA
from tests.support.clock import FakeClock
from tests.support.newsdesk import Newsdesk

MOST_OF_A_STORY = 12
OTHER_NEWS = 500


def clusters(tuning):
    stories = defaultdict(list)
    with (SHARED_DATA / "story-clusters" / "headlines.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            stories[row["STORY"]].append(row)
    return list(stories.values())[0 if tuning else 1 :: 2]


def draw(stories, chance):
    """The story of each headline, by its address and title. Other news has none."""
    drawn = {
        (f"https://{row['HOSTNAME']}/{row['ID']}", row["TITLE"]): row["STORY"]
        for rows in stories
        for row in chance.sample(rows, min(len(rows), chance.randint(1, MOST_OF_A_STORY)))
    }
    english = {feed.url for feed in archive.feeds(["en"]) if "google" not in feed.url}
    others = [each for each in archive.items()[:3000] if each.feed in english]
    return drawn | {(each.link, each.title): None for each in chance.sample(others, OTHER_NEWS)}


@contextmanager
def new_context(languages):
    with TemporaryDirectory() as folder:
        home = Home.under(Path(folder))
        home.settings_file.write_text(f"[feeds]\ndefaults = false\nlanguages = {languages}\n")
        analyses.share_hash_key(home)
        with analyses.lent_to(home, tuple(languages)), open_context(home) as context:
            yield context


def group(headlines, rounds, languages):
    """The story that PrIA puts each headline in, when they arrive over so many rounds."""
    with new_context(languages) as context, context.store.unflushed():
        for number in range(rounds):
            for url, title in headlines[number::rounds]:
                store_entries(context, site_of(url), [Entry(title, url)])
            analyse_waiting(context)
            group_new_articles(context)
        return context.store.pairs("SELECT url, story_id FROM articles")


def count_pairs(truth, found):
    """Those rightly joined, all joined, those joined among the drawn, and all that should be."""
    labelled = [(found.get(url, url), story) for (url, _), story in truth.items() if story]
    sizes, drawn = Counter(found.values()), Counter(group for group, _ in labelled)
    return Counter(
        right=sum(comb(n, 2) for n in Counter(labelled).values()),
        joined=sum(comb(n, 2) + n * max(0, sizes[group] - n) for group, n in drawn.items()),
        among_drawn=sum(comb(n, 2) for n in drawn.values()),
        true=sum(comb(n, 2) for n in Counter(story for _, story in labelled).values()),
    )


def judge_pairs(languages):
    """How often each kind of pair is taken for each kind, each pair in a pool of its own."""
    lines = Path(__file__).with_name("headline_pairs.txt").read_text("utf-8").splitlines()
    verdicts = defaultdict(Counter)
    with new_context(languages) as context:
        context.now = clock = FakeClock()
        for kind, first, second in (line.split(" | ") for line in lines if line[0] != "#"):
            context.store.run("DELETE FROM feeds")
            (before,) = (desk := Newsdesk(context)).stories(first)
            clock.advance(5 * HOUR)
            after, *others = desk.stories(second)
            has_developed = after.facts.development > before.facts.version
            verdict = "apart" if others else "update" if has_developed else "same"
            verdicts[kind][verdict] += 1
            if verdict != kind:
                print(f"  {kind}, taken for {verdict}: {first} | {second}")
    for kind, counts in verdicts.items():
        print(f"{kind}: {dict(counts.most_common())}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="report on the tuning half")
    parser.add_argument("--draws", type=int, default=10)
    parser.add_argument("--languages", nargs="+", default=["en"])
    options = parser.parse_args()
    judge_pairs(options.languages)
    stories = clusters(options.tuning)
    print(f"{len(stories)} stories, {options.draws} draws")
    print("Rounds precision recall    F1   precision among the drawn alone")
    for rounds in (1, 6) if options.draws else ():
        pairs = Counter()
        for seed in range(options.draws):
            truth = draw(stories, chance := random.Random(seed))
            headlines = chance.sample(list(truth), len(truth))
            pairs += count_pairs(truth, group(headlines, rounds, options.languages))
        precision, recall = pairs["right"] / pairs["joined"], pairs["right"] / pairs["true"]
        alone = pairs["right"] / pairs["among_drawn"]
        f1 = 2 * precision * recall / (precision + recall)
        print(f"{rounds:6} {precision:9.3f} {recall:6.3f} {f1:5.3f}   {alone:.3f}")


if __name__ == "__main__":
    main()
