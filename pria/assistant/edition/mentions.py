"""The pool's articles that mention a name or phrase."""

from pria.model.edition import Mention
from pria.news.phrases import phrase
from pria.store import pool
from pria.store.database import Store


def mentions_of(store: Store, typed: str, limit: int = -1) -> list[Mention]:
    """The index narrows them down, and the phrase decides. `limit` keeps to the newest."""
    wanted = phrase(typed)
    clues = wanted.clues()
    likely = (
        pool.mentions(store, clues, limit) if clues else pool.mentions_within(store, typed, limit)
    )
    return [each for each in likely if wanted.found_in(each.title, each.summary)]
