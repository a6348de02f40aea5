import pytest

from pria.language.names import count_names, full_names, tidy


@pytest.mark.parametrize(
    ("mention", "name"),
    [
        ("the White House", "White House"),
        ("The Beatles'", "Beatles"),
        ("Federer’s", "Federer"),
        ("the U.S.", "US"),
        ("Theresa  May", "Theresa May"),
        ("“C++”", "C++"),
        ("2019", ""),
        ("Mule Spotted Flexing All Its Muscles", ""),
    ],
)
def test_a_mention_is_trimmed_to_its_name(mention, name):
    assert tidy(mention) == name


def test_a_surname_joins_its_full_name():
    assert count_names(["Federer's", "Roger Federer", "FEDERER"]) == {"Roger Federer": 3}


@pytest.mark.parametrize(
    "mentions",
    [
        {"Williams": 3, "Serena Williams": 2, "Venus Williams": 2},
        {"Africa": 1, "South Africa": 5},
        {"America": 1, "Bank of America": 5},
        {"Washington": 40, "Denzel Washington": 1},
    ],
)
def test_names_that_may_differ_stay_apart(mentions):
    assert full_names(mentions) == {name: name for name in mentions}
