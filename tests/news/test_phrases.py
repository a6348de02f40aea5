import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pria.news.phrases import Phrases, folded


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("Donald Trump", "Trump says he will sign the bill"),
        ("donald trump", "What Trump’s order means"),
        ("Nicolas Maduro", "Why President Maduro Stayed"),
        ("Robert F. Kennedy Jr.", "Kennedy defends the new advice"),
        ("WHO", "WHO warns of a new strain"),
        ("WHO", "The W.H.O. has a new chief"),
        ("U.S.", "US strikes again"),
        ("NATO", "Nato meets in Brussels"),
        ("BITCOIN", "Why bitcoin fell"),
        ("Beyonce", "Beyoncé announces a tour"),
        ("Beyoncé", "BEYONCE LIVE"),
        ("Lodz", "Pożar w Łódź"),
        ("wildfire", "Wildfires spread north"),
        ("wildfires", "A wildfire spreads north"),
        ("cryptocurrency", "Cryptocurrencies slide"),
        ("tax", "Taxes will rise"),
        ("taxes", "A new tax on sugar"),
        ("spider-man", "Spider Man returns"),
        ("spider man", "Spider‑Man returns"),
        ("email", "Your e-mail is not safe"),
        ("e-mail", "Your email is not safe"),
        ("Trump", "An anti-Trump rally"),
        ("o'neill", "O’Neill’s return"),
        ("“art”", "Modern ART: a review"),
        ("c++", "Why C++ endures"),
        ("地震", "東京で地震が発生"),
        ("⚽", "Goals ⚽ galore"),
    ],
)
def test_a_phrase_is_found_however_it_is_spelt(typed, text):
    assert Phrases([typed, "zebra"]).found_in(text)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("WHO", "Who is the man who sold the bridge?"),
        ("US", "Join us"),
        ("AIDS", "Hearing aids get cheaper"),
        ("art", "A party starts"),
        ("Donald Trump", "Hearts trump spades"),
        ("Will Smith", "Steve Smith hits a century"),
        ("New York", "Floods reach York"),
        ("White House", "House passes the budget"),
        ("Manchester United", "United States votes"),
        ("Williams", "Prince William visits Wales"),
        ("news", "A new dawn"),
        ("Mars", "Floods mar the festival"),
        ("c++", "Vitamin C helps"),
        (".*", "Anything"),
    ],
)
def test_a_phrase_is_not_found_in_what_only_looks_like_it(typed, text):
    assert not Phrases([typed, "zebra"]).found_in(text)


def test_a_phrase_does_not_run_from_a_headline_into_its_summary():
    assert not Phrases(["bank holiday"]).found_in("Trouble at the bank", "Holiday plans are off")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(min_size=1, max_size=30).map(lambda text: " ".join(text.split())).filter(bool))
def test_whatever_is_typed_is_found_in_a_headline_that_quotes_it(typed):
    assert Phrases([typed]).found_in(f"Today: {typed} and more")


def test_spacing_makes_no_other_name_even_where_there_is_no_letter():
    assert folded(" 🔥  🔥 ") == folded("🔥 🔥") != folded("🔥")
