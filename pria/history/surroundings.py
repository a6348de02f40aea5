"""What the visits around a visit say about it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pria.clock import MINUTE
from pria.model.history import Visit

LINGER_SECONDS = 45
SESSION = 20 * MINUTE

_FOLDER = re.compile(r"\w+://[^/]+/[^/]+/[^/?#]+")
_WORKING = re.compile(
    _FOLDER.pattern + r"/(-/)?(settings|compare|actions/runs|pipelines|edit|new|upload|pull/new)\b"
)
_SIGNING_IN = re.compile(
    r"/(log-?[io]n|sign[-_]?in|sso|2fa|mfa|my-?account|dashboard|checkout)([/?.]|$)", re.IGNORECASE
)


class Setting(NamedTuple):
    lingered: bool = False
    signed_in: bool = False
    """The user has just signed in to this host, so its pages may be theirs alone."""
    at_work: bool = False
    """The user changes the repository that this page is in, and does not only read it."""


class Surroundings:
    def __init__(self, visits: Iterable[Visit]) -> None:
        self._lingered: set[str] = set()
        self._workplaces: set[str | None] = set()
        self._sign_ins: dict[str, list[float]] = {}
        for visit in visits:
            if (visit.dwell or 0) >= LINGER_SECONDS:
                self._lingered.add(visit.url)
            if _WORKING.match(visit.url):
                self._workplaces.add(_folder_of(visit.url))
            if visit.at and visit.signal == "visit" and _SIGNING_IN.search(visit.url):
                self._sign_ins.setdefault(_host_of(visit.url), []).append(visit.at)

    def of(self, visit: Visit) -> Setting:
        sign_ins = self._sign_ins.get(_host_of(visit.url), ())
        return Setting(
            visit.url in self._lingered,
            any(0 <= (visit.at or 0) - at <= SESSION for at in sign_ins),
            bool(self._workplaces) and _folder_of(visit.url) in self._workplaces,
        )


def _host_of(url: str) -> str:
    return url.partition("://")[2].partition("/")[0]


def _folder_of(url: str) -> str | None:
    return found[0] if (found := _FOLDER.match(url)) else None
