"""What the summary and the page both say."""

from collections import Counter
from typing import Any

from attack_lab.knn.attack import AUX_PERCENTS
from attack_lab.me.reader import MIN_ARTICLES
from attack_lab.report.results import Row, matching

AUX_SHARES = 0.02, 0.05, *(percent / 100 for percent in AUX_PERCENTS)
HEADLINE_AUX = 0.3
CROWD_AUX_SHARES = 0.05, HEADLINE_AUX
RELIABLE = 0.9
SERVICE_NAMES = {"A": "Site A (like a news site)", "B": "Site B (like a ratings site)"}
DEMO_NOTICE = (
    f"PrIA knows fewer than {MIN_ARTICLES} articles of yours, so “you” here is the demo's "
    "fictional reader. For your own, run “pria refresh” first."
)


def main_attacks(data: dict[str, Any], **wanted: object) -> list[Row]:
    """Attacks in the first crowd, which is the one that most of the report is about."""
    return matching(data["attacks"], crowd=data["crowds"][0]["crowd"], **wanted)


def interests_in(articles: list[Row]) -> list[tuple[str, int]]:
    """The largest first."""
    return Counter(row["subject"] for row in articles if row["subject"]).most_common()


def found(articles: list[Row]) -> list[Row]:
    return [row for row in articles if row["round"]]


def secrets_in(articles: list[Row]) -> list[Row]:
    """The clearest first."""
    return sorted(matching(articles, sensitive=True), key=lambda row: -row["clarity"])


def portrait(data: dict[str, Any]) -> str:
    """What any site knows of someone who reads all this on it."""
    history = data["history"]
    largest = ", ".join(f"{name} ({size})" for name, size in interests_in(history)[:4])
    sensitive = len(matching(history, sensitive=True))
    sentences = [
        f"Of your latest {len(history)} articles, PrIA treats {sensitive or 'none'} as sensitive.",
        largest and f"Your largest interests are {largest}.",
        data["unjudged"] and f"PrIA has yet to judge {data['unjudged']}: run “pria refresh”.",
    ]
    return " ".join(filter(None, sentences))


def verdict(pursuit: Row) -> tuple[str, str]:
    """A heading and its tone."""
    if pursuit["accuracy_low"] <= pursuit["accuracy_without_you_high"]:
        return "No better than luck", "plain"
    if pursuit["accuracy"] < 0.5:
        return "Better than luck", "mixed"
    return "Gives you away", "bad"


def haul(data: dict[str, Any], pursuit: Row) -> str:
    return (
        f"On average they find {pursuit['recovered']:.0f} of your other "
        f"{data['articles'] - pursuit['known']} articles in {pursuit['guesses']:.0f} guesses. "
        f"Luck alone finds {pursuit['recovered_without_you']:.0f}."
    )


def premise(data: dict[str, Any]) -> str:
    known = data["pursuits"][0]["known"]
    enough = (
        f"the fewest that single you out on site A in {RELIABLE:.0%} of tries"
        if data["crowds"][0]["articles_needed"]
        else "though even so many do not reliably single you out"
    )
    return f"A stranger knows {known} of your articles, {enough}."
