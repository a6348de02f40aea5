import gzip
import html
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pria.assistant.history.intake import adopt_summaries, record_visits, retract_visits
from pria.assistant.news.fetching import store_entries
from pria.history.habits import ListedHabits
from pria.history.sifting import Sieve
from pria.history.titles import HouseStyle
from pria.model.history import Visit
from pria.news.entry import Entry
from tests.support.sifting import sifter, visit_of


@pytest.fixture
def sift(context):
    return sifter(context)


PRIVATE = {
    "https://mail.google.com/mail/u/0/#inbox/1 Why the roof is leaking again - Gmail": "mail",
    "https://mx.fenwick.io/m/4 Why the roof is leaking again - sam@fenwick.io": "mail",
    "https://fenwick.io/webmail/?msg=4 Plans for the weekend in the hills": "mail",
    "https://secure.harbor.com/accounts/12 What you spent in the last month": "banking",
    "https://www.harbor.com/x/12 Account summary | First Harbor": "banking",
    "https://www.harbor.com/login?next=/a Sign in to read the rest of this story": "login",
    "https://www.findly.net/r?q=why+am+i+tired why am i tired at Findly": "search",
    "https://www.gearbarn.com/checkout/9 Thank you for shopping with us today": "checkout",
    "https://docs.google.com/document/d/1/edit Why we should sell the house": "document",
    "https://www.clinic.com/visits/3 After Visit Summary for Sam Reyes": "document",
    "http://localhost:8000/news/2026/01/a-story-of-the-sea A story of the sea": "local",
    "http://192.168.1.4/news/a-story-of-the-sea A story of the sea": "local",
    "http://[::1]/news/a-story-of-the-sea A story of the sea": "local",
    "http://2130706433/news/a-story-of-the-sea A story of the sea": "local",
    "https://blog.fenwick.internal/posts/a-story-of-the-sea A story of the sea": "local",
}


@pytest.mark.parametrize("signal", ["visit", "bookmark"])
@pytest.mark.parametrize("chosen", [False, True])
@pytest.mark.parametrize(("line", "reason"), PRIVATE.items())
def test_promise_4_private_pages_are_dropped_even_if_saved(sift, line, reason, chosen, signal):
    assert sift(visit_of(line, dwell=600, signal=signal), chosen=chosen).skipped == {reason: 1}


@pytest.mark.parametrize(
    "line",
    [
        "https://www.cnn.com/ Breaking News, Latest News and Videos | CNN",
        "https://www.hollis.com/kettle-17 Steel Electric Kettle 1.7L, 1500W Fast Boil, BPA Free",
        "https://work.fenwick.io/t/OPS-12 OPS-12 Customers cannot export large reports",
        "https://upload.wikimedia.org/a/Hard_disk.jpg Hard_disk.jpg (1888×1416)",
        "https://www.hollis.com/news/2026/01/gone Page not found - Hollis",
    ],
)
def test_other_chores_are_dropped(sift, line):
    assert not sift(visit_of(line)).pages


@pytest.mark.parametrize(
    "line",
    [
        "https://www.wired.com/story/why-passwords-refuse-to-die/ Why Passwords Refuse to Die",
        "https://paper.com/business/banking/bank-profit-rises-again Bank profit rises again",
        "https://www.dailymail.co.uk/news/article-1/login-flaw.html Login flaw hits millions",
        "https://tomreed.net/cities.html Cities and Ambition",
        "https://harborlight.org/?p=812 Storm closes the coast road for a week",
        "https://arxiv.org/abs/1706.03762 [1706.03762] Attention Is All You Need",
        "https://en.wikipedia.org/wiki/Password Password - Wikipedia",
        "https://www3.nhk.or.jp/news/html/20261114/k1.html 日銀が金利を引き上げ 物価高に対応 | NHK",
        "https://www.spiegel.de/a-17 Koalition streitet über neue Schulden - DER SPIEGEL",
    ],
)
def test_reading_is_kept(sift, line):
    assert len(sift(visit_of(line)).pages) == 1


def test_real_articles_are_kept_on_their_address_and_title_alone(sift, shared_data):
    folder = shared_data / "article-pages"
    truths = json.loads((folder / "ground-truth.json").read_bytes())
    kept = 0
    for name, truth in truths.items():
        page = gzip.decompress((folder / f"{name}.html.gz").read_bytes()).decode(errors="replace")
        title = html.unescape(re.findall(r"(?is)<title[^>]*>(.*?)</title", page)[0])
        kept += len(sift(Visit(truth["url"], title, 1e9)).pages)
    assert kept >= 0.95 * len(truths)


def test_a_doubtful_page_is_judged_by_the_rest_of_its_site(sift):
    doubtful = visit_of("https://harborlight.org/9 Lighthouse Keepers")
    others = [
        visit_of(f"https://harborlight.org/news/{n} Storm closes the coast road for {n} weeks")
        for n in range(3)
    ]
    assert not sift(doubtful).pages
    assert len(sift(doubtful, *others).pages) == 4


def test_a_doubtful_page_counts_for_less(sift):
    plain = visit_of("https://a.org/news/storm-closes-the-road Storm closes the road for a week")
    doubtful = visit_of("https://harborlight.org/9 Thirty Small Ghost Towns")
    sure, unsure = (page.certainty for page in sift(plain, doubtful).pages)
    assert sure == 1
    assert 0 < unsure < 0.5


def test_a_bookmark_needs_less_of_a_title(sift):
    short = visit_of("https://halvard.no/7.html Walking")
    untitled = visit_of("https://halvard.no/the-case-for-walking", signal="bookmark")
    assert not sift(short).pages
    titles = [page.title for page in sift(short._replace(signal="bookmark"), untitled).pages]
    assert titles == ["Walking", "The case for walking"]


@pytest.mark.parametrize(
    ("site", "title", "headline"),
    [
        (
            "bbc.co.uk",
            "Comet seen - and heard - in Kent - BBC News",
            "Comet seen - and heard - in Kent",
        ),
        ("nytimes.com", "Rates fall again - The New York Times", "Rates fall again"),
        ("kxrw.com", "Storm closes the coast road – Coastal Voice", "Storm closes the coast road"),
        ("theguardian.com", "Rates fall again | Economics | The Guardian", "Rates fall again"),
        ("tv9.net", "Nine Network | Storm closes the coast road", "Storm closes the coast road"),
        ("troyhunt.com", "Troy Hunt: Passwords evolved", "Passwords evolved"),
        ("npr.org", "(3) Rates fall again : NPR", "Rates fall again"),
        ("a.org", "Roger Federer - a life in tennis", None),
        ("a.org", "He Left The Army - And Never Looked Back", None),
        ("a.org", "Ukraine: talks resume in Geneva", None),
        ("a.fr", "Un « père » piège un média", None),
    ],
)
def test_site_names_go_and_headlines_stay_whole(site, title, headline):
    assert HouseStyle(site, []).split(title).headline == (headline or title)


def test_a_name_is_learnt_from_the_other_titles_of_its_site():
    titles = [f"notes from a small island - {subject}" for subject in ("Bees", "Owls", "On rain")]
    assert HouseStyle("a.org", titles).split(titles[2]).headline == "On rain"
    plain = ["Rates fall again", "Storm closes road", "The last days of the mill - Part Two"]
    assert HouseStyle("a.org", plain).split(plain[2]).headline == plain[2]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.tuples(st.text("ab/.?=&-:%@[1", max_size=30), st.text(max_size=40)), max_size=5))
@pytest.mark.slow
def test_every_visit_is_kept_or_counted(pairs):
    visits = [Visit(f"https://a.org/{path}", title, 1e9) for path, title in pairs]
    sifted = Sieve(ListedHabits(visits)).sift(visits)
    assert sum(len(page.visits) for page in sifted.pages) + sifted.skipped.total() == len(pairs)


def test_a_like_outweighs_a_visit_until_it_is_taken_back(context):
    card = Visit("https://paper.com/?story=1", "Rates - Up", context.now())
    for visit in (card, card._replace(signal="like")):
        assert record_visits(context, [visit], "cards", "cards", "Cards", chosen=True).kept == 1
    page = "SELECT title, weight FROM pages"
    assert tuple(context.store.rows(page)[0]) == ("Rates - Up", 2)
    retract_visits(context, "cards", "paper.com?story=1", "like")
    assert tuple(context.store.rows(page)[0]) == ("Rates - Up", 1)
    retract_visits(context, "cards", "paper.com?story=1", "visit")
    assert context.store.rows(page) == []


def test_a_page_gains_the_summary_of_its_feed_item_whichever_comes_first(browser, context):
    early, late = browser.read("comets"), browser.read("tides")._replace(title="Tides")
    browser.visits.pop()
    browser.scan()
    entries = [Entry(visit.title, visit.url, f"About {n}") for n, visit in enumerate([early, late])]
    store_entries(context, "https://news.example.org/feed", entries)
    adopt_summaries(context)
    browser.visits.append(late)
    browser.scan()
    descriptions = context.store.column("SELECT description FROM pages ORDER BY id")
    assert descriptions == ["About 0", "About 1"]
