"""The only way out to the network. It keeps no cookie, and reports every request that it makes."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO
from urllib.parse import urljoin

import httpcore
from socksio import SOCKSError

from pria.clock import HOUR
from pria.errors import NetworkError
from pria.net.addresses import Target, redacted
from pria.net.bodies import decoded
from pria.net.connection import Deadline, Route
from pria.net.proxies import Proxies
from pria.net.reply import LedgerEntry, Recorder, Reply
from pria.progress import Progress, silent

MAX_SECONDS = 20.0
MAX_DOWNLOAD_SECONDS = HOUR
MAX_BYTES = 16_000_000
MAX_REDIRECTS = 5

# No version or platform: every copy of PrIA looks the same.
USER_AGENT = "Mozilla/5.0 (compatible; PrIA feed reader)"

_STANDARD_HEADERS = {"user-agent": USER_AGENT, "accept": "*/*", "accept-encoding": "gzip"}
_PERMANENT = (301, 308)
_REDIRECTS = (*_PERMANENT, 302, 303, 307)


@dataclass(frozen=True)
class _Request:
    method: str
    url: str
    purpose: str
    headers: Mapping[str, str]
    body: bytes | None = None
    max_bytes: int = MAX_BYTES
    progress: Progress = silent


class Gateway:
    """Safe to share between threads. No two requests share a connection."""

    def __init__(self, proxy: str, record: Recorder) -> None:
        self._proxies = Proxies(proxy)
        self._record = record

    def get(
        self,
        url: str,
        *,
        purpose: str,
        headers: Mapping[str, str] | None = None,
        public_only: bool = False,
        max_bytes: int = MAX_BYTES,
    ) -> Reply:
        return self.request(
            "GET",
            url,
            purpose=purpose,
            headers=headers,
            public_only=public_only,
            max_bytes=max_bytes,
        )

    def request(
        self,
        method: str,
        url: str,
        *,
        purpose: str,
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
        public_only: bool = False,
        max_bytes: int = MAX_BYTES,
    ) -> Reply:
        """Returns a reply of any status. Only GET follows redirects: a body may hold a secret."""
        route = Route(self._proxies, Deadline(MAX_SECONDS), public_only)
        received = io.BytesIO()
        request = _Request(method, url, purpose, headers or {}, body, max_bytes)
        reply = self._follow(request, route, received)
        return replace(reply, body=received.getvalue())

    def download(
        self,
        url: str,
        destination: Path,
        *,
        purpose: str,
        max_bytes: int,
        progress: Progress = silent,
    ) -> None:
        """Save a large reply. A failure leaves no file."""
        route = Route(self._proxies, Deadline(MAX_DOWNLOAD_SECONDS), public=False)
        request = _Request("GET", url, purpose, {}, max_bytes=max_bytes, progress=progress)
        try:
            with destination.open("wb") as file:
                self._follow(request, route, file).checked()
        except BaseException:
            destination.unlink(missing_ok=True)
            raise

    def _follow(self, request: _Request, route: Route, sink: BinaryIO) -> Reply:
        first = Target.of(request.url)
        login = {"authorization": first.authorization} if first.authorization else {}
        own_headers = login | {name.lower(): value for name, value in request.headers.items()}
        moved_to, is_permanent = None, True
        for _ in range(MAX_REDIRECTS + 1):
            at_home = Target.of(request.url).origin == first.origin
            hop = replace(request, headers=own_headers if at_home else {})
            reply = self._exchange(hop, route, sink)
            if not _redirects(request, reply):
                return replace(reply, moved_to=moved_to)
            with self._explained(first, route):
                request = replace(request, url=urljoin(request.url, reply.headers["location"]))
            if is_permanent := is_permanent and reply.status in _PERMANENT:
                moved_to = request.url
        raise NetworkError(f"{first.host} redirects more than {MAX_REDIRECTS} times.")

    def _exchange(self, request: _Request, route: Route, sink: BinaryIO) -> Reply:
        target = Target.of(request.url)
        route.aim_at(target)
        entry = LedgerEntry(
            request.method, redacted(request.url), request.purpose, bool(route.proxy)
        )
        with self._record(entry):
            try:
                with self._explained(target, route), _send(request, target, route) as response:
                    entry.status = response.status
                    reply = Reply(
                        response.status, _headers_of(response), b"", request.url, route.public
                    )
                    if not _redirects(request, reply):
                        _receive(request, response, reply.headers, sink)
            except NetworkError as error:
                entry.error = str(error)
                raise
            finally:
                entry.bytes = sink.tell()
            entry.error = None
        return reply

    @contextmanager
    def _explained(self, target: Target, route: Route) -> Iterator[None]:
        place = f"{target.host} through the proxy" if route.proxy else target.host
        try:
            yield
        except (TimeoutError, httpcore.TimeoutException) as error:
            limit = f"{route.deadline.seconds:g} seconds"
            raise NetworkError(f"{place} stalled, or took more than {limit}.") from error
        except (httpcore.NetworkError, httpcore.ProxyError, SOCKSError) as error:
            raise NetworkError(f"Cannot reach {place} ({error}).") from error
        except (httpcore.ProtocolError, ValueError) as error:
            # The cause is left out because it can quote a header, and so a token.
            raise NetworkError(f"The exchange with {place} broke off or was garbled.") from error


@contextmanager
def _send(request: _Request, target: Target, route: Route) -> Iterator[httpcore.Response]:
    url = httpcore.URL(f"{target.scheme}://{target.authority}")
    url.target = target.path.encode()
    headers = list(({"host": target.authority} | _STANDARD_HEADERS | dict(request.headers)).items())
    with (
        route.pool(target) as pool,
        pool.stream(request.method, url, headers=headers, content=request.body) as response,
    ):
        yield response


def _receive(
    request: _Request, response: httpcore.Response, headers: dict[str, str], sink: BinaryIO
) -> None:
    encoding = headers.get("content-encoding", "")
    for piece in decoded(response.iter_stream(), encoding, request.max_bytes):
        sink.write(piece)
        request.progress(f"Downloading {request.purpose}", sink.tell(), request.max_bytes)


def _headers_of(response: httpcore.Response) -> dict[str, str]:
    return {
        name.decode().lower(): value.decode(errors="replace") for name, value in response.headers
    }


def _redirects(request: _Request, reply: Reply) -> bool:
    return request.method == "GET" and reply.status in _REDIRECTS and "location" in reply.headers
