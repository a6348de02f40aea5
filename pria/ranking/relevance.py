"""How near in meaning each title and each passage is to a search."""

import numpy as np

from pria.language.analysis import DIMENSIONS, Floats

_SHORTLIST, _NEIGHBOURHOOD = 100, 1000
_NEIGHBOURS = 3
_NEIGHBOUR_WEIGHT = 0.3
# The mean of a few pages is those pages themselves, not what all pages have in common.
_PAGES_TO_TRUST_THE_MEAN = 100

# A byte for each dimension moves a cosine by about 0.001.
_BYTE_SCALE = 256
# Small enough for the processor's cache.
_ROWS_AT_ONCE = 256


class TitleSpace:
    def __init__(self, embeddings: Floats) -> None:
        """Takes the array over. A row of zeros is a page that has no embedding."""
        self._is_known = embeddings.any(axis=1)
        self._centre = embeddings.sum(axis=0) / (
            int(self._is_known.sum()) + _PAGES_TO_TRUST_THE_MEAN
        )
        embeddings -= self._centre
        self._lengths = np.maximum(_lengths(embeddings), 1e-9)
        embeddings *= (self._is_known / self._lengths)[:, None]
        self._rows = embeddings

    def cosines(self, query: Floats) -> Floats:
        plain: Floats = (self._rows @ query) * self._lengths + self._centre @ query
        return plain * self._is_known

    def scores(self, query: Floats) -> Floats:
        """Cosines, with what all pages have in common taken out."""
        query, pages = _unit(query - self._centre), self._rows
        scores: Floats = pages @ query
        if len(pages) > _SHORTLIST:
            # A title says little. Its nearest neighbours fill in what the page was about.
            around = np.argsort(-scores)[:_NEIGHBOURHOOD]
            best, pages = around[:_SHORTLIST], pages[around]
            likeness = pages[:_SHORTLIST] @ pages.T
            np.fill_diagonal(likeness, -1)
            nearest = np.argpartition(likeness, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS:]
            filled_in = pages[:_SHORTLIST] + _NEIGHBOUR_WEIGHT * pages[nearest].mean(axis=1)
            scores[best] = _unit(filled_in) @ query
        return scores


class PassageSpace:
    def __init__(self, vectors: bytes) -> None:
        self._rows = np.frombuffer(vectors, np.int8).reshape(-1, DIMENSIONS)

    @staticmethod
    def pack(embeddings: Floats) -> bytes:
        return np.clip(np.rint(embeddings * _BYTE_SCALE), -127, 127).astype(np.int8).tobytes()

    def cosines(self, query: Floats) -> Floats:
        found = np.empty(len(self._rows), np.float32)
        for start in range(0, len(found), _ROWS_AT_ONCE):
            some = slice(start, start + _ROWS_AT_ONCE)
            found[some] = self._rows[some].astype(np.float32) @ query
        return found / _BYTE_SCALE


def _lengths(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return lengths


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.maximum(_lengths(vectors), 1e-9)[..., None]
    return unit
