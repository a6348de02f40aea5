"""A fictional, model-written reader and day of news, put through the real pipeline."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pria.assistant.context import IS_DEMO, Context, open_context
from pria.assistant.history.scanning import scan_browsers
from pria.assistant.news.fetching import store_entries
from pria.demo import browser, newsstand
from pria.files import private_dir, write_private
from pria.home import Home
from pria.news.parsing import parse_feed
from pria.settings import load_settings, save_setting

_HISTORY = "Fictional browser/History"
_SETTINGS = f"""\
[history]
discover = false
paths = ["{_HISTORY}"]

[feeds]
defaults = false

[phone]
lan_address = "127.0.0.1"
"""


@contextmanager
def demo_home() -> Iterator[Home]:
    """A filled home that is removed afterwards. Nothing in it is analysed yet."""
    # The models may have to be downloaded, and that must not go round the user's proxy.
    proxy = load_settings(Home.of_user().settings_file).network.proxy
    with TemporaryDirectory(prefix="pria-demo-") as folder:
        home = Home.under(Path(folder))
        with open_context(home) as context:
            fill(context)
            IS_DEMO.put(context.store, True)
        save_setting(home.settings_file, "network", "proxy", proxy)
        yield home


def fill(context: Context) -> None:
    """Read the fiction into a new, throwaway home. Its settings are replaced."""
    now, settings_file = context.now(), context.home.settings_file
    history = settings_file.parent / _HISTORY
    private_dir(history.parent)
    browser.write_history(history, now)
    write_private(settings_file, _SETTINGS.encode())
    vars(context).pop("settings", None)
    scan_browsers(context)
    for url, body in newsstand.feeds(now).items():
        feed = parse_feed(body, url)
        store_entries(context, url, feed.entries, feed.title)
