"""Put each read under the name of an interest. Once placed, it stays, and so interests last."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pria.language.analysis import Corpus, Floats, Indices
from pria.language.names import is_filler
from pria.profile.space import BLOCK, SAME_TEXT, Space, take_largest, unit
from pria.profile.subjects import all_subjects, is_listed

# A title says little, so each is read together with its nearest related reads.
_NEIGHBOURS, _RELATED, _NEIGHBOUR_GAIN, _MAX_NEIGHBOUR_PULL = 5, 0.2, 3, 1.5
# Cosines to a listed subject: the least, and one past doubt.
_FITS, _FITS_PLAINLY = 0.3, 0.45
# To found an interest, one read must fit better by this much, and many by less.
_MARGIN = 0.2
# The cosine to the reads of an interest at which another joins them.
_BELONGS = 0.5
_DISCOUNT = 0.5
# A read's second choice of subject must fit nearly as well as its first.
_NEARLY = 0.85
_MOST = 0.6
# A word that fewer reads share is as likely chance as their subject.
_WORD_READS = 6
_MAX_CLUSTERED = 1500

Names = list[str | None]


@dataclass(frozen=True)
class Placer:
    reads: Corpus
    space: Space
    subject_embeddings: Floats

    def place(self, earlier: Sequence[str | None]) -> Names:
        """A read that is like too few others stays without a name."""
        names = list(earlier)
        own_names = {name for name in names if name and not is_listed(name)}
        self._join(names, own_names)
        self._gather_by_subject(names)
        self._gather_the_rest(names, self._shared_name)
        self._join(names, set(filter(None, names)))
        self._gather_the_rest(names, lambda reads: self._own_name(reads) or self._field(reads))
        return names

    def place_others(self, embeddings: Floats, names: Sequence[str | None]) -> Names:
        """For pages outside the graph, which join an interest of the reads but found none."""
        points, interests = self._in_context(embeddings), set(filter(None, names))
        subjects = [subject.name for subject in all_subjects()]
        fits = _nearly_best(self._fit(points)) * [name in interests for name in subjects]
        return [
            nearest or (subjects[fit.argmax()] if fit.max() > _FITS else None)
            for nearest, fit in zip(self._nearest(points, names, interests), fits, strict=True)
        ]

    def _join(self, names: Names, interests: set[str]) -> None:
        reads = _unplaced(names)
        found = self._nearest(self._points[reads], names, interests)
        for read, name in zip(reads, found, strict=True):
            names[read] = name

    def _nearest(self, points: Floats, names: Sequence[str | None], interests: set[str]) -> Names:
        if not interests:
            return [None] * len(points)
        listed, placed = sorted(interests), np.array(names, dtype=object)
        means = np.array([self._points[placed == name].mean(axis=0) for name in listed])
        # What all of one person's reads share, such as their language, makes none of them alike.
        shared = _DISCOUNT * self._points.mean(axis=0)
        cosines = unit(points - shared) @ unit(means - shared).T
        return [listed[row.argmax()] if row.max() >= _BELONGS else None for row in cosines]

    def _gather_by_subject(self, names: Names) -> None:
        reads, sizes = _unplaced(names), Counter(names)
        fits = _nearly_best(self._fits[reads])
        already = np.array([sizes[subject.name] for subject in all_subjects()])
        # The subjects with the fewest reads give them up first, to their second choices.
        for least in range(1, self._least + 1):
            counts = np.bincount(fits.argmax(axis=1), fits.max(axis=1) > _FITS, len(already))
            fits[:, counts + already < least] = 0
        choices = np.where(fits.max(axis=1) > _FITS, fits.argmax(axis=1), -1)
        for subject in np.unique(choices[choices >= 0]):
            members = reads[choices == subject]
            name: str | None = all_subjects()[subject].name
            fit = self._fits[members, subject].mean()
            if not already[subject] and fit < _FITS_PLAINLY:
                founds = fit >= _FITS + _MARGIN / np.sqrt(len(members))
                name = self._shared_name(members) or (name if founds else None)
            for read in members:
                names[read] = name

    def _gather_the_rest(self, names: Names, name_of: Callable[[Indices], str | None]) -> None:
        from scipy.cluster.hierarchy import fcluster, linkage

        reads = _unplaced(names)[:_MAX_CLUSTERED]
        groups = np.zeros(len(reads))
        if len(reads) > 1:
            tree = linkage(self._points[reads], "average", "cosine")
            groups = fcluster(tree, 1 - _FITS, "distance")
        for group in np.unique(groups):
            if len(members := reads[groups == group]) >= self._least:
                name = name_of(members)
                for read in members:
                    names[read] = name

    def _own_name(self, members: Indices) -> str | None:
        return self._shared_name(members) or self._shared_word(members)

    def _shared_name(self, members: Indices) -> str | None:
        """A name that most of them mention, though the recogniser may have missed it in some."""
        seen = Counter(name for read in members for name in self.reads.entities[read])
        holding = {
            name: self._share_with(members, name.lower().rpartition(" ")[2])
            for name, count in seen.most_common(_NEIGHBOURS)
            if count > 1
        }
        best = max(holding, key=holding.__getitem__, default=None)
        return best if best and holding[best] >= _MOST else None

    def _shared_word(self, members: Indices) -> str | None:
        """A word that most of them hold, and that is mostly theirs."""
        if len(members) < min(_WORD_READS, len(self.reads) // 4):
            return None
        texts: list[list[str]] = [self.reads.words[read] for read in members]
        counts = Counter(word for text in texts for word in dict.fromkeys(text))
        for word, count in counts.most_common():
            if count >= _MOST * max(len(members), len(self._holders[word])) and not is_filler(word):
                return word
        return None

    def _field(self, members: Indices) -> str | None:
        votes: Counter[str] = Counter(
            all_subjects()[n].field for n in self._fits[members].argmax(axis=1)
        )
        [(field, count)] = votes.most_common(1)
        return field if count >= _MOST * len(members) else None

    def _fit(self, points: Floats) -> Floats:
        """The cosine of each point (row) to each listed subject."""
        fits: Floats = points @ self.space.centred(self.subject_embeddings).T
        return fits

    def _share_with(self, members: Indices, word: str) -> float:
        return len(self._holders[word].intersection(members.tolist())) / len(members)

    def _in_context(self, embeddings: Floats) -> Floats:
        points = self.space.centred(embeddings)
        for start in range(0, len(points), BLOCK):
            block = points[start : start + BLOCK]
            cosines = block @ self._centred.T
            cosines[cosines > SAME_TEXT] = 0
            nearest, closeness = take_largest(cosines, _NEIGHBOURS)
            pulls = _NEIGHBOUR_GAIN * np.maximum(closeness - _RELATED, 0)
            pulls /= np.maximum(pulls.sum(axis=1, keepdims=True) / _MAX_NEIGHBOUR_PULL, 1)
            block += (pulls[:, None] @ self._centred[nearest])[:, 0]
        return unit(points)

    @property
    def _least(self) -> int:
        """The fewest reads that found an interest."""
        return min(1 + len(self.reads) // 8, max(4, len(self.reads) // 150))

    @cached_property
    def _centred(self) -> Floats:
        return self.space.centred(self.reads.embeddings)

    @cached_property
    def _points(self) -> Floats:
        return self._in_context(self.reads.embeddings)

    @cached_property
    def _fits(self) -> Floats:
        return self._fit(self._points)

    @cached_property
    def _holders(self) -> dict[str, set[int]]:
        holders = defaultdict(set)
        for read, words in enumerate(self.reads.words):
            for word in words:
                holders[word].add(read)
        return holders


def _unplaced(names: Sequence[str | None]) -> Indices:
    return np.flatnonzero([name is None for name in names])


def _nearly_best(fits: Floats) -> Floats:
    return np.where(fits >= _NEARLY * fits.max(axis=1, keepdims=True), fits, 0)
