"""The gateway as the user has set it up, and its ledger."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, TypedDict
from urllib.parse import urlsplit

from pria.assistant.context import Context
from pria.clock import iso
from pria.store import ledger as stored

if TYPE_CHECKING:
    from pria.net.gateway import Gateway
    from pria.net.reply import LedgerEntry


class RequestMade(TypedDict):
    at: str
    method: str
    url: str
    purpose: str
    status: int | None
    bytes: int
    proxied: bool
    error: str | None


class HostContacted(TypedDict):
    host: str
    purpose: str
    requests: int
    last: str


class Ledger(TypedDict):
    requests: list[RequestMade]
    hosts: list[HostContacted]
    total: int


@contextmanager
def open_gateway(context: Context, page_id: int | None = None) -> Iterator["Gateway"]:
    """Requests made for a page of the history leave the ledger when that page is forgotten."""
    from pria.net.gateway import Gateway

    # Requests come from many threads, which share one connection of their own.
    turn, proxy = threading.Lock(), context.settings.network.proxy

    @contextmanager
    def record(entry: "LedgerEntry") -> Iterator[None]:
        facts = {"at": context.now(), "host": urlsplit(entry.url).hostname, "page_id": page_id}
        with turn:
            row = stored.add(store, asdict(entry) | facts)
        try:
            yield
        finally:
            with turn:
                stored.settle(store, row, entry.status, entry.bytes, entry.error)

    with closing(context.store.sibling()) as store, store.unflushed():
        yield Gateway(proxy, record)


def ledger(context: Context, limit: int = 200) -> Ledger:
    requests = [
        RequestMade(
            at=iso(row["at"]),
            method=row["method"],
            url=row["url"],
            purpose=row["purpose"],
            status=row["status"],
            bytes=row["bytes"],
            proxied=bool(row["proxied"]),
            error=row["error"],
        )
        for row in stored.latest(context.store, limit)
    ]
    hosts = [
        HostContacted(host=host, purpose=purpose, requests=count, last=iso(last))
        for host, purpose, count, last in stored.hosts(context.store)
    ]
    return Ledger(requests=requests, hosts=hosts, total=stored.total(context.store))
