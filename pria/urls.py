"""One spelling for each web address, shared by history and news."""

import re
import string
from urllib.parse import quote, urlsplit, urlunsplit

from pria.tracking import is_tracking

MAX_URL_LENGTH = 4096
DEFAULT_PORTS = {"http": 80, "https": 443}

_AMP_CACHE = re.compile(
    r"https?://(?:[\w-]+\.cdn\.ampproject\.org/(?:[cv]|wp)|(?:www\.)?google\.[a-z.]{2,6}/amp"
    r"|[\w-]+\.bing-amp\.com/c)/(?P<secure>s/)?(?P<page>[\w-]+\.[^#]+)",
    re.IGNORECASE,
)
# Most addresses are already clean, and parsing is the larger part of reading a feed.
_PLAIN = re.compile(r"https?://(?P<host>[a-z0-9.-]*[a-z0-9])/[^?#]*")
_AMP_OWN = re.compile(r"(?<=[?&])(amp_\w+|aoh|ampshare)=[^&]*")
_SECRET_NAME = re.compile(
    r"token|secret|passw|pwd|sess(ion|id)|signature|credential|access|e-?mail|unlock|gift|jwt"
    r"|nonce|x-amz-|auth(?!or)|key$|^(sig|otp|pass|pin|user\w*|login|uid|code|ticket|state|q|query)$",
    re.IGNORECASE,
)
_PAGE_ID_NAME = re.compile(r"id|p|v|doi|title|slug|(article|story|post|news|item)_?id", re.I)
_ADDRESS = re.compile(r"@|%40|://|%2f%2f", re.IGNORECASE)
_OPAQUE = re.compile(r"(?=.*\d)(?=.*[a-z]).{12}|.{24}", re.IGNORECASE)
_PATH_SESSION = re.compile(r";\w*(sessionid|sessid|sid)=[^/?]*", re.IGNORECASE)
_VIDEO = re.compile(r"(?:^|&)(v=[\w-]+)(?:&|$)")
_EDITION_PREFIX = re.compile(r"^(www\d?|m|mobile|amp)\.(?=.+\.)")
_UNSAFE = re.compile(r"[\x00-\x20\x7f\\\ud800-\udfff]")
_ESCAPE = re.compile(r"%[0-9a-fA-F]{2}")
_SITE = re.compile(r"[\w.:-]+")


def clean_url(url: str) -> str | None:
    """The address without credentials, tracking or fragment; None unless it is http(s)."""
    url = url.strip().replace(" ", "%20")
    if len(url) > MAX_URL_LENGTH or _UNSAFE.search(url):
        return None
    url = _out_of_amp_cache(url)
    if _PLAIN.fullmatch(url):
        return url
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
        host = (host if host.isascii() else host.encode("idna").decode()).rstrip(".")
    except ValueError:
        return None
    if parts.scheme not in DEFAULT_PORTS or not host or _UNSAFE.search(host):
        return None
    if ":" in host:
        host = f"[{host}]"
    if port not in (None, DEFAULT_PORTS[parts.scheme]):
        host = f"{host}:{port}"
    pairs = (pair for pair in parts.query.split("&") if pair)
    query = "&".join(pair for pair in pairs if not is_tracking(pair, parts.path))
    return urlunsplit((parts.scheme, host, parts.path or "/", query, ""))


def _out_of_amp_cache(url: str) -> str:
    """A cache's copy of a page is that page."""
    while copy := _AMP_CACHE.match(url):
        url = f"{'https' if copy['secure'] else 'http'}://{_AMP_OWN.sub('', copy['page'])}"
    return url


def without_secrets(cleaned_url: str) -> str:
    """The address as the history keeps it: without tokens, e-mail addresses or searches."""
    address, _, query = _PATH_SESSION.sub("", cleaned_url.partition("#")[0]).partition("?")
    if address.endswith("/watch") and (video := _VIDEO.search(query)):
        return f"{address}?{video[1]}"  # The rest says only where it was started from.
    query = "&".join(pair for pair in query.split("&") if not _is_secret(pair))
    return f"{address}?{query}" if query else address


def _is_secret(pair: str) -> bool:
    name, _, value = pair.rpartition("=") if "=" not in pair else pair.partition("=")
    if _SECRET_NAME.search(name) or _ADDRESS.search(value):
        return True
    return not _PAGE_ID_NAME.fullmatch(name) and bool(_OPAQUE.match(value))


def url_key(cleaned_url: str) -> str:
    """What all spellings of one page share: http or https, www or mobile, AMP or not."""
    address = cleaned_url.partition("://")[2].partition("#")[0]
    if "%" in address or not address.isascii():
        # A browser shows "café", and stores "caf%C3%A9".
        address = _ESCAPE.sub(lambda escape: escape[0].upper(), quote(address, string.punctuation))
    address, _, query = address.partition("?")
    host, _, path = address.partition("/")
    path = f"/{path}".rstrip("/").removesuffix("/amp")
    key = _EDITION_PREFIX.sub("", host) + path
    return f"{key}?{'&'.join(sorted(query.split('&')))}" if query else key


def page_key(cleaned_url: str) -> str:
    """The key under which the history keeps an address."""
    return url_key(without_secrets(cleaned_url))


def site_of(cleaned_url: str) -> str:
    """The host as people say it: `bbc.co.uk` for `https://www.bbc.co.uk/news`."""
    plain = _PLAIN.match(cleaned_url)
    return _EDITION_PREFIX.sub("", plain["host"] if plain else urlsplit(cleaned_url).hostname or "")


def typed_url(text: str) -> str | None:
    """Clean an address as a person types it, where the scheme is often left out."""
    text = text.strip()
    return clean_url(text if "://" in text else f"https://{text}")


def typed_site(text: str) -> str | None:
    """The site in what a person types: `example.org`, `*.example.org` or one of its addresses."""
    url = typed_url(text.strip().lstrip("*."))
    return site_of(url) if url and _SITE.fullmatch(site_of(url)) else None


def parent_sites(site: str) -> list[str]:
    """`a.b.org`, `b.org` and `org`: a rule about any of them covers the first."""
    labels = site.split(".")
    return [".".join(labels[start:]) for start in range(len(labels))]
