"""Why a story was picked, in one line that its reader would nod at, or else in none."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pria.model.profile import Member
from pria.profile.subjects import DELICATE, field_of, is_listed

if TYPE_CHECKING:
    from pria.ranking.evidence import Echo, Evidence

_QUOTE_WIDTH = 72
# Centred cosines. At the first, two headlines are plainly about one thing. At the second they
# are if they also share a name.
_PLAINLY_ALIKE, _ALIKE = 0.45, 0.33
# Failing any other reason, this will do.
_FAIRLY_ALIKE = 0.38
# So many of the nearest reads must agree on a whole field.
_AGREEING = 2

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
    if interest := _shared_interest(evidence, [pages[echo.read].interest for echo in echoes]):
        return f"From your interest in {interest}"
    if picked:
        return f"You picked {picked[0]}"
    return _deed(pages[echoes[0].read]) if echoes and echoes[0].likeness >= _FAIRLY_ALIKE else ""


def _shared_interest(evidence: "Evidence", interests: Sequence[str | None]) -> str | None:
    """One that both the nearest reads and the story itself point to: tennis is not cricket."""
    names = [name for name in interests if name]
    subjects = {subject.name for subject in evidence.subjects}
    for name in names:
        is_named = not is_listed(name) and name.lower().rpartition(" ")[2] in evidence.words
        if is_named or name in subjects:
            return name
    fields = [field_of(name) for name in names]
    agreed = (s.field for s in evidence.subjects if fields.count(s.field) >= _AGREEING)
    return next((field for field in agreed if field not in DELICATE), None)


def _is_plain(echo: "Echo") -> bool:
    return echo.likeness >= (_ALIKE if echo.names else _PLAINLY_ALIKE)


def _deed(page: Member) -> str:
    return f"You {_DEEDS.get(page.signal, page.kind)} {_quoted(page.title)}"


def _quoted(title: str) -> str:
    if len(title) > _QUOTE_WIDTH:
        title = title[:_QUOTE_WIDTH].rsplit(" ", 1)[0].rstrip(",;:") + "…"
    return f"“{title}”"
