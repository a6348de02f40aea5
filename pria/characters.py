"""What several layers need to know of Unicode. Ranges go between a pattern's square brackets."""

import re
import unicodedata

THAI = "\u0e00-\u0e7f"
KANA = "\u3040-\u30ff"
IDEOGRAPHS = "\u3400-\u9fff"
UNSPACED = THAI + KANA + IDEOGRAPHS
"""The scripts that put no spaces between words."""

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""XML cannot hold these, even escaped."""

_ACCENT = re.compile("[\u0300-\u036f]")


def unaccented(text: str) -> str:
    """Other letters with parts, such as Hangul's, come back decomposed."""
    return text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text))
