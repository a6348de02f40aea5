"""Evidence for and against a page being reading, from its address and its title.

Each clue is a reason and a weight. Positive weights speak for reading.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote, unquote_plus

from pria.history import vocabulary as known
from pria.history.titles import Title
from pria.history.vocabulary import WORDS, words_of
from pria.sites import domain_of
from pria.urls import parent_sites

Clue = tuple[str, float]

READING = "reading"
CERTAIN = -100.0
STRONG = -5.0
MOST_FROM_A_TITLE = 6

_DATED = re.compile(r"/(19|20)\d\d(/[01]?\d/|-?[01]\d-?[0-3]\d|/[a-z]{3}/|/[^/]+-[^/]+-)")
_PAGE_ENDING = re.compile(r"\.(s?html?|php|aspx?|jsp|do|action|cgi|pdf)$")
_FRONT_SEGMENT = re.compile(r"[a-z]{2}([-_][a-z]{2})?|index|home|default|main")
_PAGE_ID = re.compile(r"(^|&)(p|id|page_id|\w*(story|article|post|news)\w*)=", re.IGNORECASE)
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_REPORTING = re.compile(r"(?<![Mm]en)(?<!Kid)['’]s |(^| )['‘“\"«]\w.+['’”\"»]")
_EMAIL = re.compile(r"\w@[\w-]+\.\w")
_REPLY = re.compile(r"(re|fwd?|aw|wg): ", re.IGNORECASE)
_TICKET = re.compile(r"\b[A-Z]{2,10}-\d+\b")
_NUMBERED = re.compile(r"[#!]\d{3}|^\[[A-Z]+-\d+\]|\b(INC|REQ|CHG)\d{4}")
_CODE = re.compile(r"\w\(\)|[a-z]_[a-z]|::\w|\.(xlsx?|docx?|pptx?|py|md)\b")
_TIME_OR_PRICE = re.compile(
    r"\b\d\d?:\d\d\b|[$£€]\d+[.,]\d\d\b(?! ?[a-zA-Z])|\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun),? \d"
    r"|\b\d\d? (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|Season \d+,? Episode"
)
_MODEL_NUMBER = re.compile(r"\b(?=\w*\d\w*\d)(?=\w*[A-Z])[A-Z\d]{5,}\b")
_MEASURE = re.compile(r"\d[- ]?([a-z]+)\b")
_STEM = re.compile("|".join(sorted(known.STEMS)))
_PUBLICATION = re.compile("|".join(WORDS["publications"]))
_EDITORIAL = re.compile(rf"{_PUBLICATION.pattern}|^({'|'.join(WORDS['sections'])})$")
_PHRASE_STARTS = {phrase[0] for phrase in known.PHRASES}
_LONGEST_PHRASE = max(map(len, known.PHRASES))


class Address(NamedTuple):
    site: str
    path: str
    segments: list[str]
    query: str

    @classmethod
    def of(cls, cleaned_url: str, site: str) -> "Address":
        address, _, query = cleaned_url.partition("?")
        path = unquote("/" + address.split("/", 3)[3]).lower()
        segments = [_PAGE_ENDING.sub("", part) for part in path.split("/") if part]
        return cls(site, path, segments, query)

    def slug(self) -> list[str]:
        """The words of the wordiest segment, and of the last if they tie."""
        words = ([w for w in words_of(part) if w.isalpha()] for part in reversed(self.segments))
        return max(words, key=len, default=[])


@lru_cache(maxsize=4096)
def site_clues(site: str) -> tuple[Clue, ...]:
    labels = site.split(".")
    is_number = ":" in site or not labels[-1][:1].isalpha()
    parents = parent_sites(site)
    if is_number or len(labels) == 1 or not WORDS["local_domains"].isdisjoint(parents):
        return (("local", CERTAIN),)
    size = domain_of(site).count(".") + 1
    domain, subdomains = labels[-size], labels[:-size]
    if not WORDS["libraries"].isdisjoint(parents):
        return ((READING, 3),)
    if not WORDS["publications"].isdisjoint(subdomains):
        return ((READING, 1.5),)
    clues: list[Clue] = []
    for name in (*parents, f"{domain}.*"):
        if chore := known.SITES.get(name):
            clues.append((chore, CERTAIN if chore in known.PRIVATE else STRONG))
    for label in (part for subdomain in subdomains for part in subdomain.split("-")):
        if chore := known.SUBDOMAINS.get(label.rstrip("0123456789")):
            clues.append((chore, -8 if chore in known.PRIVATE else -4))
    if _PUBLICATION.search(domain):
        return (*clues, (READING, 1))
    if stem := _STEM.search(site):
        clues.append((known.STEMS[stem[0]], -1.5))
    # Publishers live at the domain itself, or under a language or a section. Tools get a host each.
    is_odd = any(len(label) > 2 and not _EDITORIAL.search(label) for label in subdomains)
    if is_odd and domain not in WORDS["blog_hosts"] and labels[-1] not in ("edu", "gov"):
        clues.append(("tool", -1.5))
    return tuple(clues)


def address_clues(address: Address) -> Iterator[Clue]:
    site, path, segments, query = address
    if f"{site}/{''.join(segments[:1])}" not in WORDS["reading_folders"]:
        yield from site_clues(site)
    if path.rpartition(".")[2] in WORDS["file_endings"] or "/wiki/special:" in path:
        yield "file", -10
    for segment in set(segments):
        if chore := known.SEGMENTS.get(segment):
            yield chore, STRONG if chore in known.PRIVATE else -3.5
    hints = [known.HINTS[segment] for segment in segments if segment in known.HINTS]
    if hints and "wikipedia" not in site:
        yield hints[0], -1.5 if len(hints) == 1 else -2.5
    for name, _, value in (pair.partition("=") for pair in query.lower().split("&")):
        if (chore := known.PARAMETERS.get(name)) and len(value) > 2:
            yield chore, STRONG if chore == "search" else -2.5

    has_id = bool(_PAGE_ID.search(query))
    if not has_id and all(_FRONT_SEGMENT.fullmatch(part) for part in segments):
        yield "front page", -4.5
    elif not has_id and WORDS["sections"].issuperset(segments):
        yield "front page", -1.5 if len(segments) > 1 else -2.5
    elif _DATED.search(path) or not WORDS["article_segments"].isdisjoint(segments):
        yield READING, 2
    elif not WORDS["sections"].isdisjoint(segments[:-1]):
        yield READING, 1


def title_clues(title: Title, address: Address) -> Iterator[Clue]:
    headline, names = title
    words = words_of(headline)
    is_sentence = _is_sentence(headline, words)
    yield from _shape_clues(headline, words, is_sentence)
    yield from _phrase_clues(words)
    yield from _product_clues(headline, words, is_sentence)

    slug = address.slug()
    if slug and 2 * sum(word in words for word in slug) > len(slug):
        yield READING, 1.5 if is_sentence and len(slug) >= 4 else 1
    for _, _, value in (pair.partition("=") for pair in address.query.split("&")):
        if " " in (text := unquote_plus(value).lower()) and text in headline.lower():
            yield "search", STRONG

    whole = " ".join([headline, *names])
    if _EMAIL.search(whole) or _REPLY.match(headline):
        yield "mail", STRONG
    ticket = _TICKET.search(whole)
    if (ticket and ticket[0].lower() in address.segments) or _NUMBERED.search(whole):
        yield "work", -4
    if _TIME_OR_PRICE.search(headline):
        yield "tool", -1.5
    if headline.islower() and headline[0].islower():
        yield "search", -1.5
    if _CODE.search(headline):
        yield "reference", -2
    name_words = words_of(" ".join(names))
    if not WORDS["publications"].isdisjoint(name_words):
        yield READING, 1
    elif chore := next((known.NAMES[word] for word in name_words if word in known.NAMES), None):
        yield chore, -3
    for name in names:
        # A site may add its slogan, "Latest News", to every title.
        yield from (clue for clue in _phrase_clues(words_of(name)) if clue[0] != "front page")


def _is_sentence(headline: str, words: list[str]) -> bool:
    """Headlines are sentences. The titles of tools and goods are labels."""
    plain = [word for word in headline.split() if word.isalpha() and word.islower()]
    return (
        not WORDS["prose"].isdisjoint(words[1:] if words[:1] == ["the"] else words)
        or _is_reporting(headline, words)
        or sum(word not in WORDS["joiners"] for word in plain) >= 3
        or len(_UNSPACED.findall(headline)) >= 8
    )


def _is_reporting(headline: str, words: list[str]) -> bool:
    return not WORDS["news"].isdisjoint(words) or bool(_REPORTING.search(headline))


def _shape_clues(headline: str, words: list[str], is_sentence: bool) -> Iterator[Clue]:
    length = sum(not word.isdigit() for word in words) + len(_UNSPACED.findall(headline)) // 2
    if length < 3:
        yield "short title", -1
        return
    yield READING, 1.5 if length >= 7 else 1 if length >= 5 else 0.5
    if is_sentence:
        yield READING, 1.5 if _is_reporting(headline, words) else 1
    elif length < 5 and not WORDS["joiners"].isdisjoint(words):
        yield READING, 0.5
    if words[0] in WORDS["openers"] or headline.endswith("?"):
        yield READING, 0.5
    elif words[0] in WORDS["commands"]:
        yield "tool", -3 if "your" in words else -1.5
    elif words[0] == "your":
        yield "tool", -1.5


def _phrase_clues(words: list[str]) -> Iterator[Clue]:
    """A phrase says more the more of the title it is: "Sign in", not "Why we sign in so often"."""
    for start, word in enumerate(words):
        if word in _PHRASE_STARTS:
            for size in range(min(_LONGEST_PHRASE, len(words) - start), 0, -1):
                if chore := known.PHRASES.get(tuple(words[start : start + size])):
                    is_most = 2 * size >= len(words) or (chore == "error" and size > 2)
                    is_aside = start > 0 and (size == 1 or words[0] in WORDS["openers"])
                    yield chore, STRONG if is_most else -1.5 if is_aside else -2.5
                    break


def _product_clues(headline: str, words: list[str], is_sentence: bool) -> Iterator[Clue]:
    """Sizes, model numbers, colours and materials. One such detail is nothing in a sentence."""
    details: float = sum(unit in WORDS["units"] for unit in _MEASURE.findall(headline.lower()))
    details += bool(_MODEL_NUMBER.search(headline)) + ("®" in headline or "™" in headline)
    details += len(WORDS["wares"].intersection(words))
    if not is_sentence and len(words) >= 6:
        # "Candle with Fig", "Boots for Hiking": a thing, then what it has or is for.
        details += 0.5 * (not WORDS["fittings"].isdisjoint(words))
        details += headline.count(", ") >= 2 or headline.endswith(")")
    if details > is_sentence:
        yield "shopping", -min(details, 3) * (1 if is_sentence else 1.5)
