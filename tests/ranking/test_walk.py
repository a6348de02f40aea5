from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from pria.profile.reads import Reads
from pria.profile.recipe import SHIPPED
from pria.profile.space import KERNEL_WIDTH
from pria.ranking.candidates import Candidates
from pria.ranking.walk import HUB_DAMPING, Walk
from tests.support.analysed import (
    HEADLINES,
    SUBJECTS,
    corpus_of,
    invented,
    news,
    reader_of,
    rebuilt_from,
)
from tests.support.world import READING


def scores_of(reads, pool, topics=None):
    return Walk.of(reads, topics, pool).scores(pool)


def whole_graph(reads, topics, pool, graph):
    """The documented graph, written out edge by edge, with the stories in it."""
    network, recipe = nx.DiGraph(), SHIPPED

    def link(node, weights, share, slack=0):
        total = sum(weights.values()) + slack
        for target, weight in weights.items():
            network.add_edge(node, target, weight=share * weight / total)

    def hubs_of(corpus, text):
        words = set(corpus.words[text])
        overlaps = {("topic", n): len(words & set(w)) for n, w in enumerate(topics.leading_words)}
        return corpus.entities[text], {topic: n for topic, n in overlaps.items() if n}

    def near(first, second):
        return np.exp(first @ second / KERNEL_WIDTH)

    own = graph.words.vectors.toarray()
    shared = graph.words.vectors_among(pool.words).toarray()
    stories, backlinks = pool.words.vectors.toarray(), {}
    for read, point in enumerate(graph.points):
        rest = 1
        for hubs, share in zip(
            hubs_of(reads.corpus, read), (recipe.entities, recipe.topics), strict=True
        ):
            link(("read", read), hubs, share * (1 - recipe.onward))
            rest -= share * bool(hubs)
            for hub, weight in hubs.items():
                backlinks.setdefault(hub, {})["read", read] = weight
        to_reads = {
            ("read", n): near(point, other) + recipe.words * own[read] @ own[n]
            for n, other in enumerate(graph.points)
            if n != read
        }
        to_news = {
            n: near(point, other) * pool.sparseness[n] + recipe.words * shared[read] @ stories[n]
            for n, other in enumerate(pool.points)
        }
        link(("read", read), to_reads, rest * (1 - recipe.onward))
        link(("read", read), to_news, recipe.onward)
    for hub, to_reads in backlinks.items():
        link(hub, to_reads, 1 - recipe.onward)
        linked = (
            (n, names | words)
            for n in range(len(pool))
            for names, words in [hubs_of(pool.corpus, n)]
        )
        to_news = {n: hubs[hub] for n, hubs in linked if hub in hubs}
        link(hub, to_news, recipe.onward, slack=HUB_DAMPING * len(pool))
    return network


def test_scores_are_the_pagerank_that_networkx_finds_on_the_whole_graph():
    pool = Candidates(invented(np.arange(40) % 8, seed=1))
    reads = Reads.plain(invented(np.arange(30) % 3), np.linspace(80, 0, 30).clip(max=55))
    rebuilt = rebuilt_from(reads, pool)
    reads = rebuilt.applied_to(reads)
    walk = Walk.of(reads, rebuilt.topics, pool)
    network = whole_graph(reads, rebuilt.topics, pool, walk.graph)
    # Whatever a node does not deal out goes to a dead end, from which the walk restarts.
    for node, dealt in list(network.out_degree(weight="weight")):
        if dealt:
            network.add_edge(node, "spare", weight=1 - dealt)
    seeds = {("read", n): seed for n, seed in enumerate(reads.seeds(SHIPPED))}
    ranks = nx.pagerank(network, 1 - SHIPPED.restart, seeds, tol=1e-12)
    expected = np.array([ranks[story] for story in range(len(pool))])
    np.testing.assert_allclose(walk.scores(pool), expected / expected.mean(), rtol=1e-4)


def test_a_story_scores_the_same_alone_as_in_the_sample():
    pool = Candidates(invented(np.arange(300) % 10, seed=1))
    walk = Walk.of(Reads.plain(invented(np.arange(30) % 3)), None, pool)
    alone = walk.scores(Candidates(pool.corpus.take([7, 2]), pool))
    np.testing.assert_allclose(alone, walk.scores(pool)[[7, 2]], rtol=1e-4)


def test_a_weightier_read_pulls_harder():
    reads = reader_of("tennis", "space")
    for subject, weights in {"tennis": (5, 1), "space": (1, 5)}.items():
        scores = scores_of(replace(reads, weights=np.repeat(weights, 5)), news())
        assert SUBJECTS[scores.argmax()] == subject


@pytest.mark.parametrize("others", range(5))
@pytest.mark.parametrize("subject", ["tennis", "space"])
def test_one_read_and_a_tiny_pool_still_give_a_sensible_order(subject, others):
    stories = [*np.flatnonzero(subject != SUBJECTS)[::3][:others], np.argmax(subject == SUBJECTS)]
    reads = Reads.plain(corpus_of(READING[subject][:1]))
    assert scores_of(reads, Candidates(news().corpus.take(stories))).argmax() == others


@pytest.mark.parametrize(
    ("read", "stories"),
    [
        ("Receita de bolo de chocolate", ["Banco central sobe os juros", "Bolo de cenoura fácil"]),
        (
            "Сборная выиграла матч по футболу",
            ["Банк повысил ставку", "Сборная по футболу в финале"],
        ),
    ],
)
def test_other_languages_are_ranked_too(read, stories):
    pool = Candidates(corpus_of([*stories, *HEADLINES]))
    assert scores_of(Reads.plain(corpus_of([read])), pool).argmax() == 1


def test_identical_and_empty_texts_give_finite_scores():
    same = corpus_of(["", "", "Same story", "Same story"])
    reads, pool = Reads.plain(same), Candidates(same)
    scores = scores_of(reads, pool, rebuilt_from(reads, pool).topics)
    assert np.isfinite(scores).all() and (scores > 0).all()


def test_scores_keep_their_scale_however_long_the_history():
    pool = Candidates(invented(np.arange(300) % 10, seed=1))
    small, large = (
        scores_of(Reads.plain(invented(np.arange(size) % 3)), pool) for size in (60, 1500)
    )
    assert np.corrcoef(small, large)[0, 1] > 0.9
    assert small.std() == pytest.approx(large.std(), rel=0.2)
