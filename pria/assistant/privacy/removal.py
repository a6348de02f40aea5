"""Taking pages out of the store, with all that holds a copy of them or was made from them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import filterfalse

from pria.assistant.context import Context
from pria.assistant.privacy.places import Place
from pria.assistant.profile.derived import withdraw_everywhere
from pria.model.losses import Loss
from pria.model.marks import Mark
from pria.store import article_words, articles, cards, erasure, ledger, marks
from pria.store.database import Store
from pria.urls import clean_url, page_key, site_of


@dataclass(frozen=True)
class Removal:
    """Worked out first, so that what is announced is just what goes."""

    page_ids: list[int]
    keys: list[str]
    """Every key by which those pages are known, in the history or in a feed."""
    marks: list[Mark]
    """Those that go."""
    mentions: list[Mark]
    """Those that stay, but list one of the pages among their story's other coverage."""

    @property
    def loss(self) -> Loss:
        return loss_of(len(self.page_ids), self.marks)

    def carry_out(self, context: Context) -> None:
        if not (self.page_ids or self.keys):
            return
        store, keys = context.store, set(self.keys)
        with store.transaction():
            ledger.delete(
                store, [id for id, url in ledger.articles(store).items() if _key(url) in keys]
            )
            erasure.delete_pages(store, self.page_ids)
            marks.delete(store, [mark.id for mark in self.marks])
            for mark in self.mentions:
                others = [each for each in mark.content["also"] if _key(each["url"]) not in keys]
                erasure.set_coverage(store, mark.id, others)
            withdraw_everywhere(context)

    def drop_from_news(self, context: Context) -> None:
        """A feed's copy is public, but it would keep a forgotten page's words in the store."""
        articles.delete_by_keys(context.store, self.keys)
        article_words.purge(context.store)


def is_choice(mark: Mark) -> bool:
    return mark.saved_at is not None or mark.verdict is not None


def nothing(mark: Mark) -> bool:
    return False


def of_places(store: Store, places: Iterable[Place]) -> Removal:
    """The user named these, so their saves and verdicts go too."""
    places = list(places)

    def is_named(key: str, site: str) -> bool:
        return any(place.covers(key, site) for place in places)

    keys = [place.name for place in places if place.kind == "page"]
    keys += [mark.key for mark in marks.everything(store) if is_named(mark.key, mark.site)]
    keys += [
        _key(url) for url in ledger.articles(store).values() if is_named(_key(url), site_of(url))
    ]
    return of_pages(store, page_ids_in(store, places), keys, spares=nothing)


def of_pages(
    store: Store,
    page_ids: Iterable[int],
    keys: Iterable[str] = (),
    spares: Callable[[Mark], bool] = is_choice,
) -> Removal:
    """By default, saves, likes and dislikes stay just as they are (promise 8)."""
    # A story opened from Google News has no address, so its copies are found by its headline.
    page_ids = list(page_ids)
    page_ids = sorted({*page_ids, *erasure.stand_ins_for(store, page_ids)})
    named = {*keys, *erasure.keys_of(store, page_ids), *erasure.google_keys_for(store, page_ids)}
    stories, going, mentions = set(cards.named(store, named)), [], []
    for mark in filterfalse(spares, marks.everything(store)):
        is_listed = any(_key(other["url"]) in named for other in mark.content["also"])
        if mark.key in named or (not is_choice(mark) and (is_listed or mark.id in stories)):
            going.append(mark)
        elif is_listed:
            mentions.append(mark)
    return Removal(page_ids, sorted(named), going, mentions)


def page_ids_in(store: Store, places: list[Place]) -> list[int]:
    near = erasure.pages_near(store, [place.name for place in places]) if places else []
    return [id for id, key, site in near if any(place.covers(key, site) for place in places)]


def loss_of(pages: int, going: list[Mark]) -> Loss:
    verdicts = [mark.verdict for mark in going]
    saves = [mark.title for mark in going if mark.saved_at is not None]
    return Loss(pages, verdicts.count("like"), verdicts.count("dislike"), saves)


def _key(url: str) -> str:
    return page_key(clean_url(url) or url)
