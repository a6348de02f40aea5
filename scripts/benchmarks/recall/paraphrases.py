"""Search against its two halves, with a sentence of each BBC article as the query.

The sentence is cut out of the text that is stored, or any index would find it word for word.
"""

import random

import numpy as np

from pria.assistant.models import analyser_for
from pria.assistant.recall.library import library_of
from pria.assistant.recall.search import search
from pria.language.query import keywords
from pria.model.history import Visit
from pria.store import search as index
from scripts.benchmarks.recall.filling import bbc_address, import_articles, visit
from scripts.benchmarks.workload import bbc_articles, sentences_of

QUERIES = 1000


def run(context):
    chance, articles = random.Random(3), bbc_articles()
    usable = [n for n, article in enumerate(articles) if sentences_of(article, 8, 40)]
    queries = {
        n: chance.choice(sentences_of(articles[n], 8, 40)) for n in chance.sample(usable, QUERIES)
    }
    visit(context, [Visit(bbc_address(n), a["title"], 1e9) for n, a in enumerate(articles)])
    _report(context, "From titles", queries)
    import_articles(
        context,
        [
            (bbc_address(n), a["title"], a["text"].replace(queries.get(n, ""), ""))
            for n, a in enumerate(articles)
        ],
    )
    _report(context, "With text", queries)


def _report(context, name, queries):
    titles = [bbc_articles()[n]["title"] for n in queries]
    pairs = list(zip(titles, queries.values(), strict=True))
    is_paraphrase = [set(keywords(title)).isdisjoint(keywords(query)) for title, query in pairs]
    print(f"{name}: {len(pairs)} queries, {sum(is_paraphrase)} sharing no word with their title")
    for ranker, first_five in _rankers(context).items():
        hits = np.array([title in first_five(query) for title, query in pairs])
        print(
            f"  {ranker:17} recall@5 {hits.mean():.3f}, "
            f"paraphrases {hits[is_paraphrase].mean():.3f}"
        )


def _rankers(context):
    store, analyser = context.store, analyser_for(context)
    library = library_of(context, analyser)
    owners = library.owners_of(library.passage_ids)

    def first_five(rows):
        ids = library.ids[list(dict.fromkeys(rows))[:5]].tolist()
        return [page.title for page in index.details(store, ids).values()]

    def by_words(query):
        table = "passage_words" if len(owners) else "page_words"
        ids = store.column(
            f"SELECT rowid FROM {table}(?) ORDER BY rank LIMIT 100",
            [" OR ".join(f'"{word}"' for word in keywords(query))],
        )
        ids = np.array(ids, int)
        return first_five(library.owners_of(ids) if len(owners) else library.ids.searchsorted(ids))

    def by_meaning(query):
        meaning = analyser.embed([query])[0]
        if len(owners):
            return first_five(owners[np.argsort(-library.passages.cosines(meaning))[:100]])
        return first_five(np.argsort(-library.titles.cosines(meaning))[:5])

    def together(query):
        return [page["title"] for page in search(context, query, 5)]

    return {"FTS5 alone": by_words, "embeddings alone": by_meaning, "pria search": together}
