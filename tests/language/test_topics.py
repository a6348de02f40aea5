import numpy as np

from pria.language import topics as module
from pria.language.topics import TOPICS, Topics
from tests.support.analysed import invented

TEXTS = invented(np.arange(400) % 4).words


def test_topics_keep_subjects_apart():
    topics = Topics.blank().updated(TEXTS)
    assert len(topics.leading_words) == TOPICS
    subjects = [[word[:2] for word in words[:3]] for words in topics.leading_words if words]
    assert np.mean([len(set(leaders)) == 1 for leaders in subjects]) > 0.7
    assert {leaders[0] for leaders in subjects} == {"s0", "s1", "s2", "s3"}


def test_an_update_takes_in_new_words_and_remembers_old_ones():
    topics = Topics.blank().updated(TEXTS).updated(invented([7] * 100).words)
    assert {words[0][:2] for words in topics.leading_words if words} >= {"s0", "s3", "s7"}


def test_learning_is_deterministic_and_survives_storage():
    texts = [*TEXTS[:50], ["café", "東京"], []]
    first = Topics.blank().updated(texts)
    second = Topics.from_bytes(Topics.blank().updated(texts).to_bytes())
    assert first.vocabulary == second.vocabulary
    assert np.array_equal(first.counts, second.counts)
    assert Topics.from_bytes(Topics.blank().updated([[]]).to_bytes()).vocabulary == []


def test_the_vocabulary_is_bounded_and_keeps_the_commonest(monkeypatch):
    monkeypatch.setattr(module, "MAX_VOCABULARY", 10)
    topics = Topics.blank().updated([["common", f"rare{n}"] for n in range(50)])
    assert topics.counts.shape == (TOPICS, 10)
    assert "common" in topics.vocabulary
