"""Walk from the profile to the news, and store a card for each unread story."""

from collections.abc import Sequence

import numpy as np

from pria.assistant.context import Context
from pria.assistant.edition.ordering import Scored, reorder
from pria.assistant.profile.derived import withdrawals
from pria.assistant.profile.learning import Profile, load_profile
from pria.assistant.wording import walk_reason
from pria.clock import DAY, iso
from pria.language.analysis import Floats
from pria.model.cards import CardContent, RankedCard, Ranking
from pria.model.stories import Story
from pria.ranking.candidates import Candidates
from pria.ranking.pipeline import Dates, score
from pria.ranking.reasons import Reason
from pria.store import cards, marks, revisions
from pria.store.cards import RANKING
from pria.store.forgotten import FOR_GOOD, Forgotten

MARK_DAYS = 180

# A shorter headline, such as "Morning briefing", can head many different stories.
_TELLING_WORDS = 5


def rank_stories(
    context: Context, stories: Sequence[Story], pool: Candidates, seen: dict[str, int]
) -> None:
    """`seen` holds the revisions as they were when the stories were read."""
    store = context.store
    context.progress("Ranking", 0, 1)
    with store.snapshot():
        inputs = revisions.current(store) | {"news": seen["news"]}
        profile = load_profile(context, steered=True)
    scores, reasons = _scores_and_reasons(profile, stories, pool)
    unread = _unread(context, stories)
    ranked = [
        RankedCard(
            stories[n].id,
            stories[n].analysis_id,
            _content(stories[n], list(pool.corpus.entities[n])),
            reasons[n],
            stories[n].google_position,
        )
        for n in unread
    ]
    scored = Scored(
        np.array([card.story_id for card in ranked], dtype=int),
        scores[unread],
        pool.corpus.embeddings[unread],
        np.unique([stories[n].site for n in unread], return_inverse=True)[1],
    )
    summary = Ranking(made_at=context.now(), personalised=bool(profile.reads), inputs=inputs)
    with store.transaction():
        if withdrawals(store) != seen["withdrawals"]:
            return  # These reasons may quote a page that has since been forgotten.
        cards.replace(store, ranked, {stories[n].id: _names(stories[n]) for n in unread})
        scored.save(store)
        marks.unpin_all(store)
        marks.expire(store, before=context.now() - MARK_DAYS * DAY)
        RANKING.put(store, summary)
        reorder(context, scored)
    context.progress("Ranking", 1, 1)


def _scores_and_reasons(
    profile: Profile, stories: Sequence[Story], pool: Candidates
) -> tuple[Floats, list[str]]:
    dates = Dates(*np.array([(s.published, s.first_seen) for s in stories]).reshape(-1, 2).T)
    scores, walk = score(profile.reads, profile.topics, pool, dates)
    if not walk:
        return scores, ["In the sources' own order"] * len(stories)
    return scores, [_line(reason, profile) for reason in walk.reasons()]


def _line(reason: Reason, profile: Profile) -> str:
    pages = len(profile.pages)
    return walk_reason(
        [profile.pages[read].title for read, _ in reason.reads if read < pages],
        [profile.starters[read - pages] for read, _ in reason.reads if read >= pages],
        [name for name, _ in reason.entities],
        reason.topic_words,
    )


def _unread(context: Context, stories: Sequence[Story]) -> list[int]:
    names = [_names(story) for story in stories]
    read = cards.names_already_read(context.store, (name for some in names for name in some))
    forgotten = Forgotten(context.store)
    return [
        n
        for n, story in enumerate(stories)
        if read.isdisjoint(names[n]) and FOR_GOOD not in map(forgotten.page_until, story.keys)
    ]


def _names(story: Story) -> list[str]:
    """Google News hides addresses, so a story is also known by its headlines."""
    return [*story.keys, *(t for t in story.titles if len(t.split()) >= _TELLING_WORDS)]


def _content(story: Story, entities: list[str]) -> CardContent:
    return {
        "id": str(story.id),
        "title": story.title,
        "summary": story.summary,
        "url": story.url,
        "direct": story.direct,
        "via_google": story.via_google,
        "source": story.source,
        "site": story.site,
        "published": iso(story.published),
        "also": story.also,
        "entities": entities,
    }
