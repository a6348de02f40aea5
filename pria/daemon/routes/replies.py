"""Small replies that several routes give."""

from typing_extensions import TypedDict


class PageCount(TypedDict):
    pages: int
