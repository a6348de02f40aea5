"""The user's reading as a plain list, for the attack lab."""

from typing import Any

from pria.assistant.context import Context
from pria.store import analyses, overview


def reading_list(context: Context) -> list[dict[str, Any]]:
    """Newest first. A like or bookmark from anywhere counts as the verdict "like"."""
    with context.store.snapshot():
        rows = overview.reading(context.store)
        embeddings = analyses.embeddings(context.store, [row["analysis_id"] for row in rows])
    return [
        {
            **{name: row[name] for name in ("title", "url", "site", "dwell", "visits")},
            "verdict": row["verdict"] or ("like" if row["liked"] else None),
            "embedding": embedding,
        }
        for row, embedding in zip(rows, embeddings, strict=True)
    ]
