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
from pria.ranking.candidates import Candidates
from pria.ranking.pipeline import Dates, score

Ranker = Callable[[Reads, Candidates, Indices], Floats]
"""Scores a slate, given as indices into the pool, for someone with these reads."""

_PAPER_RESTART = 0.15


def ppr(reads: Reads, pool: Candidates, slate: Indices, recipe: Recipe = SHIPPED) -> Floats:
    """A nightly rebuild, then the whole pool ranked, just as in a refresh."""
    rebuilt = rebuild(reads, np.ones(len(reads), dtype=bool), None, pool.space, recipe)
    # A click log dates no article, so all are equally fresh.
    dates = Dates(*np.zeros((2, len(pool))))
    scoring = score(rebuilt.applied_to(reads), rebuilt.topics, pool, dates, recipe)
    # The pool is in the order of its ids, which may give the clicks away.
    return scoring.scores[slate] if scoring.walk else np.ones(len(slate))


def paper(reads: Reads, pool: Candidates, slate: Indices) -> Floats:
    """The graph as published: undirected, with no embeddings, and with uniform seeds."""
    if not len(reads):
        return np.zeros(len(slate))
    history, news = reads.corpus, pool.corpus.take(slate)
    topics = Topics.blank().updated(history.words)
    edges = shares(_published_edges(history, news, topics))
    seeds = (np.arange(edges.shape[0]) < len(reads)) / len(reads)
    arriving = edges.T.tocsr()
    ranks = pagerank(lambda walkers: arriving @ walkers, seeds, _PAPER_RESTART)
    return ranks[len(reads) : len(reads) + len(slate)]


def tfidf(reads: Reads, pool: Candidates, slate: Indices) -> Floats:
    profile = Terms.of_words(reads.corpus.words).vectors_among(pool.words).sum(axis=0)
    scores: Floats = pool.words.vectors[slate] @ profile
    return scores


def centroid(reads: Reads, pool: Candidates, slate: Indices) -> Floats:
    """The cosine to the mean embedding of the history."""
    scores: Floats = (pool.corpus.embeddings @ reads.corpus.embeddings.sum(axis=0))[slate]
    return scores


def random(reads: Reads, pool: Candidates, slate: Indices) -> Floats:
    seed = zlib.crc32(reads.corpus.embeddings.tobytes())
    return np.random.default_rng(seed).random(len(pool))[slate]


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
