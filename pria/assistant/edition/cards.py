"""Stories as this reader sees them. A card is built only when it may be shown."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from pria.assistant.context import Context
from pria.assistant.edition.follows import followed_threads
from pria.assistant.edition.knowledge import Knowledge, knowledge_of
from pria.assistant.edition.leading import Lead, Taste, choose_lead
from pria.assistant.edition.mutes import Mutes, mutes_of
from pria.assistant.news.stories import stories_by_id
from pria.clock import iso
from pria.model.cards import Card, CardContent, CardThread
from pria.model.edition import Place
from pria.model.marks import Mark
from pria.model.stories import Story
from pria.store import cards, pictures, stories
from pria.store.cards import RANKING
from pria.store.forgotten import FOR_GOOD, Forgotten

_LARGEST_BATCH = 256
_NAMED_FROM = 8


class Dealt(NamedTuple):
    card: Card
    story: Story
    lead: Lead
    known: bool

    @property
    def is_news(self) -> bool:
        """Whether it has anything to tell this reader."""
        return not self.known and self.card["verdict"] != "dislike"

    @property
    def is_unread(self) -> bool:
        return not (self.card["read"] or self.card["verdict"])

    @property
    def suits(self) -> bool:
        return not (self.lead.is_foreign or self.lead.is_filler)


class Deck:
    """Deals cards for one request, and builds each only once."""

    def __init__(self, context: Context, mutes: Mutes | None = None) -> None:
        self.context, self.store = context, context.store
        self.ranking = ranking = RANKING.get(self.store)
        self.version = ranking.get("version", 1) if ranking else 0
        self._filler_read = ranking.get("filler_read", []) if ranking else []
        self.mutes = mutes or mutes_of(self.store)
        self._forgotten = Forgotten(self.store)
        self._followed = followed_threads(self.store)
        self._dealt: dict[tuple[int, int | None], Dealt | None] = {}

    @cached_property
    def order(self) -> list[Place]:
        return cards.order(self.store)

    def deal(
        self, story_ids: Iterable[int], feed_id: int | None = None, at_first: int = 8
    ) -> Iterator[Dealt]:
        """Less those that are muted, forgotten or gone. An article of the feed leads, if given."""
        waiting, size = iter(story_ids), at_first
        while batch := list(islice(waiting, size)):
            if unbuilt := [each for each in batch if (each, feed_id) not in self._dealt]:
                built = {dealt.story.id: dealt for dealt in self._build(unbuilt, feed_id)}
                for each in unbuilt:
                    found = built.get(each) or built.get(stories.current_id(self.store, each))
                    self._dealt[each, feed_id] = found
            yield from filter(None, (self._dealt[each, feed_id] for each in batch))
            size = min(2 * size, _LARGEST_BATCH)

    def one(self, story_id: int, feed_id: int | None = None) -> Dealt | None:
        return next(self.deal([story_id], feed_id), None)

    def _build(self, story_ids: Sequence[int], feed_id: int | None) -> Iterator[Dealt]:
        store = self.store
        found = [story for story in stories_by_id(self.context, story_ids) if self._allows(story)]
        languages = self.context.settings.feeds.languages
        taste = Taste(store, languages, self._filler_read, self.mutes, feed_id)
        entities = cards.entities(store, (each for story in found for each in _sample(story)))
        pictured = pictures.of_stories(store, (story.id for story in found))
        threads = stories.threads(store, {story.facts.thread_id for story in found})
        for story, knowledge in zip(found, knowledge_of(store, found), strict=True):
            if lead := choose_lead(story, taste):
                card = _card(
                    story,
                    lead,
                    knowledge,
                    _names([entities.get(each, []) for each in _sample(story)]),
                )
                card["picture"] = str(pictured[story.id]) if story.id in pictured else None
                if (thread := threads.get(story.facts.thread_id)) and thread.stories > 1:
                    card["thread"] = CardThread(
                        id=str(story.id),
                        title=thread.title,
                        stories=thread.stories,
                        followed=thread.id in self._followed,
                    )
                yield Dealt(card, story, lead, knowledge.known)

    def _allows(self, story: Story) -> bool:
        forgotten = FOR_GOOD in map(self._forgotten.page_until, story.keys)
        return not (forgotten or self.mutes.hides_story(story))


def suited_first(dealt: Iterable[Dealt]) -> Iterator[Dealt]:
    """Filler and other languages come last."""
    unsuited = []
    for each in dealt:
        if each.suits:
            yield each
        else:
            unsuited.append(each)
    yield from unsuited


def plain_card(content: CardContent, mark: Mark | None) -> Card:
    """With nothing that needs its story to be in the pool."""
    return {
        **content,
        "outlets": len({each["source"] for each in (content, *content["also"])}),
        "score": 0,
        "why": f"From {content['source']}",
        "read": mark is not None and mark.opened,
        "verdict": mark.verdict if mark else None,
        "saved": mark is not None and mark.saved_at is not None,
        "section": None,
        "seen": False,
        "version": mark.version if mark else 0,
        "update": False,
        "previously": None,
        "thread": None,
        "picture": None,
        "discussion": None,
    }


def content_of(story: Story, lead: Lead, entities: list[str]) -> CardContent:
    return {
        "id": str(story.id),
        **lead.outlet,
        "summary": lead.article.summary if lead.article else "",
        "published": iso(lead.article.published if lead.article else story.published),
        "also": lead.others,
        "entities": entities,
    }


def _sample(story: Story) -> list[int]:
    return [article.analysis_id for article in story.articles[:_NAMED_FROM]]


def _names(of_articles: list[list[str]]) -> list[str]:
    """Commonest first. One that only one of several articles has is often a slip."""
    counts = Counter(name for names in of_articles for name in names)
    fewest = 2 if len(of_articles) > 3 else 1
    return [name for name, count in counts.most_common() if count >= fewest]


def _card(story: Story, lead: Lead, knowledge: Knowledge, entities: list[str]) -> Card:
    return {
        **plain_card(content_of(story, lead, entities), knowledge.mark),
        "outlets": story.facts.outlets,
        "read": knowledge.read,
        "seen": knowledge.seen,
        "version": story.facts.version,
        "update": knowledge.update,
        "previously": knowledge.previously,
        "discussion": next(filter(None, (each.discussion for each in story.articles)), None),
    }
