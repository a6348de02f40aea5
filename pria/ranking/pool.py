"""The current stories, whose analyses are loaded only as they are needed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pria.language.analysis import Corpus, Floats, Indices
from pria.profile.subjects import all_subjects
from pria.ranking.candidates import Candidates

SAMPLE_SIZE = 3000

# How evenly a text is shared among subjects that fit it nearly as well.
_SOFTNESS = 0.05
_GOLDEN_RATIO = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Pool:
    ids: Indices
    """Of the stories' analyses: distinct, and in order."""
    load: Callable[[Indices], Corpus]
    embed_subjects: Callable[[], Floats]
    """Gives the vectors of the listed subjects, by the encoder that made the stories'."""

    @classmethod
    def of(cls, corpus: Corpus, subject_embeddings: Floats) -> "Pool":
        return cls(np.arange(len(corpus)), corpus.take, lambda: subject_embeddings)

    @cached_property
    def sample(self) -> Candidates:
        """It stands for the whole pool in all that depends on what else is in the news."""
        return Candidates(self.load(self._sampled))

    def candidates(self, ids: Indices) -> Candidates:
        if np.array_equal(ids, self._sampled):
            return self.sample
        return Candidates(self.load(ids), self.sample)

    def subjects_of(self, texts: Corpus) -> Floats:
        """The centred cosine of each text (row) to each listed subject."""
        fits: Floats = self.sample.space.centred(texts.embeddings) @ self._subjects.T
        return fits

    def fields_of(self, texts: Corpus) -> Floats:
        """The share of each text (row) that lies in each field of subjects."""
        fields = np.array([subject.field for subject in all_subjects()])
        weights = np.exp(self.subjects_of(texts) / _SOFTNESS) @ (
            fields[:, None] == np.unique(fields)
        )
        shares: Floats = weights / weights.sum(axis=1, keepdims=True)
        return shares

    @cached_property
    def field_shares(self) -> Floats:
        shares: Floats = self.fields_of(self.sample.corpus).mean(axis=0)
        return shares

    @cached_property
    def _subjects(self) -> Floats:
        return self.sample.space.centred(self.embed_subjects())

    @cached_property
    def _sampled(self) -> Indices:
        return sample_of(self.ids, SAMPLE_SIZE)


def sample_of(ids: Indices, size: int) -> Indices:
    """An even sample, which changes only as much as the ids do."""
    return np.sort(ids[np.argsort(ids * _GOLDEN_RATIO % 1)[:size]])
