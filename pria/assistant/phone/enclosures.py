"""Texts and pictures, which travel in the room that a letter leaves in its envelope."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from pria.assistant.context import Context
from pria.assistant.edition.pictures import small_picture
from pria.assistant.recall.reader import text_for
from pria.errors import NotFoundError
from pria.model.cards import Card
from pria.model.recall import Block, Text
from pria.sync.envelope import bulk
from pria.sync.keys import to_base64url

# So that any one text fits beside an edition. This is an hour's reading.
MAX_TEXT_BYTES = 80_000
_CUT_SHORT: Block = {"kind": "paragraph", "text": "[The rest is on your laptop.]"}
_STAMP_BYTES = 8


class Enclosure(NamedTuple):
    name: str
    stamp: str
    """Changes with the content. A phone names by it what it already holds."""
    content: Text | str

    def bulk(self) -> int:
        return bulk({self.stamp: self.content})


def enclosures_for(context: Context, cards: Iterable[Card]) -> list[Enclosure]:
    """The cards' texts, and then their pictures."""
    cards = list(cards)
    found: list[tuple[str, Text | str]] = [*_texts(context, cards), *_pictures(context, cards)]
    return [Enclosure(name, _stamp(context, content), content) for name, content in found]


def as_many_as_fit(enclosures: Iterable[Enclosure], room: int) -> dict[str, Text | str]:
    """By their stamps. The rest go in later letters."""
    enclosed: dict[str, Text | str] = {}
    for enclosure in enclosures:
        if enclosure.stamp not in enclosed and (size := enclosure.bulk()) <= room:
            enclosed[enclosure.stamp] = enclosure.content
            room -= size
    return enclosed


def cut_to_size(text: Text) -> Text:
    ends = accumulate(len(block["text"].encode()) for block in text["blocks"])
    fitting = sum(end <= MAX_TEXT_BYTES for end in ends)
    if fitting == len(text["blocks"]):
        return text
    return {**text, "blocks": [*text["blocks"][:fitting], _CUT_SHORT]}


def _texts(context: Context, cards: list[Card]) -> Iterator[tuple[str, Text]]:
    for card in cards:
        with suppress(NotFoundError):
            if (text := text_for(context, story=int(card["id"])))["state"] == "ready":
                yield f"text/{card['id']}", cut_to_size(text)


def _pictures(context: Context, cards: list[Card]) -> Iterator[tuple[str, str]]:
    for card in cards:
        if card["picture"] and (picture := small_picture(context, card["picture"])):
            yield f"picture/{card['picture']}", to_base64url(picture)


def _stamp(context: Context, content: Text | str) -> str:
    # Keyed, because the store keeps a phone's list of stamps after a text has been forgotten.
    return context.store.keyed_hash("enclosure", json.dumps(content))[:_STAMP_BYTES].hex()
