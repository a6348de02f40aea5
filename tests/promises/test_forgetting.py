"""The roundabout ways by which a page could outlive being forgotten."""

from contextlib import suppress

import pytest

from pria.assistant.changes import catch_up
from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.edition.digest import digest
from pria.assistant.news.fetching import store_entries
from pria.assistant.privacy import rules
from pria.assistant.privacy.export import export
from pria.assistant.privacy.forgetting import allow_again, forget, set_excluded
from pria.assistant.profile.derived import forget_epoch
from pria.assistant.refresh import follow_browsers, refresh
from pria.errors import InputError, NotFoundError
from pria.news.entry import Entry
from pria.store import marks, overview
from tests.support.traces import decrypted_store
from tests.support.world import address, read

TITLE = "Clinic trial shows hope for people living with lupus"


def act(context, **action):
    apply_action(context, parse_action(action))


def cards(context):
    return digest(context, 100)["cards"]


def the_card(context):
    catch_up(context)
    return next(card for card in cards(context) if card["title"] == TITLE)


def browse_on(context, world, *visits):
    world.browse([*world.visits, *visits])
    context.now.advance(60)
    refresh(context)


@pytest.mark.slow
def test_promise_5_a_story_opened_from_google_news_goes_with_its_page(reader, world):
    redirect = "https://news.google.com/rss/articles/ABC"
    entry = Entry(TITLE, None, via_google=redirect, home="https://med-times.com/", source="Med")
    store_entries(reader, "test:google", [entry])
    act(reader, type="open", id=the_card(reader)["id"])
    browse_on(reader, world, visit := read(TITLE, "med-times.com", 0))
    forget(reader, visit.url)
    assert b"lupus" not in decrypted_store(reader.home)


def test_promise_5_a_page_goes_from_a_saved_storys_other_coverage(reader, world):
    for site in ("aa-times.com", "bb-times.com"):
        store_entries(reader, f"test:{site}", [Entry(TITLE, address(site, TITLE), source=site)])
    card = the_card(reader)
    act(reader, type="save", id=card["id"])
    other = card["also"][0]
    browse_on(reader, world, read(TITLE, other["site"], 0))
    forget(reader, other["url"])
    assert other["url"].partition("//")[2].encode() not in decrypted_store(reader.home)


def test_promise_5_a_late_like_from_a_phone_does_not_bring_back_a_forgotten_page(reader, world):
    card, liked_at = cards(reader)[0], reader.now()
    browse_on(reader, world, visit := read(card["title"], card["site"], 0))
    forget(reader, visit.url)
    allow_again(reader, visit.url)
    like = parse_action({"type": "like", "id": card["id"], "card": card})
    with suppress(NotFoundError):
        apply_action(reader, like, done_at=liked_at)
    assert marks.everything(reader.store) == []


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("https://herald.org/news/2026/caf%c3%a9-story", "herald.org/news/2026/café-story"),
        ("https://xn--bcher-kva.org/news/2026/a-story", "Bücher.org"),
        ("https://blog.herald.org/news/2026/a-story", "*.herald.org"),
        ("https://m.herald.org/news/2026/a-story/amp", "http://herald.org/news/2026/a-story/#top"),
    ],
)
@pytest.mark.slow
def test_promise_5_forgetting_takes_an_address_as_people_see_it(world, context, stored, typed):
    browse_on(context, world, read(TITLE, "herald.org")._replace(url=stored))
    assert forget(context, typed).pages == 1


def test_a_whole_countrys_sites_cannot_be_forgotten_by_a_slip(context):
    with pytest.raises(InputError):
        forget(context, "co.uk")


@pytest.mark.slow
def test_allowing_a_site_again_lets_its_old_pages_be_read_anew(reader, world):
    forget(reader, "tennis-weekly.com")
    allow_again(reader, "tennis-weekly.com")
    browse_on(reader, world, world.visits[0]._replace(at=reader.now() + 30))
    assert overview.page_count(reader.store) == 6


def test_promise_4_an_excluded_site_or_a_pause_leaves_no_mark(reader):
    liked = cards(reader)[0]
    act(reader, type="like", id=liked["id"])
    set_excluded(reader, liked["site"], True)
    catch_up(reader)
    act(reader, type="open", id=next(c["id"] for c in cards(reader) if c["site"] == liked["site"]))
    rules.set_paused(reader, True)
    act(reader, type="open", id=next(c["id"] for c in cards(reader) if c["site"] != liked["site"]))
    assert export(reader)["marks"] == []


def test_promise_1_a_page_that_becomes_a_routine_is_no_cause_to_call_a_phone(reader, world):
    daily = [read(world.visits[0].title, "tennis-weekly.com", 24 * day) for day in range(1, 9)]
    browse_on(reader, world, *daily)
    assert (overview.page_count(reader.store), forget_epoch(reader.store)) == (9, 0)


def test_pages_hidden_after_a_mass_deletion_are_no_longer_quoted(reader, world):
    world.browse([])
    follow_browsers(reader)
    assert overview.hidden_count(reader.store) == 10
    assert not any("You read" in card["why"] for card in cards(reader))
