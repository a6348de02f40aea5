"""Whether the last ranking still stands."""

from pria.store import revisions
from pria.store.cards import RANKING
from pria.store.database import Store

# New visits and articles wait for the next refresh. These do not.
_URGENT = ("choices", "withdrawals")


def is_overtaken(store: Store) -> bool:
    """Whether the user has done something that the ranking does not yet show."""
    ranking, current = RANKING.get(store), revisions.current(store)
    return ranking is not None and any(ranking["inputs"].get(s) != current[s] for s in _URGENT)
