import pytest

from pria.assistant.edition.digest import digest
from pria.assistant.refresh import refresh
from tests.support.browsers import follow
from tests.support.live_browser import live_browser
from tests.support.world import READING, address, subjects


@pytest.mark.browser
@pytest.mark.slow
def test_a_running_chromium_leads_to_a_digest_about_what_it_browsed(world, context, tmp_path):
    pages = {
        address("www.space-weekly.com", title).replace("https", "http"): f"{title} | Space Weekly"
        for title in READING["space"]
    }
    chore = {"http://online.smallbank.com/accounts/login": "Sign in to your mortgage account"}
    with live_browser(tmp_path) as chromium:
        chromium.browse(pages | chore)
        follow(context.home, chromium.history)
        world.subscribe(context)
        assert refresh(context)["pages"] == len(pages)
    cards = digest(context, 4)["cards"]
    assert subjects(cards) == ["space"] * 4
    assert "You read" in cards[0]["why"] and "Weekly" not in cards[0]["why"]
