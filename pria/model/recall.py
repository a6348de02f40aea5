"""What search, ask and the reader give out."""

from typing import Literal, NamedTuple

from typing_extensions import TypedDict

MAX_TEXT = 500_000
MAX_QUOTE = 500

BlockKind = Literal["paragraph", "heading", "quote", "item", "code"]
TextState = Literal["ready", "unfetched", "paywalled", "failed"]

MARKS: dict[BlockKind, str] = {"heading": "# ", "quote": "> ", "item": "- ", "code": "| "}
"""A stored text has one block on each line. One that is no plain paragraph begins with its mark."""


class Block(TypedDict):
    kind: BlockKind
    text: str


class Text(TypedDict):
    title: str
    url: str | None
    source: str
    state: TextState
    blocks: list[Block]
    kept: bool
    """Whether it stays for as long as its story is saved."""


class Found(TypedDict):
    title: str
    url: str | None
    site: str
    read_at: str
    excerpt: str
    has_text: bool


class Answer(TypedDict):
    quote: str
    title: str
    url: str | None
    site: str
    read_at: str
    paragraph: str
    has_text: bool


class Findable(NamedTuple):
    """A page, under its id, or a save, under minus its story's."""

    id: int
    key: str
    title: str
    description: str
    url: str | None
    site: str
    read_at: float
    text_id: int | None
