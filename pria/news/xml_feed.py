"""RSS of every version, and Atom."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator

from pria.news.entry import Feed
from pria.news.items import Item, feed_of
from pria.news.links import absolute
from pria.news.repair import Element, name_of
from pria.news.text import text_of_html, tidy, title_text

ROOTS = ("rss", "rdf", "feed", "channel")

_ITEM_TAGS = ("{*}item", "{*}entry", "{*}ITEM", "{*}Item")
_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_DATES = ("pubdate", "published", "issued", "date", "updated", "modified")
_LINK_OR_CHAPTER = re.compile(r"https?://|^\W{0,3}\d{1,2}(:\d\d){1,2}\W{0,3}\s")


class _Fields:
    """An element's children by name. `title` wins over `itunes:title`; `media:*` is kept apart."""

    def __init__(self, parent: Element) -> None:
        self._named: dict[str, list[Element]] = defaultdict(list)
        for child in sorted(parent, key=lambda child: child.prefix is not None):
            if child.prefix != "media":
                self._named[name_of(child)].append(child)
            else:
                for part in child.iter():
                    self._named[f"media:{name_of(part)}"].append(part)

    def all(self, name: str) -> list[Element]:
        return self._named.get(name, [])

    def text(self, *names: str) -> str:
        for name in names:
            for element in self.all(name):
                text = " ".join(element.itertext()) if len(element) else element.text
                if text and (text := text.strip()):
                    return str(text)
        return ""

    def attribute(self, name: str, attribute: str) -> str:
        return next((str(element.get(attribute, "")) for element in self.all(name)), "")

    def title(self) -> str:
        kind = self.attribute("title", "type")
        read = {"text": tidy, "xhtml": tidy, "html": text_of_html}.get(kind, title_text)
        return read(self.text("title"))

    def picture(self) -> str:
        """The widest that the item offers."""
        offered = [
            *(each for each in self.all("media:content") if _is_image(each, unless_told=True)),
            *(each for each in self.all("enclosure") if _is_image(each, unless_told=False)),
            *self.all("media:thumbnail"),
        ]
        widest = max(offered, key=_width, default=None)
        return self.attribute("image", "href") if widest is None else str(widest.get("url", ""))

    def link(self) -> str:
        pages = (link for link in self.all("link") if link.get("rel", "alternate") == "alternate")
        return self.text("link") or next((str(link.get("href", "")) for link in pages), "")


def read_xml_feed(root: Element, base: str) -> Feed:
    channel = _Fields(next((child for child in root if name_of(child) == "channel"), root))
    base = absolute(root.get(_XML_BASE, ""), base) or base
    return feed_of(channel.title(), channel.link(), _items(root, base), base)


def _items(root: Element, base: str) -> Iterator[Item]:
    for element in root.iter(*_ITEM_TAGS):
        fields = _Fields(element)
        guid, link = fields.text("guid", "id"), fields.link()
        if link and (own_base := absolute(element.get(_XML_BASE, ""), base)):
            link = absolute(link, own_base) or ""
        is_permalink = fields.attribute("guid", "isPermaLink") != "false" or not link
        permalink = guid if is_permalink and guid.startswith(("http://", "https://")) else ""
        links = [fields.text("origlink"), link, permalink]
        yield Item(
            title=fields.title(),
            links=links if any(links) else [fields.attribute("enclosure", "url")],
            description=fields.text("description", "summary", "encoded", "content")
            or html.escape(_prose_of(fields.text("media:description"))),
            dates=[fields.text(name) for name in _DATES if fields.all(name)],
            guid=guid,
            source=title_text(fields.text("source")),
            source_link=fields.attribute("source", "url"),
            content=fields.text("encoded", "content"),
            picture=fields.picture(),
            comments=fields.text("comments"),
        )


def _prose_of(description: str) -> str:
    """A video's description gives lines of their own to sponsors, links and chapters."""
    lines = description.splitlines()
    return "\n".join(line for line in lines if not _LINK_OR_CHAPTER.search(line)) or description


def _is_image(element: Element, unless_told: bool) -> bool:
    kind = element.get("medium") or element.get("type")
    return str(kind).startswith("image") if kind else unless_told


def _width(element: Element) -> int:
    width = element.get("width", "")
    return int(width) if width.isascii() and width.isdigit() and len(width) < 6 else 0
