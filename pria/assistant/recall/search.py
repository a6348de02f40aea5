"""Find something that was read, from a vague memory of it."""

from functools import cache

import numpy as np

from pria.assistant.context import Context
from pria.assistant.models import install_models
from pria.clock import iso
from pria.errors import InputError, LimitError
from pria.language.analyser import Analyser
from pria.language.analysis import Flags, Floats
from pria.language.query import keywords, parse_query
from pria.model.pages import Found, SearchablePage
from pria.ranking.relevance import relevance
from pria.store import analyses
from pria.store import search as index

MAX_QUERY_LENGTH = 1000

# The least cosine that counts as a find. A lone word or two is near to anything by chance.
_NEAR_SHORT, _NEAR_LONG = 0.35, 0.15
_EVERY_WORD_BONUS = 0.3
_CLOSE_TO_BEST = 0.6
_NO_EMBEDDING = bytes(2 * analyses.EMBEDDING_WIDTH)


def search(context: Context, query: str, limit: int = 20) -> list[Found]:
    text = query.encode(errors="ignore").decode().strip()
    if not text:
        raise InputError("Say what to look for, such as: sleep and memory last month")
    if len(text) > MAX_QUERY_LENGTH:
        raise LimitError(f"A search can be at most {MAX_QUERY_LENGTH} characters long.")
    pages = index.searchable(context.store)
    if not pages:
        return []
    ids = np.array([page.id for page in pages])
    parsed = parse_query(text, context.now(), {page.site for page in pages})
    fits = np.array([not parsed.sites or page.site in parsed.sites for page in pages])
    if parsed.period:
        fits &= np.isin(ids, index.read_between(context.store, *parsed.period))

    if not parsed.subject:
        scores, found = np.array([page.last_read for page in pages]), fits
    else:
        embeddings = analyses.matrix(b"".join(p.embedding or _NO_EMBEDDING for p in pages))
        scores, found = _match(context, parsed.subject, pages, embeddings)
        if _holds_a_good_match(scores, found & fits):
            found &= fits
        elif parsed.period or parsed.sites:
            # The memory of when or where was wrong, or those words were part of the subject.
            scores, found = _match(context, text, pages, embeddings)
    best = np.flatnonzero(found)[np.argsort(-scores[found], kind="stable")][:limit]
    return [
        {"title": p.title, "url": p.url, "site": p.site, "read_at": iso(p.last_read)}
        for p in index.details(context.store, ids[best].tolist())
    ]


def _match(
    context: Context, subject: str, pages: list[SearchablePage], embeddings: Floats
) -> tuple[Floats, Flags]:
    """Each page's score, and whether it is worth showing at all."""
    words = keywords(subject)
    by_words = index.word_scores(context.store, words)
    word_scores = np.array([by_words.get(page.id, 0.0) for page in pages])
    whole = np.isin([page.id for page in pages], index.with_every_word(context.store, words))
    if not _analyser.cache_info().currsize:
        install_models(context)
    meaning = _analyser().embed([subject])[0]
    near = embeddings @ meaning > (_NEAR_SHORT if len(words) <= 2 else _NEAR_LONG)
    scores = relevance(meaning, embeddings, word_scores) + _EVERY_WORD_BONUS * whole
    return scores, near | (word_scores > 0)


def _holds_a_good_match(scores: Floats, chosen: Flags) -> bool:
    return bool(chosen.any() and scores[chosen].max() >= _CLOSE_TO_BEST * scores.max())


@cache
def _analyser() -> Analyser:
    """Kept, so that a second search in the app does not load the model again."""
    return Analyser()
