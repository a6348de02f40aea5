"""The subjects that people name, listed in subjects.toml."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

# A reader might not want these seen on a card, whatever the pages behind them.
DELICATE = frozenset(
    {"health", "medicine", "mental health", "nutrition", "sleep", "religion", "relationships"}
)


class Subject(NamedTuple):
    name: str
    field: str
    description: str


@cache
def all_subjects() -> list[Subject]:
    fields = tomllib.loads(files("pria.profile").joinpath("subjects.toml").read_text("utf-8"))
    return [
        Subject(name, field, f"{name}: {cues}")
        for field, subjects in fields.items()
        for name, cues in subjects.items()
    ]


def is_listed(name: str) -> bool:
    """Any other name of an interest was taken from the reading itself."""
    return field_of(name) is not None


def field_of(name: str) -> str | None:
    return next((s.field for s in all_subjects() if name in (s.name, s.field)), None)
