"""Texts in, analyses out. Each model loads when it is first needed."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np

from pria.language.analysis import DIMENSIONS, Analysis, Floats
from pria.language.detection import language_of
from pria.language.encoder import Encoder
from pria.language.models import ENGLISH, Kit
from pria.language.recogniser import Recogniser
from pria.language.words import telling_words
from pria.progress import Progress, silent

MAX_CHARACTERS = 2000

_STEP = "Analysing texts"
_REPORT_EVERY = 100
# The encoder has about twice as much to do as spaCy.
_ENCODING_THREADS = 2


class Analyser:
    def __init__(self, kit: Kit = ENGLISH) -> None:
        self._kit, self.model, self.is_cased = kit, kit.name, kit.is_cased

    def analyse(self, texts: Sequence[str], progress: Progress = silent) -> list[Analysis]:
        """A text's analysis never depends on the texts that come with it."""
        if not texts:
            return []
        readable = [_readable(text) for text in texts]
        distinct = sorted(set(readable), key=lambda text: (len(text), text))
        progress(_STEP, 0, len(distinct))
        analyses = {}
        # onnxruntime releases the GIL, so it works while spaCy loads and runs.
        background = ThreadPoolExecutor(_ENCODING_THREADS)
        try:
            encoder = background.submit(lambda: self._encoder)
            embeddings = background.map(lambda text: encoder.result().encode(text), distinct)
            languages = [language_of(text) for text in distinct]
            entities = self._recogniser.entities(distinct, languages)
            found = zip(distinct, languages, entities, embeddings, strict=True)
            for text, language, names, embedding in found:
                analyses[text] = Analysis(embedding, names, telling_words(text, language), language)
                if len(analyses) % _REPORT_EVERY == 0 or len(analyses) == len(distinct):
                    progress(_STEP, len(analyses), len(distinct))
        finally:
            background.shutdown(cancel_futures=True)
        return [analyses[text] for text in readable]

    def embed(self, texts: Sequence[str]) -> Floats:
        """Unit rows, the same as `analyse` gives, without loading spaCy."""
        rows = [self._encoder.encode(_readable(text)) for text in texts]
        return np.array(rows, dtype=np.float32).reshape(len(rows), DIMENSIONS)

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self._kit)

    @cached_property
    def _recogniser(self) -> Recogniser:
        return Recogniser(self._kit)


def _readable(text: str) -> str:
    # Half a surrogate pair, as a cut title can hold, would stop both tokenizers.
    return text[:MAX_CHARACTERS].encode(errors="ignore").decode()
