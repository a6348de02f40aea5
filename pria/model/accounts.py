"""Connected social accounts."""

from dataclasses import dataclass, field

from typing_extensions import TypedDict


class ListPlace(TypedDict):
    """How far one of an account's lists has been read."""

    newest: list[str]
    gaps: list[tuple[str, list[str]]]


@dataclass(frozen=True)
class Account:
    id: int
    service: str
    name: str
    credentials: dict[str, str] = field(repr=False)
    places: dict[str, ListPlace]
    synced_at: float | None
    retry_at: float | None
    error: str | None

    @property
    def location(self) -> str:
        """Its name as a source of reading, and as a feed."""
        return f"{self.service}:{self.name}"
