"""The words of a text that say what it is about."""

import re
import runpy
from functools import cache
from importlib.resources import files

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
    return _listed("en") | _listed(_SPACY_CODES.get(language, language))


def _listed(language: str) -> frozenset[str]:
    """spaCy's list alone. Importing its language would compile a tokenizer: seconds, for French."""
    path = files("spacy") / "lang" / language / "stop_words.py"
    return frozenset(runpy.run_path(str(path))["STOP_WORDS"] if path.is_file() else ())
