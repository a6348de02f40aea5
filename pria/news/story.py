"""One card's worth of text and links from the articles of a story."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import quote

from pria.model.articles import Article
from pria.model.stories import Outlet, Story, StoryFacts
from pria.news.headlines import fingerprint
from pria.news.links import own_address
from pria.news.outlets import publisher
from pria.urls import site_of

_WORD = re.compile(r"\w+")
_DOMAIN = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}")


def sources_without_home(articles: Iterable[Article]) -> set[str]:
    """The publishers that these articles name without saying where they live."""
    sources: set[str] = set()
    for article in articles:
        sources.update(source for _, source, url, *_ in article.cluster() if not url)
        if not (article.url or article.home):
            sources.add(article.source)
    return sources


def assemble(facts: StoryFacts, articles: Sequence[Article], homes: Mapping[str, str]) -> Story:
    """`homes` has the front page of each publisher that is known, by its name."""
    group = sorted(articles, key=lambda each: (each.id != facts.lead_id, -each.published, each.id))
    own = [_own_outlet(each, homes) for each in group]
    keys = [key for each in group for key in (each.key, *each.former_keys.split())]
    listed = []
    for title, source, url, via_google, key in (row for each in group for row in each.cluster()):
        keys.append(key)
        place = (url, site_of(url)) if url else _locate(source, homes)
        listed.append(_outlet(title, source, url, via_google, *place))
    first, *also = _each_once(own + listed)
    return Story(
        id=facts.story_id,
        analysis_id=group[0].analysis_id,
        summary=group[0].summary,
        published=group[0].published,
        first_seen=facts.first_seen,
        also=_by_turns(first, also),
        keys=list(dict.fromkeys(keys)),
        titles=list(dict.fromkeys([each.title for each in group])),
        facts=facts,
        articles=group,
        **first,
    )


def _own_outlet(article: Article, homes: Mapping[str, str]) -> Outlet:
    address = article.url or article.home
    place = (address, article.site) if address else _locate(article.source, homes)
    return _outlet(article.title, article.source, article.url, article.via_google, *place)


def _locate(source: str, homes: Mapping[str, str]) -> tuple[str, str]:
    name = source.casefold()
    # Google calls some publishers by their domain.
    in_name = own_address(f"https://{name}/") if _DOMAIN.fullmatch(name) else None
    home = homes.get(source) or in_name or ""
    return home, site_of(home)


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


def _each_once(outlets: list[Outlet]) -> list[Outlet]:
    """Without the copies of an article that a second feed or Google brought."""
    if len(outlets) == 1:
        return outlets
    direct = {
        (each["url"], fingerprint(each["title"])): each for each in outlets[::-1] if each["direct"]
    }
    names = {(_publisher(each), headline) for (_, headline), each in direct.items()}
    headlines = {headline for _, headline in direct}
    kept: list[Outlet] = []
    for each in outlets:
        name = _publisher(each), (headline := fingerprint(each["title"]))
        if each["direct"]:
            is_copy = direct[each["url"], headline] is not each
        else:
            is_copy = name in names or (headline in headlines and not each["site"])
            names.add(name)
        if not (is_copy and kept):
            kept.append(each)
    return kept


def _by_turns(first: Outlet, also: list[Outlet]) -> list[Outlet]:
    """Every outlet's newest article, then every outlet's second, and so on."""
    turns = Counter([_publisher(first)])
    placed: list[tuple[int, bool, int, Outlet]] = []
    for each in also:
        placed.append((turns[name := _publisher(each)], not each["direct"], len(placed), each))
        turns[name] += 1
    return [each for *_, each in sorted(placed)]


def _publisher(outlet: Outlet) -> str:
    return publisher(outlet["site"], outlet["source"])


def _search_for(words: str) -> str:
    """The last resort, when no feed has said where a publisher lives."""
    # Without punctuation: DuckDuckGo reads "!g" as an order to go to Google.
    query = "+".join(_WORD.findall(words))
    return f"https://duckduckgo.com/?q={query if query.isascii() else quote(query, safe='+')}"
