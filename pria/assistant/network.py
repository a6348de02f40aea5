"""The gateway as the user has set it up, which notes each request in the ledger."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from pria.assistant.context import Context
from pria.store import ledger as stored

if TYPE_CHECKING:
    from pria.net.gateway import Gateway
    from pria.net.reply import LedgerEntry
    from pria.settings import Settings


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


def uses_proxy(settings: "Settings") -> bool:
    from pria.net.proxies import Proxies

    return Proxies(settings.network.proxy).any
