"""Which cards a mute hides."""

import re
from functools import lru_cache

from pria.assistant.cards import CardContent, Coverage
from pria.store import mutes
from pria.store.database import Store
from pria.urls import parent_sites

# Chinese, Japanese and Thai do not put spaces between words, so a phrase may start anywhere.
_SPACED_LETTER = r"[^\W\u0e00-\u0e7f\u3040-\u9fff]"


class Mutes:
    def __init__(self, store: Store) -> None:
        self.listed = mutes.listed(store)
        self._sources = {_fold(m["value"]) for m in self.listed if m["kind"] == "source"}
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

    def _hides(self, coverage: Coverage) -> bool:
        return self.hides_source(coverage["source"], coverage["site"]) or self.hides_text(
            coverage["title"]
        )


def _fold(text: str) -> str:
    return text.casefold().replace("’", "'")


@lru_cache(maxsize=1024)
def _whole(phrase: str) -> re.Pattern[str]:
    return re.compile(f"(?<!{_SPACED_LETTER}){re.escape(phrase)}(?!{_SPACED_LETTER})")
