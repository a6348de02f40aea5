"""Search against its two halves, with BBC titles as history and body sentences as queries."""

import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from pria.assistant.changes import catch_up
from pria.assistant.context import open_context
from pria.assistant.history.intake import record_visits
from pria.assistant.recall.search import search
from pria.clock import DAY
from pria.home import Home
from pria.language.analyser import Analyser
from pria.language.query import keywords
from pria.model.history import Visit
from pria.store import analyses
from pria.store import search as index
from scripts.benchmarks.workload import bbc_articles, sentences_of

DEPTH = 100


def rankers(context):
    pages, analyser = index.searchable(context.store), Analyser()
    ids = np.array([page["id"] for page in pages])
    embeddings = analyses.matrix(b"".join(page["embedding"] for page in pages))

    def titles(page_ids):
        return [page["title"] for page in index.details(context.store, page_ids[:DEPTH])]

    def by_words(query):
        scores = index.word_scores(context.store, keywords(query))
        return titles(sorted(scores, key=scores.get, reverse=True))

    def by_meaning(query):
        return titles(ids[np.argsort(-embeddings @ analyser.embed([query])[0])].tolist())

    def together(query):
        return [page["title"] for page in search(context, query, DEPTH)]

    return {"FTS5 alone": by_words, "embeddings alone": by_meaning, "pria search": together}


def report(context, seed, count):
    chance = random.Random(seed)
    usable = [article for article in bbc_articles() if sentences_of(article, 8, 40)]
    queries = [
        (a["title"], chance.choice(sentences_of(a, 8, 40))) for a in chance.sample(usable, count)
    ]
    paraphrase = np.array([set(keywords(t)).isdisjoint(keywords(q)) for t, q in queries])
    print(f"\n{count} queries (seed {seed}), {paraphrase.sum()} sharing no word with their title")
    for name, ranker in rankers(context).items():
        found = [(title, ranker(query)) for title, query in queries]
        ranks = np.array(
            [some.index(title) + 1 if title in some else np.inf for title, some in found]
        )
        hard = ranks[paraphrase]
        print(
            f"{name:17} recall@5 {np.mean(ranks <= 5):.3f}   "
            f"paraphrases: recall@5 {np.mean(hard <= 5):.3f}, MRR {np.mean(1 / hard):.3f}"
        )


def main():
    chance = random.Random(0)
    visits = [
        Visit(
            f"https://www.bbc.co.uk/news/{n}", a["title"], time.time() - chance.uniform(0, 85 * DAY)
        )
        for n, a in enumerate(bbc_articles(), 4_000_000)
    ]
    with TemporaryDirectory() as folder, open_context(Home.under(Path(folder))) as context:
        record_visits(context, visits, "import", "bbc", "BBC titles", chosen=True)
        catch_up(context)
        report(context, seed=2, count=200)
        report(context, seed=3, count=2000)


if __name__ == "__main__":
    main()
