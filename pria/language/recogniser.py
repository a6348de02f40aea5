"""The entities and telling words of a text: spaCy, with its entity recogniser alone."""

import re
from collections.abc import Iterable, Iterator

from pria.language.models import RECOGNISER
from pria.language.names import count_names

UNUSED_PIPES = ("tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer")
NAMED_KINDS = frozenset({"PERSON", "ORG", "GPE", "LOC", "FAC", "PRODUCT", "EVENT"})
_WORD = re.compile(r"[^\W\d_][^\W_]+")
_CONTRACTION = re.compile(r"\b\w+n['’]t\b|['’](?:ll|re|ve)\b")
_BATCH = 96


class Recogniser:
    def __init__(self) -> None:
        import spacy

        self._pipeline = spacy.load(RECOGNISER.path(), exclude=UNUSED_PIPES)
        self._stop_words = self._pipeline.Defaults.stop_words

    def entities(self, texts: Iterable[str]) -> Iterator[dict[str, int]]:
        for document in self._pipeline.pipe(texts, batch_size=_BATCH):
            yield count_names(span.text for span in document.ents if span.label_ in NAMED_KINDS)

    def words(self, text: str) -> list[str]:
        words = _WORD.findall(_CONTRACTION.sub(" ", text.lower()))
        return [word for word in words if word not in self._stop_words]
