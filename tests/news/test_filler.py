"""The headlines are model-written."""

import pytest

from pria.news.filler import filler_kind


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Wordle today: the answer and hints for March 3", "puzzles"),
        ("Today’s NYT Strands hints for Monday", "puzzles"),
        ("This robot vacuum is 40% off today", "deals"),
        ("The best laptop deals this week", "deals"),
        ("Acme promo codes for March", "deals"),
        ("How to watch Leeds vs Hull: live stream and TV channel", "viewing guides"),
        ("Rovers vs City prediction, picks and odds", "betting tips"),
        ("Acme (YC W21) Is Hiring a Founding Engineer", "job adverts"),
        ("Your horoscope for the week ahead", "horoscopes"),
        ("Lotto results: Saturday's winning numbers", "lottery results"),
        ("Brexit deal: what it means for farmers", None),
        ("How the best manager deals with defeat", None),
        ("The best trade deals are yet to come, minister says", None),
        ("Tariffs wipe $40 billion off carmakers", None),
        ("Cottage goes on sale for £800,000", None),
        ("Families want answers over minister's connections", None),
        ("The creator of Wordle has a new game", None),
        ("Hiring slows as firms wait for the budget", None),
        ("Police quiz suspect over warehouse fire", None),
    ],
)
def test_filler_is_told_from_news_in_the_same_words(title, kind):
    assert filler_kind(title) == kind


def test_a_shopping_section_is_filler_and_a_business_section_is_not():
    assert filler_kind("A fine monitor", "https://gadgets.example/deals/monitor") == "deals"
    assert filler_kind("Acme buys Bolt", "https://wire.example/markets/deals/acme") is None
