"""One card's worth of facts from the articles of a story."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from urllib.parse import quote

from pria.model.articles import Article
from pria.model.stories import Outlet, Story
from pria.news.links import is_google_news, own_address
from pria.urls import site_of

_UNLISTED = 1_000_000
_WORD = re.compile(r"\w+")
_DOMAIN = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}")


def assemble(articles: Sequence[Article]) -> list[Story]:
    """Every feed's first story, then every feed's second, and so on."""
    members: dict[int, list[Article]] = defaultdict(list)
    for article in sorted(articles, key=_place):
        members[article.story_id or article.id].append(article)
    directory, google_order = _Directory(articles), _google_order(articles)
    return [
        _story(story_id, group, directory, google_order.get(story_id))
        for story_id, group in members.items()
    ]


class _Directory:
    """Where publishers live, as far as any article in the pool says."""

    def __init__(self, articles: Sequence[Article]) -> None:
        known = {each.source: each.home for each in articles if each.home}
        self._homes = {source.casefold(): home for source, home in known.items()}
        self._locate = cache(self._home_and_site)

    def own_outlet(self, article: Article) -> Outlet:
        address = article.url or article.home
        place = (address, article.site) if address else self._locate(article.source)
        return _outlet(article.title, article.source, article.url, article.via_google, *place)

    def listed_outlet(self, title: str, source: str, url: str | None, via: str | None) -> Outlet:
        place = (url, site_of(url)) if url else self._locate(source)
        return _outlet(title, source, url, via, *place)

    def _home_and_site(self, source: str) -> tuple[str, str]:
        name = source.casefold()
        # Google calls some publishers by their domain.
        in_name = own_address(f"https://{name}/") if _DOMAIN.fullmatch(name) else None
        home = self._homes.get(name) or in_name or ""
        return home, site_of(home)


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
    story_id: int, group: list[Article], directory: _Directory, google_position: int | None
) -> Story:
    # The oldest of the best leads, so that a card keeps its headline for as long as it can.
    group.sort(key=lambda article: (not article.url, not article.summary, article.id))
    lead = group[0]
    keys: list[str] = []
    outlets: dict[str, Outlet] = {}
    for each in group:
        keys += [each.key, *each.former_keys.split()]
        if (name := each.source.casefold()) not in outlets:
            outlets[name] = directory.own_outlet(each)
    for each in group:
        for title, source, url, via_google, key in each.cluster():
            keys.append(key)
            known = outlets.get(name := source.casefold())
            if not known or (url and not known["direct"]):
                outlets[name] = directory.listed_outlet(title, source, url, via_google)
    first, *also = _best_first(list(outlets.values()))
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
        coverage=1 + len(also),
        **first,
    )


def _outlet(
    title: str, source: str, url: str | None, via_google: str | None, address: str, site: str
) -> Outlet:
    return {
        "title": title,
        "source": source,
        "site": site,
        "url": address or _search_for(f"{title} {source}"),
        "direct": bool(url),
        "via_google": via_google,
    }


def _best_first(outlets: list[Outlet]) -> list[Outlet]:
    """Google's copy is left out if its site's own feed, under another name, gave the article."""
    if len(outlets) == 1:
        return outlets
    direct = [outlet for outlet in outlets if outlet["direct"]]
    sites = {outlet["site"] for outlet in direct}
    return direct + [each for each in outlets if not each["direct"] and each["site"] not in sites]


def _search_for(words: str) -> str:
    """The last resort, when no feed has said where a publisher lives."""
    # Without punctuation: DuckDuckGo reads "!g" as an order to go to Google.
    query = "+".join(_WORD.findall(words))
    return f"https://duckduckgo.com/?q={query if query.isascii() else quote(query, safe='+')}"
