"""What someone means by "that piece I saw about sleep on the BBC last month"."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from pria.language.periods import Period, without_period
from pria.language.site_names import KIND, without_site
from pria.language.unspaced import LETTERS, pairs_in

_READ = (
    "read|saw|seen|found|came across|come across|stumbled (?:up)?on|opened|saved|bookmarked|liked"
    "|watched|noticed|spotted|skimmed|clicked on|looked at|looking at|reading|seeing|watching"
)
_WHICH = r"(?:that|this|those|these|the|an?|some|any|one)"
_PRAISE = r"(?:really|very|long|short|good|great|interesting|funny|nice|cool|old|recent|news|blog)"
_ABOUT = (
    r"(?:(?:that|which|it) )?(?:(?:was|is) )?(?:about|on|regarding|concerning|where|to do with"
    r"|(?:said|says|saying|explain(?:ed|s|ing)|mention(?:ed|s|ing)|describ(?:ed|es|ing)"
    r"|discuss(?:ed|es|ing)|argu(?:ed|es|ing)|talk(?:ed|s|ing))(?: about| that)?)"
)
# Words about the remembering, and not about the page. Each is a phrase, since "saw" or "story"
# alone may well be the subject.
_REMEMBERING = re.compile(
    rf"^(?:(?:please|can you|could you|help me) )*(?:(?:find|show) me|(?:find|show)(?= {_WHICH} )"
    rf"|search for|do you remember|where did I (?:read|see)|what did I (?:read|see)"
    rf"|(?:where|what)(?:['’]s| is| was)(?= (?:that|the) (?:\S+ ){{0,2}}{KIND}\b)"
    rf"|(?:I['’]?m |I am |I was )?(?:looking for|trying to find)|there was(?= {_WHICH} |some))"
    rf"(?: that\b| about\b)?"
    rf"|\b(?:(?:that|which) )?I(?:['’]?ve|['’]d| was| had| have| think I| remember| recall| just"
    rf"| once| recently| vaguely)* (?:{_READ}|remember|recall)\b(?: it\b)?(?: somewhere that\b)?",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    r"\b(?:or something(?: like that)?|I think|I guess|(?:I['’]?m )?(?:pretty|not|fairly) sure"
    r"|(?:I )?(?:can|don)['’]?t (?:remember|recall)(?: where| when)?|hmm+|umm+|maybe|somewhere"
    r"|recently|a while (?:ago|back)|some time ago|not long ago|the other day)\b",
    re.IGNORECASE,
)
_FRAME = re.compile(
    rf"^(?:what (?:did|does) )?(?:{_WHICH} )?(?:{_PRAISE} )*(?:{KIND}|one|stuff|something|anything)"
    rf" (?:say )?{_ABOUT} |^{_WHICH} (?:{_PRAISE} )*{KIND}(?: (?:that|with))? (?=$|[a-z])"
    rf"|^(?:what did (?:it )?say )?about |^something $"
    rf"|\b(?:in|from|according to) th(?:at|e|is) (?:article|piece)(?: {_ABOUT})? "
    rf"|(?<= )(?:article|blog post|thing) $|(?<= ){KIND} (?:say )?{_ABOUT} ",
    re.IGNORECASE,
)
_POINTED_AT = re.compile(rf"^that (.+) {KIND} $", re.IGNORECASE)
_POINTER = re.compile(r"^(?:that|some) ", re.IGNORECASE)
_SMALL_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a about after also an and are as at be been but by can could did do does for from had has "
        "have he her his how i if in into is it its many more much my not of on one or our s said "
        "she so than that the their them there they this to was we were what when where which who "
        "why will with would you",
    )
)
_WORD = re.compile(rf"[^\W_{LETTERS}]+")
# With more keywords it is a passage from the page, and its dates are the story's own.
_LONGEST_MEMORY = 9
_MOST_WORDS = 32


@dataclass(frozen=True)
class Query:
    subject: str
    period: Period | None
    sites: frozenset[str]
    literal: str
    """The subject, if what looks like a date or a site is really part of it."""
    is_memory: bool
    """Whether it speaks of the page or of having read it, and not only of a subject."""


def parse_query(text: str, now: float, known_sites: Collection[str]) -> Query:
    text = " ".join(text.split())
    sure = " ".join(_HEDGE.sub(" ", text).replace(", ", " ").split())
    bare = _REMEMBERING.sub(" ", sure)
    literal = _unframed(bare)
    is_memory = bare != sure or bool(re.search(rf"\b(?:that|the) (?:\S+ )?{KIND}\b", text, re.I))
    if not is_memory and len(keywords(literal)) > _LONGEST_MEMORY:
        return Query(text, None, frozenset(), text, is_memory)
    bare, period = without_period(bare, now)
    bare, sites = without_site(" ".join(bare.split()), known_sites)
    subject = _unframed(bare)
    if not (subject or period or sites or is_memory):
        subject = literal = text
    return Query(subject, period, sites, literal, is_memory)


def keywords(text: str) -> list[str]:
    words = list(dict.fromkeys([*_WORD.findall(text.lower()), *pairs_in(text)]))
    return ([word for word in words if word not in _SMALL_WORDS] or words)[:_MOST_WORDS]


def _unframed(text: str) -> str:
    text = " ".join(text.split()).strip(" ,.?!:") + " "
    return _POINTER.sub("", _FRAME.sub("", _POINTED_AT.sub(r"\1 ", text))).strip(" ,.?!:")
