"""Promise 8: no single reading of the clock destroys anything, or shuts out the future."""

from contextlib import contextmanager

import pytest

from pria.assistant.history.deleting import erase_held
from pria.assistant.privacy.erasing import erase
from pria.assistant.privacy.forgetting import allow_again, forget, forget_pages
from pria.assistant.privacy.rules import set_paused
from pria.clock import DAY, HOUR
from tests.history.conftest import SUBJECTS, asked, read_widely
from tests.support.choices import mark

YEARS = 5 * 365 * DAY
wrong_clocks = pytest.mark.parametrize("error", [YEARS, -YEARS], ids=["ahead", "behind"])


@contextmanager
def wrong(clock, error):
    clock.advance(error)
    yield
    clock.advance(-error)


def read_now(browser, clock, subject, **details):
    clock.advance(HOUR)
    browser.read(subject, days_ago=0, **details)
    browser.save()
    clock.advance(HOUR)


@wrong_clocks
@pytest.mark.parametrize("when", ["pausing", "resuming"])
def test_promise_8_a_pause_under_a_wrong_clock_hides_just_its_own_visits(
    browser, context, clock, stored, error, when
):
    read_now(browser, clock, "before")
    with wrong(clock, error * (when == "pausing")):
        set_paused(context, True)
    read_now(browser, clock, "during")
    with wrong(clock, error * (when == "resuming")):
        set_paused(context, False)
    read_now(browser, clock, "after")
    browser.scan()
    assert stored() == {"before", "after"}


def test_promise_8_a_pause_ends_though_the_browser_shared_the_wrong_clock(
    browser, context, clock, stored
):
    set_paused(context, True)
    read_now(browser, clock, "during")
    with wrong(clock, YEARS):
        read_now(browser, clock, "misdated")
        set_paused(context, False)
    read_now(browser, clock, "after")
    browser.scan()
    assert stored() == {"after"}


def test_a_pause_does_not_return_when_a_wrong_reading_comes_true(browser, context, clock, stored):
    set_paused(context, True)
    read_now(browser, clock, "during")
    with wrong(clock, DAY):
        set_paused(context, False)
    read_now(browser, clock, "after")
    browser.scan()
    read_now(browser, clock, "later")
    clock.advance(2 * DAY)
    browser.scan()
    assert stored() == {"after", "later"}


def test_a_visit_from_the_future_does_not_put_off_a_pause(browser, context, clock, stored):
    browser.read("skewed", days_ago=-0.2)
    browser.save()
    set_paused(context, True)
    read_now(browser, clock, "during")
    clock.advance(DAY)
    set_paused(context, False)
    browser.scan()
    assert "during" not in stored()


def allow_site(context):
    forget(context, "bees.example")
    allow_again(context, "bees.example")


def forget_interest(context):
    forget_pages(context, context.store.column("SELECT id FROM pages"))


def start_afresh(context):
    erase(context, "reading")
    set_paused(context, False)


@wrong_clocks
@pytest.mark.parametrize("control", [allow_site, forget_interest, erase_held, start_afresh])
def test_promise_8_a_wrong_clock_neither_readmits_the_past_nor_bars_the_future(
    browser, context, clock, stored, error, control
):
    visit = browser.read("bees", site="bees.example")
    browser.scan()
    if control is erase_held:
        browser.visits.clear()
        browser.scan()
    with wrong(clock, error):
        control(context)
    browser.visits = [visit._replace(dwell=60)]
    browser.scan()
    assert stored() == set()
    read_now(browser, clock, "bees", site="bees.example")
    browser.scan()
    assert stored() == {"bees"}


def test_promise_8_expiry_seen_with_the_clock_behind_erases_nothing(
    browser, context, clock, stored
):
    browser.read("expiring", days_ago=91)
    read_widely(browser)
    browser.delete("expiring")
    with wrong(clock, -YEARS):
        browser.scan()
    assert stored() | stored(hidden=True) == SUBJECTS | {"expiring"}


def test_promise_8_a_browser_that_expired_visits_by_a_wrong_clock_erases_nothing(
    browser, context, stored
):
    for number in range(3):
        browser.read(f"early{number}", days_ago=60 + number, site=f"paper{number}.example")
    read_widely(browser)
    browser.delete("early")
    browser.scan()
    assert (stored(), asked(context)) == (SUBJECTS, {"unclear": 3})


@wrong_clocks
def test_pages_taken_in_by_a_wrong_clock_get_their_right_times(browser, context, clock, error):
    visit = browser.read("bees")
    with wrong(clock, error):
        browser.scan()
        mark(context, visit._replace(url=f"{visit.url}-liked"), "like")
    read_now(browser, clock, "owls")
    browser.scan()
    times = context.store.pairs("SELECT url, last_read FROM pages")
    assert times[visit.url] == pytest.approx(visit.at, abs=1)
    assert context.store.value("SELECT max(fresh_at) FROM pages") <= clock()
