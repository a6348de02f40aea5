"""The secrets that open the local API. Getting one takes the store's key."""

import secrets
from typing import Literal

from pria.assistant.context import Context
from pria.assistant.locks import daemon_is_running
from pria.clock import MINUTE
from pria.errors import ServiceError
from pria.store.state import State

SIGN_IN_SECONDS = 10 * MINUTE
PORT = State("daemon_port", 0)

_CODES = State[dict[str, float]]("sign_in_codes", {})
_TOKENS = {"api": State("token_api", ""), "atom": State("token_atom", "")}

Scope = Literal["api", "atom"]


def token(context: Context, scope: Scope, renew: bool = False) -> str:
    with context.store.transaction():
        if renew or not _TOKENS[scope].get(context.store):
            _TOKENS[scope].put(context.store, secrets.token_urlsafe(32))
        return _TOKENS[scope].get(context.store)


def is_token(context: Context, scope: Scope, offered: str) -> bool:
    stored = _TOKENS[scope].get(context.store)
    return bool(stored) and secrets.compare_digest(offered.encode(), stored.encode())


def daemon_origin(context: Context) -> str:
    # Checked first, so that no secret is sent to some other program that has taken the port.
    if not daemon_is_running(context.home):
        raise ServiceError("PrIA is not running. Start it with `pria up`.")
    return f"http://127.0.0.1:{PORT.get(context.store)}"


def sign_in_url(context: Context) -> str:
    """An address that signs one browser in, once. The fragment is never sent or logged."""
    origin, code = daemon_origin(context), secrets.token_urlsafe(24)
    with context.store.transaction():
        codes = _live_codes(context) | {_fingerprint(context, code): context.now()}
        _CODES.put(context.store, codes)
    return f"{origin}/#code={code}"


def redeem_code(context: Context, code: str) -> bool:
    with context.store.transaction():
        codes = _live_codes(context)
        if codes.pop(_fingerprint(context, code), None) is None:
            return False
        _CODES.put(context.store, codes)
        return True


def _live_codes(context: Context) -> dict[str, float]:
    codes = _CODES.get(context.store)
    return {code: at for code, at in codes.items() if 0 <= context.now() - at < SIGN_IN_SECONDS}


def _fingerprint(context: Context, code: str) -> str:
    return context.store.keyed_hash("sign-in", code).hex()
