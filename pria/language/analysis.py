"""What PrIA knows of a text. Importing this loads no model."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

DIMENSIONS = 384

Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Analysis:
    embedding: Floats
    """Of unit length."""
    entities: dict[str, int]
    """How often each person, place or organisation is mentioned."""
    words: list[str]
    language: str | None = None
    """None where the text says too little to tell."""


@dataclass(frozen=True)
class Corpus:
    """The analyses of many texts, by column."""

    embeddings: Floats
    entities: list[dict[str, int]]
    words: list[list[str]]

    @classmethod
    def of(cls, analyses: Iterable[Analysis]) -> "Corpus":
        analyses = list(analyses)
        embeddings = np.array([analysis.embedding for analysis in analyses], dtype=np.float32)
        return cls(
            embeddings.reshape(len(analyses), DIMENSIONS),
            [analysis.entities for analysis in analyses],
            [analysis.words for analysis in analyses],
        )

    def take(self, indices: Iterable[int] | Indices) -> "Corpus":
        rows = [int(index) for index in indices]
        return Corpus(
            self.embeddings[rows],
            [self.entities[row] for row in rows],
            [self.words[row] for row in rows],
        )

    def __len__(self) -> int:
        return len(self.embeddings)
