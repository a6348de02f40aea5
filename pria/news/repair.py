"""XML as publishers really write it, mended until a parser can read all of it."""

import html
import re
from functools import lru_cache
from typing import Any

from feedparser.encodings import convert_to_utf8
from lxml import etree

from pria.characters import NOT_XML
from pria.errors import FeedError

Element = Any

# Each tag, attribute, entity or bracket costs far more to parse than it takes in the file.
MAX_PARTS = 1_000_000

_PROLOGUE = re.compile(r"<!--.*?(?:-->|\Z)|(?P<root><[^\W\d])", re.S)
_CDATA = r"<!\[CDATA\[.*?(?:\]\]>|\Z)"
_BAD_CHARACTER = re.compile(
    rf"{_CDATA}|<(?![^\W\d]|[/!?])"
    r"|&(?!(?:amp|lt|gt|quot|apos);)(?:#[0-9]{1,7};|#x[0-9a-fA-F]{1,6};|\w{2,31};)?",
    re.S,
)
# The one fault that well-formed XML can have: `&#146;` for an apostrophe.
_MEANT_AS_WINDOWS = re.compile(r"&#(?:0*1[2-5]\d|x0*[89]\w);")
# Past its first error libxml2 drops named entities, and an open HTML tag swallows what follows.
_BAD_STRUCTURE = re.compile(
    rf"{_CDATA}|&(?:amp|lt|gt|quot|apos);"
    r"|</?(?:a|b|i|u|p|em|br|hr|li|ul|ol|img|div|span|font|strong|iframe)(?:\s[^<>]*|/)?>",
    re.S | re.I,
)
# When it recovers, libxml2 lets a reference to half a character through, as bytes that are no text.
_NEAR_SURROGATES = re.compile(r"&#(?:0*5\d{4}|x0*d[0-9a-f]{3});", re.I)
# A title that speaks of a tag, unescaped.
_TITLE = re.compile(r"<title>(?!\s*<!\[)((?:(?!</?(?:title|item|link)\b).){1,1000})</title>")
# Python knows these codecs, no publisher uses them, and they decode in quadratic time.
_SLOW_CODEC = re.compile(rb"encoding=['\"]\W*(punycode|idna)", re.I)


def decode(body: bytes, content_type: str = "") -> str:
    """The document's own declaration counts for more than the server's header."""
    charset = "" if b"encoding=" in body[:200] else content_type.partition(";")[2]
    headers = {"content-type": f"application/xml;{charset}"}
    try:
        if _SLOW_CODEC.search(f"encoding='{charset.partition('=')[2]}".encode() + body[:999]):
            raise ValueError("not a character encoding")
        text: str = convert_to_utf8(headers, body.lstrip(), {}).decode()
    except ValueError as error:
        raise FeedError("Its text encoding cannot be read.") from error
    # feedparser adds a declaration of its own to whatever it converts.
    text = text.partition("?>")[2].lstrip()
    if sum(map(text.count, "<=[{&")) > MAX_PARTS:
        raise FeedError(f"It has more than {MAX_PARTS:,} tags, attributes and entities.")
    return text


def parse_xml(text: str) -> Element | None:
    """The root, if there is one. The DTD is dropped, so no entity can expand or open a file."""
    start = next((found.start() for found in _PROLOGUE.finditer(text) if found["root"]), None)
    if start is None:
        return None
    text = text[start:]
    if not _MEANT_AS_WINDOWS.search(text) and (root := _parse(text, recover=False)) is not None:
        return root
    text = _BAD_CHARACTER.sub(_mend, NOT_XML.sub("", text))
    root = _parse(text, recover=False)
    if root is not None:
        return root
    text = _TITLE.sub(
        lambda title: title[0].replace(title[1], title[1].replace("<", "&#60;")), text
    )
    text = _NEAR_SURROGATES.sub(lambda reference: html.unescape(reference[0]), text)
    return _parse(_BAD_STRUCTURE.sub(_mend, text), recover=True)


def name_of(element: Element) -> str:
    """The tag in lower case, with no namespace, declared or not."""
    return _bare(element.tag)


@lru_cache(maxsize=256)
def _bare(tag: object) -> str:
    return tag.rpartition("}")[2].rpartition(":")[2].lower() if isinstance(tag, str) else ""


def _parse(text: str, recover: bool) -> Element | None:
    parser = etree.XMLParser(recover=recover, resolve_entities=False, remove_comments=True)
    try:
        return etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError:
        return None


def _mend(fault: re.Match[str]) -> str:
    found = fault[0]
    if found.startswith("<!"):
        return found
    if found.startswith("<") and len(found) > 1:
        return " "
    return "".join(f"&#{ord(each)};" for each in NOT_XML.sub("", html.unescape(found)))
