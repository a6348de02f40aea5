"""The edition as an Atom feed, for those who keep their feed reader."""

from xml.etree.ElementTree import Element, SubElement, tostring

from pria.assistant.context import Context
from pria.assistant.edition.digest import digest
from pria.characters import NOT_XML
from pria.clock import iso

ENTRIES = 30


def digest_as_atom(context: Context) -> bytes:
    current = digest(context, ENTRIES)
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    updated = current["made_at"] or iso(context.now())
    _add_texts(feed, id="urn:pria:digest", title="PrIA", updated=updated)
    for card in current["cards"]:
        entry = SubElement(feed, "entry")
        # The reason is left out: it quotes the history, and a reader keeps entries in the clear.
        _add_texts(
            entry,
            id=f"urn:pria:story:{card['id']}",
            title=card["title"],
            updated=card["published"],
            summary=card["summary"],
        )
        _add_texts(SubElement(entry, "author"), name=card["source"])
        SubElement(entry, "link", href=NOT_XML.sub("", card["url"]))
    document: bytes = tostring(feed, encoding="utf-8", xml_declaration=True)
    return document


def _add_texts(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = NOT_XML.sub("", text)
