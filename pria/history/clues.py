"""Evidence for and against a page being reading, from the wording of its title.

Each clue is a reason and a weight. Positive weights speak for reading.
"""

import re
from collections.abc import Iterator
from urllib.parse import unquote_plus

from pria.characters import UNSPACED
from pria.history import vocabulary as known
from pria.history.address import Address
from pria.history.titles import Title
from pria.history.vocabulary import WORDS, words_of

Clue = tuple[str, float]

READING = "reading"
CERTAIN = -100.0
STRONG = -5.0
MOST_FROM_A_TITLE = 6

_UNSPACED = re.compile(f"[{UNSPACED}]")
_REPORTING = re.compile(r"(?<![Mm]en)(?<!Kid)['’]s |(^| )['‘“\"«]\w.+['’”\"»]")
_EMAIL = re.compile(r"\w@[\w-]+\.\w")
_REPLY = re.compile(r"(re|fwd?|aw|wg): ", re.IGNORECASE)
_TICKET = re.compile(r"\b[A-Z]{2,10}-\d+\b")
_NUMBERED = re.compile(r"[#!](\d{3,})|^\[[A-Z]+-\d+\]|\b(INC|REQ|CHG)\d{4}")
_FILE_NAME = re.compile(r"\.(xlsx?|docx?|pptx?)\b")
_TIME_OR_PRICE = re.compile(
    r"\b\d\d?:\d\d\b|[$£€]\d+[.,]\d\d\b(?! ?[a-zA-Z])|\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun),? \d"
    r"|\b\d\d? (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
)
_EPISODE = re.compile(
    r"\bS\d\d? ?E\d\d?\b|(Season|Series) \d+[,:]? Episode|(?i:saison \d+ épisode)"
)
_UNIT = re.compile(r"(Unit|Module|Lesson|Week) \d+")
_MODEL_NUMBER = re.compile(r"\b(?=\w*\d\w*\d)(?=\w*[A-Z])[A-Z\d]{5,}\b")
_MEASURE = re.compile(r"\d[- ]?([a-z]+)\b")
_PHRASE_STARTS = {phrase[0] for phrase in known.PHRASES}
_LONGEST_PHRASE = max(map(len, known.PHRASES))


def title_clues(title: Title, address: Address) -> Iterator[Clue]:
    headline, names = title
    words = words_of(headline)
    is_sentence = _is_sentence(headline, words)
    yield from _form_clues(headline, words, is_sentence)
    yield from phrase_clues(words)
    yield from _product_clues(headline, words, is_sentence)

    slug = address.slug()
    if slug and 2 * sum(word in words for word in slug) > len(slug):
        # A firm puts its name on every title. A person's own site often has none.
        yield READING, 2 if not names and len(address.segments) == 1 and len(slug) < 4 else 1
    for _, _, value in (pair.partition("=") for pair in address.query.split("&")):
        if " " in (text := unquote_plus(value).lower()) and text in headline.lower():
            yield "search", STRONG

    whole = " ".join([headline, *names])
    if _EMAIL.search(whole) or _REPLY.match(headline):
        yield "mail", STRONG
    ticket = _TICKET.search(whole)
    if (ticket and ticket[0].lower() in address.segments) or _is_numbered(whole, address):
        yield "work", -4
    if _EPISODE.search(headline):
        yield "media", -2.5
    if any(map(_UNIT.fullmatch, names)):
        yield "course", -3
    if _TIME_OR_PRICE.search(headline):
        yield "tool", -1.5
    if headline.islower() and headline[0].islower() and " " in headline:
        yield "search", -1.5
    if _FILE_NAME.search(headline):
        yield "document", -2
    name_words = words_of(" ".join(names))
    if any(name.startswith("by ") for name in names):
        yield READING, 2
    elif not WORDS["publications"].isdisjoint(name_words):
        yield READING, 1
    elif chore := next((known.NAMES[word] for word in name_words if word in known.NAMES), None):
        yield chore, -3
    for name in names:
        # A site may add its slogan, "Latest News", to every title.
        yield from (clue for clue in phrase_clues(words_of(name)) if clue[0] != "front page")


def _is_numbered(title: str, address: Address) -> bool:
    """As a ticket is, in its title and again in its address."""
    found = _NUMBERED.search(title)
    return found is not None and (found[1] or "") in address.path + address.query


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


def _form_clues(headline: str, words: list[str], is_sentence: bool) -> Iterator[Clue]:
    length = sum(not word.isdigit() for word in words) + len(_UNSPACED.findall(headline)) // 2
    if not WORDS["genres"].isdisjoint(words):
        yield READING, 1.5
    if length < 3:
        yield "short title", -0.5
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


def phrase_clues(words: list[str]) -> Iterator[Clue]:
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
    if details and not is_sentence and len(words) >= 6:
        # "Candle with Fig", "Boots for Hiking": a thing, then what it has or is for.
        details += 0.5 * (not WORDS["fittings"].isdisjoint(words))
        details += headline.count(", ") >= 2 or headline.endswith(")")
    if not is_sentence and len(words) >= 6 and headline.istitle():
        details += 0.5 * WORDS["joiners"].isdisjoint(words)
    if details > is_sentence:
        yield "shopping", -min(details, 3) * (1 if is_sentence else 1.5)
