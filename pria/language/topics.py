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
# Small chunks matter: one big batch of headlines leaves the topics hardly better than chance.
_CHUNK = 25
_ITERATIONS = 20
_WORD_PRIOR = 0.2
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
        texts = [text for text in texts if text]
        topics = self
        for start in range(0, len(texts), _CHUNK):
            topics = topics._step(texts[start : start + _CHUNK])
        totals = topics.counts.sum(axis=0)
        return topics._take(np.sort(np.argsort(-totals, kind="stable")[:MAX_VOCABULARY]).tolist())

    def restricted_to(self, words: Container[str]) -> "Topics":
        return self._take([column for column, word in enumerate(self.vocabulary) if word in words])

    def _take(self, columns: list[int]) -> "Topics":
        return Topics([self.vocabulary[column] for column in columns], self.counts[:, columns])

    def _step(self, texts: Sequence[Sequence[str]]) -> "Topics":
        from gensim.models import LdaModel

        vocabulary = list(dict.fromkeys(chain(self.vocabulary, *texts)))
        column = {word: index for index, word in enumerate(vocabulary)}
        known = np.zeros((TOPICS, len(vocabulary)), dtype=np.float32)
        known[:, : len(self.vocabulary)] = self.counts * 0.5 ** (len(texts) / _HALF_LIFE)
        # gensim fixes a model's vocabulary, so each step makes a new model around the old counts.
        model = LdaModel(
            id2word=dict(enumerate(vocabulary)),
            num_topics=TOPICS,
            eta=_WORD_PRIOR,
            iterations=_ITERATIONS,
            random_state=len(vocabulary),
        )
        # Its random start, scaled down, breaks the tie between topics that know nothing yet.
        model.state.sstats = known + _WORD_PRIOR * model.state.sstats
        model.sync_state()
        bags = [list(Counter(column[word] for word in text).items()) for text in texts]
        return Topics(vocabulary, known + model.inference(bags, collect_sstats=True)[1])
