"""Who published an article. Feeds know a publisher by its site, and Google by its name."""

import re
from collections.abc import Sequence
from functools import lru_cache

from pria.model.articles import Article
from pria.news.headlines import fingerprint
from pria.urls import site_of

# A feed on this machine or network gives all its links the same host, whoever wrote them.
_LOCAL = re.compile(r"[\d.]+|[^.]*")
_TOP_LEVEL = re.compile(r"(\.(co|com|net|org|go))?\.[a-z]+$")
_PADDING = re.compile(r"^the|news$")


def publisher_of(article: Article) -> str:
    return publisher(article.site, article.source)


def publishers(articles: Sequence[Article]) -> dict[str, float]:
    """Each distinct outlet, those in Google's clusters too, and the date of its newest article."""
    by_headline = {fingerprint(each.title): publisher_of(each) for each in articles if each.url}
    by_source = {each.source: publisher_of(each) for each in articles if each.site}
    newest: dict[str, float] = {}
    for article in articles:
        listed = [(t, source, site_of(url or "")) for t, source, url, *_ in article.cluster()]
        for title, source, site in [(article.title, article.source, article.site), *listed]:
            known = None if site else by_source.get(source) or by_headline.get(fingerprint(title))
            name = known or publisher(site, source)
            newest[name] = max(newest.get(name, article.published), article.published)
    return newest


@lru_cache(maxsize=5000)
def publisher(site: str, source: str) -> str:
    """The same for "BBC News", bbc.com and bbc.co.uk."""
    name = _TOP_LEVEL.sub("", source.casefold() if _LOCAL.fullmatch(site) else site)
    letters = fingerprint(name).replace(" ", "")
    return _PADDING.sub("", letters) or letters
