"""The demo's invented outlets, reader and news. All of it is model-written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.resources import files
from typing import NamedTuple


class Outlet(NamedTuple):
    name: str
    host: str
    has_feed: bool

    @property
    def front_page(self) -> str:
        return f"https://{self.host}/"


class Article(NamedTuple):
    outlet: Outlet
    title: str
    summary: str = ""
    hours_old: int | None = None

    @property
    def slug(self) -> str:
        return "-".join(re.findall(r"[a-z0-9]+", self.title.lower().replace("'", "")))

    @property
    def url(self) -> str:
        return f"{self.outlet.front_page}news/{self.slug}"


@dataclass
class Story:
    is_top: bool
    articles: list[Article] = field(default_factory=list)


class Read(NamedTuple):
    article: Article
    days_ago: int


class Chore(NamedTuple):
    url: str
    title: str
    visits: int


def outlets() -> dict[str, Outlet]:
    return {key: Outlet(name, host, kind == "feed") for key, name, host, kind in _rows("outlets")}


def reading() -> list[Read]:
    known = outlets()
    return [Read(Article(known[key], title), int(days)) for key, days, title in _rows("reading")]


def chores() -> list[Chore]:
    return [Chore(url, title, int(visits)) for visits, url, title in _rows("chores")]


def stories() -> list[Story]:
    known = outlets()
    found: list[Story] = []
    for label, *texts in _rows("stories"):
        mark, _, key = label.rpartition(" ")
        if mark != "+":
            found.append(Story(is_top=mark == "*"))
        key, _, hours = key.partition("@")
        title, summary = [*texts, ""][:2]
        found[-1].articles.append(
            Article(known[key], title, summary, int(hours) if hours else None)
        )
    return found


def texts() -> dict[str, list[str]]:
    """Paragraphs, by headline."""
    found: dict[str, list[str]] = {}
    for (line,) in _rows("texts"):
        if line.startswith("= "):
            paragraphs = found[line.removeprefix("= ")] = []
        else:
            paragraphs.append(line)
    return found


def _rows(name: str) -> Iterator[list[str]]:
    for line in (files("pria.demo") / "data" / f"{name}.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            yield line.split(" | ")
