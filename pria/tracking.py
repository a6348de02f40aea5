"""The parameters of an address that say how a reader came, and nothing of which page it is."""

import re
from functools import cache

# What publishers put in their feeds, beyond the library's list of advertising and mailing tools.
_PUBLISHERS = re.compile(
    r"utm_\w*|at_(medium|campaign\w*|link\w*|format|ptr\w*|bbc_team)|ns_\w+|_hs\w+|pk_\w+|mtm_\w+"
    r"|wt[._]\w+|cmp|cmpid|ocid|ncid|smid|smtyp|emc|partner|ref_src|ref_url|ito|srsltid|guce_\w+"
    r"|traffic_source|amp|outputtype|rss|from_?rss|ref+er+er|itid|publication_id|triedredirect"
)
# The library lists these too, but on some sites they name the page, or show it to be a login.
_AMBIGUOUS = re.compile(
    r"[prs]id|r|ts|timestamp|(view|pin|visit)_id|context|continue|next|origin|source|email|cache"
    r"|recipient|newsletter|.*(redirect|return|session|sessid|token|user).*"
)
_REFERRER = re.compile(r"source|src|from|via|origin|mod")
_CHANNEL = re.compile(
    r".*(rss|---)|(feed|atom|twitter|facebook|linkedin|reddit|social|share|e?mail|newsletter)", re.I
)
_SLUG = re.compile(r"[^\W_]+-[^\W_]+-[^\W_]")


def is_tracking(parameter: str, path: str) -> bool:
    """`parameter` is `name=value`."""
    name, _, value = parameter.lower().partition("=")
    if _REFERRER.fullmatch(name):
        # Where the path already spells out the article, the source cannot be what names it.
        return bool(_CHANNEL.match(value) or (name == "source" and _SLUG.search(path)))
    return bool(_PUBLISHERS.fullmatch(name)) or name in _listed()


@cache
def _listed() -> frozenset[str]:
    from detrack import DEFAULT_PATTERNS

    names = map(str.lower, DEFAULT_PATTERNS)
    return frozenset(name for name in names if not _AMBIGUOUS.fullmatch(name))
