"""Main events as they develop: pictures, updates, timelines and follows. All is model-written."""

import io
import time

import pytest
from PIL import Image
from playwright.sync_api import expect

from pria.assistant.news.feeds import add_feeds
from pria.assistant.refresh import refresh
from pria.clock import HOUR
from tests.support.web import Response, item, rss
from tests.support.window import DESKTOP
from tests.support.world import address, reading

pytestmark = pytest.mark.browser

OUTLETS = ("Gazette", "Observer", "Tribune")
VOTE = (
    "Senate to vote on the Harlow water bill on Tuesday",
    "Senate will vote Tuesday on the Harlow water bill",
    "Harlow water bill heads for a Senate vote on Tuesday",
)
REJECTED = (
    "Senate rejects the Harlow water bill in Tuesday vote",
    "Senate votes to reject the Harlow water bill",
    "Harlow water bill rejected in Senate vote",
)
ERUPTION = (
    "Volcano erupts in Iceland, forcing evacuation of fishing town",
    "Iceland fishing town evacuated as volcano erupts",
    "Residents flee Iceland town after volcano erupts",
)
FLIGHTS = (
    "Ash from the volcano in Iceland grounds flights across Europe",
    "Flights grounded across Europe by ash from Iceland volcano",
    "Airlines in Europe ground flights over Iceland volcano ash",
)


@pytest.fixture
def publish(world, context):
    """Have three outlets carry an event, each under its own headline and with a picture."""
    photo = io.BytesIO()
    Image.radial_gradient("L").resize((900, 600)).convert("RGB").save(photo, "JPEG")
    jpeg = Response(photo.getvalue(), headers={"Content-Type": "image/jpeg"})
    picture = f'<enclosure url="{world.web.serve("/photo.jpg", jpeg)}" type="image/jpeg"/>'
    events = []

    def feed_of(place, name):
        site = f"{name.lower()}-daily.com"

        def feed(request):
            titles = [(headlines[place], at) for headlines, at in events]
            items = [item(t, address(site, t), published=at, extra=picture) for t, at in titles]
            return rss(items, title=name, link=f"https://{site}/")

        return world.web.serve(f"/{name}.xml", feed)

    def publish(headlines, hours_ago):
        events.append((headlines, time.time() - hours_ago * HOUR))

    publish(ERUPTION, hours_ago=46)
    publish(VOTE, hours_ago=9)
    world.browse(reading("tennis", "space"))
    world.subscribe(context)
    add_feeds(context, [feed_of(place, name) for place, name in enumerate(OUTLETS)])
    refresh(context)
    return publish


@pytest.fixture
def app(open_app, home, publish):
    app = open_app(home, DESKTOP)
    app.daemon.wait_until_idle()
    return app


def test_the_lead_has_a_picture_and_its_outlets_and_returns_as_an_update(app, publish):
    lead = app.page.locator(".card.lead")
    known = lead.get_by_role("heading").inner_text()
    assert known in VOTE
    expect(lead.locator("img")).to_have_js_property("naturalWidth", 800)
    expect(lead.get_by_role("button", name="3 outlets")).to_be_visible()
    for headline in VOTE:
        expect(lead).to_contain_text(headline)
    app.assert_accessible()

    app.press("Done for now")
    expect(app.cards).to_have_count(0)
    publish(REJECTED, hours_ago=0.5)
    app.press("Look for news")
    expect(lead.get_by_role("heading")).to_contain_text("Update")
    expect(lead.get_by_role("heading")).to_contain_text("reject")
    expect(lead).to_contain_text(f"Before: {known}")
    app.assert_accessible()


def test_a_thread_has_a_timeline_and_can_be_followed(app, publish):
    app.press("Done for now")
    expect(app.cards).to_have_count(0)
    publish(FLIGHTS, hours_ago=0.5)
    app.press("Look for news")
    app.press("Timeline", app.page.locator(".card.lead"))
    entries = app.dialog.get_by_role("listitem")
    expect(entries).to_contain_text(["Europe", "town"])
    app.assert_accessible()

    app.press("Follow this thread")
    expect(app.toast).to_contain_text("Following")
    app.go("Following")
    (thread,) = app.api("follows")
    app.press(thread["title"])
    expect(entries).to_have_count(2)
    app.press("Stop following")
    expect(app.page.get_by_text("Nothing followed")).to_be_visible()
