"""The stories to be ranked, and what can be worked out about them without the reader."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from pria.language.analysis import Corpus, Floats
from pria.language.names import full_names
from pria.language.terms import Terms
from pria.profile.space import BLOCK, SAME_TEXT, Space, kernel

# In a tiny pool, density is drawn towards that of this many unrelated stories.
_PRIOR_STORIES = 20
_THINNING = 1.1


@dataclass(frozen=True)
class Candidates:
    corpus: Corpus
    among: "Candidates | None" = None
    """The sample that stands for the whole pool, unless these stories are that sample."""

    def __len__(self) -> int:
        return len(self.corpus)

    @property
    def sample(self) -> "Candidates":
        return self if self.among is None else self.among

    @cached_property
    def space(self) -> Space:
        return Space.of(self.corpus.embeddings) if self.among is None else self.among.space

    @cached_property
    def points(self) -> Floats:
        return self.space.by_subject(self.corpus.embeddings)

    @cached_property
    def sparseness(self) -> Floats:
        """Low where the news is crowded. It brings the average embedding edge to about 1."""
        average = self.sample.density.mean()
        sparseness: Floats = (self.density / average) ** -_THINNING / average
        return sparseness

    @cached_property
    def density(self) -> Floats:
        """Each story's average embedding edge to the others of the sample."""
        others, density = self.sample.points, np.zeros(len(self), dtype=np.float32)
        to_itself = kernel(np.array([[SAME_TEXT]]), np.ones((1, 1))).item()
        for start in range(0, len(self), BLOCK):
            edges = kernel(self.points[start : start + BLOCK], others)
            strongest = edges.max(axis=1)
            is_sampled = strongest > to_itself
            totals = edges.sum(axis=1) - strongest * is_sampled + _PRIOR_STORIES
            density[start : start + BLOCK] = totals / (len(others) - is_sampled + _PRIOR_STORIES)
        return density

    @cached_property
    def words(self) -> Terms:
        return Terms.of_words(self.corpus.words)

    @cached_property
    def word_vectors(self) -> csr_array:
        return self.words.vectors_weighed_by(self.sample.words)

    @cached_property
    def entities(self) -> Terms:
        return Terms.of_mentions(self.corpus.entities)

    def mentions_of(self, entities: Terms) -> csr_array:
        """How often each story (row) mentions each of a reader's entities, in any spelling."""
        known = dict(zip(entities.names, entities.frequency.tolist(), strict=True))
        namesakes = {
            name: count
            for surname in dict.fromkeys(map(_last_word, known))
            for name, count in self._by_last_word.get(surname, ())
        }
        full = full_names(known | {name: n + known.get(name, 0) for name, n in namesakes.items()})
        spellings = defaultdict(list)
        for name in namesakes:
            spellings[full[name]].append(name)
        selection = self.entities.selection(spellings[full[name]] for name in known)
        return self.entities.counts @ selection.T

    @cached_property
    def _by_last_word(self) -> dict[str, list[tuple[str, int]]]:
        groups = defaultdict(list)
        for name, count in zip(self.entities.names, self.entities.frequency.tolist(), strict=True):
            groups[_last_word(name)].append((name, count))
        return groups


def _last_word(name: str) -> str:
    return name.rpartition(" ")[2].lower()
