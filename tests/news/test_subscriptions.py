import pytest

from pria.assistant.news import feeds
from pria.assistant.news.feed_list import list_feeds
from pria.assistant.news.fetching import fetch_news
from pria.assistant.news.preferences import set_edition
from pria.assistant.news.subscriptions import MAX_FEEDS, planned_requests
from pria.errors import InputError, LimitError, NotFoundError
from pria.model.feeds import Subscription
from pria.news.feed_addresses import feed_address
from pria.news.opml import read_opml, write_opml
from tests.support.cli import pria, pria_json
from tests.support.web import Response, item, rss

FEED = rss([item("Harbour reopens", "https://a.example/1")], title="Harbour News")
OPML = """<?xml version="1.0" encoding="UTF-8"?>
<opml version="2.0"><body><outline text="Folder">
<outline text="Café & Co" xmlUrl="https://a.example/feed?x=1&amp;partner=2"/>
</outline><outline title="B" xmlUrl="feed://b.example/rss"/></body></opml>"""


@pytest.mark.slow
def test_the_commands(web, tmp_path):
    url = web.serve("/feed", FEED)
    assert f"Added {url}" in pria("feeds", "add", url).stdout
    (listed,) = pria_json("feeds", "list")
    assert listed | {"url": url, "title": "Harbour News", "items": 1, "error": None} == listed
    (tmp_path / "out.opml").write_text(pria("feeds", "export").stdout)
    pria("feeds", "remove", url)
    assert pria_json("feeds", "add", tmp_path / "out.opml")["added"] == [url]
    assert len(web.requests) == 1


def test_a_pages_feed_is_found(context, web):
    url = web.serve("/blog/feed?a=1&b=2", FEED)
    page = """<html><head><link rel=alternate type=application/rss+xml href=/comments/feed>
        <LINK HREF='feed?a=1&amp;b=2' TYPE="application/atom+xml" REL="alternate"></head></html>"""
    assert feeds.add_feeds(context, [web.serve("/blog/", page)]).added == [url]
    assert feeds.add_feeds(context, [f"{web.url}/blog/"]).already == [url]


def test_a_feed_in_a_usual_place_is_found(context, web):
    url = web.serve("/index.xml", FEED)
    assert feeds.add_feed_url(context, web.serve("/", "<html>Hello</html>")).added == [url]


def test_a_page_with_no_feed_is_not_added(context, web):
    report = feeds.add_feeds(context, [web.serve("/", "<html>Hello</html>")])
    assert "names no feed" in report.refused[0]["error"]
    assert list_feeds(context) == []


def test_a_public_page_cannot_name_a_private_feed(context, web, with_defaults):
    page = f'<html><link type="application/rss+xml" href="{web.serve("/feed", FEED)}">'
    with pytest.raises(InputError, match="private address"):
        feeds.add_feed_url(context, with_defaults.serve("http://blog.example/", page))
    assert (len(with_defaults.requests), web.requests) == (1, [])


def test_a_feed_that_is_down_is_added_and_left_alone_as_asked(context, web):
    url = web.serve("/feed", Response(status=503, headers={"Retry-After": 600}))
    assert "503" in feeds.add_feed_url(context, url).failing[0]["error"]
    assert fetch_news(context).feeds == 0


def test_a_private_feeds_key_is_used_but_not_shown(context, web):
    web.serve("/feed", FEED)
    feeds.add_feed_url(context, f"http://ada:pw@127.0.0.1:{web.port}/feed?token=abc")
    assert web.requests[0].target == "/feed?token=abc"
    (listed,) = list_feeds(context)
    assert listed["url"] == f"{web.url}/feed?token=***"
    feeds.remove_feed(context, listed["url"])
    with pytest.raises(NotFoundError):
        feeds.remove_feed(context, listed["url"])


@pytest.mark.parametrize("name", ["subs.opml", "Feeds.XML", "./subs", "out/subs.xml"])
def test_a_mistyped_file_name_is_not_taken_for_a_host(context, with_defaults, name):
    with pytest.raises(FileNotFoundError):
        feeds.add_feeds(context, [name])
    assert not with_defaults.requests


def test_an_address_never_opens_a_file(context, tmp_path):
    (tmp_path / "subs.opml").write_text(OPML)
    for address in (str(tmp_path / "subs.opml"), (tmp_path / "subs.opml").as_uri()):
        with pytest.raises(InputError, match="not a web address"):
            feeds.add_feed_url(context, address)


def test_a_built_in_feed_can_be_removed_and_brought_back(context, with_defaults):
    everything = planned_requests(context)
    feeds.remove_feed(context, everything[-1])
    fetch_news(context)
    assert planned_requests(context) == everything[:-1]
    assert len(with_defaults.requests) == len(everything) - 1
    feeds.add_feed_url(context, everything[-1])
    assert planned_requests(context) == everything


def test_the_edition_changes_the_requests(context, with_defaults):
    fetch_news(context)
    set_edition(context, "EN_gb")
    fetch_news(context)
    assert list_feeds(context)[0]["url"].endswith("ceid=GB:en")
    assert not context.store.value("SELECT count(*) FROM feeds WHERE url LIKE '%US:en'")
    with pytest.raises(InputError, match="en-GB"):
        set_edition(context, "Atlantis")


@pytest.mark.parametrize(
    "saved",
    [
        OPML.encode(),
        OPML.encode("utf-8-sig"),
        OPML.encode("utf-16"),
        OPML.encode("cp1252"),
        ("\r\n" + OPML.replace("\n", "\r\n")).encode(),
        OPML.replace("xmlUrl", "XMLURL").replace("opml", "OPML").encode(),
        OPML.replace(
            "</body>", '<!-- <outline xmlUrl="https://old.example/"/> --></body>'
        ).encode(),
    ],
)
def test_opml_as_it_is_saved(saved):
    assert read_opml(saved)[0] == [
        ("https://a.example/feed?x=1&partner=2", "Café & Co", "Folder"),
        ("https://b.example/rss", "B", ""),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (OPML.replace("Café", 'The "Café"').encode(), "quotation mark"),
        (FEED, "not OPML"),
        (b"", "not OPML"),
        (b"<opml><body><outline text='Shopping'/></body></opml>", "no feeds"),
    ],
)
def test_unusable_opml_names_the_cause(context, content, cause):
    with pytest.raises(InputError, match=cause):
        feeds.add_opml(context, content)


def test_too_many_feeds_are_refused_whole(context):
    many = [Subscription(f"https://{n}.example/", "") for n in range(MAX_FEEDS + 1)]
    with pytest.raises(LimitError):
        feeds.add_opml(context, write_opml(many).encode())
    assert list_feeds(context) == []


def test_titles_stay_text_in_an_export():
    listed = [
        Subscription('https://a.example/?a="1"&b=2', 'A "B" <outline xmlUrl="c"> & D', '"E" & F')
    ]
    assert read_opml(write_opml(listed).encode())[0] == listed


def test_addresses_as_typed():
    assert feed_address(" Example.org/Feed#top ") == "https://example.org/Feed"
    assert feed_address("feed:http://example.org/rss") == "http://example.org/rss"
    assert feed_address("example.org:8443/rss") == "https://example.org:8443/rss"
    assert not any(map(feed_address, ["", "ftp://example.org/", "mailto:a@example.org", "a b"]))
