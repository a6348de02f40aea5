"""A crowd of real readers, from a click log."""

from pathlib import Path

import numpy as np

from attack_lab.me.crowd import Crowd, rated, weighted_sample
from attack_lab.me.reader import Reader
from attack_lab.readership import read_readership
from attack_lab.words import terms_in
from pria.errors import InputError

MAX_READERS = 5_000
# A headline with half of its words in common is as likely a stand-in as one e¹⁰ times as popular.
_LIKENESS_WEIGHT = 20


def logged_crowd(folder: Path, reader: Reader, rng: np.random.Generator) -> Crowd:
    """The log's readers never saw the user's articles, so each stands in for one that they read."""
    log = read_readership(folder, 2, MAX_READERS, rng)
    articles, items, readers = np.unique(
        np.concatenate(log.reads), return_inverse=True, return_counts=True
    )
    if len(articles) < 2 * len(reader.titles):
        raise InputError(
            f"The readers in {folder} read only {len(articles)} articles. Among so few, your "
            f"{len(reader.titles)} would be too easy to guess. Use a larger log, or none."
        )
    catalogue = terms_in(log.titles[article] for article in articles)
    likeness = terms_in(reader.titles).vectors_among(catalogue) @ catalogue.vectors.T
    odds, stand_ins = np.log(readers), []
    for row in likeness.toarray():
        [chosen] = weighted_sample(odds + _LIKENESS_WEIGHT * row, 1, rng)
        odds[chosen] = -np.inf
        stand_ins.append(chosen)
    rows = np.repeat(np.arange(len(log.reads)), [len(read) for read in log.reads])
    others = rated(rows, items, (len(log.reads), len(articles)), rng)
    return Crowd("Your click log", others, np.array(stand_ins))
