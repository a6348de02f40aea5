"""The user's reading as a plain list, for the attack lab."""

from pria.assistant.context import Context
from pria.language.analysis import Floats
from pria.model.pages import ReadPage
from pria.store import analyses, overview


def reading_list(context: Context) -> tuple[list[ReadPage], Floats]:
    """The pages, newest first, and their embeddings."""
    with context.store.snapshot():
        pages = overview.reading(context.store)
        return pages, analyses.embeddings(context.store, [page.analysis_id for page in pages])
