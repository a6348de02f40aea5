"""A click log, seen as who read what."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from attack_lab.arrays import Ints
from attack_lab.targets import at_most
from pria.errors import InputError
from pria.evaluation.clicklog import read_articles, read_click_log

MAX_READS = 500


@dataclass(frozen=True)
class Readership:
    titles: list[str]
    sections: list[set[str]]
    """Each article's category and subcategory."""
    reads: list[Ints]
    """Each reader's latest articles: their history, and the candidates that they clicked."""


def read_readership(
    folder: Path, min_reads: int, max_readers: int, rng: np.random.Generator
) -> Readership:
    impressions = read_click_log(folder).impressions
    news = read_articles(folder)
    place = {article: number for number, article in enumerate(news)}
    readers: dict[str, dict[int, None]] = {}
    for shown in impressions:
        labelled = zip(shown.candidates, shown.labels or [], strict=False)
        read = [*shown.history, *(article for article, clicked in labelled if clicked)]
        readers.setdefault(shown.reader, {}).update(dict.fromkeys(place[name] for name in read))
    reads = [
        np.array(list(read)[-MAX_READS:]) for read in readers.values() if len(read) >= min_reads
    ]
    if not reads:
        raise InputError(f"No reader in {folder} has read {min_reads} articles. Use a larger log.")
    return Readership(
        titles=[article.title for article in news.values()],
        sections=[
            {article.category.lower(), article.subcategory.lower()} for article in news.values()
        ],
        reads=[reads[reader] for reader in at_most(max_readers, np.arange(len(reads)), rng)],
    )
