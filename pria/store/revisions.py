"""Counters that tell whether anything derived from the store is out of date."""

from typing import Literal

from pria.store.database import Store

Subject = Literal["reading", "news", "choices", "withdrawals", "forgettings"]
"""'choices' counts what the user asked for and expects to see, such as an import or a new feed."""


def current(store: Store) -> dict[str, int]:
    return store.pairs("SELECT subject, revision FROM revisions")


def bump(store: Store, subject: Subject) -> None:
    store.run("UPDATE revisions SET revision = revision + 1 WHERE subject = ?", [subject])
