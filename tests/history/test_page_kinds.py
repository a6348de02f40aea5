import csv
import re
import subprocess
import sys

import pytest

from pria.assistant.history.classifying import classify_pages, meaning_of
from pria.assistant.history.intake import add_link, record_visits
from pria.assistant.privacy.forgetting import set_excluded
from pria.clock import DAY, HOUR
from pria.history.discretion import is_sensitive
from pria.store import forgotten, pages
from tests.support.sifting import sifter, visit_of

VIDEO = "https://tube.example/watch?v=k3Jd8sLq0Pw (3) Login with OAuth in ten minutes - Tube"
ARTICLE = "https://paper.example/news/storm-closes-the-road Storm closes the coast road for a week"
KINDS = {
    ARTICLE: "read",
    "https://bikes.example/t/winter-tyres/4412 Which winter tyres? - Bike Forum": "read",
    VIDEO: "watched",
    "https://asked.example/questions/9921/login-loop Login loop after upgrade - Asked": "looked up",
    "https://quill.example/docs/auth/login Signing users in | Quill": "looked up",
    "https://github.com/ferrous/auth ferrous/auth: Sessions for web servers": "looked up",
    "https://blockwiki.example/Beacon Beacon - Block Wiki": "looked up",
}
NOTICES = [
    "https://www.wellpath.example/n/5512 Your MRI report is now available to read",
    "https://news.wellpath.example/articles/your-test Your pregnancy test result is ready to view",
    "https://www.hale.example/matters/3312 The judge has set a date for your custody hearing",
    "https://www.sol.example/e/7712 Hemos presentado tu demanda de divorcio",
]


@pytest.fixture
def sift(context):
    return sifter(context)


def learn(context, *lines, **details):
    visits = [visit_of(line, context.now(), **details) for line in lines]
    return record_visits(context, visits, "import", "test", "Test")


@pytest.mark.parametrize("languages", ["'en'", pytest.param("'de', 'en'", marks=pytest.mark.slow)])
def test_all_of_page_kinds_is_judged_rightly(sift, home, shared_data, languages):
    settings = home.settings_file.read_text()
    home.settings_file.write_text(
        settings.replace("[feeds]", f"[feeds]\nlanguages = [{languages}]")
    )
    with (shared_data / "page-kinds" / "pages.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    visits = [visit_of(f"{row['url']} {row['title']}") for row in rows]
    reading = {row["url"] for row in rows if row["right"] == "reading"}
    assert {visit.url for visit in visits if sift(visit).pages} == reading
    assert {visit.url for page in sift(*visits).pages for visit in page.visits} == reading


def test_page_kinds_is_judged_the_same_on_sites_of_other_names(sift, shared_data):
    text = (shared_data / "page-kinds" / "pages.tsv").read_text("utf-8")
    known = "youtube vimeo github gitlab reddit medium superuser stackoverflow stackexchange"
    for number, name in enumerate(known.split()):
        text = re.sub(name, f"zorv{'abcdefghi'[number]}l", text, flags=re.IGNORECASE)
    for row in csv.DictReader(text.splitlines(), delimiter="\t"):
        is_kept = bool(sift(visit_of(f"{row['url']} {row['title']}")).pages)
        assert is_kept == (row["right"] == "reading"), row


def test_each_page_gets_its_kind(context):
    assert learn(context, *KINDS).kept == len(KINDS)
    classify_pages(context)
    kinds = context.store.pairs("SELECT url, kind FROM pages")
    assert kinds == {line.split()[0]: kind for line, kind in KINDS.items()}


def test_a_short_title_keeps_the_name_of_its_manual(sift):
    page = sift(visit_of("https://docs.quill.example/en/intro Introduction - Quill Manual")).pages[
        0
    ]
    assert page.title == "Introduction - Quill Manual"


def test_a_bookmarked_video_counts(context):
    assert learn(context, VIDEO, signal="bookmark").kept == 1


def test_a_video_is_one_page_wherever_it_was_started(sift):
    url = "https://www.youtube.com/watch?v=k3Jd8sLq0Pw"
    visits = [visit_of(f"{url}{more} Bees - YouTube") for more in ("", "&t=94s&list=WL&index=4")]
    assert [page.url for page in sift(*visits).pages] == [url]


@pytest.mark.parametrize("line", NOTICES)
def test_promise_4_a_notice_about_the_user_is_private_on_any_site(sift, line):
    assert sift(visit_of(line, dwell=600, signal="bookmark")).skipped == {"personal": 1}


@pytest.mark.parametrize(
    "line",
    [
        "https://money.example/guides/raise-your-credit-score How to raise your credit score",
        "https://tube.example/watch?v=k3Jd8sLq0Pw Your blood test results explained - Tube",
    ],
)
def test_advice_that_speaks_to_its_reader_is_no_notice(sift, line):
    assert sift(visit_of(line)).pages


def test_a_repository_that_the_user_works_in_is_not_reading(sift):
    issue = visit_of("https://github.com/fen/api/issues/12 Export is slow · Issue #12 · fen/api")
    other = visit_of("https://github.com/ana/kit/issues/7 Export is slow · Issue #7 · ana/kit")
    working = visit_of("https://github.com/fen/api/compare/main...fix Comparing · fen/api")
    assert len(sift(issue, other).pages) == 2
    assert [page.url for page in sift(issue, other, working).pages] == [other.url]


def test_a_doubtful_page_just_after_a_sign_in_stays_out(sift):
    page = visit_of("https://harborlight.org/9 Thirty Small Ghost Towns")
    sign_in = visit_of("https://harborlight.org/login Sign in")
    assert not sift(sign_in._replace(at=page.at - 60), page).pages
    assert sift(sign_in._replace(at=page.at - HOUR), page).pages


def test_a_manual_may_be_opened_on_more_days_than_an_article(sift):
    lines = [ARTICLE, "https://quill.example/docs/time Dates and time zones | Quill"]
    sifted = sift(*(visit_of(line, 1e9 + day * DAY) for line in lines for day in range(9)))
    assert [page.site for page in sifted.pages] == ["quill.example"]


def test_promise_4_only_a_page_known_not_to_be_sensitive_is_quotable(context):
    learn(
        context,
        ARTICLE,
        "https://paper.example/news/a-1 What I wish I had known before my first AA meeting",
        "https://talk.example/r/depression/comments/abc12/today It was a better day today",
    )
    keys = context.store.column("SELECT key FROM pages ORDER BY id")
    assert len(keys) == 3
    assert not pages.quotable_keys(context.store, keys)
    classify_pages(context)
    assert pages.quotable_keys(context.store, keys) == {keys[0]}

    learn(context, f"{ARTICLE.split()[0]} Storm blamed for a rise in drinking and addiction")
    assert not pages.quotable_keys(context.store, keys)


def test_sensitive_subjects_are_known_by_meaning_too(context):
    titles = {
        "Why does my knee hurt when I climb stairs?": True,
        "I owe more than I earn and the letters keep coming": True,
        "Telling my mum that I like girls": True,
        "Losing my belief in God": True,
        "Ferrari unveils its car for the new season": False,
        "How to bake a rye loaf": False,
    }
    assert {title: is_sensitive(title, meaning_of(context, title)) for title in titles} == titles


@pytest.mark.parametrize(
    ("line", "outcome", "title"),
    [
        ("https://shop.example/products/kettle Steel kettle 1.7L", None, "Steel kettle 1.7L"),
        ("https://paper.example/the-case-for-walking", None, "The case for walking"),
        ("https://paper.example/a/17", None, "paper.example/a/17"),
        ("https://mail.example.org/inbox/4 Lunch?", "private", None),
        (NOTICES[0], "private", None),
        ("https://gossip.example/a/1 Who wore it best", "excluded", None),
        ("ftp://paper.example/a", "not a web page", None),
    ],
)
def test_a_link_added_on_purpose_is_kept_unless_private(context, line, outcome, title):
    set_excluded(context, "gossip.example", True)
    assert add_link(context, *visit_of(line, context.now())[:3]) == outcome
    assert context.store.value("SELECT title FROM pages") == title


def test_no_model_loads_for_an_added_link_or_when_nothing_waits(context):
    learn(context, ARTICLE)
    classify_pages(context)
    program = """if True:
        import sys
        from pria.assistant.context import open_context
        from pria.assistant.history import classifying, intake
        from pria.home import Home
        with open_context(Home.of_user()) as context:
            classifying.classify_pages(context)
            assert intake.add_link(context, "https://a.org/b", "Your loan, explained", 1) is None
        assert "numpy" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", program], check=True)


def test_promise_5_a_page_forgotten_under_its_former_key_stays_out(context):
    url = "https://paper.example/news/storm-closes-the-road?si=1"
    forgotten.add_for_good(context.store, "page", url.removeprefix("https://"), [], context.now())
    assert learn(context, f"{url} Storm closes the coast road").skipped == {"forgotten": 1}
