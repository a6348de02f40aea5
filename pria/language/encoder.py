"""The meaning of a text as a vector: MiniLM on onnxruntime."""

import os

import numpy as np

from pria.language.analysis import Floats
from pria.language.models import ENCODER, TOKENIZER

MAX_TOKENS = 128


class Encoder:
    def __init__(self) -> None:
        # onnxruntime reads this as it is imported. Without it, it stores a device id and
        # reports to Microsoft, past any proxy.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        tokenizer = Tokenizer.from_file(str(TOKENIZER.path()))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=MAX_TOKENS)
        self._tokenizer = tokenizer.compile()

        options = onnxruntime.SessionOptions()
        # With one thread there is no pool to spin while it waits for work.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            ENCODER.path(), options, providers=["CPUExecutionProvider"]
        )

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
