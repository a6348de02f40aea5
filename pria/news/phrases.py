"""Whether a text mentions what the user typed. Mutes and follows both ask this."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from importlib.resources import files

from pria.characters import UNSPACED, unaccented

# Among these, a phrase may start anywhere. The range adds Bopomofo and the signs used with them.
_UNSPACED = UNSPACED + "\u3100-\u33ff"

_LETTER = f"[^\\W_{_UNSPACED}]"
_UNSPACED_LETTER = re.compile(f"[{_UNSPACED}]")
_SOFT_HYPHEN = "\u00ad"
_PLAINER = str.maketrans(
    dict(zip("øØłŁđĐı‐‑‘’ʼ", "oOlLdDi--'''", strict=True)) | {"ß": "ss", "æ": "ae", "œ": "oe"}
)
_INITIALS = re.compile(r"\b(?:[A-Za-z]\.){2,}|\b[A-Za-z]\.[A-Za-z]\b")
_WORD = re.compile(r"[^\W_]+[+#]*")
_SPACED_WORD = re.compile(f"{_LETTER}+")
_INNER_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")
_BETWEEN_WORDS = r"(?:[^\w\n]|_)+"
_NOT_A_PLURAL = re.compile(r".{0,3}|.*(?:ss|us|is|ics|news)")
# Up to this length, capitals tell an acronym from a word: "WHO" and "who", "AIDS" and "aids".
_LONGEST_ACRONYM = 5
# From this length, many papers write an acronym as a name: "Nato".
_SPOKEN_ACRONYM = 4


class Phrase:
    """Accents, hyphens, quotes and plurals make no difference, and a surname is its bearer."""

    def __init__(self, typed: str) -> None:
        self._typed, plain = typed, _plain(typed)
        self._spellings = list(dict.fromkeys(tuple(_WORD.findall(s)) for s in _hyphenings(plain)))
        self._surname = _surname(self._spellings[0])

    def found_in(self, *texts: str) -> bool:
        spellings = _spellings_of("\n".join(texts))
        return any(map(self._pattern.search, spellings)) or self._surname_in(spellings[0])

    def clues(self) -> list[str]:
        """Runs of words under which an index has the phrase. Empty if it cannot be indexed."""
        first = self._spellings[0]
        if not first or _UNSPACED_LETTER.search(self._typed):
            return []
        runs = [
            " ".join([*words[:-1], last])
            for words in self._spellings
            for last in _numbers(words[-1])
        ]
        # An index has "U.S." as two words.
        acronym = [" ".join(first[0]), f"{first[0]}s"] if _is_acronym(first) else []
        return list(filter(None, dict.fromkeys([self._typed, *runs, *acronym, self._surname])))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        # With no word in it, it may be an emoji.
        patterns = [_pattern(words) for words in self._spellings if words]
        either = "|".join(patterns) or re.escape(_plain(self._typed))
        return re.compile(f"(?<!{_LETTER})(?:{either})(?!{_LETTER})")

    def _surname_in(self, text: str) -> bool:
        """After another given name, it is somebody else's."""
        if not (self._surname and self._surname in text):
            return False
        before = re.findall(rf"(?:(\w+) )?\b{re.escape(self._surname)}\b", text)
        return any(not (word.istitle() and word.lower() in _given_names()) for word in before)


class Phrases:
    """Many at the cost of one: a text is tried only against those that start with its words."""

    def __init__(self, typed: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[Phrase]] = defaultdict(list)
        for each in map(phrase, typed):
            for word in {(_keys(clue) or [""])[0] for clue in each.clues()} or {""}:
                self._by_first_word[word].append(each)

    def __bool__(self) -> bool:
        return bool(self._by_first_word)

    def found_in(self, *texts: str) -> bool:
        if not self:
            return False
        words = ["", *_keys(" ".join(_spellings_of("\n".join(texts))))]
        likely = (self._by_first_word[word] for word in self._by_first_word.keys() & words)
        return any(each.found_in(*texts) for some in likely for each in some)


@lru_cache(maxsize=2048)
def phrase(typed: str) -> Phrase:
    return Phrase(typed)


def folded(name: str) -> str:
    """One form for all the ways to type a name."""
    return "".join(_WORD.findall(_plain(name).casefold())) or "".join(name.split())


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text))


def _keys(text: str) -> list[str]:
    return _SPACED_WORD.findall(text.casefold())


def _plain(text: str) -> str:
    if not text.isascii():
        bare = unaccented(text).replace(_SOFT_HYPHEN, "")
        text = unicodedata.normalize("NFC", bare).translate(_PLAINER)
    return _INITIALS.sub(lambda initials: initials[0].replace(".", ""), text)


def _hyphenings(text: str) -> list[str]:
    return [text, _INNER_HYPHEN.sub("", text)] if "-" in text else [text]


@lru_cache(maxsize=8)
def _spellings_of(text: str) -> list[str]:
    """Cached, because several phrases in turn ask about the same text."""
    return _hyphenings(_plain(text))


def _is_acronym(words: tuple[str, ...]) -> bool:
    return len(words) == 1 and words[0].isupper() and len(words[0]) <= _LONGEST_ACRONYM


def _pattern(words: tuple[str, ...]) -> str:
    if _is_acronym(words):
        word = words[0]
        forms = [word, word.title()] if len(word) >= _SPOKEN_ACRONYM else [word]
        return f"(?:{'|'.join(map(re.escape, forms))})s?"
    endings = "|".join(map(re.escape, _numbers(words[-1])))
    return f"(?i:{_BETWEEN_WORDS.join([*map(re.escape, words[:-1]), f'(?:{endings})'])})"


def _numbers(word: str) -> list[str]:
    """The word in the singular and the plural. A name keeps its "s": Williams is not William."""
    lower = word.lower()
    if len(word) < 3 or not (word.isascii() and word.isalpha()):
        return [word]
    if word.islower() and word.endswith("s") and not _NOT_A_PLURAL.fullmatch(word):
        return [word, word[:-1], re.sub(r"(?<=[sxzho])es$", "", re.sub("ies$", "y", word))]
    if re.search("[^aeiou]y$", lower):
        return [word, f"{word[:-1]}ies"]
    plurals = ["s", "es"] if lower.endswith(("s", "x", "z", "ch", "sh", "o")) else ["s"]
    return [word, *(word + ending for ending in plurals if lower != "new")]


def _surname(words: tuple[str, ...]) -> str:
    """Headlines say "Trump" for Donald Trump, but never "York" for New York."""
    if not (2 <= len(words) <= 4 and words[0].lower() in _given_names()):
        return ""
    last = words[-2] if words[-1].lower() in ("jr", "sr") else words[-1]
    if len(last) < 3 or last == words[0]:
        return ""
    return last.title() if last.islower() or last.isupper() else last


@cache
def _given_names() -> frozenset[str]:
    lines = files(__package__).joinpath("given_names.txt").read_text("utf-8").splitlines()
    return frozenset(name for line in lines if not line.startswith("#") for name in line.split())
