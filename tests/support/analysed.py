"""Analyses for tests of the graph: real ones of a small world, and invented ones in any number."""

from functools import cache

import numpy as np

from pria.language.analyser import Analyser
from pria.language.analysis import DIMENSIONS, Analysis, Corpus
from pria.profile.nightly import rebuild
from pria.profile.reads import Reads
from pria.profile.subjects import all_subjects
from pria.ranking.candidates import Candidates
from pria.ranking.pool import Pool
from tests.support.world import NEWS, READING

HEADLINES = [title for titles in NEWS.values() for title in titles]
SUBJECTS = np.array([subject for subject, titles in NEWS.items() for _ in titles])


@cache
def analyser():
    return Analyser()


def corpus_of(texts):
    return Corpus.of(analyser().analyse(list(texts)))


@cache
def news():
    return Candidates(corpus_of(HEADLINES))


@cache
def subject_embeddings():
    return analyser().embed([subject.description for subject in all_subjects()])


def pool_of(corpus):
    return Pool.of(corpus, subject_embeddings())


def reader_of(*subjects):
    return Reads.plain(corpus_of(title for subject in subjects for title in READING[subject]))


def invented(subjects, seed=0):
    """A text on each numbered subject, with that subject's direction, words and people."""
    directions = np.random.default_rng(99).normal(size=(50, DIMENSIONS))
    random, analyses = np.random.default_rng(seed), []
    for subject in subjects:
        vector = 0.5 * directions[subject] + random.normal(size=DIMENSIONS)
        words = [f"s{subject}w{n}" for n in random.integers(25, size=5)]
        entities = {f"Person{subject}x{random.integers(8)}": int(random.integers(1, 3))}
        analyses.append(Analysis(vector / np.linalg.norm(vector), entities, words))
    return Corpus.of(analyses)


def rebuilt_from(reads, pool):
    """The outcome of a first night."""
    return rebuild(reads, np.ones(len(reads), dtype=bool), None, pool.space)
