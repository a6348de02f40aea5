"""An item's description as prose, without what the publishing software wrapped it in."""

import re

from pria.mastodon_posts import without_quote_fallback
from pria.news.text import MAX_MARKUP, MAX_SUMMARY, shortened, text_of_html

# Room for a footer to be seen whole before the summary is cut.
_LOOKED_AT = 2 * MAX_SUMMARY

_LAST_LINK = re.compile(r"<a\s[^<>]*>([^<>]{1,60})</a>(?:\s|</\w+>)*\Z")
_INVITATION = re.compile(
    r"\W*(read|continue|keep reading|full (story|article)|more\W*$|source$|comments$|weiter|mehr"
    r"|lire|leer|seguir|sigue|leia|continua|leggi|lees|czytaj|więcej|続き)",
    re.I,
)
# Each starts with plain letters, which lets the search skip most of a text.
_FOOTER = re.compile(
    r"(?:The (?:post|article) .{1,300}? (?:appeared first|first appeared) on"
    r"|Der Beitrag .{1,300}? erschien zuerst|L['’]article .{1,300}? est apparu en premier"
    r"|La entrada .{1,300}? (?:se publicó|aparece) primero|O post .{1,300}? apareceu primeiro"
    r"|L['’]articolo .{1,300}? proviene da|Het bericht .{1,300}? verscheen eerst"
    r"|Artykuł .{1,300}? pochodzi z serwisu|Pełna wersja strony|submitted by /u/"
    r"|Read (?:more of this story|the full (?:article|story)) (?:at|on)|Read [Mm]ore\W*$"
    r"|Continue [Rr]eading|Comments(?<=^Comments)$).*"
)
_LABELLED = re.compile(r"(?:Article URL: \S+|Comments URL: \S+|Points: \d+|# Comments: \d+) ?")
_OPEN_ITEM = re.compile(r"(?<=\w)(?=(?:</\w{1,6}>){0,3}</li>)")
_CUT_SHORT = ("[…]", "[...]")
# Markup that a feed escaped twice.
_LEFTOVER = re.compile(r"<(?:img|p|div|a|br)\b[^<>]*=|</(?:p|div|a|em|i|b|strong)>", re.I)


def summary_text(markup: str) -> str:
    markup = without_quote_fallback(markup[:MAX_MARKUP])
    if (link := _LAST_LINK.search(markup, max(markup.rfind("<a "), 0))) and _INVITATION.match(
        link[1]
    ):
        markup = markup[: link.start()]
    text = text_of_html(_OPEN_ITEM.sub(".", markup) if "</li>" in markup else markup, _LOOKED_AT)
    if "<" in text and _LEFTOVER.search(text):
        text = text_of_html(text, _LOOKED_AT)
    text = _FOOTER.sub("", _LABELLED.sub("", text)).rstrip()
    if text.endswith(_CUT_SHORT):
        text = text.rpartition("[")[0].rstrip() + "…"
    return shortened(text, MAX_SUMMARY)
