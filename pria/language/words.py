"""The words of a text that say what it is about."""

import re
from functools import cache

from pria.characters import IDEOGRAPHS, KANA

_KATAKANA = "\u30a1-\u30fa\u30fc"
# Japanese has no spaces, but writes its nouns in kanji or katakana and its grammar in hiragana.
_SPACED = rf"[^\W_{KANA}{IDEOGRAPHS}]"
_WORD = re.compile(rf"(?!\d){_SPACED}{{2,}}|[{IDEOGRAPHS}]{{2,}}|[{_KATAKANA}]{{2,}}")
_CONTRACTION = re.compile(r"\b\w+n['’]t\b|['’](?:ll|re|ve)\b")
_SPACY_CODES = {"no": "nb"}


def telling_words(text: str, language: str | None) -> list[str]:
    stop_words = _stop_words(language or "en")
    words = _WORD.findall(_CONTRACTION.sub(" ", text.lower()))
    return [word for word in words if word not in stop_words]


@cache
def _stop_words(language: str) -> frozenset[str]:
    """English ones too, as texts in any language quote English."""
    from spacy.lang.en.stop_words import STOP_WORDS
    from spacy.util import get_lang_class

    try:
        own = get_lang_class(_SPACY_CODES.get(language, language)).Defaults.stop_words
    except ImportError:
        own = set()
    return frozenset(STOP_WORDS | own)
