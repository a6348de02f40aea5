"""A fictional, model-written reader and day of news, put through the real pipeline."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pria.assistant.context import IS_DEMO, Context, open_context
from pria.assistant.history.scanning import scan_browsers
from pria.assistant.news.fetching import store_entries
from pria.assistant.recall.texts import keep_text
from pria.demo import browser, fiction, newsstand
from pria.demo.landscapes import landscape
from pria.files import private_dir, write_private
from pria.home import Home
from pria.news.parsing import parse_feed
from pria.news.thumbnails import thumbnails
from pria.settings import load_settings, save_setting
from pria.store import articles, pages, pictures
from pria.urls import url_key

# Stories with this many articles get a picture.
_MAIN_EVENT = 3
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
            fill(context, proxy)
            IS_DEMO.put(context.store, True)
        yield home


def fill(context: Context, proxy: str = "") -> None:
    """Read the fiction into a new, throwaway home. Its settings are replaced."""
    now, settings_file = context.now(), context.home.settings_file
    history = settings_file.parent / _HISTORY
    private_dir(history.parent)
    browser.write_history(history, now)
    write_private(settings_file, _SETTINGS.encode())
    save_setting(settings_file, "network", "proxy", proxy)
    vars(context).pop("settings", None)
    scan_browsers(context)
    for url, body in newsstand.feeds(now).items():
        feed = parse_feed(body, url)
        store_entries(context, url, feed.entries, feed.title)
    _give_texts(context)
    _give_pictures(context)


def _give_texts(context: Context) -> None:
    """As the browser extension would have."""
    texts = fiction.texts()
    read = {url_key(each.url): each.title for each, _ in fiction.reading() if each.title in texts}
    for key, page_id in pages.ids_by_key(context.store, read).items():
        keep_text(context, page_id, "\n".join(texts[read[key]]))


def _give_pictures(context: Context) -> None:
    for story in fiction.stories():
        lead = story.articles[0]
        if len(story.articles) >= _MAIN_EVENT and (drawn := thumbnails(landscape(lead.title))):
            pictures.put(context.store, articles.id_at(context.store, url_key(lead.url)), *drawn)
