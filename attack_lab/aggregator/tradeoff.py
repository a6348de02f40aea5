"""What a client finds of its reader's next articles, against what its requests give away."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import compress, product

import numpy as np

from attack_lab.aggregator.adversary import FOLDS
from attack_lab.aggregator.clients import (
    SEARCHES,
    searches,
    with_others_searches,
    with_random_words,
)
from attack_lab.arrays import Bools, Floats, Ints
from attack_lab.estimate import Estimate, flattened
from attack_lab.report.results import Row
from pria.language.terms import Terms

PLAIN, RANDOM_DECOYS, BORROWED_DECOYS = SEARCHERS = (
    "Search, no decoys",
    "Decoys: random words",
    "Decoys: others' searches",
)
POPULAR_SHELF, RANDOM_SHELF = SHELVES = "Shelf: the most read", "Shelf: at random"
SEARCH_COUNTS = 1, SEARCHES, 25, 100
DECOYS_PER_SEARCH = 1, 4, 19
SHELF_SHARES = 0.01, 0.05, 0.25, 0.5
HIDDEN_SHARE = 0.2

Leak = Callable[[Terms], Row]
Disguise = Callable[[list[list[str]]], list[list[str]]]


class Tradeoff:
    """Each reader's latest articles are hidden from their client, which then has to fetch them."""

    def __init__(self, reads: list[Ints], terms: Terms, rng: np.random.Generator) -> None:
        self._reads, self._terms, self._rng = reads, terms, rng
        cuts = [len(read) - max(1, round(HIDDEN_SHARE * len(read))) for read in reads]
        self._earlier = [read[:cut] for read, cut in zip(reads, cuts, strict=True)]
        self._later = [read[cut:] for read, cut in zip(reads, cuts, strict=True)]

    def searchers(self, leak: Leak) -> Iterator[Row]:
        """A search returns every headline that has its word, and a decoy's results count too."""
        for count in SEARCH_COUNTS:
            yield self._searcher(PLAIN, count, 0, lambda real: real, leak)
        for ratio in DECOYS_PER_SEARCH:
            disguise = partial(with_random_words, ratio=ratio, terms=self._terms, rng=self._rng)
            yield self._searcher(RANDOM_DECOYS, SEARCHES, ratio, disguise, leak)
        for ratio in DECOYS_PER_SEARCH:
            borrow = partial(with_others_searches, ratio=ratio, rng=self._rng)
            yield self._searcher(BORROWED_DECOYS, SEARCHES, ratio, borrow, leak)

    def shelves(self, leak: Row) -> Iterator[Row]:
        """A log names no feeds, so a shelf is a slice of its articles that no reader chooses."""
        articles = self._terms.counts.shape[0]
        folds = np.arange(len(self._reads)) % FOLDS
        orders = {
            POPULAR_SHELF: [self._ranks(self._readers(folds != fold)) for fold in range(FOLDS)],
            RANDOM_SHELF: [self._ranks(np.zeros(articles)) for _ in range(FOLDS)],
        }
        for (client, ranks), share in product(orders.items(), SHELF_SHARES):
            size = round(share * articles)
            places = (ranks[fold][later] for fold, later in zip(folds, self._later, strict=True))
            yield _row(client, 0, 0, size, [(place < size).mean() for place in places]) | leak

    def _searcher(self, client: str, count: int, ratio: int, disguise: Disguise, leak: Leak) -> Row:
        def sent(histories: list[Ints]) -> list[list[str]]:
            return disguise([searches(read, self._terms, count) for read in histories])

        by_word, sizes, finds = self._terms.counts.T.tocsr(), [], []
        for words, later in zip(sent(self._earlier), self._later, strict=True):
            fetched = np.zeros(by_word.shape[1], bool)
            for column in map(self._terms.column.__getitem__, words):
                fetched[by_word.indices[by_word.indptr[column] : by_word.indptr[column + 1]]] = True
            sizes.append(fetched.sum())
            finds.append(fetched[later].mean())
        row = _row(client, count, ratio * count, round(float(np.mean(sizes))), finds)
        return row | leak(Terms.of_words(sent(self._reads)))

    def _readers(self, counted: Bools) -> Floats:
        """How many of those readers read each article lately."""
        read = np.concatenate(list(compress(self._later, counted)))
        return np.bincount(read, minlength=self._terms.counts.shape[0]).astype(float)

    def _ranks(self, scores: Floats) -> Ints:
        """From 0 for the highest, with ties at random."""
        return np.argsort(np.lexsort((self._rng.random(len(scores)), -scores)))


def asks_for(row: Row) -> str:
    if row["client"] in SHELVES:
        return "the same for all"
    return f"{row['searches']} real, {row['decoys']} decoys"


def _row(client: str, real: int, decoys: int, fetched: int, finds: list[float]) -> Row:
    described = {"client": client, "searches": real, "decoys": decoys, "articles_fetched": fetched}
    return described | flattened({"finds": Estimate.of(np.array(finds), 0, 1)})
