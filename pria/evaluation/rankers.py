"""The product's ranker, and the baselines that it is measured against."""

import zlib
from collections.abc import Callable

import numpy as np
from scipy.sparse import block_array, csr_array, hstack

from pria.language.analysis import Corpus, Floats, Indices
from pria.language.terms import Terms, shares
from pria.language.topics import LEADING_WORDS, Topics
from pria.profile.graph import topic_overlaps
from pria.profile.nightly import rebuild
from pria.profile.pagerank import pagerank
from pria.profile.reads import Reads
from pria.profile.recipe import SHIPPED, Recipe
from pria.ranking.appraisal import appraise
from pria.ranking.pipeline import Scoring, Stories, weigh
from pria.ranking.pool import Pool
from pria.ranking.walk import Walk

Ranker = Callable[[Reads, Pool, Indices], Floats]
"""Scores a slate, given as indices into the pool, for someone with these reads."""

_PAPER_RESTART = 0.15


def judge(reads: Reads, pool: Pool, slate: Indices, recipe: Recipe = SHIPPED) -> Scoring:
    """A nightly rebuild, then the slate weighed among the whole pool, just as in a refresh."""
    if not (len(reads) and len(slate)):
        # The product keeps the sources' order, but a log's own order may give the clicks away.
        return Scoring(np.ones(len(slate)), np.ones(len(slate)), np.zeros(len(slate), dtype=bool))
    rebuilt = rebuild(reads, np.ones(len(reads), dtype=bool), None, pool.sample.space, recipe)
    walk = Walk.of(rebuilt.applied_to(reads), rebuilt.topics, pool.sample, recipe)
    return weigh(Stories.undated(slate), appraise(walk, pool, slate))


def ppr(reads: Reads, pool: Pool, slate: Indices) -> Floats:
    return judge(reads, pool, slate).scores


def paper(reads: Reads, pool: Pool, slate: Indices) -> Floats:
    """The graph as published: undirected, with no embeddings, and with uniform seeds."""
    if not len(reads):
        return np.zeros(len(slate))
    history, news = reads.corpus, pool.load(slate)
    topics = Topics.blank().updated(history.words)
    edges = shares(_published_edges(history, news, topics))
    seeds = (np.arange(edges.shape[0]) < len(reads)) / len(reads)
    arriving = edges.T.tocsr()
    ranks = pagerank(lambda walkers: arriving @ walkers, seeds, _PAPER_RESTART)
    return ranks[len(reads) : len(reads) + len(slate)]


def tfidf(reads: Reads, pool: Pool, slate: Indices) -> Floats:
    words, news = Terms.of_words(reads.corpus.words), pool.candidates(slate)
    profile = words.vectors_weighed_by(pool.sample.words).sum(axis=0)
    scores: Floats = news.word_vectors @ (profile @ words.columns_of(news.words))
    return scores


def centroid(reads: Reads, pool: Pool, slate: Indices) -> Floats:
    """The cosine to the mean embedding of the history."""
    scores: Floats = pool.load(slate).embeddings @ reads.corpus.embeddings.sum(axis=0)
    return scores


def random(reads: Reads, pool: Pool, slate: Indices) -> Floats:
    seed = zlib.crc32(reads.corpus.embeddings.tobytes())
    return np.random.default_rng(seed).random(len(pool.ids))[slate]


RANKERS: dict[str, Ranker] = {
    ranker.__name__: ranker for ranker in (ppr, paper, tfidf, centroid, random)
}


def _published_edges(history: Corpus, news: Corpus, topics: Topics) -> csr_array:
    words = Terms.of_words(history.words + news.words)
    present = words.counts.sign()
    sizes = present.sum(axis=1)
    common = (present @ present.T).tocoo()
    common.data /= sizes[common.row] + sizes[common.col] - common.data
    common.data[common.row == common.col] = 0
    common.eliminate_zeros()
    mentions = Terms.of_mentions(history.entities + news.entities).counts
    hubs = hstack([mentions, topic_overlaps(words, topics.leading_words) / LEADING_WORDS])
    return block_array([[common, hubs], [hubs.T, None]], format="csr")
