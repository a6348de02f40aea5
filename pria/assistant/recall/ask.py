"""Answer a question with the words of something that was read. Nothing is generated."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from pria.assistant.context import Context
from pria.assistant.models import analyser_for
from pria.assistant.recall.embedding import under_title
from pria.assistant.recall.evidence import Evidence, checked, fitting, gather
from pria.assistant.recall.library import Library, library_of
from pria.clock import iso
from pria.language.analysis import Flags
from pria.language.answerer import Answerer
from pria.language.confidence import is_sure
from pria.language.passages import sentences_of, unmarked
from pria.language.query import parse_query
from pria.language.quoting import can_answer, quote_of, words_held
from pria.model.recall import Answer, Findable
from pria.store import passages, search
from pria.store.database import Store

# The answering model reads this many passages, then the sentences of the best few.
_PASSAGES, _PAGES_WITHOUT_TEXT, _READ_CLOSELY = 6, 2, 3
_MOST_SENTENCES = 12
# What a word adds to a cosine, for each unit of its rarity.
_WORD = 0.03
# A passage so far behind the nearest is not worth the model's time.
_NEAR_ENOUGH = 0.35
# The rest are in the answering model's points.
_IS_NEAR, _COVERS = 3.0, 5.0
_UNREAD, _HOPELESS, _FAR_BEHIND = -12.0, -7.0, 3.0


class _Candidate(NamedTuple):
    page: Findable
    before: str
    """The rest of its first paragraph, as `after` is of its last."""
    text: str
    after: str
    nearness: float


class _Quote(NamedTuple):
    rank: float
    is_sure: bool
    answer: Answer


def ask(context: Context, question: str, limit: int = 3) -> list[Answer]:
    """Best first, and empty when nothing answers."""
    sure = (quote for quote in _quotes(context, question) if quote.is_sure)
    answers: list[Answer] = []
    for *_, answer in sorted(sure, key=lambda quote: -quote.rank):
        if not any(_overlap(answer["quote"], other["quote"]) for other in answers):
            answers.append(answer)
    return answers[:limit]


def _quotes(context: Context, question: str) -> Iterator[_Quote]:
    store, text = context.store, checked(question, "how long did the eclipse last?")
    if not (sites := search.sites(store)):
        return
    query, analyser = parse_query(text, context.now(), sites), analyser_for(context)
    with store.snapshot():
        library = library_of(context, analyser)
        # In "who won in 2019?", the year is not when it was read.
        fits = fitting(context, library, query) if query.is_memory else None
        if fits is None or not fits.any():
            fits = np.ones(len(library.ids), bool)
        text = (query.subject or text) if query.is_memory else text
        meaning = analyser.embed([text])[0]
        seen = gather(store, library, text, meaning)
        candidates = [
            each
            for each in _candidates(store, library, seen, fits)
            if any(can_answer(unmarked(sentence)) for sentence in sentences_of(each.text))
        ]
    nearest = max((each.nearness for each in candidates), default=0)
    candidates = [each for each in candidates if each.nearness > nearest - _NEAR_ENOUGH]
    titled = [under_title(candidate.page.title, candidate.text) for candidate in candidates]
    scores = _answerer().scores(text, titled)
    ranks = scores + _IS_NEAR * np.array([candidate.nearness for candidate in candidates])
    for place in np.argsort(-ranks)[:_READ_CLOSELY]:
        if scores[place] > _HOPELESS and ranks[place] > ranks.max() - _FAR_BEHIND:
            # Made afresh, since a text that has only just come has no vectors yet.
            cosine = float(analyser.embed([titled[place]])[0] @ meaning)
            yield _quote(text, seen, candidates[place], float(scores[place]), cosine)


def _candidates(
    store: Store, library: Library, seen: Evidence, fits: Flags
) -> Iterator[_Candidate]:
    nearness = seen.passage_cosines + _WORD * (seen.rarity @ seen.in_passage)
    places = np.flatnonzero(fits[seen.owners])
    places = places[np.argsort(-nearness[places])[:_PASSAGES]]
    # A post's words, a save's summary or a headline may hold the answer too.
    by_title = seen.title_cosines + _WORD * (seen.rarity @ seen.in_page)
    rows = np.setdiff1d(np.flatnonzero(fits), library.text_rows, assume_unique=True)
    rows = rows[np.argsort(-by_title[rows])[:_PAGES_WITHOUT_TEXT]]

    pages = search.details(store, library.ids[[*seen.owners[places], *rows]].tolist())
    for place in places:
        passage_id = int(seen.passage_ids[place])
        near = passages.between(store, passage_id - 1, passage_id + 1)
        text = near[passage_id]
        yield _Candidate(
            pages[library.ids[seen.owners[place]]],
            near.get(passage_id - 1, "").rpartition("\n")[2],
            text,
            "" if text.endswith("\n") else near.get(passage_id + 1, "").partition("\n")[0],
            float(nearness[place]),
        )
    for row in rows:
        page = pages[library.ids[row]]
        text = f"{page.title}\n{page.description}"
        yield _Candidate(page, "", text, "", float(by_title[row]))


def _quote(question: str, seen: Evidence, found: _Candidate, score: float, cosine: float) -> _Quote:
    page, shares = found.page, seen.rarity / seen.rarity.sum()
    sentences = [*sentences_of(found.before), *sentences_of(found.text), *sentences_of(found.after)]
    covered = words_held(sentences, seen.words) @ shares
    likeliest = np.argsort(-covered, kind="stable")
    read = [n for n in likeliest if can_answer(unmarked(sentences[n]))][:_MOST_SENTENCES]
    scores = np.full(len(sentences), _UNREAD)
    scores[read] = _answerer().scores(question, (unmarked(sentences[n]).strip() for n in read))

    paragraph_of = np.cumsum([False, *(sentence.endswith("\n") for sentence in sentences[:-1])])
    best = read[np.argmax((scores + _COVERS * covered)[read])]
    places = np.flatnonzero(paragraph_of == paragraph_of[best])
    paragraph = [sentences[n] for n in places]
    paragraph[0] = unmarked(paragraph[0])
    quote = quote_of(paragraph, scores[places], seen.words)

    whole = " ".join([page.title, *sentences])
    quoted, near = words_held([quote, whole], seen.words)
    sentence = scores[places].max()
    return _Quote(
        rank=sentence + score + _COVERS * (quoted @ shares) + _IS_NEAR * found.nearness,
        is_sure=is_sure(max(sentence, score), cosine, seen.rarity, near, len(seen.title_cosines)),
        answer=Answer(
            quote=quote,
            title=page.title,
            url=page.url,
            site=page.site,
            read_at=iso(page.read_at),
            paragraph="".join(paragraph).strip(),
            has_text=page.text_id is not None,
        ),
    )


def _overlap(one: str, other: str) -> bool:
    return not {*map(str.strip, sentences_of(one))}.isdisjoint(map(str.strip, sentences_of(other)))


@cache
def _answerer() -> Answerer:
    """Kept, so that a second question in the app does not load the model again."""
    return Answerer()
