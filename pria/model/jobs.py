"""Background work."""

from typing_extensions import TypedDict


class Activity(TypedDict):
    """The job in hand, and how far its current step has come."""

    name: str
    step: str
    done: int
    total: int
