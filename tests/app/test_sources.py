"""Sources, and what the app does with the text that they bring."""

import pytest
from playwright.sync_api import expect

from tests.support.web import RecordingProxy, WebServer, item, rss

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)><iframe src=y>"
READING = (
    "url,title\n"
    "https://paper.example/2026/05/tides,How the moon and the sun together raise the tides\n"
    "https://paper.example/2026/06/ferns,Why ferns have outlived so many other land plants\n"
    "https://mail.paper.example/inbox,Inbox\n"
)


@pytest.fixture
def web():
    with WebServer() as web:
        yield web


@pytest.fixture
def app(open_app, home):
    app = open_app(home)
    app.go("Sources")
    return app


def drop(app, path):
    """Drag a file or folder in from outside the browser."""
    session = app.context.new_cdp_session(app.page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 300, "data": data})


def choose_file(app, button, name, content):
    with app.page.expect_file_chooser() as chooser:
        app.press(button)
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_feeds_are_added_by_site_or_opml_removed_and_exported(app, web):
    feed = web.serve("/feed", rss([item("Ferry timetable changes", "https://times.example/ferry")]))
    site = web.serve("/", f'<html><link rel="alternate" type="application/rss+xml" href="{feed}">')
    row = app.page.get_by_role("listitem").filter(has_text="The Example Times")
    app.enter("A site or feed address", site)
    expect(row).to_contain_text("1 item")
    app.press("Remove The Example Times")
    expect(row).to_have_count(0)
    app.undo()
    expect(row).to_have_count(1)

    app.enter("A site or feed address", "ftp://times.example/feed")
    expect(app.toast).to_contain_text("not a web address")
    expect(app.page.get_by_label("A site or feed address")).to_have_value(
        "ftp://times.example/feed"
    )

    opml = f'<opml><body><outline text="Gone" xmlUrl="{web.url}/gone"/></body></opml>'
    choose_file(app, "Import OPML", "feeds.opml", opml.encode())
    expect(app.page.get_by_role("listitem").filter(has_text="Gone")).to_contain_text("404")
    app.assert_accessible()
    with app.page.expect_download() as download:
        app.press("Export OPML")
    assert feed in download.value.path().read_text()

    app.page.get_by_label("Google edition").select_option("en-GB")
    expect(app.toast).to_contain_text("Google edition changed")
    assert app.api("sources")["edition"] == "en-GB"


def test_a_dropped_or_chosen_export_is_imported_and_can_be_undone(app, tmp_path):
    (tmp_path / "reading.csv").write_text(READING)
    drop(app, tmp_path / "reading.csv")
    expect(app.page.get_by_text("reading.csv: kept 2 of 3 links")).to_be_visible()
    assert app.api("status")["pages"] == 2
    app.undo()
    assert app.api("status")["pages"] == 0

    choose_file(app, "Choose files", "reading.csv", READING.encode())
    app.press("Undo import of reading.csv")
    app.press("Undo the import", app.dialog)
    expect(app.toast).to_have_text("The import is undone.")
    assert app.api("status")["pages"] == 0

    choose_file(app, "Choose files", "notes.txt", b"Buy milk")
    expect(app.page.locator(".drop-zone .failed")).to_contain_text("notes.txt")
    assert not any("reading.csv" in url for url in app.requests)


def test_a_dropped_folder_is_one_import(app, tmp_path):
    deep = tmp_path / "Export" / ("Données " * 15).strip()
    deep.mkdir(parents=True)
    (deep / "reading.csv").write_text(READING)
    (deep.parent / "more.csv").write_text(READING.replace("2026", "2025"))
    (deep.parent / "Passwords.csv").write_text(READING.replace("2026", "2024"))
    (deep.parent / "photo.jpg").write_bytes(bytes(1000))
    drop(app, deep.parent)
    expect(app.page.get_by_text("Export: kept 4 of 6 links")).to_be_visible()
    expect(app.page.get_by_role("button", name="Undo import of")).to_have_count(1)


def test_feed_text_stays_text_and_a_link_carries_no_referrer(app, web):
    """JSON Feed's fields are plain text, so markup in them reaches the app whole."""
    article = web.serve("/article", "<html><title>The article</title>")
    story = {"id": "1", "url": article, "title": MARKUP + "x" * 120, "content_text": MARKUP}
    feed = {"version": "https://jsonfeed.org/version/1.1", "title": MARKUP, "items": [story]}
    app.enter("A site or feed address", web.serve("/feed", feed))
    expect(app.page.get_by_role("listitem")).to_contain_text([MARKUP])
    app.go("Today")
    expect(app.cards.get_by_role("heading")).to_contain_text(MARKUP)
    expect(app.page.locator("body img, body iframe")).to_have_count(0)
    app.assert_accessible()
    assert "/article" not in [request.target for request in web.requests]

    with app.context.expect_page() as opened:
        app.cards.get_by_role("link").click()
    expect(opened.value).to_have_title("The article")
    assert opened.value.evaluate("window.opener") is None
    assert "referer" not in next(r for r in web.requests if r.target == "/article").headers
    expect(app.cards).to_contain_class("read")


def test_only_web_addresses_become_links(app):
    addresses = ["https://a.example/", "HTTP://a.example/", "javascript:alert(1)", "data:,x"]
    addresses += [" javascript:alert(1)//https://", "//a.example", "file:///etc", "", None]
    tags = app.page.evaluate(
        """async (addresses) => {
            const { link } = await import("./js/dom.js");
            return addresses.map((address) => link(address, {}, "text").localName);
        }""",
        addresses,
    )
    assert tags == ["a", "a"] + ["span"] * 7


def test_a_dropped_opml_file_is_followed_and_its_language_offered(app, web, tmp_path):
    titles = ["Der Hafen ist nach dem Sturm wieder geöffnet", "Die Stadt baut eine neue Brücke"]
    feed = web.serve("/de", rss([item(t, f"https://a.example/{len(t)}") for t in titles]))
    (tmp_path / "feeds.xml").write_text(f'<opml><outline text="Hafen" xmlUrl="{feed}"/></opml>')
    drop(app, tmp_path / "feeds.xml")
    expect(app.page.get_by_role("listitem").filter(has_text="Hafen")).to_contain_text("2 items")
    app.press("Add German")
    expect(app.toast).to_contain_text("Added German")
    assert app.api("sources")["languages"] == ["en", "de"]


def test_the_shelf_is_listed_by_subject(open_app, home):
    with RecordingProxy() as proxy:
        home.settings_file.write_text(
            f'[history]\ndiscover = false\n[network]\nproxy = "{proxy.url}"\n'
        )
        app = open_app(home)
        app.go("Sources")
        app.page.locator("summary", has_text="Cycling").click()
        app.press("Remove Cycling Weekly")
        expect(app.toast).to_contain_text("Removed Cycling Weekly")
        app.undo()
        expect(app.page.get_by_text("Cycling Weekly", exact=True)).to_be_visible()
        app.assert_accessible()
