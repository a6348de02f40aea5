"""Graph building and ranking against the plain recipe, on the same analyses, topics and stories."""

from pria.assistant.context import open_context
from pria.assistant.profile.learning import load_profile
from pria.assistant.profile.subjects import subject_embeddings
from pria.language.analysis import Corpus
from pria.ranking.appraisal import appraise
from pria.ranking.pool import Pool
from pria.ranking.walk import Walk
from pria.store import analyses, graph, overview
from scripts.benchmarks import plain_recipe
from scripts.benchmarks.measuring import seconds_of


def documents(corpus):
    return list(map(plain_recipe.Document, corpus.entities, corpus.words))


def rank(profile, pool):
    appraise(Walk.of(profile.reads, profile.topics, pool.sample), pool, pool.ids)


def compare(laptop):
    with open_context(laptop.home) as context:
        profile, subjects = load_profile(context, steered=True), subject_embeddings(context)
        news, kept = (
            Corpus(*analyses.contents(context.store, ids))
            for ids in (
                graph.news_analysis_ids(context.store),
                [page.analysis_id for page in overview.reading(context.store)],
            )
        )
    ours = seconds_of(lambda: rank(profile, Pool.of(news, subjects)))
    print(f"graph, scores and picks for {len(news):,} stories: {ours:.2f} s")
    topics = list(map(set, profile.topics.leading_words))
    for name, history in (("pages in PrIA's graph", profile.reads.corpus), ("kept pages", kept)):
        plain = seconds_of(
            lambda h=history: plain_recipe.rank(documents(h), documents(news), topics)
        )
        print(f"  plain recipe on the {len(history):,} {name}: {plain:.1f} s = {plain / ours:.0f}x")
