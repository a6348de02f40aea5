"""Read a click log in MIND's layout."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pria.errors import InputError, LimitError
from pria.language.texts import text_of

NEWS, BEHAVIORS = "news.tsv", "behaviors.tsv"
MAX_POOL = 50_000

_COLUMNS = {
    NEWS: ("id", "category", "subcategory", "title"),
    BEHAVIORS: ("impression id", "user", "time", "history", "candidates"),
}
_HEADING = re.compile(r"(news|article|impression)?[ _]?id|impression", re.IGNORECASE)
# A spreadsheet quotes a whole cell. MIND quotes nothing, and its titles hold stray quotes.
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


class Article(NamedTuple):
    category: str
    subcategory: str
    title: str
    abstract: str = ""


@dataclass(frozen=True)
class Impression:
    id: str
    reader: str
    time: str
    history: list[str]
    """Oldest first, each article once."""
    candidates: list[str]
    labels: list[bool] | None


@dataclass(frozen=True)
class ClickLog:
    """It holds no categories, because the product would have none."""

    texts: dict[str, str]
    impressions: list[Impression]

    @property
    def pool(self) -> list[str]:
        """Every article that was ever a candidate, in an order that says nothing about it."""
        return sorted({article for shown in self.impressions for article in shown.candidates})

    @property
    def is_labelled(self) -> bool:
        return any(impression.labels for impression in self.impressions)


def read_articles(folder: Path) -> dict[str, Article]:
    articles: dict[str, Article] = {}
    for place, (name, *cells) in _rows(folder / NEWS):
        article = Article(*cells[:4])
        if articles.setdefault(name, article) != article:
            raise InputError(f"{place}: {name} was listed before, as another article.")
    return articles


def read_click_log(folder: Path) -> ClickLog:
    articles = read_articles(folder)
    texts = {name: text_of(article.title, article.abstract) for name, article in articles.items()}
    log = ClickLog(texts, [_impression(*row, texts) for row in _rows(folder / BEHAVIORS)])
    if not log.impressions:
        raise InputError(f"{folder / BEHAVIORS} holds no impressions.")
    if len(log.pool) > MAX_POOL:
        raise LimitError(f"The log has over {MAX_POOL:,} different candidates. Split it by date.")
    return log


def _impression(place: str, cells: list[str], texts: Mapping[str, str]) -> Impression:
    name, reader, time, history, slate = cells[:5]
    candidates, labels = [], []
    for entry in slate.split():
        article, _, label = entry.rpartition("-")
        if entry in texts or not article:
            article = entry
        elif label in ("0", "1"):
            labels.append(label == "1")
        else:
            raise InputError(f"{place}: write {entry} as ID-1 (read), ID-0 (not read) or ID.")
        candidates.append(article)
    if not candidates:
        raise InputError(f"{place}: the fifth column lists no candidates.")
    if 0 < len(labels) < len(candidates):
        raise InputError(f"{place}: some candidates have a label (-0 or -1) and some have none.")
    for article in (*history.split(), *candidates):
        if article not in texts:
            raise InputError(f"{place}: {article} is not in {NEWS}.")
    # An article read twice keeps its later place.
    reads = list(dict.fromkeys(reversed(history.split())))[::-1]
    return Impression(name, reader, time, reads, candidates, labels or None)


def _rows(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each row's place, for messages, and its cells."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (FileNotFoundError, NotADirectoryError) as error:
        raise InputError(
            f"There is no {path}. Give a folder that holds {NEWS} and {BEHAVIORS}."
        ) from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8. Save it as UTF-8.") from error
    columns = _COLUMNS[path.name]
    for number, line in enumerate(lines, start=1):
        cells = [_unquoted(cell.strip()) for cell in line.split("\t")]
        if not any(cells) or (len(cells) > 1 and _HEADING.fullmatch(cells[0])):
            continue
        place = f"{path}, line {number}"
        if len(cells) < len(columns) or not cells[0] or not any(cells[1:]):
            raise InputError(
                f"{place}: expected {len(columns)} columns separated by tabs, starting with the "
                f"id ({', '.join(columns)}). Remove any title row or empty first column."
            )
        yield place, cells


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell
