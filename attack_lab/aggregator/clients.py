"""What each kind of news client sends to the aggregator, for one reader."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from attack_lab.arrays import Ints
from pria.assistant.context import open_context
from pria.assistant.history.intake import record_visits
from pria.assistant.news.subscriptions import planned_requests
from pria.home import Home
from pria.language.terms import Terms
from pria.model.history import Visit

SEARCHES = 5


def searches(articles: Ints, terms: Terms, count: int = SEARCHES) -> list[str]:
    """The reader's most characteristic words, by TF-IDF."""
    words, counts = np.unique(terms.counts[articles].indices, return_counts=True)
    best = np.argsort(-counts * terms.rarity[words], kind="stable")[:count]
    return [terms.names[word] for word in words[best]]


def with_random_words(
    real: list[list[str]], ratio: int, terms: Terms, rng: np.random.Generator
) -> list[list[str]]:
    """Decoys picked out of the headlines, so that a common word is a common decoy."""
    drawn = rng.choice(terms.counts.indices, (len(real), ratio * SEARCHES))
    return [
        sorted({*own, *(terms.names[word] for word in decoys)})
        for own, decoys in zip(real, drawn, strict=True)
    ]


def with_others_searches(
    real: list[list[str]], ratio: int, rng: np.random.Generator
) -> list[list[str]]:
    """Decoys that hang together as real searches do, since they are other readers'."""
    steps = rng.integers(1, len(real), (len(real), ratio))
    lenders = (np.arange(len(real))[:, None] + steps) % len(real)
    return [
        sorted(set(own).union(*(real[lender] for lender in others)))
        for own, others in zip(real, lenders, strict=True)
    ]


def pria_requests(histories: Iterable[Sequence[str]]) -> Iterator[list[str]]:
    """Give each list of headlines to a new PrIA with default settings, and ask its planner."""
    with TemporaryDirectory() as folder, open_context(Home.under(Path(folder))) as context:
        for titles in histories:
            visits = [
                Visit(f"https://news.example/article/{number}", title, context.now())
                for number, title in enumerate(titles)
            ]
            # Rolling back leaves the store as new, and is much quicker than making another.
            with suppress(_RollBack), context.store.transaction():
                record_visits(context, visits, "import", "click log", "click log", chosen=True)
                requests = planned_requests(context)
                raise _RollBack
            yield requests


class _RollBack(Exception):
    pass
