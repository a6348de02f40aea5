"""The profile drawn small for the app, and written out whole as GraphML."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from pria.characters import NOT_XML
from pria.language.topics import Topics
from pria.model.profile import Edge, Node, Picture
from pria.profile.graph import Graph, topic_overlaps
from pria.profile.interests import Interest, closest_pairs
from pria.profile.reads import Reads
from pria.profile.recipe import SHIPPED
from pria.profile.space import Space

if TYPE_CHECKING:
    import networkx as nx

_ENTITIES_SHOWN = 3
_ARTICLES_SHOWN = 3
_TOPIC_WORDS_SHOWN = 3
_EXPORTED_NEIGHBOURS = 10
_MARGIN = 0.05


def picture(interests: Sequence[Interest], ids: Sequence[str], titles: Sequence[str]) -> Picture:
    """Each interest amid its main entities, topic and reads, laid out in the unit square."""
    import networkx as nx

    if not interests:
        return {"nodes": [], "edges": []}
    network = _sketch(interests, titles)
    # Stress layout keeps the little stars apart, provided they are all connected.
    scaffold = network.copy()
    hubs = [f"interest:{index}" for index in range(len(interests))]
    nx.set_edge_attributes(scaffold, 1.0, "length")
    for index, first in enumerate(interests):
        for other, second in enumerate(interests[:index]):
            cosine = float(first.direction @ second.direction)
            scaffold.add_edge(hubs[index], hubs[other], length=2.5 + 2.5 * (1 - cosine))
    places = nx.kamada_kawai_layout(
        scaffold, weight="length", center=(0.5, 0.5), scale=0.5 - _MARGIN
    )
    nodes = [
        Node(
            id=node,
            label=facts["label"],
            kind=facts["kind"],
            interest=ids[facts["interest"]],
            x=float(places[node][0]),
            y=float(places[node][1]),
            size=facts["size"],
        )
        for node, facts in network.nodes(data=True)
    ]
    edges = [
        Edge(source=a, target=b, weight=weight) for a, b, weight in network.edges(data="weight")
    ]
    return {"nodes": nodes, "edges": edges}


def graphml(reads: Reads, topics: Topics | None, space: Space, titles: Sequence[str]) -> str:
    """Every node, every entity and topic edge, and each read's strongest edges to other reads."""
    import networkx as nx

    network = nx.Graph()
    if len(reads):
        graph = Graph.of(reads, topics, space, SHIPPED)
        on_reads, on_hubs = graph.ranks(reads.seeds(SHIPPED), SHIPPED.restart)
        kinds = {"article": titles, "entity": graph.entities.names}
        kinds["topic"] = [" ".join(words) for words in graph.topics]
        ranks = iter(np.concatenate([on_reads, on_hubs]).tolist())
        for kind, labels in kinds.items():
            for index, label in enumerate(labels):
                label = NOT_XML.sub("", label)
                network.add_node(f"{kind}:{index}", kind=kind, label=label, rank=next(ranks))
        for read, is_core in enumerate(reads.core.tolist()):
            network.nodes[f"article:{read}"]["core"] = is_core
        network.add_weighted_edges_from(_edges(graph))
    return "\n".join(nx.generate_graphml(network))


def _edges(graph: Graph) -> list[tuple[str, str, float]]:
    pairs = closest_pairs(graph.points, _EXPORTED_NEIGHBOURS)
    edges = [(f"article:{a}", f"article:{b}", cosine) for a, b, cosine in pairs]
    hubs = {"entity": graph.entities.counts, "topic": topic_overlaps(graph.words, graph.topics)}
    for kind, weights in hubs.items():
        for (read, hub), weight in weights.todok().items():
            edges.append((f"article:{read}", f"{kind}:{hub}", float(weight)))
    return edges


def _sketch(interests: Sequence[Interest], titles: Sequence[str]) -> "nx.Graph":
    import networkx as nx

    network = nx.Graph()
    for index, interest in enumerate(interests):
        hub = f"interest:{index}"
        size = (interest.share / max(other.share for other in interests)) ** 0.5
        network.add_node(hub, label=interest.heading, kind="interest", interest=index, size=size)
        around = [("entity", name, name, 0.3) for name in interest.entities[:_ENTITIES_SHOWN]]
        if words := ", ".join(interest.topic_words[:_TOPIC_WORDS_SHOWN]):
            around.append(("topic", str(index), words, 0.25))
        for read in interest.members[:_ARTICLES_SHOWN]:
            around.append(("article", str(read), titles[read], 0.12))
        for kind, key, label, size in around:
            node = f"{kind}:{key}"
            if node not in network:
                network.add_node(node, label=label, kind=kind, interest=index, size=size)
            network.add_edge(hub, node, weight=1.0)
    directions = np.array([interest.direction for interest in interests])
    network.add_weighted_edges_from(
        (f"interest:{a}", f"interest:{b}", cosine) for a, b, cosine in closest_pairs(directions, 2)
    )
    return network
