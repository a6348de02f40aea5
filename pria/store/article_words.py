"""The index of the pool's headlines and summaries."""

from collections.abc import Sequence

from pria.model.edition import Mention
from pria.store.database import Store


def add_new(store: Store) -> None:
    store.run(
        "INSERT INTO article_words (rowid, title, summary) SELECT id, title, summary FROM articles"
        " WHERE id > (SELECT coalesce(max(id), 0) FROM article_words_docsize)"
    )


def purge(store: Store) -> None:
    """Until now, the words of a deleted article were only marked as deleted."""
    store.run("INSERT INTO article_words (article_words) VALUES ('optimize')")


def mentions(store: Store, clues: Sequence[str], limit: int = -1) -> list[Mention]:
    """The articles that have any of these runs of words, newest first."""
    found = (
        "SELECT rowid FROM article_words WHERE article_words MATCH ? ORDER BY rowid DESC LIMIT ?"
    )
    return _mentions(store, found, [_any_of(clues), limit])


def mentions_within(store: Store, text: str, limit: int = -1) -> list[Mention]:
    """The slow way, for scripts that the index cannot split into words."""
    found = (
        "SELECT id FROM articles WHERE instr(lower(title || ' ' || summary), lower(?))"
        " ORDER BY id DESC LIMIT ?"
    )
    return _mentions(store, found, [text, limit])


def matching(store: Store, words: Sequence[str], clues: Sequence[str]) -> list[int]:
    """The stories with all the words in one article, or else with a clue. Best first."""
    every_word = " AND ".join(map(_quoted, words))
    return store.column(
        """
        WITH found AS MATERIALIZED (
            SELECT rowid AS id, -bm25(article_words, 3, 1) AS fit
            FROM article_words WHERE article_words MATCH ?
        )
        SELECT story_id FROM found JOIN articles USING (id) JOIN story_facts USING (story_id)
        GROUP BY story_id ORDER BY max(fit) * (2 - 1.0 / count(*)) DESC, latest DESC
        """,
        [f"({every_word}) OR {_any_of(clues)}"],
    )


def _mentions(store: Store, found: str, parameters: Sequence[object]) -> list[Mention]:
    return store.records(
        Mention,
        "SELECT story_id, title, summary, id = lead_id AS is_lead"
        f" FROM articles JOIN story_facts USING (story_id) WHERE id IN ({found})",
        parameters,
    )


def _any_of(runs: Sequence[str]) -> str:
    return " OR ".join(map(_quoted, runs)) or '""'


def _quoted(words: str) -> str:
    # Quoted, they cannot be taken for FTS5's own syntax.
    return '"{}"'.format(words.replace('"', '""').replace("\0", " "))
