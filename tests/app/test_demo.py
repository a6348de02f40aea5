import os

import pytest

from pria.assistant.context import open_context
from pria.assistant.edition.digest import digest
from pria.assistant.history.scanning import intake_counts
from pria.assistant.privacy.ledger import ledger
from pria.assistant.recall.ask import ask
from pria.assistant.refresh import refresh
from pria.demo import demo_home, fiction
from pria.settings import load_settings, save_setting
from pria.urls import site_of
from tests.support.cli import pria
from tests.support.web import RecordingProxy


@pytest.fixture
def context(demo_copy):
    with open_context(demo_copy) as context:
        yield context


def test_the_filter_keeps_the_reading_and_drops_the_chores(context):
    counts = intake_counts(context)
    assert counts["kept"] == len(fiction.reading())
    assert sum(counts["skipped"].values()) == sum(chore.visits for chore in fiction.chores())


def test_each_story_is_one_card_with_all_its_coverage(context):
    cards = digest(context, 1000)["cards"]
    shown = {frozenset(part["title"] for part in [card, *card["also"]]) for card in cards}
    assert shown == {frozenset(a.title for a in story.articles) for story in fiction.stories()}
    assert len(cards) >= 150
    assert all(site_of(card["url"]).endswith(".example") for card in cards)


def test_the_front_page_follows_the_readers_interests(context):
    picks = [card for card in digest(context)["cards"] if card["section"] == "picks"]
    front_page = " ".join(f"{card['title']} {card['summary']}" for card in picks)
    for subject in ("insulin", "mortgage", "union", "sourdough", "galaxy"):
        assert subject in front_page
    for subject in ("tennis", "film awards", "cabinet", "zoo"):
        assert subject not in front_page


def test_the_demo_asks_nothing_of_the_network_even_when_refreshed(context):
    assert refresh(context)["stories"] == len(fiction.stories())
    assert ledger(context)["total"] == 0


@pytest.mark.posix
def test_the_demo_downloads_the_models_through_the_users_proxy(home, tmp_path):
    with RecordingProxy() as proxy:
        save_setting(home.settings_file, "network", "proxy", proxy.url)
        with demo_home() as throwaway:
            assert load_settings(throwaway.settings_file).network.proxy == proxy.url
        no_models = os.environ | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
        assert pria("demo", "--once", check=False, env=no_models).returncode == 1
    assert {request.method for request in proxy.requests} == {"CONNECT"}


def test_the_demo_leaves_nothing_behind(home):
    with demo_home() as throwaway:
        assert throwaway.store_file.exists()
    assert not throwaway.root.exists()
    assert not home.store_file.exists()


def test_it_shows_main_events_a_thread_an_update_and_an_answer(context):
    refresh(context)
    cards = digest(context)["cards"]
    assert [card["section"] for card in cards[:6]] == ["top"] * 5 + ["picks"]
    assert cards[0]["picture"] and cards[0]["thread"]["stories"] == 3
    assert ["found safe" in card["title"] for card in cards if card["update"]] == [True]
    assert (
        "26 degrees" in ask(context, "At what temperature does a starter grow fastest?")[0]["quote"]
    )
