"""Kinds of page that have the same shape on every site: a video, a question, a wiki's entry."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pria.history.address import Address
from pria.history.vocabulary import WORDS, words_of
from pria.model.history import PageKind

_VIDEO_ID = re.compile(r"(^|&)v=[\w-]{6}")
_VIDEO = re.compile(
    r"/(shorts|live|w)/[\w-]{11,22}/?$|/videos?/(watch/)?([a-z]{0,2}|[\w-]+-)\d\w{4}|/talks/\w+_"
)
_VIDEO_HOST = re.compile(r"tube|tu\.be|(^|\.)vi[dm]eo")
_CODE_HOST = re.compile(r"(git(hub|lab|ee|ea)?|codeberg|bitbucket)\.\w+$")
_BARE_ID = re.compile(r"(/channels/[\w-]+)?/(\d{5,}|[\w-]{11})/?")
_QUESTION = re.compile(r"/(questions?|q)/\d{2,}(/|$)")
_THREAD = re.compile(
    r"/comments/\w{4,}/.|/t/[^/]+-[^/]+/\d+|/(viewtopic|showthread)\.php|/(td|m)-p/\d"
    r"|/threads/[^/]+\.\d+"
)
_FORUM_THREAD = re.compile(
    r"/(t|d|topics?|threads?|discussions?|posts?|sujet|thema)/[^/]*\d|/forums?/.*\d{5}"
)
_ITEM = re.compile("^/item$")
_MEDIAWIKI = re.compile(r"/index\.php/[^/]+_[^/]+")
_WIKI_NAME = re.compile(r"wiki|pedia\b")
_WIKI_UPKEEP = re.compile(
    r"[/=](\w*talk|special|spezial|spécial|especial|user|file|datei|fichier|category|kategorie"
    r"|catégorie|template|portal|wikipedia|help)(:|%3a)|main_page|hauptseite|_wiki/?\?|/wiki/?\?"
    r"|[?&](action|veaction|diff|search)=|/(display|spaces|find|search)/"
)
_REPOSITORY_PAGE = re.compile(
    r"(-/)?(issues/\d+|discussions/\d+|wiki|releases|(blob|tree)/.+\.md$)"
)
_SOURCE_FILE = re.compile(r"(-/)?(blob|tree|src)/")
_MANUAL_NAME = re.compile(r"\b(documentation|dokumentation|manual|reference|docs)\b[^|–—-]{0,12}$")
_RECORD_ID = re.compile(r"/(?=[^/]*\d[^/]*\d[^/]*\d)([a-z\d]{12,}|[a-f\d-]{32,})(/|$)|-[a-f\d]{12}")
_IDENTIFIER = re.compile(r"\w+(::\w|(\.\w+)*\(\d?\)|(\.\w+){2,} )")
_PACKAGE = re.compile(r"/(packages?|crates|gems|project)/(@[\w-]+/)?[a-z][\w.-]*/?")
_NUMBERED_DOCUMENT = re.compile(r"/(docs?|d)/(\d{3,}|(?=[a-z]*\d)[a-z\d]{14,})(/|$)")
_PAPER = re.compile(r"/(abs|pdf)/\d{4}\.\d{4}|/10\.\d{4,}/|/pmc\d+|/pii/")


class Shape(NamedTuple):
    kind: PageKind
    weight: float
    """How strongly the shape speaks for reading."""
    subject_from: int = 0
    """From here on the path names a subject, so that `/docs/auth/login` is no login."""
    doubt: float = 0
    """How much the title's meaning still counts, up to 1."""
    chore: str | None = None
    """Set for the pages around the content: a wiki's upkeep, a repository's pull requests."""


def shape_of(address: Address, title: str) -> Shape | None:
    title = title.lower()
    if not address.segments:
        return None
    # First, since a repository may be called `next.js`.
    if shape := _repository(address, title):
        return shape
    shapes = (recognise(address, title) for recognise in _RECOGNISERS if not is_file(address))
    return next(filter(None, shapes), None)


def kind_of(address: Address, title: str) -> PageKind:
    return shape.kind if (shape := shape_of(address, title)) else "read"


def _video(address: Address, title: str) -> Shape | None:
    if address.segments == ["watch"] and _VIDEO_ID.search(address.query):
        return Shape("watched", 5)
    if found := _VIDEO.search(address.path):
        return Shape("watched", 4.5, found.start(), doubt=0.4)
    # A site of nothing but videos needs no folder for them.
    is_named = _VIDEO_HOST.search(address.site)
    return Shape("watched", 5) if is_named and _BARE_ID.fullmatch(address.path) else None


def _repository(address: Address, title: str) -> Shape | None:
    """Its title spells out the first two segments, as `owner/name`."""
    owner, name, rest = [*address.path.strip("/").split("/", 2), "", ""][:3]
    is_host = bool(_CODE_HOST.match(address.site))
    spelt = rf"(^|\s){re.escape(owner)} ?/ ?{re.escape(name)}([:@\s]|$)"
    is_spelt = name and len(owner) > 1 and "/" in title and re.search(spelt, title)
    if not is_spelt and not (is_host and name):
        return Shape("looked up", 0, chore="work") if is_host else None
    if not rest:
        return Shape("looked up", 6.5 if is_spelt else 0)  # A bookmark may have any title.
    if _REPOSITORY_PAGE.match(rest):
        return Shape("looked up", 4.5)
    return Shape("looked up", 2.5, chore=None if _SOURCE_FILE.match(rest) else "work")


def _discussion(address: Address, title: str) -> Shape | None:
    if found := _QUESTION.search(address.path):
        return Shape("looked up", 5, found.start(), doubt=0.2)
    found = _THREAD.search(address.path)
    if not found and address.query.startswith("id=") and _mentions("publications", address.site):
        found = _ITEM.search(address.path)
    if not found and _mentions("forums", f"{address.site} {address.path} {title[-30:]}"):
        found = _FORUM_THREAD.search(address.path)
    return Shape("read", 5, _folder_of(found), doubt=0.2) if found else None


def _wiki(address: Address, title: str) -> Shape | None:
    in_folder = "wiki" in address.segments[:2] or bool(_MEDIAWIKI.fullmatch(address.path))
    is_named = _WIKI_NAME.search(address.site) or "wiki" in words_of(title)[-3:]
    if not (in_folder or is_named) or has_record_id(address):
        return None
    if _WIKI_UPKEEP.search(f"{address.path}?{address.query.lower()}"):
        return Shape("looked up", 0, chore="front page")
    # A wiki's entry is named by its address. A team's pages, or a shop's, are numbered.
    is_entry = set(words_of(address.segments[-1])) <= set(words_of(title))
    return (
        Shape("looked up", 4.5, doubt=0.1 if in_folder else 0.3) if is_entry or in_folder else None
    )


def _manual(address: Address, title: str) -> Shape | None:
    if has_record_id(address) or _NUMBERED_DOCUMENT.search(address.path):
        return None
    labels = address.site.split(".")[:-1]
    for segment in address.segments[:-1]:
        if segment in WORDS["manuals"]:
            is_plain = segment.startswith(("doc", "man")) or _MANUAL_NAME.search(title)
            if is_plain or not WORDS["manual_hosts"].isdisjoint(labels):
                return Shape("looked up", 4, address.path.find(f"/{segment}"), doubt=0.15)
            return Shape("looked up", 3, len(address.path), doubt=0.5)
    is_manual = not WORDS["manual_hosts"].isdisjoint(labels) or _MANUAL_NAME.search(title[12:])
    if is_manual or _IDENTIFIER.match(title) or _PACKAGE.fullmatch(address.path):
        return Shape("looked up", 3.5, doubt=0.25)
    if _mentions("dictionaries", " ".join([*labels, *address.segments[:-1], *title.split()[-1:]])):
        return Shape("looked up", 3.5, doubt=0.2)
    if not WORDS["lessons"].isdisjoint(address.segments[:-1]):
        return Shape("looked up", 4, address.path.rfind("/", 0, -1), doubt=0.5)
    if not WORDS["help_desks"].isdisjoint([*labels, *address.segments[:-1]]):
        return Shape("looked up", 3.5, doubt=0.6) if len(address.segments) > 1 else None
    return None


def _paper(address: Address, title: str) -> Shape | None:
    found = _PAPER.search(address.path)
    return Shape("read", 5, found.start()) if found else None


def is_file(address: Address) -> bool:
    ending = address.path.rpartition(".")[2]
    return ending in WORDS["file_endings"] and address.segments[0] != "wiki"


def has_record_id(address: Address) -> bool:
    return bool(_RECORD_ID.search(address.path))


def _folder_of(found: re.Match[str]) -> int:
    """A forum's own folders are subjects too, as in `/r/jobs/comments/`."""
    is_forum = found.string.startswith(("/r/", "/forum", "/t5/"))
    return 0 if is_forum else found.start()


def _mentions(words: str, text: str) -> bool:
    return not WORDS[words].isdisjoint(words_of(text))


_RECOGNISERS: list[Callable[[Address, str], Shape | None]] = [
    _video,
    _discussion,
    _paper,
    _wiki,
    _manual,
]
