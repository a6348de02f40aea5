"""Average linkage that starts from the groups that there are, and looks only near what changed."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from pria.language.analysis import Floats
from pria.news.stories.gist import Gist
from pria.news.stories.usage import Usage, Weighed

Pair = tuple[int, int]

_RIVALS = 8
_BLOCK = 128


def nearest(
    changed: Mapping[int, Gist], ids: Sequence[int], centres: Floats, reach: Callable[[Gist], float]
) -> set[Pair]:
    """Each changed group with the few nearest to it, among its like and the rows of `centres`."""
    own = np.array([gist.centre for gist in changed.values()])
    everyone, pairs = np.array([*changed, *ids]), set[Pair]()
    floors = [reach(gist) for gist in changed.values()]
    most = min(_RIVALS + 1, len(everyone))
    for start in range(0, len(own), _BLOCK):
        block = own[start : start + _BLOCK]
        for row, cosines in enumerate(np.hstack([block @ own.T, block @ centres.T]), start):
            near = np.flatnonzero(cosines >= floors[row])
            if len(near) > most:
                near = near[np.argpartition(-cosines[near], most)[:most]]
            one = int(everyone[row])
            pairs.update((min(one, other), max(one, other)) for other in everyone[near].tolist())
    return {(one, other) for one, other in pairs if one != other}


def link(
    gists: Mapping[int, Gist],
    pairs: Iterable[Pair],
    usage: Usage,
    score: Callable[[Weighed, Weighed], float],
) -> dict[int, int]:
    """Join the likest pair until none scores above zero. Gives each group's lowest fellow id."""
    weighed: dict[int, Weighed] = {}
    members = {group: [group] for group in gists}
    neighbours: dict[int, set[int]] = defaultdict(set)
    queue: list[tuple[float, int, int, int]] = []

    def consider(one: int, other: int) -> None:
        for group in (one, other):
            if group not in weighed:
                weighed[group] = usage.weigh(gists[group])
        neighbours[one].add(other)
        neighbours[other].add(one)
        if (likeness := score(weighed[one], weighed[other])) > 0:
            count = len(members[one]) + len(members[other])
            heapq.heappush(queue, (-likeness, min(one, other), max(one, other), count))

    for pair in pairs:
        consider(*pair)
    while queue:
        _, kept, absorbed, count = heapq.heappop(queue)
        # Groups only grow, so a count that differs means that the score is out of date.
        if not (kept in members and absorbed in members):
            continue
        if len(members[kept]) + len(members[absorbed]) != count:
            continue
        members[kept] += members.pop(absorbed)
        weighed[kept] = usage.weigh(Gist.sum([weighed[kept].gist, weighed.pop(absorbed).gist]))
        for other in neighbours.pop(kept) | neighbours.pop(absorbed):
            if other != kept and other in members:
                consider(kept, other)
    return {group: kept for kept, groups in members.items() for group in groups}
