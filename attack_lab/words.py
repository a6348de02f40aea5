"""Headlines as words, which needs no language model."""

import re
from collections.abc import Iterable

from pria.language.terms import Terms

_WORD = re.compile(r"[^\W\d_]{3,}")
_EMPTY_WORDS = frozenset(
    re.findall(
        r"\w+",
        """about after against all and are been before best but can could did does for from get
        had has have her here him his how into its just may more most new not now off one our out
        over said says she should than that the their them these they things this was were what
        when where which who why will with would you your""",
    )
)


def words_in(text: str) -> list[str]:
    found = dict.fromkeys(_WORD.findall(text.lower()))
    return [word for word in found if word not in _EMPTY_WORDS]


def terms_in(texts: Iterable[str]) -> Terms:
    return Terms.of_words([words_in(text) for text in texts])
