import base64

import pytest

from pria.assistant.news.fetching import fetch_news, store_entries
from pria.assistant.news.stories import google_order
from pria.clock import DAY
from pria.news.entry import Entry
from pria.news.links import is_redirect, own_address
from pria.store import articles
from tests.support.news import stories_of
from tests.support.web import GOOGLE, google_item, item, rss

HEADLINE = "Volcano forces evacuation of fishing town in Iceland"
OTHER = "Residents flee as lava nears homes"


def publisher(name, title, summary=None):
    site = f"https://{name.lower()}.example/"
    return rss([item(title, f"{site}story", summary)], name, site)


def test_one_story_in_three_feeds_is_one_card_with_three_sources(context, follow):
    follow("/a", publisher("Alder", HEADLINE, "Lava is close to the harbour, officials say."))
    follow("/b", publisher("Birch", HEADLINE.upper()))
    follow("/c", publisher("Cedar", "Iceland fishing town evacuated as volcano erupts"))
    fetch_news(context)
    (story,) = stories_of(context)
    assert (story.source, story.facts.outlets) == ("Alder", 3)
    assert {outlet["source"] for outlet in story.also} == {"Birch", "Cedar"}


def test_one_address_in_two_feeds_is_one_card(context, follow):
    follow("/a", publisher("Alder", HEADLINE, "A summary."))
    follow("/b", rss([item("Wow", "http://www.alder.example/story?utm_source=x")], "Links"))
    fetch_news(context)
    (story,) = stories_of(context)
    assert (story.title, [outlet["source"] for outlet in story.also]) == (HEADLINE, ["Links"])


def test_promise_2_a_publishers_address_replaces_its_site(context, follow):
    follow("/google", rss([google_item((HEADLINE, "Alder"), home="https://alder.example")]))
    fetch_news(context)
    (before,) = stories_of(context)
    assert (before.url, before.direct, before.title) == ("https://alder.example/", False, HEADLINE)
    assert before.via_google.startswith(GOOGLE)
    follow("/alder", publisher("Alder", HEADLINE, "Some 4,000 people left their homes overnight."))
    fetch_news(context)
    (after,) = stories_of(context)
    assert (after.id, after.url, after.also) == (before.id, "https://alder.example/story", [])


def test_promise_2_any_feeds_address_for_the_story_is_used(context, follow):
    cluster = (HEADLINE, "Alder"), (OTHER, "Birch"), ("!g Sirens at dawn", "Unheard Of")
    follow("/google", rss([google_item(*cluster, ("Ash grounds flights", "Fir.example"))]))
    follow("/birch", publisher("Birch", OTHER))
    fetch_news(context)
    (story,) = stories_of(context)
    assert (story.url, story.title, story.facts.outlets) == (
        "https://birch.example/story",
        OTHER,
        4,
    )
    assert [outlet["url"].removeprefix("https://") for outlet in story.also][1:] == [
        "duckduckgo.com/?q=g+Sirens+at+dawn+Unheard+Of",
        "fir.example/",
    ]


def test_promise_2_feedburner(context, follow):
    proxied = "http://feedproxy.google.com/~r/alder/~3"
    original = "<feedburner:origLink>https://alder.example/bees</feedburner:origLink>"
    items = [
        item("Bees return", f"{proxied}/a/", extra=original),
        item("Tram line opens", f"{proxied}/b/", extra="<guid>https://alder.example/?p=2</guid>"),
        item("Choir wins prize", "http://feeds.alder.example/~r/alder/~3/c/"),
    ]
    follow("/feed", rss(items, link="https://alder.example/"))
    fetch_news(context)
    stories = stories_of(context)
    paths = [story.url.removeprefix("https://alder.example") for story in stories]
    assert paths == ["/bees", "/?p=2", "/"]
    assert all(is_redirect(story.via_google) for story in stories)


def test_promise_2_holds_for_entries_that_come_from_no_feed(context):
    store_entries(context, "timeline", [Entry(HEADLINE, f"{GOOGLE}/CBMiopaque", home=GOOGLE)])
    assert "google" not in stories_of(context)[0].url


def packed(url):
    return base64.urlsafe_b64encode(b'\x08\x13"' + bytes([len(url)]) + url.encode()).decode()


@pytest.mark.parametrize(
    ("link", "own"),
    [
        ("https://www.google.com/url?rct=j&url=https://a.example/1&ct=ga", "https://a.example/1"),
        ("https://google.co.uk/url?q=https%3A%2F%2Fa.example%2F1", "https://a.example/1"),
        ("http://news.google.com/news/url?sa=t&url=https://a.example/1", "https://a.example/1"),
        ("https://www.google.com/amp/s/a.example/1", "https://a.example/1"),
        (f"{GOOGLE}/{packed('https://a.example/1')}?oc=5", "https://a.example/1"),
        (f"{GOOGLE}/{packed('http://feedproxy.google.com/~r/a/~3/b/')}", None),
        ("https://www.google.com/url?q=javascript:alert(1)", None),
        ("https://feeds.feedburner.com/~r/a/~3/b", None),
        ("https://goo.gl/abc", None),
        ("https://blog.google/news/", "https://blog.google/news/"),
        ("https://notgoogle.com/url?q=x", "https://notgoogle.com/url?q=x"),
    ],
)
def test_promise_2_redirects_are_unwrapped_offline(link, own):
    assert own_address(link) == own


@pytest.mark.slow
def test_a_story_keeps_its_id_and_keys_while_its_lead_changes(context, clock, follow):
    filler = [google_item((title, "Elm")) for title in ("Bees return", "Tram opens", "Choir wins")]
    follow("/google", rss([google_item((HEADLINE, "Alder"), (OTHER, "Birch"))]))
    fetch_news(context)
    (first,) = stories_of(context)
    clock.advance(2 * DAY)
    follow("/google", rss([*filler, google_item(("Ash grounds flights", "Fir"), (OTHER, "Birch"))]))
    fetch_news(context)
    assert [story.id for story in stories_of(context)] == google_order(context)
    clock.advance(2 * DAY)
    fetch_news(context)
    last = stories_of(context)[-1]
    assert (last.id, last.title) == (first.id, "Ash grounds flights")
    assert set(first.keys) <= set(last.keys)
    articles.delete_by_keys(context.store, first.keys[:1])
    assert len(stories_of(context)) == 3


def test_a_cluster_joins_stories_that_were_apart(context, follow):
    follow("/a", publisher("Alder", HEADLINE))
    follow("/b", publisher("Birch", OTHER))
    fetch_news(context)
    ids = [story.id for story in stories_of(context)]
    follow("/google", rss([google_item((OTHER, "Birch"), (HEADLINE, "Alder"))]))
    fetch_news(context)
    assert (len(ids), [story.id for story in stories_of(context)]) == (2, [min(ids)])


def test_stories_come_in_the_sources_own_order(context):
    for name, titles in {"a": ["Bees", "Trams", "Choirs"], "b": ["Chess"]}.items():
        store_entries(context, name, [Entry(t, f"https://{name}.example/{t}") for t in titles])
    assert [story.title for story in stories_of(context)] == ["Bees", "Chess", "Trams", "Choirs"]
