"""What PrIA itself has shown to anyone, read from its ledger and its phone settings."""

from collections.abc import Collection
from typing import Any
from urllib.parse import urlsplit

from pria.assistant.context import Context
from pria.assistant.network import uses_proxy
from pria.assistant.news.subscriptions import built_in, planned_requests
from pria.assistant.phone.setup import relay_url
from pria.assistant.privacy.ledger import ledger
from pria.settings import Settings
from pria.store import devices
from pria.store.ledger import MAX_ROWS
from pria.urls import clean_url, url_key


def exposure_of(context: Context, read_urls: Collection[str]) -> dict[str, Any]:
    log = ledger(context, limit=MAX_ROWS)
    requested = {_key(request["url"]) for request in log["requests"]}
    relay = relay_url(context)
    return {
        "requests": len(log["requests"]),
        "hosts": log["hosts"],
        "articles_requested": sum(_key(url) in requested for url in read_urls),
        "feeds": len(planned_requests(context)),
        "proxy": uses_proxy(context.settings),
        "relay": urlsplit(relay).hostname if relay else None,
        "phones": len(devices.paired(context.store)),
    }


def exposure_before_first_use(settings: Settings) -> dict[str, Any]:
    return {
        "requests": 0,
        "hosts": [],
        "articles_requested": 0,
        "feeds": len(built_in(settings)),
        "proxy": uses_proxy(settings),
        "relay": None,
        "phones": 0,
    }


def _key(url: str) -> str:
    cleaned = clean_url(url)
    return url_key(cleaned) if cleaned else url
