"""Web addresses as they go on the wire, and which of them lie inside the user's own network."""

import base64
import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlsplit, urlunsplit

from pria.errors import NetworkError
from pria.urls import DEFAULT_PORTS

_HOST = re.compile(r"[a-z0-9_.:-]+")
_LOCAL_SUFFIXES = (".localhost", ".local", ".lan", ".home", ".internal", ".home.arpa")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_SECRET_VALUE = re.compile(
    r"((?:^|&)[^&=]*(?:token|key|auth|pass|pwd|secret|sig|session)[^&=]*=)[^&]*", re.IGNORECASE
)
# Long and random, as a private feed's key is, or announced by the folder before it.
_SECRET_PART = re.compile(
    r"(?<![^/=])(?<!channel_id=)(?<!playlist_id=)(?:"
    r"(?=[\w-]*?(?:(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{12}|\d{16}|[a-z]{28}))[\w-]{16,}"
    r"|(?-i:(?=[\w-]*[a-z][A-Z])(?=[\w-]*[a-zA-Z]\d+[a-zA-Z]))[\w-]{12,})",
    re.IGNORECASE,
)
_ANNOUNCED = re.compile(r"(/(?:private|secret|token|key|auth|access)s?/)[^/.]+", re.IGNORECASE)


@dataclass(frozen=True)
class Target:
    scheme: str
    host: str
    port: int
    path: str
    authorization: str | None

    @classmethod
    def of(cls, url: str) -> "Target":
        try:
            parts = urlsplit(url)
            host = (parts.hostname or "").encode("idna").decode()
            port = parts.port or DEFAULT_PORTS[parts.scheme]
            path = urlunsplit(("", "", "", parts.query, ""))
            path = quote((parts.path or "/") + path, safe="%/?&=:@!$'()*+,;[]")
            if not _HOST.fullmatch(host):
                raise ValueError(host)
        except (ValueError, KeyError) as error:
            raise NetworkError("That is not an http or https address.") from error
        login = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
        basic = f"Basic {base64.b64encode(login.encode()).decode()}" if parts.username else None
        return cls(parts.scheme, host, port, path, basic)

    @property
    def origin(self) -> tuple[str, str, int]:
        return self.scheme, self.host, self.port

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == DEFAULT_PORTS[self.scheme] else f"{host}:{self.port}"


def redacted(url: str) -> str:
    """The address as it may be shown: no login, and nothing named or shaped like a key."""
    parts = urlsplit(url)
    path = _SECRET_PART.sub("***", _ANNOUNCED.sub(r"\1***", parts.path))
    query = _SECRET_PART.sub("***", _SECRET_VALUE.sub(r"\1***", parts.query))
    return urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], path, query, ""))


def is_public_address(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(int(parsed) & 0xFFFFFFFF) if parsed in _NAT64 else None
        parsed = parsed.ipv4_mapped or parsed.sixtofour or translated or parsed
    return parsed.is_global and not parsed.is_multicast


def is_public_url(url: str) -> bool:
    """By its spelling, as `looks_public` judges."""
    return looks_public(urlsplit(url).hostname or "")


def looks_public(host: str) -> bool:
    """A judgement from the spelling alone, for when a proxy does the resolving."""
    host = host.rstrip(".")
    try:
        # inet_aton also reads the old spellings, such as 127.1 and 0x7f000001.
        return is_public_address(host if ":" in host else socket.inet_ntoa(socket.inet_aton(host)))
    except OSError:
        return "." in host and not host.endswith(_LOCAL_SUFFIXES)
    except ValueError:
        return False
