"""Opening, liking, disliking and saving a story, and what the profile learns from each."""

from itertools import chain
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from pria.assistant.context import Context
from pria.assistant.edition import follows, holding
from pria.assistant.edition.cards import Dealt, Deck, content_of
from pria.assistant.edition.lookup import no_such_story
from pria.assistant.edition.mutes import Mutes
from pria.assistant.history.intake import record_visits, retract_visits
from pria.assistant.privacy.rules import Rules
from pria.clock import iso
from pria.errors import NotFoundError
from pria.model.cards import CardContent
from pria.model.history import Signal, Visit
from pria.model.marks import Mark
from pria.model.stories import Outlet
from pria.store import marks, stories
from pria.urls import MAX_URL_LENGTH, clean_url, page_key, site_of, url_key

Text = Annotated[str, StringConstraints(max_length=MAX_URL_LENGTH)]
StoryId = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,18}$")]
Version = Annotated[int, Field(ge=0, lt=2**53)]

_CARDS = "pria:cards"


class CardCopy(BaseModel):
    """A phone sends this along, because the story may have expired by the time it is heard."""

    title: Text
    url: Text
    summary: Text = ""
    source: Text = ""


class MarkStory(BaseModel, coerce_numbers_to_str=True):
    type: Literal["open", "like", "dislike", "clear", "save", "unsave"]
    id: StoryId
    version: Version | None = None
    url: Text | None = Field(default=None, description="The link that was opened or meant.")
    card: CardCopy | None = None


def mark_story(context: Context, action: MarkStory, at: float) -> None:
    store, deck = context.store, Deck(context)
    story_id = stories.current_id(store, int(action.id))
    # A muted story can still be named by its id.
    dealt = deck.one(story_id) or Deck(context, Mutes([])).one(story_id)
    dealt = dealt and _as_in_the_edition(deck, dealt)
    before = marks.find(store, story_id)
    content = _shown(dealt, action) if dealt else before.content if before else None
    content = content or _content_of(context, action.card, story_id, at)
    latest = dealt.story.facts.version if dealt else 0
    version = max(min(action.version or latest, latest), before.version if before else 0)

    if action.type == "open":
        if not (outlet := _opened(content, action.url)):
            return
        # Like a visit, it leaves no mark during a pause or on a site that is kept out.
        if Rules(context).objection(_key_of(outlet, story_id), outlet["site"], at):
            return
        holding.hold(deck, [story_id], at, on_screen=False)
        _keep_copy(context, before, content, dealt)
        marks.update(store, story_id, at, opened=True, version=version)
        summary = content["summary"] if outlet is content else _summary_of(outlet, dealt)
        _learn_from(context, outlet, summary, _key_of(outlet, story_id), "visit", at)
    elif action.type in ("save", "unsave"):
        _keep_copy(context, before, content, dealt)
        marks.update(store, story_id, at, saved_at=at if action.type == "save" else None)
    else:
        if action.type == "like":
            holding.hold(deck, [story_id], at, on_screen=False)
        _judge(context, _keep_copy(context, before, content, dealt), action.type, version, at)


def _judge(context: Context, mark: Mark, action: str, version: int, at: float) -> None:
    from pria.assistant.edition.ordering import reorder

    verdict = None if action == "clear" else action
    version = version if verdict else mark.version
    marks.update(context.store, mark.id, at, verdict=verdict, judged_at=at, version=version)
    if verdict != mark.verdict:
        retract_visits(context, _CARDS, mark.key, "like")
        if verdict == "like":
            _learn_from(context, mark.content, mark.content["summary"], mark.key, "like", at)
    reorder(context)
    holding.choose_again(context)


def _keep_copy(
    context: Context, before: Mark | None, content: CardContent, dealt: Dealt | None
) -> Mark:
    """The card as it is now, unless an earlier one was saved or liked."""
    if before and (not dealt or before.saved_at or before.verdict == "like"):
        return before
    story_id, article = int(content["id"]), dealt.lead.article if dealt else None
    analysis_id = article.analysis_id if article else None
    marks.add(context.store, story_id, _key_of(content, story_id), content, analysis_id)
    mark = marks.find(context.store, story_id)
    assert mark
    return mark


def _as_in_the_edition(deck: Deck, dealt: Dealt) -> Dealt:
    """There, a followed feed's post leads its card."""
    followed = follows.followed_feeds(deck.store)
    if followed.isdisjoint(map(str, dealt.story.feed_ids)) or not (
        edition := holding.current(deck)
    ):
        return dealt
    feed_id = next((s.feed_id for s in edition["slots"] if s.story_id == dealt.story.id), None)
    return deck.one(dealt.story.id, feed_id) or dealt


def _shown(dealt: Dealt, action: MarkStory) -> CardContent:
    """Another article may have led the card that the reader had, or be the one that they named."""
    lead, named = dealt.lead, action.card.url if action.card else action.url
    other = next((each for each in lead.others if each["url"] == named), None)
    if other and other["direct"]:
        article = next((each for each in dealt.story.articles if each.url == other["url"]), None)
        rest = [lead.outlet, *(each for each in lead.others if each is not other)]
        lead = lead._replace(outlet=other, article=article, others=rest)
    return content_of(dealt.story, lead, dealt.card["entities"])


def _content_of(context: Context, copy: CardCopy | None, story_id: int, at: float) -> CardContent:
    if not (copy and (url := clean_url(copy.url))):
        raise no_such_story(story_id)
    content: CardContent = {
        "id": str(story_id),
        "title": copy.title,
        "summary": copy.summary,
        "url": url,
        "direct": "/" in url_key(url),
        "via_google": None,
        "source": copy.source or site_of(url),
        "site": site_of(url),
        "published": iso(at),
        "also": [],
        "entities": [],
    }
    if Rules(context).objection(_key_of(content, story_id), content["site"], at) == "forgotten":
        raise NotFoundError("That story was forgotten.")
    return content


def _opened(content: CardContent, url: str | None) -> Outlet | None:
    """None for a publisher's front page or a search, where nothing has been read yet."""
    if not url:
        return content
    outlets = (content, *content["also"])
    direct = (each for each in outlets if each["direct"] and url_key(each["url"]) == url_key(url))
    return next(chain(direct, (each for each in outlets if each["via_google"] == url)), None)


def _summary_of(outlet: Outlet, dealt: Dealt | None) -> str:
    articles = dealt.story.articles if dealt else []
    return next((each.summary for each in articles if each.url == outlet["url"]), "")


def _key_of(outlet: Outlet, story_id: int) -> str:
    """Stories known only by their publisher's front page must not all become one page."""
    if outlet["direct"]:
        return page_key(outlet["url"])
    return f"{outlet['site'] or site_of(outlet['url'])}?story={story_id}"


def _learn_from(
    context: Context, outlet: Outlet, summary: str, key: str, signal: Signal, at: float
) -> None:
    url, key = (outlet["url"], "") if outlet["direct"] else ("", key)
    visit = Visit(url, outlet["title"], at, description=summary, signal=signal, key=key)
    record_visits(context, [visit], "pria", _CARDS, "Read in PrIA", chosen=True)
