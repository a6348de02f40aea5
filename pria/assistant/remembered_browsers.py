"""Browsers that signed in once, and may do so again by themselves.

While PrIA is stopped another program can hold its port, and so read whatever the browser keeps for
that address, cookies included. A browser therefore keeps a key that scripts can use but not read,
and signs a challenge with it that is new each time PrIA starts.
"""

import hmac
import secrets
from typing import TypedDict

from pria.assistant.context import Context
from pria.clock import DAY
from pria.store.state import State

UNUSED_DAYS = 60
MAX_BROWSERS = 20


class _Browser(TypedDict):
    key: str
    port: int
    used_at: float


_BROWSERS = State[list[_Browser]]("token_browsers", [])


def remember(context: Context, port: int) -> str:
    """A new key, in hex. It holds for this port alone: any other is open to whoever takes it."""
    browser = _Browser(key=secrets.token_hex(32), port=port, used_at=context.now())
    with context.store.transaction():
        latest_first = sorted(_BROWSERS.get(context.store), key=lambda each: -each["used_at"])
        _BROWSERS.put(context.store, [browser, *latest_first][:MAX_BROWSERS])
    return browser["key"]


def recognise(context: Context, port: int, challenge: str, proof: str) -> bool:
    with context.store.transaction():
        browsers = _BROWSERS.get(context.store)
        for browser in browsers:
            is_valid = browser["port"] == port and not _has_lapsed(context, browser)
            expected = hmac.digest(bytes.fromhex(browser["key"]), challenge.encode(), "sha256")
            if is_valid and proof.isascii() and hmac.compare_digest(proof, expected.hex()):
                browser["used_at"] = context.now()
                _BROWSERS.put(context.store, browsers)
                return True
    return False


def forget_all(context: Context) -> None:
    _BROWSERS.drop(context.store)


def forget_at(context: Context, port: int) -> None:
    """For a port that another program was found to hold: a page of its making may still be open."""
    with context.store.transaction():
        others = [browser for browser in _BROWSERS.get(context.store) if browser["port"] != port]
        _BROWSERS.put(context.store, others)


def _has_lapsed(context: Context, browser: _Browser) -> bool:
    return context.now() - browser["used_at"] > UNUSED_DAYS * DAY
