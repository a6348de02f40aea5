"""Give each passage its vector."""

from pria.assistant.context import Context
from pria.assistant.models import analyser_for, kit_of
from pria.store import passages

_STEP = "Indexing page text"


def embed_texts(context: Context) -> None:
    """Each text is stored as it is done, so an interruption costs little."""
    store = context.store
    if not (waiting := passages.unembedded(store, kit_of(context).name)):
        return
    from pria.ranking.relevance import PassageSpace

    analyser = analyser_for(context)
    with store.unflushed():
        for done, text in enumerate(waiting):
            context.progress(_STEP, done, len(waiting))
            pieces = passages.of_text(store, text.id).values()
            embeddings = analyser.embed([under_title(text.title, piece) for piece in pieces])
            passages.put_vectors(store, text.id, analyser.model, PassageSpace.pack(embeddings))
    context.progress(_STEP, len(waiting), len(waiting))


def under_title(title: str, passage: str) -> str:
    """A passage often leaves its subject unsaid."""
    return f"{title[:120]}. {passage}"
