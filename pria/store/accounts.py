"""Connected social accounts."""

import json

from pria.model.accounts import Account, ListPlace
from pria.store.database import Store


def listing(store: Store) -> list[Account]:
    return store.records(Account, "SELECT * FROM accounts ORDER BY id")


def exists(store: Store, account_id: int) -> bool:
    return bool(store.value("SELECT 1 FROM accounts WHERE id = ?", [account_id]))


def put(store: Store, service: str, name: str, credentials: dict[str, str]) -> None:
    store.run(
        "INSERT INTO accounts (service, name, credentials) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET credentials = excluded.credentials, error = NULL",
        [service, name, json.dumps(credentials)],
    )


def set_credentials(store: Store, account_id: int, credentials: dict[str, str]) -> None:
    store.run(
        "UPDATE accounts SET credentials = ? WHERE id = ?", [json.dumps(credentials), account_id]
    )


def set_place(store: Store, account_id: int, stream: str, place: ListPlace) -> None:
    store.run(
        "UPDATE accounts SET places = json_set(places, '$.' || ?, json(?)) WHERE id = ?",
        [stream, json.dumps(place), account_id],
    )


def note_sync(
    store: Store, account_id: int, at: float, error: str | None, retry_at: float | None
) -> None:
    store.run(
        "UPDATE accounts SET synced_at = ?, error = ?, retry_at = ? WHERE id = ?",
        [at, error, retry_at, account_id],
    )


def delete(store: Store, account_id: int) -> None:
    store.run("DELETE FROM accounts WHERE id = ?", [account_id])
