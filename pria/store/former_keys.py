"""A page's key under schema 0001. Its tombstones are hashes, and so could not be migrated."""

import re
from urllib.parse import urlsplit

from pria.urls import page_key

_TRACKING = re.compile(
    r"(utm_\w*|at_(medium|campaign\w*|link\w*|format|ptr\w*|bbc_team)|ns_\w+|mc_[ce]id|_hs\w+"
    r"|pk_\w+|mtm_\w+|wt[._]\w+|fbclid|gclid|dclid|msclkid|yclid|twclid|igshid|srsltid|mkt_tok"
    r"|cmp|cmpid|ocid|ncid|icid|smid|smtyp|emc|partner|ref|ref_src|ref_url|ito|mbid|xtor|ftag"
    r"|taid|_ga|_gl|guccounter|guce_\w+|traffic_source|amp|outputtype)(=|$)",
    re.IGNORECASE,
)


def former_key(url: str) -> str:
    """It took fewer parameters for tracking, and an AMP cache's copy for another page."""
    parts = urlsplit(url)
    query = "&".join(pair for pair in parts.query.split("&") if pair and not _TRACKING.match(pair))
    return page_key(parts._replace(query=query).geturl())
