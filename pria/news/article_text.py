"""Which pages may be fetched for their text, and the text of one."""

import re
import warnings
from urllib.parse import urlsplit

from pria.news.text import tidy

MAX_PAGE_BYTES = 3_000_000
MAX_BODY = 5000

# A slug of three words or more, a dated folder, or a section for articles with an id after it.
_ARTICLE_PATH = re.compile(r"[^\W_]+-[^\W_]+-[^\W_]|/(19|20)\d\d/.*\w|/(articles?|story|news)/.*\d")
_PERSONAL_PATH = re.compile(r"/(my|accounts?|profile|settings|login|signin|gift|token)\b|;", re.I)


def is_article_address(url: str) -> bool:
    parts = urlsplit(url)
    is_plain = not parts.query and not _PERSONAL_PATH.search(parts.path)
    return is_plain and bool(_ARTICLE_PATH.search(parts.path))


def article_text(page: bytes) -> str:
    with warnings.catch_warnings():
        # It warns that its own downloader, which PrIA never uses, cannot speak SOCKS.
        warnings.filterwarnings("ignore", message="SOCKS support")
        import trafilatura

    if len(page) > MAX_PAGE_BYTES:
        return ""
    text = trafilatura.extract(
        page, fast=True, favor_precision=True, include_comments=False, include_tables=False
    )
    return tidy(text or "", MAX_BODY)
