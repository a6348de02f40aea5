"""Give each page its kind, and say whether its subject is sensitive."""

from functools import cache
from typing import TYPE_CHECKING

from pria.assistant.context import Context
from pria.assistant.models import analyser_for
from pria.history.address import locate
from pria.history.discretion import is_sensitive
from pria.history.shapes import kind_of
from pria.model.history import Meaning, PageKind, Subject
from pria.store import analyses, pages

if TYPE_CHECKING:
    from pria.history.meaning import Meanings
    from pria.language.analyser import Analyser

BATCH = 1000


def classify_pages(context: Context) -> None:
    """Those that are new or retitled. With none, no model is loaded."""
    waiting = pages.unclassified(context.store)
    for start in range(0, len(waiting), BATCH):
        batch = waiting[start : start + BATCH]
        judged = zip(batch, _title_meanings(context, batch), strict=True)
        pages.classify(context.store, [(page, *_classify(page, meant)) for page, meant in judged])
        context.progress("Classifying pages", start + len(batch), len(waiting))


def meaning_of(context: Context, text: str, subject: Subject = "title") -> Meaning:
    """The first call loads the encoder."""
    return _meanings(analyser_for(context), subject).of(text)


def _title_meanings(context: Context, batch: list[pages.Unclassified]) -> list[Meaning]:
    """Most pages were analysed by their title alone, and need not meet the encoder again."""
    store, analyser = context.store, analyser_for(context)
    meanings = _meanings(analyser, "title")
    known = {
        page.id: page.analysis_id
        for page in batch
        if page.analysis_id and not analyser.is_cased
        if page.text_hash == store.keyed_hash("text", page.title)
    }
    vectors = dict(zip(known, analyses.contents(store, known.values())[0], strict=True))
    return [
        meanings.of_embedded(page.title, vectors[page.id])
        if page.id in vectors
        else meanings.of(page.title)
        for page in batch
    ]


def _classify(page: pages.Unclassified, meaning: Meaning) -> tuple[PageKind, bool]:
    if not (place := locate(page.url or "")):
        return "read", is_sensitive(page.title, meaning)
    spelt = f"{page.title} {place.site} {place.address.path}"
    return kind_of(place.address, page.title), is_sensitive(spelt, meaning)


@cache
def _meanings(analyser: "Analyser", subject: Subject) -> "Meanings":
    from pria.history.meaning import Meanings, examples_of

    return Meanings(examples_of(subject), analyser.embed, analyser.model)
