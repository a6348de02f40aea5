"""The headlines are model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pria.news.headlines import words_of
from pria.news.outlets import publisher
from pria.news.stories.happenings import report_of


@pytest.mark.parametrize(
    ("headline", "language", "kinds"),
    [
        ("Senate rejects the bill", "en", {"stopped"}),
        ("Senate votes to reject the bill", "en", {"stopped", "done"}),
        ("Senate likely to reject the bill", "en", set()),
        ("Did the Senate reject the bill?", "en", set()),
        ("Hikers feared dead", "en", set()),
        ("No arrests in museum theft", "en", set()),
        ("Mayor resigns after arrest", "en", {"departed"}),
        ("Die Wanderer bleiben vermisst", "de", set()),
        ("Vermisste Wanderer tot geborgen", "de", {"dead"}),
        ("Le Sénat rejette le projet de loi", "fr", {"stopped"}),
        ("Senat odrzucił ustawę", "pl", set()),
    ],
)
def test_only_what_is_stated_has_happened(headline, language, kinds):
    assert set().union(*report_of(headline, language).claims) == kinds


@pytest.mark.parametrize(
    ("headline", "toll"),
    [
        ("Twelve dead and 30 hurt in crash", 12),
        ("Magnitude 6.5 quake kills 1,200", 1200),
        ("Singer dies aged 81", 0),
        ("Boy, 6, killed in 2026 crash", 0),
    ],
)
def test_a_toll_is_no_age_year_or_magnitude(headline, toll):
    assert report_of(headline).toll == toll


@settings(derandomize=True, max_examples=200)
@given(st.text(max_size=60), st.sampled_from([None, "en", "de", "ja"]))
def test_any_headline_can_be_read(text, language):
    assert all(word.stem for word in words_of(text, language))
    assert report_of(f"{text} killed ²½ {text}", language).toll >= 0


def test_a_publisher_is_one_by_its_sites_and_its_name():
    names = {publisher(*each) for each in [("bbc.com", "X"), ("bbc.co.uk", ""), ("", "BBC News")]}
    assert len(names) == 1
    assert publisher("127.0.0.1", "Alder") != publisher("127.0.0.1", "Birch")
