"""Online LDA topics, kept as arrays over a vocabulary that grows and sheds words."""

import io
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from pria.language.analysis import Floats

TOPICS = 20
LEADING_WORDS = 10
MAX_VOCABULARY = 10_000

# What was learnt halves over this many further texts.
_HALF_LIFE = 1000
_PASSES = 3
_ITERATIONS = 8
_WORD_PRIOR = 0.05
# Below this count, a word was never really assigned to the topic.
_ASSIGNED = 0.5


@dataclass(frozen=True)
class Topics:
    vocabulary: list[str]
    counts: Floats
    """How often each topic (row) is expected to have produced each word (column)."""

    @classmethod
    def blank(cls) -> "Topics":
        return cls([], np.zeros((TOPICS, 0), dtype=np.float32))

    @classmethod
    def from_bytes(cls, packed: bytes) -> "Topics":
        with np.load(io.BytesIO(packed), allow_pickle=False) as arrays:
            return cls(arrays["vocabulary"].tobytes().decode().split(), arrays["counts"])

    def to_bytes(self) -> bytes:
        vocabulary = np.frombuffer(" ".join(self.vocabulary).encode(), dtype=np.uint8)
        packed = io.BytesIO()
        np.savez(packed, vocabulary=vocabulary, counts=self.counts)
        return packed.getvalue()

    @cached_property
    def leading_words(self) -> list[list[str]]:
        """For each topic, its commonest words, commonest first."""
        leaders = np.argsort(-self.counts, axis=1, kind="stable")[:, :LEADING_WORDS]
        return [
            [self.vocabulary[word] for word in words if counts[word] >= _ASSIGNED]
            for words, counts in zip(leaders, self.counts, strict=True)
        ]

    def updated(self, texts: Sequence[Sequence[str]]) -> "Topics":
        """Learn from new texts alone: what is known so far is the prior of the next step."""
        vocabulary = list(dict.fromkeys(chain(self.vocabulary, *texts)))
        if not any(texts):
            return self
        known = np.zeros((TOPICS, len(vocabulary)), dtype=np.float32)
        known[:, : len(self.vocabulary)] = self.counts * 0.5 ** (len(texts) / _HALF_LIFE)
        counts = known + _expected_counts(known, vocabulary, texts)
        commonest = np.sort(np.argsort(-counts.sum(axis=0), kind="stable")[:MAX_VOCABULARY])
        return Topics([vocabulary[word] for word in commonest], counts[:, commonest])

    def restricted_to(self, words: Container[str]) -> "Topics":
        kept = [column for column, word in enumerate(self.vocabulary) if word in words]
        return Topics([self.vocabulary[column] for column in kept], self.counts[:, kept])


def _expected_counts(
    known: Floats, vocabulary: list[str], texts: Sequence[Sequence[str]]
) -> Floats:
    from gensim.models import LdaModel

    column = {word: index for index, word in enumerate(vocabulary)}
    bags = [list(Counter(column[word] for word in text).items()) for text in texts if text]
    # gensim fixes a model's vocabulary, so each update makes a new model around the old counts.
    model = LdaModel(
        id2word=dict(enumerate(vocabulary)),
        num_topics=TOPICS,
        eta=_WORD_PRIOR,
        iterations=_ITERATIONS,
        random_state=0,
    )
    # Its random start breaks the tie between topics that know nothing yet.
    counts: Floats = model.state.sstats * _WORD_PRIOR
    for _ in range(_PASSES):
        model.state.sstats = known + counts
        model.sync_state()
        _, counts = model.inference(bags, collect_sstats=True)
    return counts
