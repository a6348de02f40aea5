"""What each table and named value is to the user, and so what erasing and restoring do to it.

A named value may end in a wildcard. One that is not listed counts as reading.
"""

from dataclasses import replace

from pria.model.losses import Loss
from pria.store.database import Store, as_list
from pria.store.erasure import indexes_purged_once


class Kind:
    def __init__(self, tables: str, state: str = "") -> None:
        self.tables, self.state = tables.split(), state.split()


READING = Kind(
    "pages visits tallies standings emphases interests interest_pages arrays reasons seen"
    " decisions ledger text_requests"
)
"""Or made from it. It goes with any erasing."""
MADE = Kind("mutes follows accounts starters welcome_sites", "blind_results")
"""Goes only when everything is erased."""
NEWS = Kind(
    "articles retired article_texts analyses pictures citations"
    " stories story_aliases story_facts story_centres story_words",
    "ranking last_feeds offline grouping_round pool_clock",
)
"""Public, and likewise."""
RULES = Kind("forgotten pauses hash_key adopted_hash_keys texts_asked", "excluded erased")
"""Keeps things out. It outlives erasing, and a restore adds to it."""
ACCESS = Kind("devices invitations extensions", "token_* phone* sign_in_codes daemon_port")
"""Who may come in. It outlives erasing, so that phones can be told, and a restore too."""
MIXED = Kind("state revisions marks feeds sources browsers texts passages text_vectors", "demo")
"""Never emptied as a whole. Its personal rows go one by one, or with their pages."""

_MATCHES = "EXISTS (SELECT 1 FROM json_each(?) AS pattern WHERE name GLOB pattern.value)"


def erase(store: Store, everything: bool) -> None:
    kept = [RULES, ACCESS, MIXED] if everything else [RULES, ACCESS, MIXED, MADE, NEWS]
    with store.transaction(), indexes_purged_once(store):
        store.run("PRAGMA defer_foreign_keys = ON")
        for table in tables(store) - {table for kind in kept for table in kind.tables}:
            store.run(f"DELETE FROM {table}")
        patterns = as_list(pattern for kind in kept for pattern in kind.state)
        store.run(f"DELETE FROM state WHERE NOT {_MATCHES}", [patterns])
        store.run("DELETE FROM marks WHERE ? OR saved_at IS NULL", [everything])
        store.run("UPDATE marks SET opened = 0, verdict = NULL, judged_at = NULL")
        store.run("DELETE FROM sources WHERE kind <> 'browser'")
        store.run("UPDATE sources SET stamp = NULL")
        # A built-in feed that was removed is a rule: it keeps a request from being sent.
        store.run(
            "DELETE FROM feeds WHERE ? AND (origin <> 'removed' OR removed_at NOT NULL)",
            [everything],
        )


def carry_access(source: Store, target: Store) -> bool:
    """If `target` is a backup of `source`, it lets in just those that `source` does."""
    if source.keyed_hash("lineage", "") != target.keyed_hash("lineage", ""):
        return False
    target.run("PRAGMA defer_foreign_keys = ON")
    whole = [(table, "1", list[str]()) for table in ACCESS.tables]
    named = ("state", _MATCHES, [as_list(ACCESS.state)])
    # Phones know of a forgetting by this count, which must not fall.
    counted = ("revisions", "subject = 'forgettings'", list[str]())
    for table, condition, parameters in [*whole, named, counted]:
        target.run(f"DELETE FROM {table} WHERE {condition}", parameters)
        for row in source.rows(f"SELECT * FROM {table} WHERE {condition}", parameters):
            target.run(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    return True


def count_made(store: Store, loss: Loss) -> Loss:
    def count(rows: str) -> int:
        return int(store.value(f"SELECT count(*) FROM {rows}"))

    return replace(
        loss,
        mutes=count("mutes"),
        follows=count("follows"),
        feeds=count("feeds WHERE origin = 'added'"),
        accounts=count("accounts"),
    )


def tables(store: Store) -> set[str]:
    """Full-text indexes are not among them. They follow their tables."""
    return set(
        store.column(
            "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'"
            " AND name NOT LIKE 'sqlite%'"
        )
    )
