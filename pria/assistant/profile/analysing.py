"""Run the models on every text that has not met them yet."""

from collections.abc import Sequence

from pria.assistant.context import Context
from pria.assistant.models import install_models
from pria.language.analyser import Analyser
from pria.language.models import ENCODER
from pria.language.texts import text_of
from pria.store import analyses

# Stored a batch at a time, so that memory stays flat and an interruption costs little.
BATCH = 2000


def analyse_waiting(context: Context) -> None:
    waiting, analyser = analyses.all_waiting(context.store), Analyser()
    for start in range(0, len(waiting), BATCH):
        _analyse_batch(context, analyser, waiting[start : start + BATCH], start, len(waiting))
    analyses.drop_unused(context.store)


def _analyse_batch(
    context: Context, analyser: Analyser, batch: Sequence[analyses.Waiting], before: int, total: int
) -> None:
    store = context.store
    texts = [text_of(item.title, item.description, item.url, item.body) for item in batch]
    hashes = [store.keyed_hash("text", text) for text in texts]
    unknown = {
        text_hash: text
        for text_hash, text in zip(hashes, texts, strict=True)
        if not analyses.is_known(store, text_hash)
    }
    if unknown:
        install_models(context)
    results = analyser.analyse(
        list(unknown.values()),
        lambda step, done, of: context.progress(step, before + len(batch) * done // of, total),
    )
    with store.transaction():
        analyses.add(
            store,
            ENCODER.name.removesuffix(".onnx"),
            [(h, r.embedding, r.entities, r.words) for h, r in zip(unknown, results, strict=True)],
        )
        analyses.link(store, list(zip(batch, hashes, strict=True)))
