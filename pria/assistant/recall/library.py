"""Everything that can be found, as arrays. A worker keeps them from one search to the next."""

import json
from dataclasses import dataclass, field

import numpy as np

from pria.assistant.context import Context
from pria.language.analyser import Analyser
from pria.language.analysis import DIMENSIONS, Indices
from pria.language.texts import text_of
from pria.ranking.relevance import PassageSpace, TitleSpace
from pria.store import analyses, passages, search
from pria.store.database import Store

# Pages wait for the next refresh to be analysed. This many of the newest need not.
_EMBEDDED_AT_ONCE = 100
_NO_EMBEDDING = bytes(2 * DIMENSIONS)


@dataclass(frozen=True)
class Library:
    ids: Indices
    """Ascending. A page's or save's place here is its row."""
    titles: TitleSpace
    text_rows: Indices
    """By a text's id, its owner's row, or -1."""
    passage_ids: Indices
    """Ascending: those that have vectors."""
    passages: PassageSpace
    unspaced_titles: dict[int, str]

    def rows_of(self, ids: list[int]) -> Indices:
        """Those of hidden pages are left out."""
        wanted = np.array(ids, np.intp)
        rows = self.ids.searchsorted(wanted)
        is_inside = rows < len(self.ids)
        found: Indices = rows[is_inside][self.ids[rows[is_inside]] == wanted[is_inside]]
        return found

    def owners_of(self, passage_ids: Indices) -> Indices:
        owners: Indices = self.text_rows[passage_ids // passages.PER_TEXT]
        return owners


@dataclass
class _Shelf:
    """One store's vectors by one encoder. An analysis or a text never changes under its id."""

    embeddings: dict[int, bytes] = field(default_factory=dict)
    unanalysed: dict[str, bytes] = field(default_factory=dict)
    vectors: dict[int, bytes] = field(default_factory=dict)
    last: tuple[search.Listing, Library] | None = None


_shelves: dict[bytes, _Shelf] = {}


def library_of(context: Context, analyser: Analyser) -> Library:
    """Call it inside a snapshot. Only what is new since the last call is read."""
    store = context.store
    name = store.keyed_hash("library", f"{store.path} {analyser.model}")
    shelf = _shelves.pop(name, _Shelf())
    _shelves.clear()
    listing = search.listing(store, analyser.model)
    if not shelf.last or shelf.last[0] != listing:
        shelf.last = None  # Its memory is needed.
        shelf.last = listing, _build(store, analyser, shelf, listing)
    _shelves[name] = shelf
    return shelf.last[1]


def _build(store: Store, analyser: Analyser, shelf: _Shelf, listing: search.Listing) -> Library:
    analysis_ids = dict(zip(json.loads(listing.ids), json.loads(listing.analysis_ids), strict=True))
    for hidden in json.loads(listing.hidden_ids):
        del analysis_ids[hidden]
    ids = np.array(sorted(analysis_ids), dtype=np.intp)
    embeddings = _embeddings(store, analyser, shelf, analysis_ids)
    titles = analyses.matrix(b"".join(embeddings.get(each, _NO_EMBEDDING) for each in ids.tolist()))

    texts = np.array(json.loads(listing.texts), dtype=np.intp).reshape(-1, 3)
    text_rows = np.full(texts[:, 0].max(initial=0) + 1, -1)
    text_ids, owners, is_embedded = texts[np.isin(texts[:, 1], ids)].T
    text_rows[text_ids] = np.searchsorted(ids, owners)
    wanted = sorted(text_ids[is_embedded > 0].tolist())
    known = shelf.vectors | passages.vectors(store, set(wanted) - shelf.vectors.keys())
    shelf.vectors = {text_id: known[text_id] for text_id in wanted}
    passage_ids = [
        text_id * passages.PER_TEXT + place
        for text_id, vectors in shelf.vectors.items()
        for place in range(len(vectors) // DIMENSIONS)
    ]
    return Library(
        ids,
        TitleSpace(titles),
        text_rows,
        np.array(passage_ids, dtype=np.intp),
        PassageSpace(b"".join(shelf.vectors.values())),
        search.unspaced_titles(store),
    )


def _embeddings(
    store: Store, analyser: Analyser, shelf: _Shelf, analysis_ids: dict[int, int]
) -> dict[int, bytes]:
    """Those of titles, by the page's or save's id."""
    wanted = set(analysis_ids.values())
    known = shelf.embeddings | search.embeddings(
        store, wanted - shelf.embeddings.keys(), analyser.model
    )
    shelf.embeddings = {each: known[each] for each in wanted & known.keys()}
    found = {each: known[analysis] for each, analysis in analysis_ids.items() if analysis in known}

    waiting = search.newest(store, analysis_ids.keys() - found.keys(), _EMBEDDED_AT_ONCE)
    texts = {
        page.id: text_of(page.title, page.description, page.url or "")
        for page in search.details(store, waiting).values()
    }
    shelf.unanalysed = {
        text: shelf.unanalysed.get(text)
        or analyser.embed([text]).astype(analyses.EMBEDDING_TYPE).tobytes()
        for text in texts.values()
    }
    return found | {each: shelf.unanalysed[text] for each, text in texts.items()}
