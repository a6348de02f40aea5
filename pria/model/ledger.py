"""The requests that PrIA has made."""

from typing import NamedTuple


class Request(NamedTuple):
    at: float
    method: str
    url: str
    purpose: str
    status: int | None
    bytes: int
    proxied: bool
    error: str | None


class Contact(NamedTuple):
    host: str
    purpose: str
    requests: int
    last: float
