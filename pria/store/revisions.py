"""Counters that tell whether anything derived from the store is out of date."""

from typing import Literal

from pria.store.database import Store

Subject = Literal["reading", "news", "profile", "withdrawals", "forgettings"]


def current(store: Store) -> dict[str, int]:
    return {row["subject"]: row["revision"] for row in store.rows("SELECT * FROM revisions")}


def bump(store: Store, subject: Subject) -> None:
    store.run("UPDATE revisions SET revision = revision + 1 WHERE subject = ?", [subject])
