"""What the aggregator comes to believe, for each kind of client."""

from typing import Any

import numpy as np

from attack_lab.aggregator.adversary import FOLDS
from attack_lab.aggregator.clients import SEARCHES
from attack_lab.aggregator.page_tradeoff import tradeoff
from attack_lab.aggregator.run import CLIENTS, INTEREST_SHARE, MIN_READS, PRIA, SECTIONS
from attack_lab.report.html import Html, bullets, card, grid, page, section, table
from attack_lab.report.plots import COLOURS, Plot, estimate_in, legend_above, percents
from attack_lab.report.results import Row, matching

_SENDS = (
    "Sends every article that the reader opens.",
    f"Keeps the history private, but searches for its {SEARCHES} most characteristic words.",
    "Asks for the feeds in its settings, and ranks them on the laptop.",
)


def render(data: dict[str, Any]) -> str:
    return page(
        "What does a news aggregator learn about its readers?",
        f"{data['readers']:,} readers from a click log each get their news in three ways. The "
        "aggregator studies their requests, and guesses who has a sensitive interest.",
        section(
            "How far its belief moves",
            "Before it sees anything, the aggregator knows only how common an interest is: its "
            "prior. After seeing a reader's requests it has a new belief: its posterior. The "
            "difference, for readers who really have the interest, is the privacy that they "
            "have lost. Here it is in percentage points, averaged over the interests.",
            grid(
                *(
                    _client(data, row, sends)
                    for row, sends in zip(data["clients"], _SENDS, strict=True)
                )
            ),
            _bars(data),
            table(
                ["Interest", "Client", "Prior", "Posterior", "Difference (95% interval)", "AUC"],
                map(_row, data["beliefs"]),
            ),
            "AUC is the chance that the aggregator ranks an interested reader above another. "
            "0.50 is a coin toss.",
        ),
        tradeoff(data),
        _method(data),
    )


def _client(data: dict[str, Any], client: Row, sends: str) -> Html:
    gain = np.mean([row["gain"] for row in matching(data["beliefs"], client=client["client"])])
    sets = client["distinct_request_sets"]
    variety = (
        f"Every reader sends the same {client['median_requests']} requests."
        if sets == 1
        else f"The readers send {sets:,} different sets of requests."
    )
    tone = "good" if gain < 0.005 else "mixed" if gain < 0.4 else "bad"
    return card(client["client"], f"{100 * gain:+z.0f} points", f"{sends} {variety}", tone)


def _bars(data: dict[str, Any]) -> Html:
    caption = "Belief that a reader has the interest, among those who do, with 95% intervals."
    plot = Plot(caption, "Interest", "The aggregator's belief", wide=True)
    priors = matching(data["beliefs"], client=PRIA)
    places = np.arange(len(priors))
    with plot.drawing() as axes:
        axes.bar(
            places - 0.3, [row["prior"] for row in priors], 0.18, color="#b8bfca", label="Prior"
        )
        for step, (client, colour) in enumerate(zip(CLIENTS, COLOURS, strict=False)):
            rows = matching(data["beliefs"], client=client)
            means, lows, highs = np.array([estimate_in(row, "posterior") for row in rows]).T
            errors = means - lows, highs - means
            axes.bar(
                places - 0.1 + 0.2 * step, means, 0.18, yerr=errors, color=colour, label=client
            )
        axes.set_xticks(places, [row["subject"].title() for row in priors])
        axes.set_ylim(0, 1)
        axes.grid(False, axis="x")
        percents(axes.yaxis)
        legend_above(axes, 4)
    return plot.html


def _row(row: Row) -> list[str]:
    gain, low, high = (100 * value for value in estimate_in(row, "gain"))
    return [
        f"{row['subject'].title()} ({row['interested_readers']:,} readers)",
        row["client"],
        f"{row['prior']:.1%}",
        f"{row['posterior']:.1%}",
        f"{gain:+z.1f} points ({low:z.1f} to {high:z.1f})",
        f"{row['auc']:.2f}",
    ]


def _method(data: dict[str, Any]) -> Html:
    missing = [name for name in SECTIONS if not matching(data["beliefs"], subject=name)]
    untested = f"This log has too few labelled articles or readers to test {' or '.join(missing)}."
    return section(
        "How this was measured",
        bullets(
            [
                f"A reader has an interest if at least two articles, and {INTEREST_SHARE:.0%} of "
                f"all that they read, are in that category. Readers of fewer than {MIN_READS} "
                "articles are left out.",
                *([untested] if missing else []),
                "For each reader, a fresh PrIA with default settings was given their history, and "
                "its real request planner was asked what it would fetch. Nothing was fetched.",
                "The aggregator knows the category of every article. Its belief comes from a "
                f"logistic regression, fitted {FOLDS} times, never on the reader being judged. A "
                "cleverer adversary could learn more from requests that differ between readers, "
                "but nothing from requests that are all the same. A signed-in service could be "
                "certain, since it sees the very reading that defines the interest.",
                "Not measured: internet addresses, timing, feeds that a user adds, and the visits "
                f"to publishers that reading takes. Seed {data['seed']}.",
            ]
        ),
    )
