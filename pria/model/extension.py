"""What passes between the browser extension and the daemon."""

from typing import Literal, NamedTuple

from typing_extensions import TypedDict

PageState = Literal["learnt", "not reading", "private", "paused", "excluded", "forgotten"]
Erasure = Literal["forget", "never"]


class Extension(NamedTuple):
    id: int
    name: str
    connected_at: float


class ListedExtension(TypedDict):
    id: int
    name: str
    connected_at: str


class Standing(TypedDict):
    """How an open page stands with PrIA."""

    state: PageState
    site: str
    saved: bool
    wants_text: bool


class KnownPage(NamedTuple):
    id: int
    certainty: float
    saved: bool
    hidden: bool
