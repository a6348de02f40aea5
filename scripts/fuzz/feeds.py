"""Fuzzes the reading of feeds, OPML, dates and links.

Run it as `python -m scripts.fuzz.feeds -max_total_time=60`. Any error but PrIA's own is a
finding, as is text that cannot be stored or an address that leads through Google.
"""

import json
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["pria"]):
    from pria.clock import iso_or_none
    from pria.errors import FeedError, InputError
    from pria.net.addresses import redacted
    from pria.news.identity import keyed
    from pria.news.links import is_redirect
    from pria.news.opml import read_opml, write_opml
    from pria.news.parsing import parse_feed
    from pria.urls import site_of

from scripts.fuzz.running import fuzz
from tests.support.web import item, rss

GOOGLE = "https://news.google.com/rss/articles/CBMiE2h0dHBzOi8vYS5leGFtcGxlLzHSAQA?oc=5"
CLUSTER = f'<ol><li><a href="{GOOGLE}">B</a>&nbsp;<font color="#6f">C</font></li></ol>'
SEEDS = [
    rss([item("A & B", "/1?utm_x=1", "<p>C&#146;</p>", "Seg, 24 Set 2018 19:42:40 -0300", "g")]),
    rss([item("A - C", GOOGLE, CLUSTER, "2016/6/29 3:07 pm", source=("C", "https://c.example"))]),
    b"\n<!DOCTYPE rss [<!ENTITY a 'b'>]><rss><item><title><![CDATA[&a;]]> & <br></title>"
    b"<link>https://www.google.com/url?q=https://www.google.com/amp/s/a.example/1</link></item>",
    b'<feed xml:base="http://[::1]:8/"><entry><title type="html">&lt;b>A</title><link href="b"/>'
    b"<updated>2026-01-01T01:00:00+01:00</updated></entry></feed>",
    b'<feed xmlns:media="http://search.yahoo.com/mrss/"><entry><title>A</title>'
    b'<link href="https://www.reddit.com/r/a/comments/1/#!/2"/><media:thumbnail url="/a.jpg"/>'
    b"<media:description>B</media:description><content type='html'>&lt;img src='b.png'>"
    b"&lt;a href='https://a-example.cdn.ampproject.org/c/s/a.example/1'>[link]&lt;/a>"
    b"</content></entry></feed>",
    json.dumps({"items": [{"id": 1, "url": "/\ud83d", "content_text": "é"}]}).encode(),
    b'<?xml version="1.0" encoding="utf-7"?><opml><outline text="A" xmlUrl="feed://u:p@a.b/"/></opml>',
]

PIECES = """
    & &#0; &#xD800; &#99999999; &nbsp; <![CDATA[ ]]> <!-- --> <?x?> <item> </item> <br> [ ] @ : %
    :99999 http:// // \\ud800 ² ℀ ／ xml:base="http://[" <guid>http://a</guid> 9999-12-31 +99:99
    encoding="utf-16" encoding="hex" encoding="unicode_escape" xmlUrl= /amp/ /url?q= /~r/a/~3/
"""


def check_feed(body):
    for entry in keyed(parse_feed(body, "https://a.example/feed").entries, []).values():
        iso_or_none(entry.published)
        f"{entry.summary}{entry.guid}{entry.home}{site_of(entry.home or '')}".encode()
        for each in (entry, *entry.related):
            f"{each.title}{each.source}{each.url}{each.via_google}".encode()
            assert each.url or each.via_google
            assert not each.url or (each.url.startswith("http") and not is_redirect(each.url))
            site_of(each.url or "")
        assert entry.title
        assert all(url.startswith("http") for url in (entry.picture, entry.discussion) if url)


def check_opml(body):
    feeds, _ = read_opml(body)
    for feed in feeds:
        redacted(feed.url)
    try:
        again, _ = read_opml(write_opml(feeds).encode())
    except InputError as error:
        raise AssertionError("an export cannot be read back") from error
    assert [feed.url for feed in again] == [feed.url for feed in feeds]


def check(body):
    with suppress(FeedError):
        check_feed(body)
    with suppress(InputError):
        check_opml(body)


if __name__ == "__main__":
    fuzz(check, SEEDS, PIECES)
