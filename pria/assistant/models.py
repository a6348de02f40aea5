"""Getting the language models, through the one way out."""

from pria.assistant.context import Context
from pria.language.models import ensure_models, models_ready


def install_models(context: Context) -> None:
    if models_ready():
        return
    from pria.assistant.network import open_gateway

    with open_gateway(context) as gateway:
        ensure_models(
            lambda url, destination, max_bytes: gateway.download(
                url, destination, purpose="models", max_bytes=max_bytes, progress=context.progress
            ),
            context.progress,
        )
