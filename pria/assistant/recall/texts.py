"""Remember the text of what was read or saved."""

from collections.abc import Iterable

from pria.assistant.context import Context
from pria.language.passages import blocks_of, passages_of, tidied
from pria.language.unspaced import split_words
from pria.store import article_texts, passages

_OPENING = 400


def keep_text(context: Context, findable_id: int, text: str, imported: bool = False) -> bool:
    """Give a page its text, or a save, under minus its story's id. False if nothing was stored.

    Its words can be searched at once. Its vectors wait for `embed_texts`.
    """
    store, text = context.store, tidied(text)
    with store.transaction():
        known = passages.stored(store, findable_id)
        if not text or (known and not _is_better(passages.StoredText(text, imported), known)):
            return False
        pieces = [(passage, split_words(passage)) for passage in passages_of(text)]
        prose = (b["text"] for b in blocks_of(text[: 10 * _OPENING]) if b["kind"] == "paragraph")
        passages.note_opening(store, findable_id, " ".join(prose)[:_OPENING])
        return passages.put(store, findable_id, pieces, imported)


def drop_texts(context: Context, page_ids: Iterable[int]) -> None:
    """For pages that stay. One that goes takes its text along."""
    with context.store.transaction():
        passages.drop(context.store, page_ids := list(page_ids))
        for page_id in page_ids:
            passages.note_opening(context.store, page_id, "")
        context.store.scrub()


def drop_undone_texts(context: Context) -> None:
    drop_texts(context, passages.no_longer_imported(context.store))


def adopt_texts(context: Context, keys: Iterable[str] | None = None) -> None:
    """Give pages and saves the text that the pool has for them, before it expires there."""
    store = context.store
    with store.transaction():
        among = article_texts.keys(store) if keys is None else keys
        for findable_id, key in article_texts.lacking(store, among).items():
            if found := article_texts.at(store, key):
                keep_text(context, findable_id, found.text)


def _is_better(new: passages.StoredText, known: passages.StoredText) -> bool:
    """An import outranks a later visit, and a paywall's teaser never replaces the article."""
    if new.imported != known.imported and new.text == known.text:
        return new.imported
    return new != known and new.imported >= known.imported and 2 * len(new.text) > len(known.text)
