"""What every action needs: the home, its store and settings, and the time."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from pria.clock import Clock
from pria.home import Home
from pria.progress import Progress, silent
from pria.store.database import Store
from pria.store.opening import open_store
from pria.store.state import State

if TYPE_CHECKING:
    from pria.settings import Settings

IS_DEMO = State("demo", False)


@dataclass
class Context:
    home: Home
    store: Store
    now: Clock = time.time
    progress: Progress = silent

    @cached_property
    def settings(self) -> "Settings":
        # Imported late: pydantic would double the start-up time of `pria today`.
        from pria.settings import load_settings

        return load_settings(self.home.settings_file)


@contextmanager
def open_context(
    home: Home, now: Clock = time.time, progress: Progress = silent
) -> Iterator[Context]:
    if any(home.scratch_dir.glob("*")):
        from pria.history.scratch import sweep

        sweep(home.scratch_dir)  # A crash may have left a copy of a history.
    with closing(open_store(home)) as store:
        yield Context(home, store, now, progress)
