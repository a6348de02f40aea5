"""The pool's articles that mention a name or phrase."""

from pria.model.edition import Mention
from pria.news.phrases import phrase
from pria.store import article_words
from pria.store.database import Store


def mentions_of(store: Store, typed: str, limit: int = -1) -> list[Mention]:
    """The index narrows them down, and the phrase decides. `limit` keeps to the newest."""
    wanted = phrase(typed)
    clues = wanted.clues()
    likely = (
        article_words.mentions(store, clues, limit)
        if clues
        else article_words.mentions_within(store, typed, limit)
    )
    return [each for each in likely if wanted.found_in(each.title, each.summary)]
