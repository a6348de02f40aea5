"""One card's worth of facts from the articles of a story."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict
from urllib.parse import urlencode

from pria.news.links import is_google_news, own_address
from pria.store.articles import Article
from pria.urls import site_of

_UNLISTED = 1_000_000
_DOMAIN = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}")


class Outlet(TypedDict):
    title: str
    source: str
    site: str
    url: str
    direct: bool
    via_google: str | None


@dataclass(slots=True)
class Story:
    id: int
    analysis_id: int
    title: str
    summary: str
    url: str
    """Never a redirect through Google."""
    direct: bool
    """Whether `url` is the article itself, rather than a place to look for it."""
    via_google: str | None
    source: str
    site: str
    published: float
    first_seen: float
    also: list[Outlet]
    keys: list[str]
    titles: list[str]
    google_position: int | None
    coverage: int


def assemble(articles: Sequence[Article]) -> list[Story]:
    """Every feed's first story, then every feed's second, and so on."""
    members: dict[int, list[Article]] = defaultdict(list)
    for article in sorted(articles, key=_place):
        members[article.story_id or article.id].append(article)
    homes = {each.source.casefold(): each.home for each in articles if each.home}
    google_order = _google_order(articles)
    return [
        _story(story_id, sorted(group), homes, google_order.get(story_id))
        for story_id, group in members.items()
    ]


def _place(article: Article) -> tuple[int, float]:
    if article.position is None:
        return _UNLISTED, -article.published
    return article.position, article.feed_id


def _google_order(articles: Sequence[Article]) -> dict[int, int]:
    listed = sorted(
        (each.feed_id, each.position, each.story_id or each.id)
        for each in articles
        if each.via_google and each.position is not None and is_google_news(each.via_google)
    )
    return {story_id: n for n, story_id in enumerate(dict.fromkeys(each[-1] for each in listed))}


def _story(
    story_id: int, group: list[Article], homes: dict[str, str], google_position: int | None
) -> Story:
    """`group` is oldest first, so that a card keeps its lead for as long as it can."""
    if len(group) > 1:
        group.sort(key=lambda article: (not article.url, not article.summary))
    lead = group[0]
    keys, outlets = [], {}
    for each in group:
        keys += [each.key, *each.former_keys.split()]
        if (name := each.source.casefold()) not in outlets:
            outlets[name] = _outlet(
                each.title, each.source, each.url, each.via_google, each.home, each.site, homes
            )
    for each in group:
        for title, source, url, via_google, key in each.cluster():
            keys.append(key)
            known = outlets.get(name := source.casefold())
            if not known or (url and not known["direct"]):
                outlets[name] = _outlet(title, source, url, via_google, None, "", homes)
    first, *also = sorted(outlets.values(), key=lambda outlet: not outlet["direct"])
    return Story(
        id=story_id,
        analysis_id=lead.analysis_id,
        summary=lead.summary,
        published=lead.published,
        first_seen=min([each.first_seen for each in group]),
        also=also,
        keys=list(dict.fromkeys(keys)),
        titles=list(dict.fromkeys([each.title for each in group])),
        google_position=google_position,
        coverage=len(outlets),
        **first,
    )


def _outlet(
    title: str,
    source: str,
    url: str | None,
    via_google: str | None,
    home: str | None,
    site: str,
    homes: dict[str, str],
) -> Outlet:
    address = url or home or homes.get(source.casefold()) or _home_in_name(source)
    return Outlet(
        title=title,
        source=source,
        site=site or (site_of(address) if address else ""),
        url=address or _search_for(f"{title} {source}"),
        direct=bool(url),
        via_google=via_google,
    )


def _home_in_name(source: str) -> str | None:
    """Google calls some publishers by their domain."""
    name = source.lower()
    return own_address(f"https://{name}/") if _DOMAIN.fullmatch(name) else None


def _search_for(words: str) -> str:
    """The last resort, when no feed has said where a publisher lives."""
    # DuckDuckGo reads "!g" as an order to go to Google, and "\\" as one to open the first result.
    return "https://duckduckgo.com/?" + urlencode({"q": re.sub(r"[!\\]", " ", words)})
