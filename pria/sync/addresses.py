"""The addresses that phones are given: the app's and the relay's."""

import re
from urllib.parse import urlsplit

from pria.errors import InputError
from pria.urls import typed_url

_PLAIN_ADDRESS = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?(/[\w./~%-]*)", re.ASCII)
_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")


def base_url(typed: str, what: str) -> str:
    """The address with one closing slash, fit to stand in a header or a page."""
    url = typed_url(typed)
    if not (url and _PLAIN_ADDRESS.fullmatch(url) and len(url) <= 200):
        raise InputError(f"Write {what} as https://HOST or https://HOST/PATH.")
    if not is_secure(url):
        raise InputError(f"A phone needs HTTPS, so {what} must begin with https://.")
    return url.rstrip("/") + "/"


def is_secure(url: str) -> bool:
    """As browsers judge it."""
    return url.startswith("https://") or urlsplit(url).hostname in _THIS_MACHINE


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"
