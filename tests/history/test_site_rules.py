import pytest

from pria.assistant.history import sites
from pria.assistant.history.classifying import classify_pages
from pria.assistant.privacy.forgetting import forget
from pria.errors import InputError
from pria.model.history import Visit
from tests.support.cli import pria, pria_json


@pytest.fixture
def browsed(browser, context):
    browser.read("comets")
    browser.read("tides", site="blog.news.example.org")
    for path, title in [("products/9", "Steel Kettle 1.7L"), ("cart", "Cart"), ("", "Kettles")]:
        browser.visits.append(Visit(f"https://hob.example/{path}", title, context.now() - 60))
    browser.scan()
    classify_pages(context)
    return browser


def test_a_report_covers_subdomains(browsed, context):
    report = sites.report_on(context, "https://www.news.example.org/sport")
    assert (report["site"], report["rule"]) == ("news.example.org", "auto")
    assert report["kinds"] == {"read": 2}
    assert "What we now know about tides" in [page["title"] for page in report["latest"]]


def test_always_learns_past_errands_but_nothing_private_and_can_be_undone(browsed, context, stored):
    sites.set_rule(context, "hob.example", "always")
    browsed.scan()
    assert stored() == {"comets", "tides", "9"}
    assert {"site": "hob.example", "rule": "always", "pages": 1} in sites.list_sites(context)
    sites.set_rule(context, "hob.example", "auto")
    browsed.scan()
    assert stored() == {"comets", "tides"}


def test_never_erases_and_always_lifts_it(browsed, context, stored):
    assert sites.set_rule(context, "news.example.org", "never", dry_run=True).pages == 2
    assert stored() == {"comets", "tides"}
    sites.set_rule(context, "news.example.org", "never")
    assert stored() == set()
    with pytest.raises(InputError, match=r"All of news\.example\.org"):
        sites.set_rule(context, "blog.news.example.org", "always")
    sites.set_rule(context, "news.example.org", "always")
    browsed.scan()
    assert stored() == {"comets", "tides"}


def test_promise_5_always_does_not_bring_back_what_was_forgotten(browsed, context, clock, stored):
    forget(context, "news.example.org")
    sites.set_rule(context, "news.example.org", "always")
    clock.advance(60)
    browsed.read("moons", days_ago=0)
    browsed.scan()
    assert stored() == {"moons"}


@pytest.mark.parametrize("typed", ["", "co.uk", "not a site"])
@pytest.mark.parametrize("rule", ["always", "never"])
def test_a_rule_needs_one_site(context, typed, rule):
    with pytest.raises(InputError):
        sites.set_rule(context, typed, rule)


@pytest.mark.slow
def test_the_command_shows_and_sets_a_site_s_rule(browsed):
    assert "news.example.org: 2 read." in pria("site", "news.example.org").stdout
    assert pria_json("site", "blog.news.example.org", "--never")["pages"] == 0
    assert [each["rule"] for each in pria_json("site")] == ["auto", "never"]
    assert "Name one site" in pria("site", "--always", check=False).stderr
