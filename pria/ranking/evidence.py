"""The evidence for a story: the reads that resemble it, the names they share, and its subject."""

from typing import NamedTuple

import numpy as np

from pria.language.analysis import Flags, Floats, Indices
from pria.profile.subjects import Subject, all_subjects
from pria.ranking.pool import Pool
from pria.ranking.resemblance import nearest_reads
from pria.ranking.walk import Walk

MAX_READS = 5

_ALIKE = 0.22
# A name is the reader's own if it is in this many reads, and this much commoner than in the news.
_OFTEN, _COMMONER = 3, 3
# A subject must fit this well, and nearly as well as the best.
_FITS, _NEARLY = 0.2, 0.85


class Echo(NamedTuple):
    read: int
    likeness: float
    names: list[str]
    """Those in both the read and the story that are rarer in the news than in the reading."""


class Evidence(NamedTuple):
    echoes: list[Echo]
    """The most alike first. Empty if no read is alike."""
    followed: list[str]
    """Of the echoes' names, those that the reader often reads about, the most telling first."""
    subjects: list[Subject]
    """Those that the story may be about, the likeliest first."""
    words: list[str]


def evidence_for(walk: Walk, pool: Pool, ids: Indices, quotable: Flags) -> list[Evidence]:
    """Reads that are not `quotable` give no evidence, and count towards none."""
    entities, stories = walk.graph.entities, pool.candidates(ids)
    in_reads = entities.counts.sign()
    read_counts = quotable.astype(np.float32) @ in_reads
    in_news = walk.sample.mentions_of(entities).sign().sum(axis=0)
    lift = read_counts / len(walk.reads) / (np.maximum(in_news, 1) / len(walk.sample))
    is_followed = (read_counts >= _OFTEN) & (lift >= _COMMONER)
    mentioned = stories.mentions_of(entities).tolil().rows
    read_names = in_reads.tolil().rows
    fits = pool.subjects_of(stories.corpus)

    found = []
    reads, cosines = (part.tolist() for part in nearest_reads(walk, stories, MAX_READS, quotable))
    for story, names in enumerate(mentioned):
        echoes, followed = [], set()
        for read, likeness in zip(reads[story], cosines[story], strict=True):
            if likeness >= _ALIKE:
                shared = [name for name in read_names[read] if name in names and lift[name] > 1]
                echoes.append(Echo(read, likeness, [entities.names[name] for name in shared]))
                followed |= {name for name in shared if is_followed[name]}
        telling = sorted(followed, key=lambda name: (-read_counts[name] * lift[name], name))
        often, words = [entities.names[name] for name in telling], stories.corpus.words[story]
        found.append(Evidence(echoes, often, _likeliest(fits[story]), words))
    return found


def _likeliest(fits: Floats) -> list[Subject]:
    likely = np.flatnonzero(fits >= max(_FITS, _NEARLY * fits.max()))
    return [all_subjects()[subject] for subject in likely[np.argsort(-fits[likely])]]
