"""Paired phones, with their keys and counters."""

import json

from pria.model.phones import Device, Refusal
from pria.store.database import Store
from pria.store.state import State

RELAY_ERROR = State[str | None]("phone_relay_error", None)


def everyone(store: Store) -> list[Device]:
    """Revoked phones too."""
    return store.records(Device, "SELECT * FROM devices ORDER BY id")


def paired(store: Store) -> list[Device]:
    return [device for device in everyone(store) if device.revoked_at is None]


def by_mailbox(store: Store, mailbox: str) -> Device | None:
    return store.record(Device, "SELECT * FROM devices WHERE mailbox = ?", [mailbox])


def add(store: Store, name: str, mailbox: str, root: bytes, invitation: str, now: float) -> None:
    store.run(
        "INSERT INTO devices (name, mailbox, root, invitation, paired_at) VALUES (?, ?, ?, ?, ?)",
        [name, mailbox, root, invitation, now],
    )


def rename(store: Store, device_id: int, name: str) -> None:
    store.run("UPDATE devices SET name = ? WHERE id = ?", [name, device_id])


def revoke(store: Store, device_id: int, now: float) -> None:
    store.run("UPDATE devices SET revoked_at = ?, posted_at = NULL WHERE id = ?", [now, device_id])


def delete(store: Store, device_id: int) -> None:
    store.run("DELETE FROM devices WHERE id = ?", [device_id])


def next_counter(store: Store, device_id: int, at_least: int) -> int:
    """Stored before it is used, so that a crash can waste a counter but never repeat one."""
    counter = store.value(
        "UPDATE devices SET sent = max(sent + 1, ?) WHERE id = ? RETURNING sent",
        [at_least, device_id],
    )
    return int(counter or at_least)


def claim_event(store: Store, device_id: int, number: int, counts: bool) -> bool:
    """Whether the event is new. Call it in the transaction that applies the event."""
    changed = store.run(
        "UPDATE devices SET acknowledged = :number, applied = applied + :counts"
        " WHERE id = :id AND acknowledged < :number AND revoked_at IS NULL",
        {"id": device_id, "number": number, "counts": counts},
    )
    return changed > 0


def refuse_event(store: Store, device_id: int, refusal: Refusal) -> None:
    store.run(
        "UPDATE devices SET acknowledged = :number, rejected = rejected + 1,"
        " refused = json_insert(refused, '$[#]', json(:refusal))"
        " WHERE id = :id AND acknowledged < :number AND revoked_at IS NULL",
        {"id": device_id, "number": refusal["number"], "refusal": json.dumps(refusal)},
    )


def keep_refusals(store: Store, device_id: int, from_number: int) -> None:
    store.run(
        "UPDATE devices SET refused = (SELECT json_group_array(json(value)) FROM json_each(refused)"
        " WHERE json_extract(value, '$.number') >= ?) WHERE id = ?",
        [from_number, device_id],
    )


def claim_question(store: Store, device_id: int, counter: int) -> bool:
    """Whether the question is new."""
    sql = "UPDATE devices SET asked = :counter WHERE id = :id AND asked < :counter"
    return store.run(sql, {"id": device_id, "counter": counter}) > 0


def note_report(
    store: Store, device_id: int, counter: int, seen: int, push: tuple[str, int] | None, now: float
) -> None:
    store.run(
        "UPDATE devices SET received = ?, sent = max(sent, ?), push_url = ?, push_minute = ?,"
        " heard_at = ? WHERE id = ? AND received < ?",
        [counter, seen, *(push or (None, None)), now, device_id, counter],
    )


def note_app(store: Store, device_id: int, version: int, holds: list[str]) -> None:
    sql = "UPDATE devices SET version = ?, holds = ? WHERE id = ?"
    store.run(sql, [version, json.dumps(holds), device_id])


def note_heard_directly(store: Store, device_id: int, now: float) -> None:
    store.run("UPDATE devices SET heard_directly_at = ? WHERE id = ?", [now, device_id])


def owe_digest(store: Store, device_id: int) -> None:
    store.run("UPDATE devices SET posted_at = NULL WHERE id = ?", [device_id])


def note_posted(store: Store, device: Device, epoch: int, now: float | None) -> None:
    """Does nothing if the phone was revoked meanwhile, since it is then owed its farewell."""
    store.run(
        "UPDATE devices SET posted_at = ?, posted_epoch = ? WHERE id = ? AND revoked_at IS ?",
        [now, epoch, device.id, device.revoked_at],
    )


def note_pushed(store: Store, device_id: int, now: float) -> None:
    store.run("UPDATE devices SET pushed_at = ? WHERE id = ?", [now, device_id])


def note_dead_push(store: Store, device_id: int, url: str) -> None:
    store.run("UPDATE devices SET dead_push = ? WHERE id = ?", [url, device_id])


def put_off_push(store: Store, device_id: int, until: float | None) -> None:
    store.run("UPDATE devices SET push_retry_at = ? WHERE id = ?", [until, device_id])


def owe_everyone(store: Store) -> None:
    store.run("UPDATE devices SET posted_at = NULL WHERE revoked_at IS NULL")
