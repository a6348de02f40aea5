"""The meaning of a text as a vector: MiniLM on onnxruntime."""

import numpy as np

from pria.language.analysis import Floats
from pria.language.models import Kit
from pria.language.runtime import open_session, open_tokenizer

MAX_TOKENS = 128


class Encoder:
    def __init__(self, kit: Kit) -> None:
        self._tokenizer = open_tokenizer(kit.tokenizer, MAX_TOKENS)
        self._session = open_session(kit.encoder)

    def encode(self, text: str) -> Floats:
        """One text a run: the model quantises by the batch, so batch-mates would move a vector."""
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        total: Floats = self._session.run(None, inputs)[0][0].sum(axis=0)
        return total / np.linalg.norm(total)
