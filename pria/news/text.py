"""Plain text out of the markup that feeds put in titles and summaries."""

import html
import re

MAX_TITLE = 300
MAX_SUMMARY = 400

# Enough markup to hold a summary after an opening run of image tags.
MAX_MARKUP = 12_000
_UNSEEN = re.compile(r"<(script|style|figcaption)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.I | re.S)
_INLINE = "a|b|i|u|em|strong|span|code|cite|sub|sup|abbr"
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE})\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-z!][^<>]*(?:>|\Z)", re.I)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-f]{1,6}|\w{2,31});", re.I)
# Direction overrides too, which would reorder whatever stands beside the text.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_FORMATTED = re.compile(rf"</(?:{_INLINE}|p|font|h\d)>", re.I)
_FORMATTING = re.compile(rf"</?(?:{_INLINE}|p|font|h\d|img)\b[^<>]*>", re.I)


def tidy(text: str, limit: int = MAX_TITLE) -> str:
    text = text[:MAX_MARKUP]
    return shortened(
        " ".join((text if text.isprintable() else _UNPRINTABLE.sub("", text)).split()), limit
    )


def shortened(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    end = text.rfind(" ", limit // 2, limit)
    return text[: end if end > 0 else limit - 1] + "…"


def text_of_html(markup: str, limit: int = MAX_TITLE) -> str:
    markup = _INLINE_TAG.sub("", _UNSEEN.sub(" ", markup[:MAX_MARKUP]))
    return tidy(_unescaped(_TAG.sub(" ", markup)), limit)


def title_text(title: str) -> str:
    """RSS never says whether a title is HTML. `<b>x</b>` is; `Vec<T>` and `</script>` are not."""
    title = title[:MAX_MARKUP]
    if any(f"<{end[2:-1]}" in title for end in _FORMATTED.findall(title)):
        title = _FORMATTING.sub("", title)
    return tidy(_unescaped(title))


def _unescaped(text: str) -> str:
    # Whole entities only: html.unescape would also turn "R&D&notes" into "R&D¬es".
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
