"""What an import brought."""

from typing_extensions import TypedDict


class Imported(TypedDict):
    id: int
    name: str
    format: str


class ImportReport(TypedDict):
    found: int
    kept: int
    skipped: dict[str, int]
    new_pages: int
    imports: list[Imported]
    notes: list[str]
