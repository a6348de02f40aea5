"""Which cards a mute hides."""

import re
from functools import lru_cache

from pria.model.cards import CardContent
from pria.model.stories import Outlet
from pria.store import cards, mutes
from pria.store.database import Store
from pria.urls import parent_sites, typed_site

# Chinese, Japanese and Thai do not put spaces between words, so a phrase may start anywhere.
_SPACED_LETTER = r"[^\W\u0e00-\u0e7f\u3040-\u9fff]"
_LOOKS_LIKE_SITE = re.compile(r"(https?://)?([\w-]+\.)+[^\W\d]{2,}(:\d+)?(/\S*)?", re.IGNORECASE)


class Mutes:
    def __init__(self, store: Store) -> None:
        self.listed = mutes.listed(store)
        self._sources = {
            _fold(name)
            for mute in self.listed
            if mute["kind"] == "source"
            for name in (mute["value"], site_in(mute["value"]))
            if name
        }
        self._phrases = [_fold(m["value"]) for m in self.listed if m["kind"] != "source"]

    def hides_source(self, source: str, site: str) -> bool:
        return bool(self._sources) and not self._sources.isdisjoint(
            [_fold(source), *parent_sites(site)]
        )

    def hides_text(self, *texts: str) -> bool:
        if not self._phrases:
            return False
        text = _fold(" | ".join(texts))
        return any(phrase in text and _whole(phrase).search(text) for phrase in self._phrases)

    def applied_to(self, card: CardContent) -> CardContent | None:
        """The card without muted coverage. Another outlet leads if its own source is muted."""
        if not self.listed:
            return card
        if self.hides_text(card["title"], card["summary"], *card["entities"]):
            return None
        also = [coverage for coverage in card["also"] if not self._hides(coverage)]
        if not self.hides_source(card["source"], card["site"]):
            return {**card, "also": also}
        if not also:
            return None
        return {**card, **also[0], "summary": "", "also": also[1:]}

    def _hides(self, coverage: Outlet) -> bool:
        return self.hides_source(coverage["source"], coverage["site"]) or self.hides_text(
            coverage["title"]
        )


def site_in(value: str) -> str | None:
    """The site that a typed value names, if it looks like one."""
    return typed_site(value) if _LOOKS_LIKE_SITE.fullmatch(value) else None


def kind_of(store: Store, value: str) -> str:
    """Whether a typed value names a source or is a phrase. "Node.js" is not a site."""
    wanted = {_fold(value), site_in(value)}
    coverage = (c for card in cards.contents(store) for c in (card, *card["also"]))
    known = any(
        wanted.intersection([_fold(c["source"]), *parent_sites(c["site"])[:-1]]) for c in coverage
    )
    return "source" if known or (site_in(value) and value.islower()) else "phrase"


def _fold(text: str) -> str:
    return text.casefold().replace("’", "'")


@lru_cache(maxsize=1024)
def _whole(phrase: str) -> re.Pattern[str]:
    return re.compile(f"(?<!{_SPACED_LETTER}){re.escape(phrase)}(?!{_SPACED_LETTER})")
