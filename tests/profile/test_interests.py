from itertools import combinations
from math import dist

import networkx as nx
import numpy as np
import pytest

from pria.profile.interests import describe_interests
from pria.profile.picture import graphml, picture
from pria.profile.reads import Reads
from pria.profile.space import Space
from tests.support.analysed import invented, news, reader_of, rebuilt_from
from tests.support.world import READING

TITLES = [title for titles in READING.values() for title in titles]
NAMES = [subject for subject, titles in READING.items() for _ in titles]


@pytest.fixture(scope="module")
def profile():
    reads = reader_of(*READING)
    return reads, rebuilt_from(reads, news()).topics, news().space


def test_an_interest_has_its_share_its_names_and_a_heading(profile):
    interests = {interest.heading: interest for interest in describe_interests(*profile, NAMES)}
    assert sum(interest.share for interest in interests.values()) == pytest.approx(1)
    assert interests["Tennis"].entities[0] == "Roger Federer"
    assert {TITLES[read] for read in interests["Baking"].members} == set(READING["baking"])


def test_the_picture_fits_its_frame_and_no_nodes_coincide(profile):
    interests = describe_interests(*profile, NAMES)
    drawn = picture(interests, [interest.name for interest in interests], TITLES)
    places = {node["id"]: (node["x"], node["y"]) for node in drawn["nodes"]}
    assert all(0 <= value <= 1 for place in places.values() for value in place)
    assert min(dist(*pair) for pair in combinations(places.values(), 2)) > 0.02
    assert all({edge["source"], edge["target"]} <= places.keys() for edge in drawn["edges"])


def test_graphml_holds_every_kind_of_node_and_keeps_titles_as_text(profile):
    network = nx.parse_graphml(graphml(*profile, ["</data>&\x0b", *TITLES[1:]]))
    assert network.nodes["article:0"]["label"] == "</data>&"
    kinds = {frozenset(network.nodes[end]["kind"] for end in edge) for edge in network.edges}
    assert kinds == {frozenset({"article", kind}) for kind in ("article", "entity", "topic")}


@pytest.mark.parametrize("count", [0, 1, 2])
def test_a_tiny_history_without_any_news_can_be_shown(count):
    reads, space = Reads.plain(invented([0] * count)), Space.of(invented([]).embeddings)
    interests = describe_interests(reads, None, space, ["chess"] * count)
    assert sorted(read for interest in interests for read in interest.members) == [*range(count)]
    assert np.isfinite([node["x"] for node in picture(interests, "12", ["a", "b"])["nodes"]]).all()
    assert nx.parse_graphml(graphml(reads, None, space, ["a", "b"][:count])) is not None
