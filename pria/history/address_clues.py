"""Evidence for and against a page being reading, from its host, path and query."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pria.history import vocabulary as known
from pria.history.address import Address
from pria.history.clues import CERTAIN, READING, STRONG, Clue
from pria.history.shapes import Shape, has_record_id, is_file
from pria.history.vocabulary import WORDS
from pria.sites import domain_of
from pria.urls import parent_sites

_DATED = re.compile(
    r"/(19|20)\d\d([-/]?[01]?\d/|[-/]?[01]\d-?[0-3]\d|/[a-z]{3}/|/[^/]+-[^/]+-)|-20\d\d-\d\d-\d\d"
)
_FRONT_SEGMENT = re.compile(r"[a-z]{2}([-_][a-z]{2})?|index|home|default|main|archives?")
_LOCALE = re.compile(r"[a-z]{2}([-_][a-z]{2})?")
_SERIAL = re.compile(r"\d{6}|[a-f\d]{8}-[a-f\d]{4}|[a-f\d]{12}")
_PAGE_ID = re.compile(r"(^|&)(p|id|slug|page_id|\w*(story|article|post|news)\w*)=", re.IGNORECASE)
_PROFILE = re.compile(
    r"/(@|(r|u|forums|users?|in|profile|members?|c|channel|author)/)[^/]+(/(videos|about|top|new|posts))?/?"
)
_COURSE = re.compile(
    r"/(courses?|class(es|room)?)/(\d+|view\.php|course-v1)|/mod/\w+/\w+\.php|/ultra/"
    r"|/(courses?|learn|student|paths?)/.+/(units?|lectures?|lessons?|quiz|exam|activity|supplement|modules?|week)\b"
)
_PRODUCT = re.compile(r"/p/(.+/)?\d{5,}|-p-\d{4,}|/p\d{6,}|/97[89]\d{10}|/ofert?[ae]/")
_ADVERT = re.compile(
    r"/(job|vacancy|internship|stellenangebote?|offres?)[-_](list|detail|offer|post|d-|emploi)"
)
_ADULT = re.compile("|".join(sorted(WORDS["adult"])))
_STEM = re.compile("|".join(sorted(known.STEMS)))
_PUBLICATION = re.compile("|".join(WORDS["publications"]))
_EDITORIAL = re.compile(rf"{_PUBLICATION.pattern}|^({'|'.join(WORDS['sections'])})$")


def address_clues(address: Address, shape: Shape | None) -> Iterator[Clue]:
    site, path, segments, _ = address
    if f"{site}/{''.join(segments[:1])}" not in WORDS["reading_folders"]:
        yield from _host_clues(site)
        if not shape:
            doubt = 0.5 if looks_published(address) else 1
            yield from ((why, max(weight, doubt * weight)) for why, weight in _site_clues(site))
    if _COURSE.search(path) or (shape and "course" in _listed_as(site)):
        yield "course", -7
    if shape:
        yield (shape.chore, STRONG) if shape.chore else (READING, shape.weight)
        folders = path[: shape.subject_from].split("/")
        # A manual may end in its makers' terms.
        small_print = [part for part in segments[1:] if part in WORDS["small_print"]]
        yield from _segment_clues([*folders, *small_print])
    else:
        yield from _segment_clues(segments)
        yield from _path_clues(address)


def looks_published(address: Address) -> bool:
    """Whether it is dated, or filed where articles are."""
    folders = address.segments[:-1] if len(address.segments) > 1 else address.segments
    # A folder is named by its last word: `/career-advice/`, `/build-guides/`.
    names = {name for folder in folders for name in (folder, folder.rpartition("-")[2])}
    return bool(_DATED.search(address.path)) or not WORDS["article_segments"].isdisjoint(names)


def is_in_a_section(address: Address) -> bool:
    """As a newspaper files a story: `/politics/budget-vote-delayed`."""
    return len(address.slug()) >= 3 and not WORDS["sections"].isdisjoint(address.segments[:1])


def spells_a_headline(address: Address) -> bool:
    return len(address.slug()) >= 4 and bool(_SERIAL.search(address.path))


@lru_cache(maxsize=4096)
def _host_clues(site: str) -> tuple[Clue, ...]:
    """What holds for every page of a host, whatever its shape."""
    labels, parents = site.split("."), parent_sites(site)
    is_number = ":" in site or not labels[-1][:1].isalpha()
    if is_number or len(labels) == 1 or not WORDS["local_domains"].isdisjoint(parents):
        return (("local", CERTAIN),)
    if _ADULT.search(site):
        return (("adult", CERTAIN),)
    subdomains = _parts_of(site)[1]
    if _is_library(site) or not WORDS["publications"].isdisjoint(subdomains):
        return ()
    clues = [(chore, CERTAIN) for chore in _listed_as(site) if chore in known.PRIVATE]
    for label in (part for subdomain in subdomains for part in subdomain.split("-")):
        if chore := known.SUBDOMAINS.get(label.rstrip("0123456789")):
            clues.append((chore, -8 if chore in known.PRIVATE else -4))
    return tuple(clues)


@lru_cache(maxsize=4096)
def _site_clues(site: str) -> tuple[Clue, ...]:
    """What a site's pages mostly are."""
    domain, subdomains = _parts_of(site)
    if _is_library(site):
        return ((READING, 3),)
    if not WORDS["publications"].isdisjoint(subdomains):
        return ((READING, 1.5),)
    clues = [(chore, STRONG) for chore in _listed_as(site) if chore not in known.PRIVATE]
    if _PUBLICATION.search(domain):
        return (*clues, (READING, 1))
    if stem := _STEM.search(site):
        clues.append((known.STEMS[stem[0]], -1.5))
    return (*clues, ("tool", -1)) if _is_odd_host(site) else tuple(clues)


def _is_odd_host(site: str) -> bool:
    """Publishers live at the domain, or under a language or a section. Tools get a host each."""
    domain, subdomains = _parts_of(site)
    if domain in WORDS["blog_hosts"] or site.endswith((".edu", ".gov")) or _is_library(site):
        return False
    return any(len(label) > 2 and not _EDITORIAL.search(label) for label in subdomains)


def _segment_clues(segments: list[str]) -> Iterator[Clue]:
    for segment in sorted(set(segments)):
        if chore := known.SEGMENTS.get(segment):
            yield chore, STRONG if chore in known.PRIVATE else -3.5


def _path_clues(address: Address) -> Iterator[Clue]:
    _, path, segments, query = address
    if is_file(address):
        yield "file", -10
    if _ADVERT.search(path) and not looks_published(address):
        yield "job", -3.5
    if _PRODUCT.search(path):
        yield "shopping", -3.5
    if has_record_id(address) and (_is_odd_host(address.site) or len(address.slug()) < 2):
        yield "tool", -1 if looks_published(address) else -2
    if hints := [known.HINTS[segment] for segment in segments if segment in known.HINTS]:
        yield hints[0], -1.5 if len(hints) == 1 else -2.5
    for name, _, value in (pair.partition("=") for pair in query.lower().split("&")):
        if (chore := known.PARAMETERS.get(name)) and len(value) > 2:
            yield chore, STRONG if chore in ("search", "adult") else -2.5

    # An article's address spells out its headline, and often numbers it. An errand's is a menu.
    slug = address.slug()
    if len(slug) >= 4:
        yield READING, min(2, (len(slug) - 3) / 2) + bool(_SERIAL.search(path))
    elif segments[1:] and _LOCALE.fullmatch(segments[0]) and not looks_published(address):
        yield "company", -0.5

    has_id = bool(_PAGE_ID.search(query))
    if _PROFILE.fullmatch(path):
        yield "front page", -7
    elif not has_id and all(_FRONT_SEGMENT.fullmatch(part) for part in segments):
        yield "front page", -4.5
    elif not has_id and WORDS["sections"].issuperset(segments):
        yield "front page", -2.5 if len(segments) > 1 else -3.5
    elif looks_published(address):
        yield READING, 2
    elif not WORDS["sections"].isdisjoint(segments[:-1]):
        yield READING, 1


def _parts_of(site: str) -> tuple[str, list[str]]:
    """The registered name without its suffix, and the labels before it."""
    domain = domain_of(site)
    return domain.partition(".")[0], site.split(".")[: -domain.count(".") - 1]


def _listed_as(site: str) -> list[str]:
    names = (*parent_sites(site), f"{_parts_of(site)[0]}.*")
    return [known.SITES[name] for name in names if name in known.SITES]


def _is_library(site: str) -> bool:
    return not WORDS["libraries"].isdisjoint(parent_sites(site))
