"""One command's results, and writing them to a folder."""

import csv
import io
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from pria.files import write_private

Row = dict[str, Any]


@dataclass(frozen=True)
class Results:
    name: str
    data: dict[str, Any]
    """The JSON. Each list of rows in it is also a CSV file."""
    summary: list[str]

    def page(self) -> bytes:
        """Each command has a module `page`, imported late because matplotlib takes a second."""
        html: str = import_module(f"attack_lab.{self.name}.page").render(self.data)
        return html.encode(errors="replace")

    def save(self, folder: Path) -> Path:
        """Write owner-only files, since a report may hold what a person has read."""
        report = folder / f"{self.name}.html"
        write_private(report, self.page())
        for key, value in self.data.items():
            if isinstance(value, list) and all(isinstance(row, dict) for row in value):
                write_private(folder / f"{self.name}-{key.replace('_', '-')}.csv", as_csv(value))
        return report


def matching(rows: list[Row], **wanted: object) -> list[Row]:
    return [row for row in rows if wanted.items() <= row.items()]


def as_csv(rows: list[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows(rows[:1])
    writer.writerows([_inert(cell) for cell in row.values()] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _inert(cell: Any) -> Any:
    """A spreadsheet would run a headline that starts like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if is_formula else cell
