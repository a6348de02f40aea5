"""Which pages may be fetched for their text, and the text of one."""

import re
import warnings
from urllib.parse import urlsplit

from pria.language.passages import tidied
from pria.markup import text_of_markup
from pria.net.reply import Reply
from pria.store.article_texts import ArticleText

MAX_PAGE_BYTES = 5_000_000

FAILED, PAYWALLED = ArticleText("failed", ""), ArticleText("paywalled", "")

# A slug of three words or more, a dated folder, or a section for articles with an id after it.
_ARTICLE_PATH = re.compile(r"[^\W_]+-[^\W_]+-[^\W_]|/(19|20)\d\d/.*\w|/(articles?|story|news)/.*\d")
_PERSONAL_PATH = re.compile(r"/(my|accounts?|profile|settings|login|signin|gift|token)\b|;", re.I)
_GATE = re.compile(
    r"[/.](?P<paid>subscri\w+|paywall|abo|log-?in|sign-?in|register)(?![\w-])"
    r"|[/.](consent|guce|cookies?|captcha)(?![\w-])",
    re.IGNORECASE,
)
_NOT_FREE = re.compile(
    rb"""isAccessibleForFree\\?"\s*:\s*\\?"?false|content_tier["'][^<>]*["']locked""", re.IGNORECASE
)
_ASKS_FOR_MONEY = re.compile(
    r"\b(subscribe|subscription|(sign|log) in|register)\b.{0,30}\bto (continue|keep|read|unlock)"
    r"|(for|to) (paid |paying )?(subscribers|members) only|for paid subscribers"
    r"|already a subscriber|subscribers?[ -]only",
    re.IGNORECASE,
)
_ASKS_FOR_A_BROWSER = re.compile(r"(enable|turn on|activate) (javascript|js|cookies)", re.I)
_NO_PAGE = re.compile(r"image|audio|video|application/(pdf|zip|json)", re.IGNORECASE)
_SHORTEST, _LONGEST_TEASER = 200, 1500


def is_article_address(url: str) -> bool:
    parts = urlsplit(url)
    is_plain = not parts.query and not _PERSONAL_PATH.search(parts.path)
    return is_plain and bool(_ARTICLE_PATH.search(parts.path))


def article_in(reply: Reply, asked_for: str) -> ArticleText:
    """The article, and never the teaser, consent form or login page that stands in its place."""
    gate = _GATE.search(reply.url.partition("?")[0]) if not _GATE.search(asked_for) else None
    if reply.status in (401, 402) or (gate and gate["paid"]):
        return PAYWALLED
    is_html = not _NO_PAGE.match(reply.headers.get("content-type", ""))
    sent_home = urlsplit(asked_for).path.strip("/") and not urlsplit(reply.url).path.strip("/")
    if gate or sent_home or reply.status != 200 or not is_html or len(reply.body) > MAX_PAGE_BYTES:
        return FAILED
    text = extracted_text(reply.body)
    if len(text) < _LONGEST_TEASER:
        if _NOT_FREE.search(reply.body) or _ASKS_FOR_MONEY.search(text):
            return PAYWALLED
        if len(text) < _SHORTEST or _ASKS_FOR_A_BROWSER.search(text):
            return FAILED
    return ArticleText("ready", text)


def extracted_text(page: bytes) -> str:
    with warnings.catch_warnings():
        # It warns that its own downloader, which PrIA never uses, cannot speak SOCKS.
        warnings.filterwarnings("ignore", message="SOCKS support")
        import trafilatura

    markup = trafilatura.extract(page, fast=True, include_comments=False, output_format="html")
    return tidied(text_of_markup(markup or ""))
