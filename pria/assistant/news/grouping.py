"""Rounds of grouping: new articles into stories, and changed stories into threads.

A round reads every recent story's centre, and nothing else of those that it does not touch.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

import numpy as np

from pria.assistant.context import Context
from pria.language.analysis import DIMENSIONS
from pria.language.models import MULTILINGUAL, kit_for
from pria.model.stories import Member
from pria.news.stories import citations, likeness
from pria.news.stories.facts import Telling, describe
from pria.news.stories.gist import VECTOR_TYPE, Gist
from pria.news.stories.linkage import Pair, link, nearest
from pria.news.stories.usage import Usage
from pria.store import marks, rounds, stories

# Of new articles, and of stale stories. It keeps memory flat through a large first fetch.
ROUND_SIZE = 5000

# How many stories show how words are used, and how many stand for a thread.
_SAMPLE, _PER_THREAD = 1500, 24


class Round:
    """Call `run` inside a transaction."""

    def __init__(self, context: Context) -> None:
        self._store, self._now = context.store, context.now()
        self._languages = context.settings.feeds.languages
        self._is_multilingual = kit_for(self._languages) is MULTILINGUAL
        self._number = rounds.begin(self._store)
        self._members: dict[int, list[Member]] = defaultdict(list)
        self._gists: dict[int, Gist] = {}

    def run(self) -> None:
        touched = {*rounds.stale(self._store, ROUND_SIZE), *self._take_in()}
        self._read(touched)
        rounds.note_fresh(self._store, touched)
        if not self._members:
            return
        for story_id, members in self._members.items():
            self._gists[story_id] = Gist.sum([Gist.of(m, self._is_multilingual) for m in members])
        self._load_centres()
        pairs = self._near(likeness.reach_of_event)
        self._load({*rounds.newest(self._store, _SAMPLE), *_both(pairs)})
        usage = Usage(self._gists.values())
        self._merge(link(self._gists, pairs, usage, likeness.of_event))
        near = self._near(likeness.reach_of_affair)
        self._describe(near)
        self._thread(near, usage)

    def _take_in(self) -> set[int]:
        """Put each new article in the story that cites it, or in one of its own."""
        store, new = self._store, rounds.ungrouped(self._store, ROUND_SIZE)
        # A marked story that comes back after it has left the pool is the same story.
        marked = marks.stories_at(store, (article.key for article in new))
        own = {each.id: each.story_id or marked.get(each.key) or each.id for each in new}
        cited = [citation for each in new for citation in citations.citations_of(each)]
        earlier, story_of = rounds.cited(store, (each.name for each in cited))
        joined = citations.join(cited, earlier, story_of | own)
        known = rounds.states(store, joined)
        placed = {article_id: joined[story_id] for article_id, story_id in own.items()}
        stories.assign(store, placed, self._now)
        for story_id in known:
            if joined[story_id] != story_id:
                stories.merge(store, story_id, joined[story_id])
        rounds.note_grouped(store, cited, self._number)
        return set(placed.values())

    def _read(self, story_ids: Iterable[int]) -> None:
        for member in rounds.members(self._store, story_ids):
            self._members[member.article.story_id or member.article.id].append(member)

    def _load_centres(self) -> None:
        since = min(gist.published for gist in self._gists.values()) - likeness.MAX_GAP
        stored = rounds.centres(self._store, since)
        self._ids = [story_id for story_id in stored if story_id not in self._members]
        packed = np.frombuffer(b"".join([stored.pop(each) for each in self._ids]), VECTOR_TYPE)
        self._centres = packed.reshape(-1, DIMENSIONS).astype(np.float32)

    def _near(self, reach: Callable[[Gist], float]) -> set[Pair]:
        changed = {story_id: self._gists[story_id] for story_id in self._members}
        return nearest(changed, self._ids, self._centres, reach)

    def _load(self, story_ids: set[int]) -> None:
        stored = rounds.gists(self._store, story_ids - self._gists.keys())
        self._gists |= {packed.story_id: Gist.unpack(packed) for packed in stored}

    def _merge(self, joined: Mapping[int, int]) -> None:
        moves = {absorbed: kept for absorbed, kept in joined.items() if absorbed != kept}
        self._read({*moves, *moves.values()} - self._members.keys())
        parts = defaultdict(list)
        for absorbed, kept in sorted(moves.items()):
            parts[kept].append(self._gists.pop(absorbed))
            self._members[kept] += self._members.pop(absorbed)
        for kept, gists in parts.items():
            self._gists[kept] = Gist.sum([self._gists[kept], *gists])
        # Nobody has seen a story that was founded in this round, so it needs no alias.
        states = rounds.states(self._store, moves)
        shown = {each for each in moves if states[each].thread_id}
        for absorbed in shown:
            stories.merge(self._store, absorbed, moves[absorbed])
        stories.dissolve(self._store, {each: moves[each] for each in moves.keys() - shown})
        self._centres[np.isin(self._ids, [*moves, *parts])] = 0

    def _describe(self, near: set[Pair]) -> None:
        self._load(_both(near))
        forerunner_of, described = likeness.forerunners(self._gists, near), []
        states = rounds.states(self._store, {*self._members, *forerunner_of.values()})
        tellings = {each: Telling(state, self._gists[each]) for each, state in states.items()}
        for story_id, members in self._members.items():
            story, forerunner = tellings[story_id], tellings.get(forerunner_of.get(story_id, 0))
            facts, told = describe(
                story, members, forerunner, self._languages, self._number, self._now
            )
            described.append((facts, told, story.gist.pack(story_id)))
        rounds.keep(self._store, described)

    def _thread(self, near: set[Pair], usage: Usage) -> None:
        thread_of = rounds.threads_of(self._store, _both(near))
        linked = ((thread_of[one], thread_of[other]) for one, other in near)
        pairs = {(min(pair), max(pair)) for pair in linked if pair[0] != pair[1]}
        main = rounds.main_stories(self._store, _both(pairs), _PER_THREAD)
        self._load(set(main))
        parts = defaultdict(list)
        for story_id in sorted(main.keys() & self._gists.keys()):
            parts[main[story_id]].append(self._gists[story_id].damped())
        gists = {thread_id: Gist.sum(some) for thread_id, some in parts.items()}
        pairs = {(one, other) for one, other in pairs if one in gists and other in gists}
        rounds.join_threads(self._store, link(gists, pairs, usage, likeness.of_affair))


def _both(pairs: Iterable[Pair]) -> set[int]:
    return {each for pair in pairs for each in pair}
