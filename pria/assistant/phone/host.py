"""What the link to phones needs of the process that it runs in."""

from typing import Any, Protocol

from pria.assistant.context import Context
from pria.errors import ServiceError


class Host(Protocol):
    @property
    def is_working(self) -> bool: ...

    def follow_change(self, context: Context) -> None: ...

    def ask(self, job: str, **arguments: object) -> Any: ...


class Command:
    """The host while no daemon runs, as under `pria pair`. It does no heavy work."""

    is_working = False

    def follow_change(self, context: Context) -> None:
        """The next refresh does."""

    def ask(self, job: str, **arguments: object) -> Any:
        raise ServiceError("PrIA is not running on the laptop. Start it with `pria up`.")
