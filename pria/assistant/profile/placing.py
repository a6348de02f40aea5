"""Sort the pages into interests, which keep their ids, names and steering as pages come and go."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from pria.assistant.context import Context
from pria.assistant.history.classifying import classify_pages
from pria.assistant.profile.derived import withdrawals
from pria.assistant.profile.subjects import subject_embeddings
from pria.language.analysis import Corpus
from pria.model.profile import Placed
from pria.profile.placing import Placer
from pria.profile.space import Space
from pria.profile.subjects import DELICATE, is_listed
from pria.store import analyses, graph, interests
from pria.store.database import Store

# Each of these is compared with each other. Of a long history's first night, an even sample is.
MOST_COMPARED = 6000

_BLOCK = 2000
# With fewer pages it was a first guess, and is judged again.
_ESTABLISHED = 4


def place_pages(context: Context, space: Space) -> None:
    classify_pages(context)
    store = context.store
    with store.snapshot():
        withdrawn, members = withdrawals(store), graph.members(store)
        members = members[:: 1 + len(members) // MOST_COMPARED]
        reads = Corpus(*analyses.contents(store, [page.analysis_id for page in members]))
        before, outside = interests.placed(store), interests.unplaced(store)
    if not members:
        return
    settled = _settled(before)
    placer = Placer(reads, space, subject_embeddings(context))
    names = placer.place([settled.get(page.id) for page in members])
    found = {page.id: name for page, name in zip(members, names, strict=True)}
    others = [page_id for page_id in outside if page_id not in found]
    for start in range(0, len(others), _BLOCK):
        block = others[start : start + _BLOCK]
        embeddings = analyses.contents(store, map(outside.__getitem__, block))[0]
        found.update(zip(block, placer.place_others(embeddings, names), strict=True))
    earlier = {page.page_id: page.name for page in before}
    moves = {page_id: name for page_id, name in found.items() if name != earlier.get(page_id)}
    with store.transaction():
        if withdrawals(store) == withdrawn:  # Or a name may be from a page since forgotten.
            _move(store, moves)


def _settled(placed: Sequence[Placed]) -> dict[int, str]:
    sizes = Counter(page.name for page in placed)
    return {p.page_id: p.name for p in placed if p.emphasis or sizes[p.name] >= _ESTABLISHED}


def _move(store: Store, moves: Mapping[int, str | None]) -> None:
    """A page takes on the steering of its interest, and a new interest that of its pages."""
    levels = interests.levels(store)
    interests.place(store, moves, set(filter(is_listed, filter(None, set(moves.values())))))
    interests.judge_names(store, never=DELICATE)
    by_interest = defaultdict(list)
    for page in interests.placed(store):
        by_interest[str(page.interest_id)].append(page)
    for interest_id, pages in by_interest.items():
        level = levels.get(interest_id, round(fmean(page.emphasis for page in pages)))
        graph.set_emphasis(store, [page.page_id for page in pages if page.emphasis != level], level)
