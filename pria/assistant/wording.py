"""Reasons, as one line each."""

import textwrap
from collections.abc import Sequence

_QUOTE_WIDTH = 64


def like_reason(title: str) -> str:
    return f"Like {_quoted(title)}, which you found useful"


def walk_reason(
    titles: Sequence[str], starters: Sequence[str], entities: Sequence[str], words: Sequence[str]
) -> str:
    """Name what carried the walk to a story: past reads, picked interests, entities, a topic."""
    parts = []
    if titles:
        parts.append(f"You read {_quoted(titles[0])}")
    elif starters:
        parts.append(f"You picked {starters[0]}")
    if entities:
        parts.append(f"you follow {' and '.join(entities[:2])}")
    elif len(words) > 1:
        parts.append(f"topic: {', '.join(words[:3])}")
    line = "; ".join(parts)
    return line[:1].upper() + line[1:]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def _quoted(title: str) -> str:
    if len(title) > _QUOTE_WIDTH:
        title = textwrap.wrap(title, _QUOTE_WIDTH, max_lines=2)[0].rstrip(",;:") + "…"
    return f"“{title}”"
