"""One spelling for each person, place or organisation."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

MAX_NAME_WORDS = 5

_TRIMMINGS = re.compile(r"^\W*(?:the\s+)?\W*|(?:['’]s)?[^\w+#]*$", re.IGNORECASE)
_INITIALS = re.compile(r"(?:[A-Z]\.)+[A-Z]")
# "Africa" is not short for "South Africa".
_QUALIFIER = re.compile(r"(north|south|east|west)(ern)?|central|middle|latin|new|air")
# Far commoner than "Denzel Washington", "Washington" is a name of its own.
_MAX_SHORT_PER_FULL = 10
_FILLER = re.compile(
    r"(say|year|month|week|day|time|thing|way|look|report|show|want|need|know|like|make|get)s?"
    r"|said|news?|old|best|big|good|little|people|today|million|billion|amid|vs|\w{2,}[^e]ed"
)


def is_filler(word: str) -> bool:
    """Whether a word, though it may link texts, would tell a person nothing as a label."""
    return bool(_FILLER.fullmatch(word))


def tidy(mention: str) -> str:
    """The name in a mention, without "the" or a possessive; empty if it holds none."""
    words = mention.split()
    if len(words) > MAX_NAME_WORDS:
        return ""
    name = _TRIMMINGS.sub("", " ".join(words))
    if _INITIALS.fullmatch(name):
        return name.replace(".", "")
    return name if len(name) > 1 and any(map(str.isalpha, name)) else ""


def full_names(mentions: Mapping[str, int]) -> dict[str, str]:
    """Map each name to its usual spelling, and a surname to the full name it plainly stands for."""
    counts: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for name in sorted(mentions, key=lambda name: (-mentions[name], name)):
        counts[name.lower()] += mentions[name]
        spelling.setdefault(name.lower(), name)

    bearers = defaultdict(list)
    for name in counts:
        first, _, surname = name.partition(" ")
        if surname in counts and " " not in surname and not _QUALIFIER.fullmatch(first):
            bearers[surname].append(name)
    for surname, names in bearers.items():
        commonest = max(names, key=counts.__getitem__)
        has_majority = 2 * counts[commonest] > sum(counts[name] for name in names)
        if has_majority and counts[surname] <= _MAX_SHORT_PER_FULL * counts[commonest]:
            spelling[surname] = spelling[commonest]
    return {name: spelling[name.lower()] for name in mentions}


def count_names(mentions: Iterable[str]) -> dict[str, int]:
    """The entities of one text."""
    names = [name for name in map(tidy, mentions) if name]
    full = full_names(Counter(names))
    return dict(Counter(full[name] for name in names))
