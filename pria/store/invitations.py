"""Pairing codes that have been shown."""

from dataclasses import astuple

from pria.model.phones import Invitation
from pria.store.database import Store


def everything(store: Store) -> list[Invitation]:
    return store.records(Invitation, "SELECT * FROM invitations")


def find_open(store: Store, mailbox: str, now: float) -> Invitation | None:
    return next((i for i in everything(store) if i.mailbox == mailbox and i.is_open(now)), None)


def add(store: Store, invitation: Invitation) -> None:
    store.run("INSERT INTO invitations VALUES (?, ?, ?, ?, ?)", astuple(invitation))


def close_all(store: Store) -> None:
    store.run("UPDATE invitations SET expires = 0, private_key = x''")


def delete(store: Store, mailbox: str) -> None:
    store.run("DELETE FROM invitations WHERE mailbox = ?", [mailbox])
