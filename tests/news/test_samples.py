import ast
import csv
import re

from pria.assistant.news.feed_list import list_feeds
from pria.assistant.news.fetching import fetch_news
from pria.clock import iso
from pria.news.links import is_redirect
from pria.news.opml import read_opml
from pria.news.parsing import parse_feed
from tests.support.news import stories_of

# The manifest has no dates for these two, which feedparser cannot read.
NEWEST = {
    "feeds/uolNoticias.rss": "2018-09-24T22:42:40Z",
    "feeds/kc0011.rss": "2020-01-10T14:33:00Z",
}


def samples(shared_data, *folders):
    with (shared_data / "samples" / "MANIFEST.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        wanted = [row for row in rows if row["file"].startswith(folders)]
    assert wanted
    return [(row, (shared_data / "samples" / row["file"]).read_bytes()) for row in wanted]


def test_every_feed_gives_its_count_title_and_dates(shared_data):
    for row, body in samples(shared_data, "feeds/", "google-news/"):
        feed = parse_feed(body, "https://sample.example/")
        # This one has an item with no title, link or text.
        empty = int(row["file"] == "feeds/no_encoding_ISO-8859-1.xml")
        assert (len(feed.entries), feed.skipped) == (int(row["count"]) - empty, empty), row["file"]
        dates = sorted(iso(entry.published) for entry in feed.entries)
        if span := re.search(r"first=(\S+); last=([^;\s]+)", row["details"]):
            assert (dates[0], dates[-1]) == span.groups(), row["file"]
        assert dates[-1] == NEWEST.get(row["file"], dates[-1])
        if title := re.search(r"first_title=(.+)", row["details"]):
            assert feed.entries[0].title == " ".join(ast.literal_eval(title[1]).split())
        if decodable := re.search(r"decodable_offline=(\d+)", row["details"]):
            assert sum(bool(entry.url) for entry in feed.entries) == int(decodable[1])


def test_every_opml_file_gives_its_count(shared_data):
    for row, content in samples(shared_data, "opml/"):
        feeds, unusable = read_opml(content)
        assert (len(feeds), unusable) == (int(row["count"]), []), row["file"]


def test_promise_2_no_card_from_real_google_feeds_leads_through_google(
    shared_data, context, follow
):
    found = samples(shared_data, "google-news/")
    for row, body in found:
        follow(f"/{row['file']}", body)
    fetch_news(context)
    assert [feed["items"] for feed in list_feeds(context)] == [int(r["count"]) for r, _ in found]
    stories = stories_of(context)
    assert len(stories) > 110
    for story in stories:
        assert is_redirect(story.via_google)
        for url in (story.url, *(outlet["url"] for outlet in story.also)):
            assert url.startswith("http")
            assert "google." not in url.split("/")[2]
