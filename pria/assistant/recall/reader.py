"""The text to read for a story or a page, from what PrIA already has. Nothing is fetched."""

from typing import NamedTuple

from pria.assistant.context import Context
from pria.assistant.edition.browsing import card_of
from pria.errors import InputError, NotFoundError
from pria.language.passages import blocks_of
from pria.model.cards import CardContent
from pria.model.marks import Mark
from pria.model.recall import Text
from pria.store import article_texts, marks, passages, search, stories
from pria.store.article_texts import ArticleText
from pria.store.database import Store
from pria.urls import page_key, typed_url, url_key

UNFETCHED = ArticleText("unfetched", "")


class Original(NamedTuple):
    title: str
    url: str | None
    """None for a story that only Google lists."""
    source: str


def text_for(context: Context, story: int | None = None, url: str | None = None) -> Text:
    """A story's text is its lead article's or, failing that, another outlet's."""
    store, originals = context.store, originals_of(context, story, url)
    if (save := save_of(store, story)) and (kept := passages.text_of(store, -save.id)):
        return shown(originals[0], ArticleText("ready", kept), kept=True)
    for original in originals:
        if (found := known_text(store, original.url)).text:
            return shown(original, found)
    return shown(originals[0], known_text(store, originals[0].url))


def originals_of(context: Context, story: int | None, url: str | None) -> list[Original]:
    """The articles that could be read, the likeliest first."""
    store = context.store
    if story is not None:
        content = _card(context, stories.current_id(store, story))
        direct = [each for each in (content, *content["also"]) if each["direct"]]
        found = [Original(each["title"], each["url"], each["source"]) for each in direct]
        found = found or [Original(content["title"], None, content["source"])]
        # What was saved is one article, and its kept text must be that one's.
        return found[:1] if save_of(store, story) else found
    if not (address := typed_url(url or "")):
        raise InputError("Name a story, or a page's address.")
    if not (pages := search.at(store, page_key(address))):
        raise NotFoundError("That page is not among those that you have read or saved.")
    return [Original(pages[0].title, pages[0].url, pages[0].site)]


def _card(context: Context, story_id: int) -> CardContent:
    """A save is the copy that was saved. Any other mark outlives its card too."""
    mark = marks.find(context.store, story_id)
    try:
        return mark.content if mark and mark.saved_at else card_of(context, story_id)
    except NotFoundError:
        if not mark:
            raise
        return mark.content


def known_text(store: Store, url: str | None) -> ArticleText:
    if not url:
        return ArticleText("failed", "")
    for page in search.at(store, page_key(url)):
        if page.text_id:
            return ArticleText("ready", passages.text_of(store, page.id))
    return article_texts.at(store, url_key(url)) or UNFETCHED


def save_of(store: Store, story: int | None) -> Mark | None:
    mark = None if story is None else marks.find(store, stories.current_id(store, story))
    return mark if mark and mark.saved_at else None


def shown(original: Original, found: ArticleText, kept: bool = False) -> Text:
    blocks = blocks_of(found.text)
    # The reader shows the headline already.
    repeats = bool(blocks) and blocks[0]["text"].casefold() == original.title.casefold()
    return Text(
        title=original.title,
        url=original.url,
        source=original.source,
        state=found.state,
        blocks=blocks[repeats:],
        kept=kept,
    )
