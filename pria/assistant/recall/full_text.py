"""Opt-in: fetch the text of articles in the history. This tells publishers what was read."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import TYPE_CHECKING

from pria.assistant.context import Context
from pria.assistant.network import open_gateway
from pria.assistant.recall.texts import keep_text
from pria.clock import DAY
from pria.errors import NetworkError
from pria.news.article_text import article_text, is_article_address
from pria.store import full_text
from pria.urls import site_of

if TYPE_CHECKING:
    from pria.net.gateway import Gateway

PAGES_PER_REFRESH = 20
RECENT = 30 * DAY

_STEP = "Fetching full texts"
_AT_ONCE = 5


def fetch_full_texts(context: Context) -> int:
    """Returns how many pages gained a body."""
    if not context.settings.history.full_text:
        return 0
    publishers = set(map(site_of, full_text.publishers_homes(context.store)))
    pages = [
        page
        for page in full_text.wanted(context.store, context.now() - RECENT)
        if page.site in publishers and is_article_address(page.url)
    ][:PAGES_PER_REFRESH]
    gained = 0
    with ExitStack() as stack, ThreadPoolExecutor(_AT_ONCE) as workers:
        gateways = [stack.enter_context(open_gateway(context, page.id)) for page in pages]
        replies = workers.map(_html_at, gateways, [page.url for page in pages])
        for done, (page, html) in enumerate(zip(pages, replies, strict=True), 1):
            body = None if html is None else article_text(html)
            full_text.note_attempt(context.store, page.id, is_last=body is not None)
            gained += keep_text(context, page.id, body or "")
            context.progress(_STEP, done, len(pages))
    return gained


def _html_at(gateway: "Gateway", url: str) -> bytes | None:
    """None if it is worth asking again; empty if there is no article to be had."""
    try:
        reply = gateway.get(url, purpose="full text", public_only=True)
    except NetworkError:
        return None
    if reply.status >= 500:
        return None
    # A redirect away from articles leads to a login or a consent form.
    return reply.body if reply.status == 200 and is_article_address(reply.url) else b""
