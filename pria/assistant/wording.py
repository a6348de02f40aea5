"""Reasons, as one line each."""

from collections.abc import Sequence

_QUOTE_WIDTH = 64


def like_reason(title: str) -> str:
    return f"Like {_quoted(title)}, which you found useful"


def walk_reason(
    titles: Sequence[str], starters: Sequence[str], entities: Sequence[str], words: Sequence[str]
) -> str:
    """Name what carried the walk to a story: past reads, picked interests, entities, a topic."""
    read = f"You read {_quoted(titles[0])}" if titles else ""
    opening = read or (f"You picked {starters[0]}" if starters else "")
    said = opening.casefold()
    if names := [name for name in entities if name.casefold() not in said]:
        rest = f"you follow {names[0]}"
    elif len(unsaid := [word for word in words if word not in said]) > 1:
        rest = f"topic: {', '.join(unsaid[:3])}"
    else:
        return opening
    return f"{opening}; {rest}" if opening else rest[0].upper() + rest[1:]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def _quoted(title: str) -> str:
    if len(title) > _QUOTE_WIDTH:
        title = title[:_QUOTE_WIDTH].rsplit(" ", 1)[0].rstrip(",;:") + "…"
    return f"“{title}”"
