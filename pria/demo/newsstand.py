"""The invented outlets' news as RSS, and their top stories in the shape of Google News."""

import random
from collections.abc import Iterable
from email.utils import formatdate
from html import escape

from pria.clock import HOUR, MINUTE
from pria.demo import fiction
from pria.demo.fiction import Article, Story
from pria.news.shelf import GOOGLE_NEWS


def feeds(now: float) -> dict[str, bytes]:
    """Each feed's address, and what a request for it would bring."""
    chance = random.Random(0)
    texts = fiction.texts()
    dated = [
        (story, _dated(story.articles[0], now, now - chance.uniform(20 * MINUTE, 20 * HOUR)))
        for story in fiction.stories()
    ]
    top = (_google_item(story, at) for story, at in dated if story.is_top)
    found = {GOOGLE_NEWS: _rss("Top stories (fictional)", "https://news.google.com/", top)}
    dated.sort(key=lambda pair: -pair[1])
    for outlet in fiction.outlets().values():
        if outlet.has_feed:
            items = (
                _own_item(article, _dated(article, now, at), texts.get(article.title, []))
                for story, at in dated
                for article in story.articles
                if article.outlet == outlet
            )
            found[f"{outlet.front_page}feed.xml"] = _rss(outlet.name, outlet.front_page, items)
    return found


def _dated(article: Article, now: float, otherwise: float) -> float:
    return otherwise if article.hours_old is None else now - article.hours_old * HOUR


def _own_item(article: Article, published: float, paragraphs: list[str]) -> str:
    text = escape("".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs))
    return _item(
        article.title, article.url, article.summary, published, f"<content>{text}</content>"
    )


def _google_item(story: Story, published: float) -> str:
    lead = story.articles[0]
    links = [
        f'<a href="{_redirect(article)}">{escape(article.title)}</a>'
        f"&nbsp;&nbsp;<font>{escape(article.outlet.name)}</font>"
        for article in story.articles
    ]
    listing = links[0] if len(links) == 1 else f"<ol><li>{'</li><li>'.join(links)}</li></ol>"
    source = f'<source url="{lead.outlet.front_page}">{escape(lead.outlet.name)}</source>'
    return _item(f"{lead.title} - {lead.outlet.name}", _redirect(lead), listing, published, source)


def _redirect(article: Article) -> str:
    return f"{GOOGLE_NEWS}/articles/fictional-{article.slug}"


def _item(title: str, url: str, description: str, published: float, more: str = "") -> str:
    return (
        f"<item><title>{escape(title)}</title><link>{url}</link><guid>{url}</guid>"
        f"<description>{escape(description)}</description>"
        f"<pubDate>{formatdate(published, usegmt=True)}</pubDate>{more}</item>"
    )


def _rss(title: str, site: str, items: Iterable[str]) -> bytes:
    return (
        '<?xml version="1.0" encoding="UTF-8"?><rss version="2.0"><channel>'
        f"<title>{escape(title)}</title><link>{site}</link>{''.join(items)}</channel></rss>"
    ).encode()
