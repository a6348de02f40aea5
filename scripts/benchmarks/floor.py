"""The floor: load the models and run them on the texts from standard input, and nothing else.

`plain` calls each library in turn, in batches and with its own threads. `strict` uses PrIA's
analyser and process settings, and so runs the two models side by side.
"""

import json
import os
import sys

from pria.language.models import ENCODER, RECOGNISER, TOKENIZER
from pria.language.recogniser import UNUSED_PIPES
from pria.process_settings import spare_cpu

BATCH = 64


def plain(texts):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import numpy as np
    import onnxruntime
    import spacy
    from tokenizers import Tokenizer

    for _ in spacy.load(RECOGNISER.path(), exclude=UNUSED_PIPES).pipe(texts, batch_size=BATCH):
        pass
    tokenizer = Tokenizer.from_file(str(TOKENIZER.path()))
    tokenizer.padding = None
    compiled, session = tokenizer.compile(), onnxruntime.InferenceSession(ENCODER.path())
    encoded = sorted((compiled.encode(text).ids for text in texts), key=len)
    for start in range(0, len(encoded), BATCH):
        batch = encoded[start : start + BATCH]
        ids = np.array([[*row, *[0] * (len(batch[-1]) - len(row))] for row in batch])
        mask = (ids > 0).astype(np.int64)
        session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})


def strict(texts):
    spare_cpu()
    from pria.language.analyser import Analyser

    Analyser().analyse(texts)


if __name__ == "__main__":
    job = json.load(sys.stdin)
    {"plain": plain, "strict": strict}[sys.argv[1]](job["pages"] + job["headlines"])
    if job["topics"]:
        from pria.language.topics import Topics

        Topics.blank().updated([title.lower().split() for title in job["pages"]])
