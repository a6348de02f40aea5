import pytest

from pria.assistant.edition.digest import digest
from pria.assistant.history.scanning import scan_browsers
from pria.assistant.refresh import refresh
from tests.support.browsers import follow
from tests.support.daemon import wait_until
from tests.support.firefox import firefox
from tests.support.live_browser import live_browser
from tests.support.web import RecordingProxy, Response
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
    assert cards[0]["why"] == "From your interest in astronomy"
    assert set(context.store.column("SELECT title FROM pages")) == set(READING["space"])


@pytest.mark.browser
@pytest.mark.slow
def test_a_running_firefox_is_followed_through_its_log(context, tmp_path, monkeypatch):
    # Deleting from the history takes the rights of Firefox's own interface.
    monkeypatch.setenv("MOZ_REMOTE_ALLOW_SYSTEM_ACCESS", "1")
    titles = READING["space"][:3]
    urls = [address("space-weekly.com", title).replace("https", "http") for title in titles]
    follow(context.home, tmp_path / "profile" / "places.sqlite")

    def learnt():
        scan_browsers(context)
        return set(context.store.column("SELECT title FROM pages"))

    with RecordingProxy() as web, firefox(tmp_path / "profile", web.port) as browser:
        for url, title in zip(urls, titles, strict=True):
            web.serve(
                url, Response(f"<title>{title}</title>", headers={"Content-Type": "text/html"})
            )
            browser.go(url)
        wait_until(lambda: learnt() == set(titles))
        browser.call("Marionette:SetContext", value="chrome")
        browser.evaluate(f"PlacesUtils.history.remove('{urls[1]}')")
        wait_until(lambda: learnt() == {titles[0], titles[2]})
