"""Which of a story's articles leads its card, for this reader."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pria.assistant.edition.mutes import Mutes
from pria.model.articles import Article
from pria.model.stories import Outlet, Story
from pria.news.filler import filler_kind
from pria.store import cards
from pria.store.database import Store


class Taste(NamedTuple):
    store: Store
    languages: Sequence[str]
    filler_read: Sequence[str]
    mutes: Mutes
    feed_id: int | None = None

    def is_foreign(self, article: Article) -> bool:
        return cards.language(self.store, article.analysis_id) not in (None, *self.languages)

    def is_filler(self, outlet: Outlet) -> bool:
        return filler_kind(outlet["title"], outlet["url"]) not in (None, *self.filler_read)

    def is_muted(self, outlet: Outlet) -> bool:
        hidden = self.mutes.hides_source(outlet["source"], outlet["site"])
        return hidden or self.mutes.hides_text(outlet["title"])


class Lead(NamedTuple):
    outlet: Outlet
    article: Article | None
    """None for a headline that is known only from one of Google's clusters."""
    others: list[Outlet]
    is_foreign: bool
    is_filler: bool


def choose_lead(story: Story, taste: Taste) -> Lead | None:
    """The story's own lead, unless it is muted, foreign or filler and another is not."""
    outlets = [each for each in (_outlet_of(story), *story.also) if not taste.is_muted(each)]
    if not outlets:
        return None
    articles = {each.url or each.via_google: each for each in reversed(story.articles)}
    posted = {
        each.url or each.via_google for each in story.articles if each.feed_id == taste.feed_id
    }
    since = story.articles[0].first_seen if story.facts.developed_at else 0

    @cache
    def drawbacks(place: int) -> tuple[bool, ...]:
        outlet = outlets[place]
        article = articles.get(_address(outlet))
        # A headline from a cluster is in the language of the feed that listed it.
        return (
            bool(posted) and _address(outlet) not in posted,
            taste.is_foreign(article or story.articles[0]),
            taste.is_filler(outlet),
            article is not None and taste.mutes.hides_text(article.summary),
            not article or article.first_seen < since,
        )

    place = min(range(len(outlets)), key=drawbacks) if any(drawbacks(0)) else 0
    best, (_, is_foreign, is_filler, is_muted, _) = outlets[place], drawbacks(place)
    if is_muted:
        return None
    if place:
        is_filler = is_filler or 2 * sum(map(taste.is_filler, outlets)) > len(outlets)
    others = [each for each in outlets if each is not best]
    return Lead(best, articles.get(_address(best)), others, is_foreign, is_filler)


def _outlet_of(story: Story) -> Outlet:
    return Outlet(
        title=story.title,
        source=story.source,
        site=story.site,
        url=story.url,
        direct=story.direct,
        via_google=story.via_google,
    )


def _address(outlet: Outlet) -> str | None:
    return outlet["url"] if outlet["direct"] else outlet["via_google"]
