import json
from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pria.clock import iso_or_none
from pria.dates import parse_date
from pria.errors import FeedError
from pria.news.parsing import parse_feed
from tests.support.web import item, rss

BASE = "https://times.example/feeds/all.xml"
repeatable = settings(derandomize=True, max_examples=200, deadline=None)


def raw(*titles, extra=""):
    return rss(
        f"<item><title>{title}</title>{extra}<link>https://a.example/{n}?a=1&copy=2</link></item>"
        for n, title in enumerate(titles)
    )


def entries(body, content_type=""):
    return parse_feed(body, BASE, content_type).entries


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("D&D is back", "D&D is back"),
        ("Q&A: R&D&notes", "Q&A: R&D&notes"),
        ("One&nbsp;two &eacute; &#146;", "One two é ’"),
        ("Bell\x07 and &#0;&#x7; tab\t", "Bell and � tab"),
        ("1 < 2 &amp; 3 > 2", "1 < 2 & 3 > 2"),
        ("It&amp;#8217;s escaped twice", "It’s escaped twice"),
        ("<![CDATA[AT&T <em>wins</em>]]>", "AT&T wins"),
        ("Vec&lt;T&gt; and the &lt;dialog&gt; element", "Vec<T> and the <dialog> element"),
        ("&unknown; entity", "&unknown; entity"),
    ],
)
def test_faulty_text_gives_every_item_with_a_clean_title(written, title):
    found = entries(b"\n " + raw("Before", written, "After &amp; on"))
    assert [entry.title for entry in found] == ["Before", title, "After & on"]
    assert found[2].url == "https://a.example/2?a=1&copy=2"


@pytest.mark.parametrize(
    "fault",
    ["<description>a<br>b<i>c<p>d</description>", "<undeclared:tag>x</undeclared:tag>", "<?pi ?>"],
)
def test_faulty_structure_loses_nothing(fault):
    found = entries(raw("A &amp; B", "C &lt; D", extra=fault))
    assert [(entry.title, entry.url[-8:]) for entry in found] == [
        ("A & B", "1&copy=2"),
        ("C < D", "1&copy=2"),
    ]


def test_a_feed_cut_short_gives_its_whole_items():
    body = raw("One", "Two")
    assert [entry.title for entry in entries(body[: body.rindex(b"?a=1")])] == ["One"]


def test_a_servers_warning_before_the_feed_is_passed_over():
    assert len(entries(b"<br /><b>Warning</b>: deprecated<br />" + raw("One", "Two"))) == 2


def test_only_the_item_with_no_link_is_skipped():
    items = [
        item("No guid", "https://a.example/1"),
        item("Nothing to open", guid="42"),
        item("Guid for a link", guid="https://a.example/3"),
        item("Relative", "/4"),
        item("Script", "javascript:alert(1)"),
        item(None, "https://a.example/6", "<p>A note with no title.</p>"),
    ]
    feed = parse_feed(rss(items), BASE)
    assert feed.skipped == 2
    assert [(entry.title, entry.url) for entry in feed.entries] == [
        ("No guid", "https://a.example/1"),
        ("Guid for a link", "https://a.example/3"),
        ("Relative", "https://times.example/4"),
        ("A note with no title.", "https://a.example/6"),
    ]


def test_atom():
    (entry,) = entries(
        b"""<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://b.example/posts/"
          xmlns:media="http://search.yahoo.com/mrss/"><entry>
        <media:title>A picture</media:title><title type="html">A &lt;b>bold&lt;/b> plan</title>
        <link rel="replies" href="comments"/><link href="plan?utm_source=feed"/>
        <updated>2026-02-02T00:00:00Z</updated><published>2026-01-01T01:00:00+01:00</published>
        <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>One.</p><p>Two.</p></div>
        </content></entry></feed>"""
    )
    assert (entry.title, entry.url) == ("A bold plan", "https://b.example/posts/plan")
    assert (entry.summary, iso_or_none(entry.published)) == ("One. Two.", "2026-01-01T00:00:00Z")


def test_json_feed_with_odd_values():
    items = [{"id": 7, "url": "/a", "title": "A \ud83d", "content_text": "1 <b> 2"}, 3, {"url": []}]
    feed = parse_feed(b"\xef\xbb\xbf" + json.dumps({"items": items}).encode(), BASE)
    assert [(e.title, e.guid, e.summary) for e in feed.entries] == [("A", "7", "1 <b> 2")]
    assert feed.skipped == 2


@pytest.mark.parametrize(
    ("encoding", "declared", "content_type"),
    [
        ("koi8-r", "koi8-r", "text/xml"),
        ("koi8-r", None, "text/xml; charset=koi8-r"),
        ("utf-8", "utf-8", "text/xml; charset=iso-8859-1"),
        ("utf-8", None, "text/xml"),
        ("utf-16", "utf-16", ""),
    ],
)
def test_encodings(encoding, declared, content_type):
    head = f'<?xml version="1.0" encoding="{declared}"?>' if declared else ""
    body = f"{head}<rss><channel>{item('Новости', '/1')}</channel></rss>".encode(encoding)
    assert entries(body, content_type)[0].title == "Новости"


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "note").write_text("private")
    doctype = f'<!DOCTYPE rss [<!ENTITY a SYSTEM "{(tmp_path / "note").as_uri()}"><!ENTITY b "x">]>'
    body = (
        f"{doctype}<rss><channel><item><title>&a; &b;</title><link>/1</link></item></channel></rss>"
    )
    assert entries(body.encode())[0].title == "&a; &b;"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"<!DOCTYPE html><html><body>Checking your browser</body></html>", "web page"),
        (b"  \n", "empty"),
        (b'{"error": "no"}', "not a JSON Feed"),
        (b'{"items": [', "cut short"),
        (b'{"items": ' + b"[" * 5000, "broken"),
        (b"<opml><body/></opml>", "OPML"),
        (b"\x89PNG\r\n", "not RSS"),
        (b"/etc/hostname", "not RSS"),
        (b'<?xml version="1.0" encoding="punycode"?><rss/>', "encoding"),
    ],
)
def test_what_is_not_a_feed_is_named(body, cause):
    with pytest.raises(FeedError, match=cause):
        parse_feed(body, BASE)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Wed, 29 Jun 2016 15:07:41 GMT", "2016-06-29T15:07:41Z"),
        ("Wed, 29 Jun 16 11:07 EDT", "2016-06-29T15:07:00Z"),
        ("2016/6/29 15:07:41", "2016-06-29T15:07:41Z"),
        ("2016-06-29T20:37:41.123+05:30", "2016-06-29T15:07:41Z"),
        ("2016-06-29 17:07:41 +0200", "2016-06-29T15:07:41Z"),
        ("2016-06-29+02:00", "2016-06-29T00:00:00Z"),
        ("2016年6月29日 下午3:07", "2016-06-29T15:07:00Z"),
        ("Seg, 24 Set 2018 19:42:40 -0300", "2018-09-24T22:42:40Z"),
        ("mar, 25 dic 2018 10:00:00 GMT+1", "2018-12-25T09:00:00Z"),
        ("24 de outubro de 2018", "2018-10-24T00:00:00Z"),
        ("1er juillet 2018 à 14h05", "2018-07-01T14:05:00Z"),
        ("Di, 6. März 2018 10:00 CET", "2018-03-06T09:00:00Z"),
        ("June 29th, 2016 12:07 AM", "2016-06-29T00:07:00Z"),
        ("Wed Jun 29 15:07:41 +0000 2016", "2016-06-29T15:07:41Z"),
        ("Wed Jun 29 15:07:41 2016", "2016-06-29T15:07:41Z"),
        ("29.06.2016 15:07", "2016-06-29T15:07:00Z"),
        ("Wed, 06/29/2016 - 15:07", "2016-06-29T15:07:00Z"),
        ("29/06/2016", "2016-06-29T00:00:00Z"),
        ("01/02/2024", None),
        ("Thu, 01 Jan 1970 00:00:00 +0000", None),
        ("31 Feb 2020", None),
        ("yesterday", None),
    ],
)
def test_dates(written, meant):
    assert iso_or_none(parse_date(written)) == meant


@repeatable
@given(st.integers(10**8, 4 * 10**9), st.integers(-12 * 4, 14 * 4))
def test_standard_dates_in_any_zone(seconds, quarters):
    zone = timezone(timedelta(minutes=15 * quarters))
    moment = datetime.fromtimestamp(seconds, UTC).astimezone(zone)
    assert parse_date(moment.isoformat()) == parse_date(format_datetime(moment)) == seconds


@repeatable
@given(st.text(st.sampled_from("ab&;#<> \x01\x0b1x"), max_size=20))
def test_no_stray_character_in_one_title_harms_the_next(text):
    titles = [entry.title for entry in entries(raw(text.replace("<", "< "), "B &amp; C"))]
    assert titles[-1] == "B & C"


@pytest.mark.parametrize("half", ["&#xD800;", "&#x0dfff;", "&#55357;"])
def test_half_a_character_in_a_broken_feed_is_replaced(half):
    # The stray opening of a CDATA section shields all that follows from the first mending.
    items = f"<item><title>A {half} &#55176;</title><link>https://a.example/1</link></item>"
    feed = parse_feed(f"<rss><channel><!-- <![CDATA[ -->{items}</channel></rss>".encode(), "")
    assert [entry.title for entry in feed.entries] == ["A \ufffd \ud788"]
