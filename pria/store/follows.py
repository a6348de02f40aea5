"""The names, phrases, threads and feeds that the user follows."""

from pria.model.edition import StoredFollow
from pria.store.database import Store, as_list


def listed(store: Store) -> list[StoredFollow]:
    return store.records(StoredFollow, "SELECT * FROM follows ORDER BY rowid")


def add(store: Store, kind: str, value: str, title: str, alert: bool, version: int) -> None:
    """Alerts are for what comes after this version of the news."""
    store.run(
        "INSERT INTO follows (kind, value, title, alert, alerted, feed_url) VALUES"
        " (?1, ?2, ?3, ?4, ?5, (SELECT url FROM feeds WHERE ?1 = 'feed' AND id = ?2))"
        " ON CONFLICT DO UPDATE"
        " SET alert = excluded.alert, alerted = iif(alert, alerted, excluded.alerted)",
        [kind, value, title, alert, version],
    )


def remove(store: Store, kind: str, value: str) -> None:
    store.run("DELETE FROM follows WHERE kind = ? AND value = ?", [kind, value])


def note_found(store: Store, phrase: str, headlined: list[int], mentioned: list[int]) -> None:
    store.run(
        "UPDATE follows SET headlined = ?, mentioned = ? WHERE kind = 'phrase' AND value = ?",
        [as_list(headlined), as_list(mentioned), phrase],
    )


def note_caught_up(store: Store, version: int) -> None:
    store.run("UPDATE follows SET caught_up = ?", [version])


def note_alerted(store: Store, version: int) -> None:
    store.run("UPDATE follows SET alerted = ?", [version])
