"""Why a story was picked, in one line that its reader would nod at, or else in none."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pria.model.profile import Member

if TYPE_CHECKING:
    from pria.ranking.evidence import Echo, Evidence

_QUOTE_WIDTH = 72
# Centred cosines. At the first, two headlines are plainly about one thing. At the second they
# are if they also share a name.
_PLAINLY_ALIKE, _ALIKE = 0.45, 0.33
# So many of the nearest reads must agree on an interest.
_AGREEING = 3

_DEEDS = {"like": "liked", "bookmark": "saved", "post": "posted"}


def like_reason(title: str) -> str:
    return f"You liked {_quoted(title)}"


def reason(evidence: "Evidence", pages: Sequence[Member], starters: Sequence[str]) -> str:
    """The reads of the evidence are the `pages`, then the `starters`."""
    echoes = [echo for echo in evidence.echoes if echo.read < len(pages)]
    picked = [starters[echo.read - len(pages)] for echo in evidence.echoes if echo not in echoes]
    if plain := next(filter(_is_plain, echoes), None):
        return _deed(pages[plain.read])
    if evidence.followed:
        return f"You often read about {evidence.followed[0]}"
    interests = Counter(pages[echo.read].interest for echo in echoes)
    for name, count in interests.items():
        if name and count >= _AGREEING:
            return f"From your interest in {name}"
    if picked:
        return f"You picked {picked[0]}"
    return _deed(pages[echoes[0].read]) if echoes and echoes[0].likeness >= _ALIKE else ""


def _is_plain(echo: "Echo") -> bool:
    return echo.likeness >= (_ALIKE if echo.names else _PLAINLY_ALIKE)


def _deed(page: Member) -> str:
    return f"You {_DEEDS.get(page.signal, page.kind)} {_quoted(page.title)}"


def _quoted(title: str) -> str:
    if len(title) > _QUOTE_WIDTH:
        title = title[:_QUOTE_WIDTH].rsplit(" ", 1)[0].rstrip(",;:") + "…"
    return f"“{title}”"
