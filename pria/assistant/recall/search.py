"""Find something that was read or saved, from a vague memory of it."""

import re
from typing import NamedTuple

import numpy as np

from pria.assistant.context import Context
from pria.assistant.models import analyser_for, kit_of
from pria.assistant.recall.evidence import checked, fitting, gather, pages_holding
from pria.assistant.recall.library import Library, library_of
from pria.clock import iso
from pria.language.analysis import Flags, Floats, Indices
from pria.language.models import ENGLISH
from pria.language.passages import sentences_of, unmarked
from pria.language.query import Query, keywords, parse_query
from pria.model.recall import Findable, Found
from pria.store import passages
from pria.store import search as index

# The least cosine that counts as a find. A lone word or two is near to anything by chance.
_NEAR_SHORT, _NEAR_LONG = 0.35, 0.15
# Small, because a word shared by chance must not bury a paraphrase.
_TITLE_WORD, _PASSAGE_WORD = 0.005, 0.006
_ALL_IN_PAGE, _ALL_IN_PASSAGE = 0.3, 0.35
# The best of a text's many passages is near by chance more often than a title is.
_PASSAGE_HANDICAP = 0.15
_SECOND_WITNESS = 0.1

# Shares of the best score.
_CLOSE_TO_BEST, _FAR_BEHIND = 0.6, 0.3
# So many pages of the named site or days go first even when those elsewhere match far better.
_ON_TRUST = 3

_LATIN = re.compile("[a-z0-9]", re.IGNORECASE)


class _Matches(NamedTuple):
    scores: Floats
    is_find: Flags
    is_plausible: Flags
    passage_ids: Indices
    """Each page's best passage, or 0."""


def search(context: Context, query: str, limit: int = 20) -> list[Found]:
    store, text = context.store, checked(query, "sleep and memory last month")
    if not (sites := index.sites(store)):
        return []
    parsed, analyser = parse_query(text, context.now(), sites), analyser_for(context)
    with store.snapshot():
        library = library_of(context, analyser)
        # A page and its save are one find.
        best = _best(context, library, parsed, 2 * limit)
        pages, finds = index.details(store, best), dict[str, Findable]()
        for each in best:
            finds.setdefault(pages[each].key, pages[each])
        words = keywords(parsed.subject)
        return [
            _found(context, page, best[page.id], words) for page in list(finds.values())[:limit]
        ]


def _best(context: Context, library: Library, query: Query, limit: int) -> dict[int, int]:
    """The ids of pages, best first, each with that of its best passage."""
    fits = fitting(context, library, query)
    if not query.subject:
        return dict.fromkeys(index.newest(context.store, library.ids[fits].tolist(), limit), 0)
    matches = _match(context, library, query.subject)
    rows = _ranked(matches, matches.is_find & fits)
    if query.period or query.sites:
        # "Life on Mars" may be a title, even for someone who has been to mars.com.
        as_typed = pages_holding(context.store, library, "title", keywords(query.literal))
        titled = _ranked(matches, as_typed.all(axis=0) & ~fits)
        if len(rows) and matches.scores[rows[0]] >= _CLOSE_TO_BEST * matches.scores.max():
            rows = np.concatenate([rows[:1], titled, rows[1:]])
        else:
            trusted = _ranked(matches, matches.is_plausible & fits)[:_ON_TRUST]
            elsewhere = _match(context, library, query.literal)
            rows = np.concatenate([trusted, _ranked(elsewhere, elsewhere.is_find)])
    rows = rows[:limit]
    return dict(zip(library.ids[rows].tolist(), matches.passage_ids[rows].tolist(), strict=True))


def _ranked(matches: _Matches, chosen: Flags) -> Indices:
    # Of equals, the page that came last goes first.
    rows = np.flatnonzero(chosen)[::-1]
    return rows[np.argsort(-matches.scores[rows], kind="stable")]


def _match(context: Context, library: Library, subject: str) -> _Matches:
    # To the English encoder, all Chinese is much the same.
    is_legible = kit_of(context) != ENGLISH or bool(_LATIN.search(subject))
    meaning = is_legible * analyser_for(context).embed([subject])[0]
    seen = gather(context.store, library, subject, meaning)
    has_words = bool(seen.words)
    by_title = (
        is_legible * library.titles.scores(meaning)
        + _TITLE_WORD * (seen.rarity @ seen.in_title + seen.rarity @ seen.in_page) / 2
        + _ALL_IN_PAGE * has_words * (seen.in_page.all(axis=0) + 0.2 * seen.in_title.all(axis=0))
    )
    held = seen.in_passage | seen.in_title[:, seen.owners]
    by_passage = (
        np.maximum(seen.passage_cosines - _PASSAGE_HANDICAP, 0)
        + _PASSAGE_WORD * (seen.rarity @ held)
        + _ALL_IN_PASSAGE * has_words * held.all(axis=0)
    )
    by_text, cosines = by_title.copy(), seen.title_cosines.copy()
    by_text[seen.owners] = -1
    np.maximum.at(by_text, seen.owners, by_passage)
    np.maximum.at(cosines, seen.owners, seen.passage_cosines)
    scores = np.maximum(by_title, by_text) + _SECOND_WITNESS * np.minimum(by_title, by_text)

    passage_ids = np.zeros_like(library.ids)
    is_best = by_passage.astype(by_text.dtype) == by_text[seen.owners]
    passage_ids[seen.owners[is_best]] = seen.passage_ids[is_best]
    has_a_word = seen.in_page.sum(axis=0) > 0
    has_a_word[seen.owners[seen.in_passage.any(axis=0)]] = True
    near = _NEAR_SHORT if len(seen.words) <= 2 else _NEAR_LONG
    return _Matches(
        scores,
        (has_a_word | (cosines > near)) & (scores >= _FAR_BEHIND * scores.max(initial=0)),
        has_a_word | (cosines > _NEAR_LONG),
        passage_ids,
    )


def _found(context: Context, page: Findable, passage_id: int, words: list[str]) -> Found:
    passage = passages.between(context.store, passage_id, passage_id).get(passage_id, "")
    excerpt = max(
        sentences_of(passage or page.description),
        key=lambda sentence: sum(word in sentence.lower() for word in words),
        default="",
    )
    return Found(
        title=page.title,
        url=page.url,
        site=page.site,
        read_at=iso(page.read_at),
        excerpt=unmarked(excerpt).strip(),
        has_text=page.text_id is not None,
    )
