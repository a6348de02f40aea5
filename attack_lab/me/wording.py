"""What the summary and the page both say."""

from typing import Any

from attack_lab.knn.attack import AUX_PERCENTS
from attack_lab.me.reader import MIN_ARTICLES
from attack_lab.report.results import Row, matching

AUX_SHARES = 0.02, 0.05, *(percent / 100 for percent in AUX_PERCENTS)
HEADLINE_AUX = 0.3
CROWD_AUX_SHARES = 0.05, HEADLINE_AUX
SERVICE_NAMES = {"A": "Site A (compares whole lists)", "B": "Site B (compares shared articles)"}
DEMO_NOTICE = (
    f"PrIA knows fewer than {MIN_ARTICLES} articles of yours, so “you” here is the demo's "
    "fictional reader. For your own, run “pria refresh” first."
)


def main_attacks(data: dict[str, Any], **wanted: object) -> list[Row]:
    """Attacks in the first crowd, which is the one that most of the report is about."""
    return matching(data["attacks"], crowd=data["crowds"][0]["crowd"], **wanted)
