"""A feed's address as people type it. Unlike an article's, it keeps its login and parameters."""

import re
from urllib.parse import quote, urlsplit

from pria.urls import clean_url, site_of

_FEED_SCHEME = re.compile(r"^feed:(//)?(?=https?://)|^feed://", re.I)
_OTHER_SCHEME = re.compile(r"[a-z-]+:(?!\d)|[/.~]", re.I)
_HOST = r"(?:[\w-]+(?:\.[\w-]+)+|localhost|\[[0-9a-f:]+\])"
# A host and a port also look like a name and a password, as in `host.example:8080/@ada`.
_LOGIN = re.compile(
    rf"(?!{_HOST}:\d+[/?])(?P<name>[^:/?#\[]+):(?P<password>.*?)@(?={_HOST}(?::\d+)?(?:[/?#]|$))",
    re.I,
)


def feed_address(typed: str) -> str | None:
    url = _FEED_SCHEME.sub("", typed.strip())
    if "://" not in url and not _OTHER_SCHEME.match(url):
        url = f"https://{url}"
    scheme, slashes, rest = url.partition("://")
    if login := _LOGIN.match(rest[:1000]):
        password = quote(login["password"], safe="%")
        url = f"{scheme}{slashes}{login['name']}:{password}@{rest[login.end() :]}"
    if not (cleaned := clean_url(url)) or "%" in site_of(cleaned):
        return None
    parts = urlsplit(url.replace(" ", "%20"))
    user, at, host = parts.netloc.rpartition("@")
    return parts._replace(netloc=user + at + host.lower(), fragment="").geturl()


def as_echoed(typed: str) -> str:
    """What may be repeated of a mistyped address, in which a password can be anywhere."""
    return re.sub(r"(?<=://).*@|^[^/]*:(?!//).*@", "***@", typed).partition("?")[0]
