"""The entities of a text: spaCy, with its entity recogniser alone."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pria.language.model_files import Model
from pria.language.models import RECOGNISER, Kit
from pria.language.names import count_names

if TYPE_CHECKING:
    from spacy.language import Language

UNUSED_PIPES = ("tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer")
NAMED_KINDS = frozenset({"PERSON", "PER", "ORG", "GPE", "LOC", "FAC", "PRODUCT", "EVENT"})
_BATCH = 96


class Recogniser:
    def __init__(self, kit: Kit) -> None:
        self._foreign = kit.foreign_recogniser
        self._pipelines: dict[Model, Language] = {}

    def entities(
        self, texts: Sequence[str], languages: Sequence[str | None]
    ) -> Iterator[dict[str, int]]:
        """The English model takes any foreign phrase for a name, so it is shown none."""
        models = [RECOGNISER if code in ("en", None) else self._foreign for code in languages]
        found = {
            model: self._names(model, [t for t, m in zip(texts, models, strict=True) if m is model])
            for model in set(models)
            if model
        }
        return (next(found[model]) if model else {} for model in models)

    def _names(self, model: Model, texts: Sequence[str]) -> Iterator[dict[str, int]]:
        if model not in self._pipelines:
            self._pipelines[model] = _load(model)
        for document in self._pipelines[model].pipe(texts, batch_size=_BATCH):
            yield count_names(span.text for span in document.ents if span.label_ in NAMED_KINDS)


def _load(model: Model) -> "Language":
    import spacy
    from thinc.api import use_ops

    # NumPy's matrix products take a quarter off the time of spaCy's own, for the same names.
    with use_ops("numpy", use_blis=False):
        return spacy.load(model.path(), exclude=UNUSED_PIPES)
