"""Which cards a mute hides."""

import re
from collections import Counter
from collections.abc import Sequence

from pria.assistant.context import Context
from pria.assistant.edition.mentions import mentions_of
from pria.model.cards import CountedMute, Mute, MuteKind
from pria.model.stories import Story
from pria.news.phrases import Phrases, folded
from pria.store import mutes, pool
from pria.store.database import Store
from pria.urls import parent_sites, typed_site

_LOOKS_LIKE_SITE = re.compile(r"(https?://)?([\w-]+\.)+[^\W\d]{2,}(:\d+)?(/\S*)?", re.IGNORECASE)


class Mutes:
    def __init__(self, listed: Sequence[Mute]) -> None:
        self.listed = list(listed)
        sources = [mute["value"] for mute in listed if mute["kind"] == "source"]
        self._names, self._sites = set(map(folded, sources)), set(map(site_in, sources))
        self._phrases = Phrases(mute["value"] for mute in listed if mute["kind"] != "source")

    def hides_source(self, source: str, site: str) -> bool:
        return bool(self._names) and (
            folded(source) in self._names or not self._sites.isdisjoint(parent_sites(site))
        )

    def hides_text(self, *texts: str) -> bool:
        return self._phrases.found_in(*texts)

    def hides_story(self, story: Story) -> bool:
        """Whether it is about something muted, and does not only mention it in passing."""
        if not self._phrases:
            return False
        lead = story.articles[0]
        headlines = sum(self.hides_text(article.title) for article in story.articles)
        return self.hides_text(lead.title, lead.summary) or _is_most(headlines, len(story.articles))


def mutes_of(store: Store) -> Mutes:
    return Mutes(mutes.listed(store))


def counted_mutes(context: Context) -> list[CountedMute]:
    """With how many of the current stories each one hides."""
    store = context.store
    with store.snapshot():
        listed = mutes.listed(store)
        sources = pool.sources(store) if any(mute["kind"] == "source" for mute in listed) else []
        return [{**mute, "hides": _hidden_by(store, mute, sources)} for mute in listed]


def site_in(value: str) -> str | None:
    """The site that a typed value names, if it looks like one."""
    return typed_site(value) if _LOOKS_LIKE_SITE.fullmatch(value) else None


def kind_of(store: Store, value: str) -> MuteKind:
    """Whether a typed value names a source or is a phrase. "Node.js" is not a site."""
    as_source = Mutes([{"kind": "source", "value": value}])
    known = any(as_source.hides_source(*source) for source in pool.sources(store))
    return "source" if known or (site_in(value) and value.islower()) else "phrase"


def _hidden_by(store: Store, mute: Mute, sources: list[tuple[str, str]]) -> int:
    alone = Mutes([mute])
    if mute["kind"] == "source":
        return pool.carried_only_by(store, (each for each in sources if alone.hides_source(*each)))
    found = mentions_of(store, mute["value"])
    headlines = Counter(each.story_id for each in found if alone.hides_text(each.title))
    sizes = pool.sizes(store, headlines)
    mostly = {story_id for story_id, count in headlines.items() if _is_most(count, sizes[story_id])}
    return len(mostly.union(each.story_id for each in found if each.is_lead))


def _is_most(some: int, of: int) -> bool:
    return 2 * some >= of
