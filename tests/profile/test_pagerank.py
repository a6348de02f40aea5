import networkx as nx
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from pria.profile.pagerank import pagerank


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(1, 25), st.floats(0, 1), st.floats(0.1, 0.95), st.integers(0, 999))
def test_the_walk_matches_networkx(nodes, density, restart, seed):
    random = np.random.default_rng(seed)
    weights = random.random((nodes, nodes)) * (random.random((nodes, nodes)) < density)
    seeds = random.dirichlet(np.full(nodes, 0.3))
    moves = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
    expected = nx.pagerank(
        nx.DiGraph(weights), 1 - restart, dict(enumerate(seeds)), max_iter=999, tol=1e-10
    )
    ranks = pagerank(lambda walkers: walkers @ moves, seeds, restart)
    np.testing.assert_allclose(ranks, list(expected.values()), atol=1e-5)
