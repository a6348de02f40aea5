"""From a query's rows to typed records."""

import json
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Any, TypeVar, get_origin, get_type_hints

from typing_extensions import is_typeddict

Record = TypeVar("Record")
Row = tuple[object, ...]


def maker(kind: type[Record], columns: tuple[str, ...]) -> Callable[[Row], Record]:
    """Each field takes the column of its name. Lists and dicts are stored as JSON."""
    pick, decoders = _plan(kind, columns)  # type: ignore[arg-type]  # A class is hashable.

    def make(row: Row) -> Record:
        cells = list(pick(row))
        for place, decode in decoders:
            cells[place] = decode(cells[place])
        return kind(*cells)

    return make if decoders else lambda row: kind(*pick(row))


@cache
def _plan(
    kind: type, columns: tuple[str, ...]
) -> tuple[Callable[[Row], Row], list[tuple[int, Callable[[Any], object]]]]:
    fields = get_type_hints(kind)
    decoders = [(n, decode) for n, hint in enumerate(fields.values()) if (decode := _decoder(hint))]
    return itemgetter(*map(columns.index, fields)), decoders


def _decoder(hint: object) -> Callable[[Any], object] | None:
    if is_typeddict(hint) or get_origin(hint) in (list, dict):
        return json.loads
    return bool if hint is bool else None
