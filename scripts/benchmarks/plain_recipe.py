"""The paper's recommender as anyone would first write it: the reference for PrIA's speed.

spaCy NER on whole texts, given topics, word overlap over Python sets, a networkx graph and
`networkx.pagerank`. It takes the ordinary savings: batches, no unused spaCy pipes, no edge
between two candidates, and none for a slight overlap.
"""

import re
from collections import Counter
from itertools import chain, combinations, product
from typing import NamedTuple

import networkx as nx
import spacy

from pria.language.models import RECOGNISER
from pria.language.recogniser import NAMED_KINDS, UNUSED_PIPES
from pria.language.topics import LEADING_WORDS

MIN_OVERLAP = 0.1


class Document(NamedTuple):
    """PrIA's own `Analysis` has these fields too, and can stand in for it."""

    entities: dict[str, int]
    words: list[str]


def analyse(texts):
    """Load spaCy, and run it on each whole text."""
    pipeline = spacy.load(RECOGNISER.path(), exclude=UNUSED_PIPES)
    stop_words = pipeline.Defaults.stop_words
    return [
        Document(
            Counter(span.text for span in document.ents if span.label_ in NAMED_KINDS),
            [
                word
                for word in re.findall(r"\w\w+", document.text.lower())
                if word not in stop_words
            ],
        )
        for document in pipeline.pipe(texts, batch_size=64)
    ]


def build_graph(history, candidates, topics):
    """Articles are numbered history first."""
    documents = [*history, *candidates]
    words = [set(document.words) for document in documents]
    graph = nx.empty_graph(len(documents))
    for article, document in enumerate(documents):
        for name, mentions in document.entities.items():
            graph.add_edge(article, ("entity", name), weight=mentions)
        for topic, leading in enumerate(topics):
            if common := len(words[article] & leading):
                graph.add_edge(article, ("topic", topic), weight=common / LEADING_WORDS)
    read, unread = range(len(history)), range(len(history), len(documents))
    for first, second in chain(combinations(read, 2), product(read, unread)):
        if common := len(words[first] & words[second]):
            overlap = common / (len(words[first]) + len(words[second]) - common)
            if overlap >= MIN_OVERLAP:
                graph.add_edge(first, second, weight=overlap)
    return graph


def rank(history, candidates, topics):
    """Build the graph, and return each candidate's PageRank."""
    graph = build_graph(history, candidates, topics)
    ranks = nx.pagerank(graph, personalization=dict.fromkeys(range(len(history)), 1))
    return [ranks[len(history) + index] for index in range(len(candidates))]
