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
_BARE_ID = re.compile(r"(/channels/[\w-]+)?/(\d{5,}|[\w-]{11})/?")
_QUESTION = re.compile(r"/(questions?|q)/\d{2,}(/|$)")
_THREAD = re.compile(
    r"/comments/\w{4,}/.|/t/[^/]+-[^/]+/\d+|/(viewtopic|showthread)\.php|/(td|m)-p/\d"
    r"|/threads/[^/]+\.\d+"
)
_FORUM_THREAD = re.compile(r"/(t|d|topics?|threads?|discussions?|posts?|sujet|thema)/[^/]*\d")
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
_PAPER = re.compile(r"/(abs|pdf)/\d{4}\.\d{4}|/10\.\d{4,}/|/pmc\d+|/pii/")


class Shape(NamedTuple):
    kind: PageKind
    weight: float
    """How strongly the shape speaks for reading."""
    subject_from: int = 0
    """From here on the path names a subject, so that `/docs/auth/login` is no login."""
    doubt: float = 0
    """How much the title's meaning still counts, up to 1."""


def shape_of(address: Address, title: str) -> Shape | None:
    if not address.segments or is_file(address):
        return None
    recognisers = [_repository] if address.site in WORDS["code_hosts"] else _RECOGNISERS
    shapes = (recognise(address, title.lower()) for recognise in recognisers)
    return next(filter(None, shapes), None)


def kind_of(address: Address, title: str) -> PageKind:
    return shape.kind if (shape := shape_of(address, title)) else "read"


def _video(address: Address, title: str) -> Shape | None:
    if address.segments == ["watch"] and _VIDEO_ID.search(address.query):
        return Shape("watched", 5)
    if found := _VIDEO.search(address.path):
        return Shape("watched", 4.5, found.start(), doubt=0.4)
    # A site of nothing but videos needs no folder for them.
    if _BARE_ID.fullmatch(address.path) and address.site in WORDS["video_hosts"]:
        return Shape("watched", 5)
    return None


def _repository(address: Address, title: str) -> Shape | None:
    """Its title spells out the first two segments, as `owner/name`."""
    name, rest = "/".join(address.segments[:2]), "/".join(address.path.split("/")[3:])
    if "/" not in name or name.startswith("r/"):
        return None
    spelt = re.search(rf"(^|\s){re.escape(name)}(:|\s|$)", title.replace(" / ", "/"))
    if not spelt and address.site not in WORDS["code_hosts"]:
        return None
    if not rest:
        is_named = spelt or (
            address.segments[1] in title and address.segments[0] not in WORDS["code_host_pages"]
        )
        return Shape("looked up", 6.5) if is_named else None
    if _REPOSITORY_PAGE.match(rest):
        return Shape("looked up", 4.5)
    return Shape("looked up", 2.5) if _SOURCE_FILE.match(rest) else None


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
        return Shape("looked up", -1)
    # A wiki's entry is named by its address. A team's pages, or a shop's, are numbered.
    is_entry = set(words_of(address.segments[-1])) <= set(words_of(title))
    return (
        Shape("looked up", 4.5, doubt=0.1 if in_folder else 0.3) if is_entry or in_folder else None
    )


def _manual(address: Address, title: str) -> Shape | None:
    if has_record_id(address):
        return None
    labels = address.site.split(".")[:-1]
    for segment in address.segments[:-1]:
        if segment in WORDS["manuals"]:
            start = address.path.find(f"/{segment}")
            is_plain = segment.startswith(("doc", "man")) or _MANUAL_NAME.search(title)
            return Shape("looked up", 4 if is_plain else 3, start, doubt=0.15 if is_plain else 0.5)
    is_manual = not WORDS["manual_hosts"].isdisjoint(labels) or _MANUAL_NAME.search(title[12:])
    if is_manual or _IDENTIFIER.match(title) or _PACKAGE.fullmatch(address.path):
        return Shape("looked up", 3.5, doubt=0.25)
    if _mentions("dictionaries", " ".join([*labels, *address.segments[:-1], *title.split()[-1:]])):
        return Shape("looked up", 3.5, doubt=0.2)
    if not WORDS["lessons"].isdisjoint(address.segments[:-1]):
        return Shape("looked up", 4, address.path.rfind("/", 0, -1), doubt=0.5)
    if not WORDS["help_desks"].isdisjoint([*labels, *address.segments[:-1]]):
        return Shape("looked up", 3.5, doubt=0.8) if len(address.segments) > 1 else None
    return None


def _paper(address: Address, title: str) -> Shape | None:
    found = _PAPER.search(address.path)
    return Shape("read", 5, found.start()) if found else None


def is_file(address: Address) -> bool:
    """A picture or a download, and not a page about one, such as a repository's `next.js`."""
    is_shown = address.site in WORDS["code_hosts"]
    return not is_shown and address.path.rpartition(".")[2] in WORDS["file_endings"]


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
    _repository,
    _discussion,
    _paper,
    _wiki,
    _manual,
]
