"""Run the models on every text that has not met them yet."""

from collections.abc import Sequence

from pria.assistant.context import Context
from pria.assistant.models import analyser_for, follow_languages
from pria.language.texts import text_of
from pria.store import analyses

# Stored a batch at a time, so that memory stays flat and an interruption costs little.
BATCH = 2000


def analyse_waiting(context: Context) -> None:
    follow_languages(context)
    waiting = analyses.all_waiting(context.store)
    for start in range(0, len(waiting), BATCH):
        _analyse_batch(context, waiting[start : start + BATCH], start, len(waiting))
    analyses.drop_unused(context.store)


def _analyse_batch(
    context: Context, batch: Sequence[analyses.Waiting], before: int, total: int
) -> None:
    store = context.store
    texts = [text_of(item.title, item.description, item.url, item.body) for item in batch]
    hashes = [store.keyed_hash("text", text) for text in texts]
    unknown = {
        text_hash: text
        for text_hash, text in zip(hashes, texts, strict=True)
        if not analyses.is_known(store, text_hash)
    }
    analyser = analyser_for(context)
    results = analyser.analyse(
        list(unknown.values()),
        lambda step, done, of: context.progress(step, before + len(batch) * done // of, total),
    )
    rows = [
        analyses.New(text_hash, made.embedding, made.entities, made.words, made.language)
        for text_hash, made in zip(unknown, results, strict=True)
    ]
    with store.transaction():
        analyses.add(store, analyser.model, rows)
        analyses.link(store, list(zip(batch, hashes, strict=True)))
