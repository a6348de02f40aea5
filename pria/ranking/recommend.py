"""Rank the news by Personalized PageRank from what was read.

Stories join the profile's graph as nodes that edges lead to but never from. So the walk needs
iterating over the profile alone, and one more step from there gives every story's PageRank.
"""

import numpy as np
from scipy.sparse import csr_array, hstack

from pria.language.analysis import Floats
from pria.language.topics import Topics
from pria.profile.graph import Graph, topic_overlaps
from pria.profile.reads import Reads
from pria.profile.recipe import SHIPPED, Recipe
from pria.profile.space import kernel
from pria.ranking.candidates import Candidates
from pria.ranking.reasons import Walk

# A hub deals its walkers out as if this share of the news were linked to it as well. Otherwise
# a name that one story happens to mention would hand that story everything.
HUB_DAMPING = 0.005


def recommend(
    reads: Reads, topics: Topics | None, pool: Candidates, recipe: Recipe = SHIPPED
) -> Walk:
    graph = Graph.of(reads, topics, pool.space, recipe)
    if not (len(reads) and len(pool)):
        return Walk(np.zeros((len(pool), 0)), csr_array((len(pool), 0)), graph, reads, pool)
    # Seen from the profile, a step out to the news is one more way to restart.
    leaving = recipe.restart + (1 - recipe.restart) * recipe.onward
    on_reads, on_hubs = graph.ranks(reads.seeds(recipe), leaving)

    from_reads = _article_edges(graph, pool)
    degrees = np.maximum(from_reads.sum(axis=0), 1e-9)
    from_reads *= (on_reads / degrees).astype(np.float32)

    links = hstack([pool.mentions_of(graph.entities), topic_overlaps(pool.words, graph.topics)])
    from_hubs = (links * (on_hubs / (links.sum(axis=0) + HUB_DAMPING * len(pool)))).tocsr()
    return Walk(from_reads, from_hubs, graph, reads, pool)


def _article_edges(graph: Graph, pool: Candidates) -> Floats:
    edges = kernel(pool.points, graph.points)
    # A crowded subject is close to many reads by chance, so its stories' edges are thinned.
    edges *= (graph.recipe.meaning * pool.sparseness)[:, None]
    words = graph.recipe.words * graph.words.vectors_weighed_by(pool.words)
    words = words @ graph.words.columns_of(pool.words)
    edges += (pool.words.vectors @ words.T).toarray()
    return edges
