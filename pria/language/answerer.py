"""How well a text answers a question: a cross-encoder on onnxruntime."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from pria.language.analysis import Floats
from pria.language.models import ANSWERER, ANSWERER_TOKENIZER
from pria.language.runtime import open_session, open_tokenizer

MAX_TOKENS = 256

_THREADS = 2


class Answerer:
    def __init__(self) -> None:
        self._tokenizer = open_tokenizer(ANSWERER_TOKENIZER, MAX_TOKENS)
        self._session = open_session(ANSWERER)

    def scores(self, question: str, texts: Iterable[str]) -> Floats:
        """From about -11 to 11. One text a run: a batch's padding costs more than it saves."""
        # Someone is waiting, and onnxruntime releases the GIL.
        with ThreadPoolExecutor(_THREADS) as threads:
            return np.array(list(threads.map(partial(self._score, question), texts)), np.float32)

    def _score(self, question: str, text: str) -> float:
        pair = self._tokenizer.encode((question, text))
        ids = np.array([pair.ids], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.array([pair.type_ids], np.int64),
        }
        return float(self._session.run(None, inputs)[0][0][0])
