"""What the social networks have in common: posts, pages of them, JSON calls and rate limits."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from pria.clock import DAY, HOUR, Clock, iso
from pria.errors import InputError, NetworkError
from pria.net.addresses import Target, looks_public
from pria.urls import typed_url

if TYPE_CHECKING:
    from pria.net.gateway import Gateway
    from pria.net.reply import Reply

OwnStream = Literal["post", "like", "bookmark"]
Stream = Literal[OwnStream, "timeline"]
Credentials = dict[str, str]
SaveCredentials = Callable[[Credentials], None]

_ADDRESSES = re.compile(r"https?://\S+|(?<!\w)@[\w.@-]+")


@dataclass(frozen=True)
class Post:
    id: str
    url: str
    text: str
    at: float | None
    link: str = ""
    link_title: str = ""
    link_summary: str = ""

    @property
    def words(self) -> str:
        return " ".join(_ADDRESSES.sub("", self.text).split())


class Page(NamedTuple):
    posts: list[Post]
    cursor: str | None
    """Leads to the next, older page."""


class Service(Protocol):
    @property
    def streams(self) -> tuple[Stream, ...]: ...

    def page(self, stream: Stream, cursor: str | None) -> Page: ...

    def sign_out(self) -> None: ...


class RefusedError(NetworkError):
    """The service answered with an error of its own."""

    def __init__(self, status: int, name: str, explanation: str) -> None:
        super().__init__(f"The server answered {status}: {explanation or name or 'no reason'}.")
        self.status, self.name = status, name


class RateLimitedError(NetworkError):
    def __init__(self, until: float) -> None:
        super().__init__(f"The server's rate limit is reached. PrIA waits until {iso(until)}.")
        self.until = until


class Api:
    """JSON over the gateway. It stops before a rate limit is crossed, not after."""

    def __init__(self, gateway: "Gateway", purpose: str, now: Clock) -> None:
        self._gateway, self._purpose, self._now = gateway, purpose, now
        self._spent_until = 0.0

    def call(
        self, method: str, url: str, token: str = "", fields: dict[str, str] | None = None
    ) -> tuple[Any, dict[str, str]]:
        """The reply's JSON, or None if it has no body, and its headers."""
        if self._now() < self._spent_until:
            raise RateLimitedError(self._spent_until)
        headers = {"authorization": f"Bearer {token}"} if token else {}
        headers |= {"content-type": "application/json"} if fields else {}
        body = json.dumps(fields).encode() if fields else None
        reply = self._gateway.request(
            method, url, purpose=self._purpose, headers=headers, body=body
        )
        self._heed_limits(reply)
        answer = _json_in(reply)
        if not 200 <= reply.status < 300:
            explanation = text_at(answer, "error_description") or text_at(answer, "message")
            name = text_at(answer, "error")
            raise RefusedError(reply.status, name[:200], explanation[:200].rstrip("."))
        return answer, reply.headers

    def _heed_limits(self, reply: "Reply") -> None:
        headers = {name.removeprefix("x-"): value for name, value in reply.headers.items()}
        now = self._now()
        if reply.status == 429 or headers.get("ratelimit-remaining") == "0":
            reset = headers.get("ratelimit-reset", "")
            # Bluesky gives Unix seconds, and Mastodon a date.
            until = float(reset) if reset.isdecimal() else moment(reset)
            self._spent_until = min(until or reply.retry_at(now) or now + HOUR, now + DAY)
        if until := reply.retry_at(now):
            raise RateLimitedError(self._spent_until or until)


def server_address(typed: str) -> str:
    """`@ada@example.social` and a profile's address both name their server."""
    if not (url := typed_url(typed if "://" in typed else typed.rpartition("@")[2])):
        raise InputError(f"{typed!r} is not a server's address. Write it like example.social.")
    target = Target.of(url)
    if target.scheme == "http" and looks_public(target.host):
        raise InputError("A login must not travel in the clear. Use the server's https:// address.")
    return f"{target.scheme}://{target.authority}"


def value_at(value: Any, *names: str) -> Any:
    for name in names:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def text_at(value: Any, *names: str) -> str:
    text = value_at(value, *names)
    return text.encode(errors="ignore").decode() if isinstance(text, str) else ""


def list_at(value: Any, *names: str) -> list[Any]:
    found = value_at(value, *names)
    return found if isinstance(found, list) else []


def required(answer: Any, name: str) -> str:
    if not (text := text_at(answer, name)):
        raise NetworkError(f"The server's answer has no {name}. Check the server's address.")
    return text


def moment(text: str) -> float | None:
    try:
        return datetime.fromisoformat(text).timestamp()
    except (ValueError, OverflowError, OSError):
        return None


def _json_in(reply: "Reply") -> Any:
    try:
        return json.loads(reply.body) if reply.body else None
    except (ValueError, RecursionError) as error:
        reply.checked()
        raise NetworkError("The server's answer is not JSON. Check its address.") from error
