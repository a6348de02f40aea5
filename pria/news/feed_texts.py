"""The text of articles whose feeds carry it."""

import re
from collections.abc import Mapping

from pria.language.passages import tidied
from pria.markup import text_of_markup
from pria.store import article_texts
from pria.store.database import Store

# Anything shorter is a summary, and so is a text that breaks off.
_SHORTEST = 1000
_BREAKS_OFF = re.compile(
    r"(…|\.\.\.|\b(read (the )?(more|full|rest|on)|continue reading|weiterlesen|lire la suite"
    r"|leer más|czytaj (więcej|dalej))\b.{0,80})\W*\Z",
    re.IGNORECASE,
)
_FOOTER = re.compile(r"\nThe post .{1,400} (appeared first|first appeared) on .*\Z")


def keep_feed_texts(store: Store, markups: Mapping[int, str]) -> None:
    """Takes each article's fullest HTML, by its id."""
    for article_id, markup in markups.items():
        if len(markup) >= _SHORTEST:
            text = _FOOTER.sub("", tidied(text_of_markup(markup)))
            if len(text) >= _SHORTEST and not _BREAKS_OFF.search(text[-200:]):
                article_texts.put(store, article_id, article_texts.ArticleText("ready", text))
