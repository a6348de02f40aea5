"""Thai, Japanese, Chinese and Korean, where spaces do not tell where a word ends."""

import re

LETTERS = "ก-๛ぁ-鿿가-힣"

_RUN = re.compile(f"[{LETTERS}]+")
_IDEOGRAPH = re.compile("[一-鿿]")
_GLUED = re.compile(rf"(?<=[{LETTERS}])[^\W{LETTERS}]+|\b[^\W{LETTERS}]+(?=[{LETTERS}])")


def pairs_in(text: str) -> list[str]:
    """Each two neighbouring letters stand for a word, since most words there have two."""
    runs = _RUN.findall(text)
    return [run[start : start + 2] for run in runs for start in range(max(len(run) - 1, 1))]


def split_words(text: str) -> str:
    """What an index that splits at spaces would miss. Empty for text in any other script."""
    pairs = [] if text.isascii() else pairs_in(text)
    words = [*pairs, *_IDEOGRAPH.findall(text), *_GLUED.findall(text)] if pairs else []
    return " ".join(dict.fromkeys(words))
