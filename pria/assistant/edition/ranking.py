"""Score the pool, and keep what the edition is chosen from. No card is built here."""

from collections import Counter

import numpy as np

from pria.assistant.context import Context
from pria.assistant.edition import follows, holding
from pria.assistant.edition.ordering import Contenders, reorder
from pria.assistant.edition.sittings import CAUGHT_UP, NEVER
from pria.assistant.profile.derived import withdrawals
from pria.assistant.profile.scoring import score_stories
from pria.clock import DAY
from pria.language.analysis import Flags, Floats, Indices
from pria.model.edition import Ranking
from pria.news.filler import filler_kind
from pria.ranking.pipeline import Stories
from pria.store import analyses, article_words, cards, pool, revisions, stories
from pria.store.cards import RANKING
from pria.store.database import Store

_CONTENDERS = 1500
_EXPLAINED = 300
_OLDEST = 60 * DAY
# Someone reads a kind of filler if so many of their latest pages are of that kind.
_FILLER_PAGES, _LATEST_PAGES = 2, 1000


def rank_stories(context: Context) -> None:
    store = context.store
    context.progress("Ranking", 0, 1)
    with store.snapshot():
        inputs, found = revisions.current(store), pool.candidates(store)
        version, filler_read = stories.current_version(store), _filler_read(store)
    ids = np.array([each.story_id for each in found], dtype=int)
    is_backlog = np.array([each.is_backlog for each in found], dtype=bool)
    # A back catalogue is never new, and so never a pick.
    developments = np.where(is_backlog, NEVER, [each.development for each in found]).astype(int)
    pooled = _as_arrays(found, is_backlog)
    scored = score_stories(context, pooled)
    is_pick = scored.is_pick | (not scored.personalised)
    ranking = Ranking(
        made_at=context.now(),
        personalised=scored.personalised,
        inputs=inputs,
        version=version,
        filler_read=filler_read,
    )

    starts_over = _starts_over(RANKING.get(store), ranking)
    since = NEVER if starts_over else CAUGHT_UP.get(store)["version"]
    by_score = np.argsort(-scored.scores, kind="stable")
    best = _best(by_score, is_pick & (developments > since))
    explained = best[:_EXPLAINED]
    reasons = dict(zip(ids[explained].tolist(), scored.reasons(explained), strict=True))
    with store.transaction():
        if withdrawals(store) != inputs["withdrawals"]:
            return  # These reasons may quote a page that has since been forgotten.
        if starts_over:
            CAUGHT_UP.drop(store)
            holding.release(store)
        RANKING.put(store, ranking)
        cards.put_reasons(store, reasons, keep=holding.held_stories(context))
        cards.put_rest(store, ids[by_score[~np.isin(by_score, best)]].tolist())
        contenders = Contenders(
            ids[best],
            scored.scores[best],
            analyses.embeddings(store, pooled.analysis_ids[best]),
            np.unique([pooled.sites[n] for n in best], return_inverse=True)[1],
            developments[best],
            is_pick[best],
        )
        contenders.save(store)
        reorder(context, contenders)
        article_words.add_new(store)
        follows.look_for_phrases(store)
        cards.note_revisited(store)
    context.progress("Ranking", 1, 1)


def _starts_over(before: Ranking | None, now: Ranking) -> bool:
    """After an import, a new feed or a picked subject, what was passed over may be wanted."""
    return before is not None and (
        before["inputs"].get("choices") != now["inputs"]["choices"]
        or now["personalised"] > before["personalised"]
    )


def _as_arrays(found: list[pool.Candidate], is_backlog: Flags) -> Stories:
    """A back catalogue counts as old, however lately its feed was added."""
    published: Floats = np.array([each.published for each in found])
    first_seen: Floats = np.array([each.first_seen for each in found])
    published = np.maximum(published, first_seen - _OLDEST)
    return Stories(
        np.array([each.analysis_id for each in found], dtype=int),
        published,
        np.where(is_backlog, published, first_seen),
        np.array([each.outlets for each in found], dtype=int),
        [each.site for each in found],
    )


def _best(by_score: Indices, is_pick: Flags) -> Indices:
    """Picks first, with as much room again for stories that a like may lift."""
    picks = by_score[is_pick[by_score]][: _CONTENDERS // 2]
    best: Indices = np.r_[picks, by_score[~np.isin(by_score, picks)]][:_CONTENDERS]
    return best


def _filler_read(store: Store) -> list[str]:
    pages = cards.latest_pages(store, _LATEST_PAGES)
    kinds = Counter(filler_kind(title, f"//{key}") for key, title in pages.items())
    return [kind for kind, count in kinds.items() if kind and count >= _FILLER_PAGES]
