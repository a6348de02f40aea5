"""Every request that left the machine."""

from typing_extensions import TypedDict

from pria.assistant.context import Context
from pria.clock import iso
from pria.net.addresses import redacted
from pria.store import ledger as stored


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


def ledger(context: Context, limit: int = 200) -> Ledger:
    requests = [
        RequestMade(
            at=iso(row.at),
            method=row.method,
            url=redacted(row.url),
            purpose=row.purpose,
            status=row.status,
            bytes=row.bytes,
            proxied=row.proxied,
            error=row.error,
        )
        for row in stored.latest(context.store, limit)
    ]
    hosts = [
        HostContacted(host=host, purpose=purpose, requests=count, last=iso(last))
        for host, purpose, count, last in stored.hosts(context.store)
    ]
    return Ledger(requests=requests, hosts=hosts, total=stored.total(context.store))
