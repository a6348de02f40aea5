import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pria.urls import clean_url, url_key, without_secrets


def test_all_spellings_of_a_page_share_a_key():
    spellings = [
        "https://www.Paper.com:443/a/?b=1&c=2&utm_source=x#top",
        "http://user:secret@m.paper.com./a/amp?c=2&b=1",
    ]
    assert {url_key(clean_url(url)) for url in spellings} == {"paper.com/a?b=1&c=2"}


@pytest.mark.parametrize(
    "tail",
    [
        "?token=abc",
        "?unlocked_article_code=1.x",
        "?u=sam%40fenwick.io",
        "?x=9f8e7d6c5b4a39281706",
        "?9f8e7d6c5b4a39281706",
        "?from=https%3A%2F%2Fmail.fenwick.io",
        "?X-Amz-Signature=1&api_key=2",
        "?q=my+diagnosis",
        ";jsessionid=A1",
    ],
)
def test_secrets_leave_the_address(tail):
    assert without_secrets(f"https://paper.com/a{tail}") == "https://paper.com/a"


@pytest.mark.parametrize("query", ["p=12", "id=10.1371/journal.pone.012", "author=ann&page=2"])
def test_what_names_the_page_stays(query):
    assert without_secrets(f"https://paper.com/?{query}") == f"https://paper.com/?{query}"


def test_half_a_surrogate_pair_is_no_address():
    assert clean_url("https://paper.com/a\udfa9") is None


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text("ab1./:?#&=@[]% \u2003é", max_size=25))
@example("⒌")
def test_cleaning_twice_changes_nothing(rest):
    cleaned = clean_url(f"https://{rest}")
    assert cleaned is None or clean_url(cleaned) == cleaned
