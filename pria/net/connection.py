"""One connection for one request, under a deadline, to an address checked as it is dialled."""

import ssl
import sys
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import unquote, urlsplit

import httpcore

from pria.errors import NetworkError
from pria.net.addresses import Target, is_public_address, looks_public
from pria.net.dialling import dial, resolve
from pria.net.proxies import Proxies

_STALL_SECONDS = 60
_TLS_LOCK = threading.Lock()


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds

    def remaining(self) -> float:
        """How long the next wait may last."""
        left = self._end - time.monotonic()
        if left <= 0:
            raise TimeoutError
        return min(left, _STALL_SECONDS)


class Route(httpcore.NetworkBackend):
    """The way of one request and its redirects. Once it has been public, it stays public."""

    def __init__(self, proxies: Proxies, deadline: Deadline, public: bool) -> None:
        self.deadline = deadline
        self.public = public
        self.proxy = ""
        """That of the hop in hand."""
        self._proxies = proxies

    def aim_at(self, target: Target) -> None:
        self.proxy = self._proxies.for_target(target)

    def pool(self, target: Target) -> httpcore.ConnectionPool:
        if self.proxy:
            self._admit([target.host], looks_public)
            self.public = looks_public(target.host)
        tls = _system_trust() if target.scheme == "https" else None
        return httpcore.ConnectionPool(tls, _proxy_at(self.proxy), network_backend=self)

    def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore.NetworkStream:
        addresses = resolve(host, port, self.deadline.remaining())
        if not self.proxy:
            addresses = self._admit(addresses, is_public_address)
        address, stream = dial(addresses, port, self.deadline.remaining())
        if not self.proxy:
            self.public = is_public_address(address)
        return _TimedStream(stream, self.deadline)

    def _admit(self, places: list[str], is_public: Callable[[str], bool]) -> list[str]:
        admitted = [place for place in places if not self.public or is_public(place)]
        if not admitted:
            raise NetworkError("A public site pointed to a private address, which PrIA refuses.")
        return admitted


class _TimedStream(httpcore.NetworkStream):
    """Gives each wait what is left of the deadline, so that a trickle cannot outlast it."""

    def __init__(self, stream: httpcore.NetworkStream, deadline: Deadline) -> None:
        self._stream = stream
        self._deadline = deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, self._deadline.remaining())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, self._deadline.remaining())

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> httpcore.NetworkStream:
        secured = self._stream.start_tls(ssl_context, server_hostname, self._deadline.remaining())
        return _TimedStream(secured, self._deadline)

    def close(self) -> None:
        self._stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)


def _proxy_at(url: str) -> httpcore.Proxy | None:
    if not url:
        return None
    parts = urlsplit(url)
    login = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None
    port = parts.port or {"http": 80, "https": 443}.get(parts.scheme, 1080)
    address = httpcore.URL(scheme=parts.scheme, host=parts.hostname or "", port=port, target="/")
    tls = _system_trust() if parts.scheme == "https" else None
    return httpcore.Proxy(address, auth=login, ssl_context=tls)


def _system_trust() -> ssl.SSLContext:
    # On Linux, truststore would read this same file again for every connection.
    if sys.platform == "linux" and ssl.get_default_verify_paths().cafile:
        with _TLS_LOCK:
            return _file_of_authorities()
    import truststore

    # It locks a context through each handshake, so with a shared one a slow host stalls the rest.
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


@cache
def _file_of_authorities() -> ssl.SSLContext:
    return ssl.create_default_context()
