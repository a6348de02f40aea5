"""What a title or a site's name means, by its likeness to those in examples/.

Kernel ridge regression, on the encoder's vectors for the subject and on the bare words for the
phrasing. It is fitted at first use, so it works with whichever encoder the settings choose.
"""

import re
import tomllib
from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from pria import __version__
from pria.language.analysis import Floats
from pria.language.kept_arrays import kept_array
from pria.model.history import Meaning, Subject

SHARPNESS = 3
RIDGE = 0.3
REMEMBERED = 8192

Embed = Callable[[Sequence[str]], Floats]

_LEANINGS = {"reading": 1, "sensitive": 1, "silent": 0, "errands": -1, "affairs": -1}
_TOKEN = re.compile(r"\w+|[^\w\s]")
_NUMBER = re.compile(r"\d+")


class Example(NamedTuple):
    group: str
    kind: str
    text: str


class Meanings:
    """One set of examples, fitted."""

    def __init__(self, examples: list[Example], embed: Embed, model: str) -> None:
        texts = [example.text for example in examples]
        self._embed = embed
        self._vectors = kept_array("examples", (model, texts), lambda: embed(texts))
        self._errands = sorted({each.kind for each in examples if each.group == "errands"})
        tokens = list(map(_tokens, texts))
        self._lengths = np.array(list(map(len, tokens)))
        self._users: dict[str, list[int]] = {}
        for row, own in enumerate(tokens):
            for token in own:
                self._users.setdefault(token, []).append(row)
        recipe = __version__, model, examples, SHARPNESS, RIDGE
        self._weights = kept_array("fit", recipe, lambda: self._fit(examples))
        self.of = lru_cache(maxsize=REMEMBERED)(self._of)

    def _fit(self, examples: list[Example]) -> Floats:
        groups, kinds, texts = map(np.array, zip(*examples, strict=True))
        answers = [
            [_LEANINGS[group] for group in groups],
            groups == "affairs",
            groups == "sensitive",
            *(kinds == errand for errand in self._errands),
        ]
        likeness = np.array([*map(self._likeness, texts, self._vectors)])
        return np.linalg.solve(likeness + RIDGE * np.eye(len(texts)), np.array(answers).T)

    def _of(self, text: str) -> Meaning:
        return self.of_embedded(text, self._embed([text.lower()])[0])

    def of_embedded(self, text: str, vector: Floats) -> Meaning:
        """Given the vector of the text in lower case."""
        scores = self._likeness(text.lower(), vector) @ self._weights
        reading, affairs, sensitive = scores[:3].tolist()
        return Meaning(reading, self._errands[scores[3:].argmax()], affairs, sensitive)

    def _likeness(self, text: str, vector: Floats) -> Floats:
        tokens, shared = _tokens(text), np.zeros(len(self._lengths))
        for token in tokens & self._users.keys():
            shared[self._users[token]] += 1
        phrasing = shared**2 / self._lengths / max(len(tokens), 1)
        likeness: Floats = np.exp(SHARPNESS * (self._vectors @ vector - 1)) + phrasing
        return likeness


def examples_of(subject: Subject) -> list[Example]:
    if subject == "place":
        return [
            Example(kind if kind in _LEANINGS else "errands", kind, place.strip())
            for kind, places in _tables("places").items()
            for place in places.split(",")
        ]
    return [
        Example(group, kind, title.lower())
        for group in ("reading", "errands", "affairs", "sensitive")
        for kind, titles in _tables(group).items()
        for title in titles.strip().splitlines()
    ]


def _tables(name: str) -> dict[str, str]:
    return tomllib.loads((files(__package__) / "examples" / f"{name}.toml").read_text("utf-8"))


def _tokens(text: str) -> set[str]:
    return set(_TOKEN.findall(_NUMBER.sub("0", text)))
