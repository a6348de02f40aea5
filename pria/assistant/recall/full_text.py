"""Opt-in: fetch the text of articles in the history. This tells publishers what was read."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

from pria.assistant.context import Context
from pria.assistant.network import open_gateway
from pria.assistant.recall.fetching_ahead import AT_ONCE, reply_to
from pria.assistant.recall.texts import keep_text
from pria.clock import DAY
from pria.news.article_text import article_in, is_article_address
from pria.store import full_text
from pria.urls import site_of

PAGES_PER_REFRESH = 20
RECENT = 30 * DAY

_STEP = "Fetching full texts"


def fetch_full_texts(context: Context) -> int:
    """Returns how many pages gained a text."""
    if not context.settings.history.full_text:
        return 0
    publishers = set(map(site_of, full_text.publishers_homes(context.store)))
    pages = [
        page
        for page in full_text.wanted(context.store, context.now() - RECENT)
        if page.site in publishers and is_article_address(page.url)
    ][:PAGES_PER_REFRESH]
    gained, urls = 0, [page.url for page in pages]
    with ExitStack() as stack, ThreadPoolExecutor(AT_ONCE) as workers:
        gateways = [stack.enter_context(open_gateway(context, page.id)) for page in pages]
        replies = workers.map(partial(reply_to, purpose="full text"), gateways, urls)
        for done, (page, reply) in enumerate(zip(pages, replies, strict=True), 1):
            full_text.note_attempt(context.store, page.id, is_last=reply is not None)
            if reply:
                gained += keep_text(context, page.id, article_in(reply, page.url).text)
            context.progress(_STEP, done, len(pages))
    return gained
