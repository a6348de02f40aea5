"""What must follow a command that takes something away."""

from collections.abc import Iterator
from contextlib import contextmanager

from pria.assistant.context import Context
from pria.cli.console import working_context
from pria.store import cards, devices


@contextmanager
def changing_context() -> Iterator[Context]:
    """Afterwards the digest is made again, and phones are told, daemon or no daemon."""
    from pria.assistant.refresh import catch_up

    with working_context() as context:
        yield context
        try:
            if cards.count(context.store):
                catch_up(context)
        finally:
            if devices.everyone(context.store):
                from pria.daemon.phone.control import pass_on_changes

                pass_on_changes(context)
