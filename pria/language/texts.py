"""How much of a page or article is analysed."""

import re
from urllib.parse import unquote, urlsplit

MAX_TITLE = 300
MAX_LEAD = 160

_SLUG = re.compile(r"[^\W_]+(?:[-_+][^\W_]+){2,}")
_LETTERS_AND_DIGITS = re.compile(r"[^\W_]+")
# A title of this many words says what the address would.
_TELLING_TITLE = 5


def text_of(title: str, description: str = "", url: str = "", body: str = "") -> str:
    """The title, the opening of what follows it, and the address's words if those say little."""
    title = _opening(title, MAX_TITLE)
    description, body = (_after(title, part) for part in (description, body))
    lead = _opening(_joined(description, _after(description, body)), MAX_LEAD)
    text = _joined(title, lead)
    return text if len(text.split()) >= _TELLING_TITLE else _joined(text, _new_words(url, text))


def _after(said: str, text: str) -> str:
    """A description or body often begins by repeating what came before it."""
    return _opening(text, MAX_TITLE + 2 * MAX_LEAD).removeprefix(said).lstrip(" .:")


def _opening(text: str, limit: int) -> str:
    text = " ".join(text[: 4 * limit].split())
    return text if len(text) <= limit else text[:limit].rsplit(" ", 1)[0]


def _joined(first: str, second: str) -> str:
    if not (first and second):
        return first or second
    return f"{first} {second}" if first[-1] in ".?!" else f"{first}. {second}"


def _new_words(url: str, text: str) -> str:
    slug = max(_SLUG.findall(unquote(urlsplit(url).path).lower()), key=len, default="")
    known = set(_LETTERS_AND_DIGITS.findall(text.lower()))
    words = _LETTERS_AND_DIGITS.findall(slug)
    return " ".join(word for word in words if word.isalpha() and word not in known)
