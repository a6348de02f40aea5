import os

import pytest

from pria.assistant.changes import catch_up
from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.edition.digest import digest
from pria.assistant.privacy.erasing import erase
from pria.assistant.privacy.export import export
from pria.assistant.privacy.forgetting import allow_again, forget
from pria.assistant.privacy.rules import set_paused
from pria.assistant.profile import interests, learning
from pria.assistant.profile.interest_map import export_graphml, map_interests
from pria.assistant.recall.texts import keep_text
from pria.assistant.refresh import refresh
from pria.home import models_dir
from pria.store import erasure, pages
from tests.support.browsers import Visit
from tests.support.cli import pria, pria_json
from tests.support.daemon import running_daemon
from tests.support.traces import decrypted_store, files_holding
from tests.support.world import read, reading, subjects

WORD, SITE = "Quixblarn", "secret-journal.org"
PLANTED = [
    read(f"Professor {WORD} explains why yeast buns should rise slowly", SITE, 3),
    read(f"The best rye loaf comes from a village bakery, says {WORD}", SITE, 4),
]


def holds_a_trace(home):
    # The search index may store a word without its first letters.
    return any(trace in decrypted_store(home) for trace in (b"xblarn", b"secret-journal"))


def everything_shown(context):
    map_interests(context)
    topics = learning.load_profile(context, steered=True).topics
    shown = digest(context, 100), interests.describe(context), export_graphml(context)
    return str([*shown, export(context), topics and topics.vocabulary]).lower()


@pytest.fixture
def planted(world, context):
    world.browse([*reading("tennis", "space"), *PLANTED])
    world.subscribe(context)
    refresh(context)
    assert WORD.lower() in everything_shown(context) and holds_a_trace(context.home)
    cards = digest(context, 100)["cards"]
    assert any(WORD in card["why"] for card in cards)
    # An edition that is being read is held still, which must not hold its reasons too.
    apply_action(context, parse_action({"type": "seen", "cards": cards[:1]}))
    return context


@pytest.mark.slow
def test_promise_3_a_planted_word_is_in_no_file_that_pria_wrote(
    world, home, tmp_path_factory, monkeypatch
):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    monkeypatch.setenv(
        "XDG_CACHE_HOME", os.environ.get("XDG_CACHE_HOME", str(models_dir().parents[1]))
    )
    for name in ("HOME", "TMPDIR", "XDG_RUNTIME_DIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(elsewhere))
    monkeypatch.chdir(elsewhere)
    world.browse([*reading("tennis"), *PLANTED])
    pria("feeds", "add", *world.feeds)
    with (elsewhere / "log").open("w") as log, running_daemon(home, stderr=log) as daemon:
        daemon.wait_until_idle()
        assert WORD in daemon.client.post("/search", json={"text": WORD}).text
        assert WORD in daemon.client.get("/interests").text
        assert daemon.client.post("/imports", content=world.history.read_bytes()).json()["kept"]
        daemon.wait_until_idle()
        assert files_holding(WORD, home.root, elsewhere) == []
    assert WORD in pria_json("search", WORD)[0]["title"]
    assert files_holding(WORD, home.root, elsewhere, models_dir()) == []


def test_promise_4_chores_are_in_no_page_of_the_store(world, context, home):
    chores = {
        "https://mail.google.com/mail/u/0/#inbox/1": f"Lunch with {WORD} on Friday - Gmail",
        f"https://www.google.com/search?q={WORD}": f"{WORD} symptoms - Google Search",
        f"https://online.smallbank.com/accounts/{WORD}/statements": "Account statements",
        f"https://shop.com/checkout/{WORD}": f"Checkout for {WORD}",
        f"http://localhost:3000/blog/why-{WORD}-is-great": f"Why {WORD} is a great thing to own",
    }
    at = context.now() - 600
    world.browse(
        [*reading("tennis"), *(Visit(u, t, at + n, 200) for n, (u, t) in enumerate(chores.items()))]
    )
    assert refresh(context)["pages"] == 5
    assert b"federer" in decrypted_store(home) and not holds_a_trace(home)


@pytest.mark.parametrize("targets", [[f"WWW.{SITE}"], [visit.url for visit in PLANTED]])
@pytest.mark.slow
def test_promise_5_a_forgotten_site_leaves_no_trace_in_store_graph_topics_or_reasons(
    planted, world, targets
):
    assert sum(forget(planted, target).pages for target in targets) == 2
    assert not holds_a_trace(planted.home)
    world.browse([*world.visits, *(visit._replace(at=visit.at + 60) for visit in PLANTED)])
    assert refresh(planted)["pages"] == 10
    assert WORD.lower() not in everything_shown(planted)
    assert not holds_a_trace(planted.home)
    assert "baking" not in subjects(digest(planted, 5)["cards"])


@pytest.mark.slow
def test_promise_5_forgetting_many_pages_at_once_leaves_no_trace(planted, monkeypatch):
    monkeypatch.setattr(erasure, "MANY_PAGES", 1)
    for page_id in pages.ids_on_sites(planted.store, [SITE]):
        assert keep_text(planted, page_id, f"{WORD} had more to say, far down the page.")
    assert forget(planted, SITE).pages == 2
    assert not holds_a_trace(planted.home)


def test_promise_5_a_page_deleted_in_the_browser_leaves_no_trace(planted, world):
    world.browse(visit for visit in world.visits if visit not in PLANTED)
    assert refresh(planted)["pages"] == 10
    assert WORD.lower() not in everything_shown(planted)
    assert not holds_a_trace(planted.home)


@pytest.mark.slow
def test_promise_5_a_story_read_in_pria_can_be_forgotten(reader, world, home):
    world.headlines.append(f"Professor {WORD} wins a prize for chemistry research")
    refresh(reader)
    card = next(card for card in digest(reader, 100)["cards"] if WORD in card["title"])
    apply_action(reader, parse_action({"type": "seen", "cards": [card]}))
    for kind in ("open", "like", "save"):
        apply_action(reader, parse_action({"type": kind, "id": card["id"]}))
    assert forget(reader, card["url"]).pages == 1
    assert not holds_a_trace(home)
    world.headlines.append("Volcano erupts on a remote island in the Pacific")
    world.headlines.append("Farmers expect a record harvest of wheat this summer")
    refresh(reader)
    assert not holds_a_trace(home)


@pytest.mark.parametrize(
    "step",
    [
        "pria.assistant.profile.learning.rebuild",
        "pria.assistant.profile.scoring.bring_up_to_date",
        "pria.assistant.profile.placing.Placer",
    ],
)
@pytest.mark.slow
def test_promise_5_work_in_hand_cannot_bring_back_what_is_forgotten_meanwhile(
    planted, clock, monkeypatch, step
):
    import pkgutil

    work = pkgutil.resolve_name(step)

    def interrupted(*arguments, **options):
        monkeypatch.setattr(step, work)
        forget(planted, SITE)
        return work(*arguments, **options)

    monkeypatch.setattr(step, interrupted)
    clock.advance(86400)
    catch_up(planted)
    assert not holds_a_trace(planted.home)
    assert "You read" in digest(planted, 1)["cards"][0]["why"]


def test_a_forgotten_site_can_be_allowed_again_from_now_on(planted, world, clock):
    forget(planted, SITE)
    allow_again(planted, SITE)
    clock.advance(600)
    later = read("A later essay on the history of canals in England", SITE)._replace(
        at=clock() - 60
    )
    world.browse([*world.visits, later])
    assert refresh(planted)["pages"] == 11
    assert b"xblarn" not in decrypted_store(planted.home)


@pytest.mark.parametrize("extent", ["reading", "everything"])
def test_promise_5_erasing_leaves_no_reading_and_reads_none_back(planted, extent):
    keep_text(planted, 1, f"{WORD} had more to say, far down the page.")
    erase(planted, extent)
    set_paused(planted, False)
    assert refresh(planted)["pages"] == 0
    assert not holds_a_trace(planted.home) and b"ckhand" not in decrypted_store(planted.home)
    assert (b"mpire" in decrypted_store(planted.home)) == (extent == "reading")
    assert planted.store.value("SELECT v FROM page_words_config WHERE k = 'secure-delete'") == 1
