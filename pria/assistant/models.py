"""The language models that the settings choose, fetched through the one way out."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pria.assistant.context import Context
from pria.errors import ModelError
from pria.language.model_files import Model, ensure_models, models_ready
from pria.language.models import Kit, kit_for, models_for
from pria.store import analyses

if TYPE_CHECKING:
    from pria.language.analyser import Analyser

_analysers: dict[Kit, "Analyser"] = {}


def kit_of(context: Context) -> Kit:
    return kit_for(context.settings.feeds.languages)


def needed_models(context: Context) -> list[Model]:
    return models_for(context.settings.feeds.languages)


def analyser_for(context: Context) -> "Analyser":
    """Its models are installed if need be, and load at their first use, once in a process."""
    kit = kit_of(context)
    if kit not in _analysers:
        from pria.language.analyser import Analyser

        try:
            # All at once: fetching the answerer at a first question would tell when that was.
            install_models(context)
        except ModelError:
            if not models_ready(kit.models):
                raise
        _analysers.clear()
        _analysers[kit] = Analyser(kit)
    return _analysers[kit]


def follow_languages(context: Context) -> None:
    """Once the settings choose another encoder, every text waits to be analysed again."""
    store, kit = context.store, kit_of(context)
    if analyses.any_by_another(store, kit.name):
        install_models(context)  # If this fails, nothing has been given up.
        analyses.keep_only(store, kit.name)


def install_models(context: Context, models: Sequence[Model] | None = None) -> None:
    """By default, all that the settings need."""
    models = models or needed_models(context)
    if models_ready(models):
        return
    from pria.assistant.network import open_gateway

    with open_gateway(context) as gateway:
        ensure_models(
            models,
            lambda url, destination, max_bytes: gateway.download(
                url, destination, purpose="models", max_bytes=max_bytes, progress=context.progress
            ),
            context.progress,
        )
