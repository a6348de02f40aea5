"""What the user does in PrIA."""

from contextlib import suppress
from copy import deepcopy

from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.edition.digest import digest
from pria.assistant.history import deleting, importing
from pria.assistant.news.feeds import add_feeds
from pria.assistant.news.subscriptions import planned_requests
from pria.assistant.privacy import backup, erasing, forgetting, restoring, rules
from pria.assistant.recall.search import search
from pria.assistant.refresh import refresh
from pria.errors import NotFoundError
from pria.store import overview
from tests.support import choices
from tests.support.browsers import Visit
from tests.support.mishaps.expected import SECTIONS, SITES, TITLES, page_of, under, word_of
from tests.support.traces import decrypted_store
from tests.support.web import item, rss
from tests.support.world import SUBJECT_OF, address

PASSPHRASE = "a long enough passphrase"


def mark_a_story(life):
    expected, page = life.expected, life.chance.choice(sorted(TITLES))
    kind = life.chance.choice(["open", "like", "dislike", "clear", "save", "save", "unsave"])
    try:
        life.do(lambda context: choices.mark(context, Visit(page, TITLES[page], None), kind))
    except NotFoundError:
        assert page in expected.kept_out() or life.clock_error, "a story could not be marked"
        return
    saved, verdict = expected.choices.pop(page, (False, None))
    saved = {"save": True, "unsave": False}.get(kind, saved)
    verdict = {"like": kind, "dislike": kind, "clear": None}.get(kind, verdict)
    if saved or verdict:
        expected.choices[page] = saved, verdict
    if kind in ("open", "like"):
        expected.deleted.discard(page)


def mute(life):
    action = {"type": "mute", "kind": "phrase", "value": f"golf {life.chance.randrange(5)}"}
    life.do(lambda context: apply_action(context, parse_action(action)))
    life.expected.mutes.add(action["value"])


def import_links(life):
    """There are few different files, so that some are imported twice."""
    expected, chosen = life.expected, sorted(TITLES)[life.chance.randrange(6) :: 7]
    links = [Visit(page, TITLES[page], life.long_ago) for page in chosen]
    made = life.do(lambda context: choices.import_bookmarks(context, life.folder / "a.csv", links))
    expected.imports.add(made)
    for page in set(chosen) - expected.kept_out():
        if (page, life.long_ago) not in expected.barred:
            expected.suppliers[page].add(made)
            expected.deleted.discard(page)


def undo_an_import(life):
    if life.expected.imports:
        undone = life.chance.choice(sorted(life.expected.imports))
        announced = importing.loss_on_undoing(life.context, undone)
        _takes_just(life, announced, lambda context: importing.undo_import(context, undone))
        life.expected.imports.remove(undone)
        for suppliers in life.expected.suppliers.values():
            suppliers.discard(undone)


def pause_or_resume(life):
    life.expected.paused = paused = not life.expected.paused and life.chance.random() < 0.6
    life.do(lambda context: rules.set_paused(context, paused))


def forget(life):
    name = life.chance.choice([*sorted(TITLES)[::2], *SITES])
    announced = forgetting.forget(life.context, name, dry_run=True)
    _takes_just(life, announced, lambda context: forgetting.forget(context, name))
    life.expected.forgotten.add(name)
    life.remove(under(name), with_choices=True)
    life.context.store.scrub()
    plain = decrypted_store(life.home)
    assert not [page for page in under(name) if word_of(page).encode() in plain], "a trace is left"


def exclude(life):
    name = f"{life.chance.choice(SITES)}/{life.chance.choice(['', *SECTIONS])}".rstrip("/")
    announced = forgetting.exclude(life.context, [name], dry_run=True)
    _takes_just(life, announced, lambda context: forgetting.exclude(context, [name]))
    life.expected.excluded.add(name)
    life.remove(under(name), with_choices=True)


def let_in_again(life):
    expected = life.expected
    if names := sorted(expected.forgotten | expected.excluded):
        if (name := life.chance.choice(names)) in expected.excluded:
            life.do(lambda context: forgetting.set_excluded(context, name, False))
            expected.excluded.remove(name)
        else:
            life.do(lambda context: forgetting.allow_again(context, name))
            expected.forgotten.remove(name)
            life.bar_the_past(under(name))


def answer_the_questions(life):
    hidden = set(life.context.store.column("SELECT url FROM pages WHERE hidden"))
    if life.chance.random() < 0.6:
        life.do(deleting.keep_held)
        life.expected.deleted -= hidden
    else:
        _takes_just(life, deleting.erase_held(life.context, dry_run=True), deleting.erase_held)
        life.remove(hidden, with_choices=False)
        life.bar_the_past(hidden)
    assert not overview.hidden_count(life.context.store)


def erase_the_reading(life):
    expected, announced = life.expected, erasing.erase(life.context, "reading", dry_run=True)
    _takes_just(life, announced, lambda context: erasing.erase(context, "reading"))
    life.remove(set(TITLES), with_choices=False)
    expected.choices = {
        page: (True, None) for page, (saved, _) in expected.choices.items() if saved
    }
    expected.imports, expected.paused = set(), True
    expected.erased, expected.restored = set(life.ever_visited), set()


def back_up(life):
    (life.folder / "backup").unlink(missing_ok=True)
    life.do(lambda context: backup.back_up(context, life.folder / "backup", PASSPHRASE))
    visits = life.context.store.rows("SELECT url, at FROM visits JOIN pages ON id = page_id")
    life.backup = deepcopy(life.expected), set(map(tuple, visits))


def restore(life):
    if not life.backup:
        return
    (then, visits), now = life.backup, life.expected

    def command(_):
        life.close()
        restoring.restore(life.home, life.folder / "backup", PASSPHRASE)

    life.do(command)
    life.reopen()
    # Its pages and choices return, but for what has been forgotten or excluded since.
    out_since = now.kept_out() - then.kept_out()
    touched = now.kept_out() | then.kept_out() | {page for page, _ in now.barred - then.barred}
    restored = choices.choices(life.context)
    assert restored.items() <= then.choices.items()
    assert not out_since & restored.keys() - now.choices.keys(), "promise 5: a choice came back"
    assert then.choices.keys() - touched <= restored.keys(), "promise 8: a choice is missing"
    for page in TITLES:
        lasting = then.imports | now.suppliers[page]
        now.suppliers[page] = set() if page in touched else then.suppliers[page] & lasting
    now.choices, now.mutes, now.imports = restored, set(then.mutes), set(then.imports)
    now.excluded |= then.excluded
    now.forgotten |= then.forgotten
    now.restored = visits
    # The browsers are compared with an old record, so each change since shows up at once.
    now.deleted, now.doubted = set(), set(TITLES)
    for browser in life.browsers:
        browser.known = set()
        if any(each not in {(page_of(v), v.at) for v in browser.visits} for each in visits):
            for suppliers in now.suppliers.values():
                suppliers.discard(browser.name)


def read_the_news(life):
    """The slow way round: feeds, models, ranking and search."""
    titles = life.chance.sample(sorted(SUBJECT_OF), 6)
    items = [
        item(title, f"{address('daily.example', title)}-{life.time}", published=life.time - 60)
        for title in titles
    ]
    feed = life.web.serve("/feed", rss(items))
    if feed not in planned_requests(life.context):
        error, life.clock_error = life.clock_error, 0
        add_feeds(life.context, [feed])
        life.clock_error = error
    life.do(refresh)
    assert planned_requests(life.context) == [feed], "promise 8: feeds"
    cards = digest(life.context, 100)["cards"]
    assert cards, "promise 8: there is no news"
    shown = f"{[card['why'] for card in cards]} {search(life.context, 'returning river', 50)}"
    saves = {page for page, (saved, _) in life.expected.choices.items() if saved}
    gone = (life.expected.deleted | life.expected.kept_out()) - saves
    assert not [page for page in gone if word_of(page) in shown.lower()], "promise 5: it is shown"


def _takes_just(life, announced, control):
    """What a control announces is what goes."""

    def census():
        chosen = choices.choices(life.context).values()
        verdicts = [verdict for _, verdict in chosen]
        saves = sum(saved for saved, _ in chosen)
        count = overview.page_count(life.context.store)
        return count, verdicts.count("like"), verdicts.count("dislike"), saves

    before = census()
    # It may have been done just before a crash.
    with suppress(NotFoundError):
        life.do(control)
    went = [had - has for had, has in zip(before, census(), strict=True)]
    assert went == [announced.pages, announced.likes, announced.dislikes, len(announced.saves)]
