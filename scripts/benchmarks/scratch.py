"""A PrIA that is thrown away afterwards."""

import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pria.assistant.context import open_context
from pria.home import Home
from tests.conftest import QUIET_SETTINGS


@contextmanager
def scratch_context(now=time.time):
    """It looks for no browser, and has no feed."""
    with TemporaryDirectory() as folder:
        home = Home.under(Path(folder))
        home.settings_file.write_text(QUIET_SETTINGS)
        with open_context(home, now) as context:
            yield context
