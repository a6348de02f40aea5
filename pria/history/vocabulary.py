"""The words of vocabulary.toml, arranged for quick look-up."""

import re
import tomllib
from importlib.resources import files

_WORD = re.compile(r"[^\W_]+")
_TABLES = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))
_CHORES = _TABLES["chores"]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _chore_by_word(kind: str) -> dict[str, str]:
    return {word: chore for chore in _CHORES for word in _CHORES[chore].get(kind, "").split()}


WORDS = {name: frozenset(words.split()) for name, words in _TABLES["words"].items()}
PRIVATE = frozenset(
    {"local", "personal", *(chore for chore in _CHORES if _CHORES[chore].get("private"))}
)
SITES = _chore_by_word("sites")
SUBDOMAINS = _chore_by_word("subdomains")
SEGMENTS = _chore_by_word("segments")
HINTS = _chore_by_word("hints")
PARAMETERS = _chore_by_word("parameters")
NAMES = _chore_by_word("names")
STEMS = _chore_by_word("stems")
PHRASES = {
    tuple(words_of(phrase)): chore
    for chore in _CHORES
    for phrase in _CHORES[chore].get("phrases", "").split(",")
    if phrase.strip()
}
