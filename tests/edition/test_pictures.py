import io

import pytest
from PIL import Image

from pria.assistant.edition import pictures
from pria.assistant.news.feeds import add_feeds
from pria.assistant.privacy.forgetting import forget
from pria.assistant.refresh import refresh
from pria.news.thumbnails import thumbnails
from tests.support.editions import EVENTS, edition
from tests.support.pictures import enclosure, image, served
from tests.support.web import Response, item, rss


def publish(context, web, *replies):
    """One event, from as many outlets as there are replies to requests for its picture."""
    for n, reply in enumerate(replies):
        picture = enclosure(web.serve(f"/picture{n}", reply))
        feed = rss([item(EVENTS[0], f"https://paper{n}.example/a", extra=picture)], f"Paper {n}")
        add_feeds(context, [web.serve(f"/{n}.xml", feed)])


def requests_for_pictures(web):
    return sum("picture" in request.target for request in web.requests)


def test_a_main_event_gets_one_picture_which_goes_with_its_article(world, context):
    publish(context, world.web, *[served(image(400, 300))] * 3)
    for _ in range(2):
        refresh(context)
    [card] = edition(context)
    assert requests_for_pictures(world.web) == 1
    assert Image.open(io.BytesIO(pictures.picture(context, card["picture"]))).size == (400, 300)
    forget(context, card["url"])
    assert pictures.small_picture(context, card["picture"]) is None
    refresh(context)
    assert requests_for_pictures(world.web) == 1


@pytest.mark.parametrize(
    "reply",
    [
        Response(status=404),
        served(image(200, 200), "text/html"),
        served(b"<svg xmlns='http://www.w3.org/2000/svg'/>", "image/svg+xml"),
        served(image(200, 200) + bytes(pictures.MAX_BYTES)),
    ],
    ids=["missing", "another type", "not a photograph", "too large"],
)
def test_an_unfit_picture_is_not_shown_nor_asked_for_without_end(world, context, reply):
    publish(context, world.web, reply, reply)
    for _ in range(pictures.ATTEMPTS + 1):
        refresh(context)
    assert edition(context)[0]["picture"] is None
    assert requests_for_pictures(world.web) == pictures.ATTEMPTS


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_picture_is_drawn_again_small_and_bare(format):
    small, large = thumbnails(image(1000, 600, format, comment=b"taken by Ada"))
    assert len(small) <= 22_000 and len(large) <= 60_000 and b"Ada" not in small + large
    assert [Image.open(io.BytesIO(each)).format for each in (small, large)] == ["WEBP", "JPEG"]


def test_what_is_no_photograph_gives_no_thumbnail():
    Image.new("1", (6000, 6000)).save(huge := io.BytesIO(), "PNG")
    for original in (
        b"",
        image(1, 1),
        image(300, 300)[:2000],
        image(200, 200, "BMP"),
        huge.getvalue(),
    ):
        assert thumbnails(original) is None
