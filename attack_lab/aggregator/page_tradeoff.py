"""The part of the page that sets searching, with and without decoys, beside the shelf."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import StrMethodFormatter

from attack_lab.aggregator.clients import SEARCHES
from attack_lab.aggregator.tradeoff import (
    HIDDEN_SHARE,
    PLAIN,
    RANDOM_DECOYS,
    SEARCHERS,
    SHELVES,
    asks_for,
)
from attack_lab.report.html import Html, bullets, section, table
from attack_lab.report.plots import COLOURS, Plot, legend_above, percents
from attack_lab.report.results import Row, matching

_FINDS = "Share of the reader's next articles that it fetches"
_STYLES: dict[str, Any] = {
    client: {"color": COLOURS[colour], "marker": marker, "label": client}
    for client, colour, marker in zip((*SEARCHERS, *SHELVES), (1, 3, 4, 2, 6), "o^vsx", strict=True)
}


def tradeoff(data: dict[str, Any]) -> Html:
    rows = data["tradeoff"]
    return section(
        "Can decoys hide a search?",
        f"A client can hide its {SEARCHES} searches among decoys: random words, or the whole "
        "searches of other readers. Or it can do as PrIA does, and fetch the same shelf as "
        "everyone else. The best place is the bottom right: it finds all, and leaks nothing.",
        _leak_against_finds(rows),
        _finds_against_cost(rows),
        table(
            ["Client", "Asks for", "Articles fetched", "Finds", "Leak", "AUC"],
            map(_row, rows),
        ),
        bullets(
            [
                f"Finds: the latest {HIDDEN_SHARE:.0%} of each reader's articles are hidden from "
                "the client, and this is the share of them among all that it then fetches. "
                "Ranking them is not measured.",
                "A search returns every headline with its word, and a decoy's results count too. "
                "Decoys never change, which is their best case: fresh ones each day would leave "
                "the real searches standing out.",
                "A click log names no feeds, so a shelf here is a slice of the log's "
                f"{data['articles']:,} articles. “The most read”, by other readers at the same "
                "time, is a best case, since the logged site promoted those very articles. “At "
                "random” is a worst case. How much of this log PrIA's own shelf would carry is "
                "not known. Its leak is that of PrIA's real requests.",
            ]
        ),
    )


def _leak_against_finds(rows: list[Row]) -> Html:
    caption = "The leak is averaged over the interests. Numbers count the searches + the decoys."
    plot = Plot(caption, _FINDS, "Leak: rise in the aggregator's belief", wide=True)
    with plot.drawing() as axes:
        _draw(axes, rows, "finds", "gain")
        # Both kinds of decoy come in the same numbers, and lie too close to label twice.
        for row in *matching(rows, client=PLAIN), *matching(rows, client=RANDOM_DECOYS):
            label = f"{row['searches']} + {row['decoys']}".removesuffix(" + 0")
            place = row["finds"], row["gain"]
            axes.annotate(label, place, (7, 3), textcoords="offset points", size=9)
        axes.set_xlim(0, 1)
        percents(axes.xaxis, axes.yaxis)
    return plot.html


def _finds_against_cost(rows: list[Row]) -> Html:
    caption = "The same clients, by how much they download."
    plot = Plot(caption, "Articles fetched for each reader", "Next articles found", wide=True)
    with plot.drawing() as axes:
        _draw(axes, rows, "articles_fetched", "finds")
        axes.set(xscale="log", ylim=(0, 1))
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axes.xaxis.set_minor_formatter("")
        percents(axes.yaxis)
    return plot.html


def _draw(axes: Axes, rows: list[Row], x: str, y: str) -> None:
    for client, style in _STYLES.items():
        own = matching(rows, client=client)
        axes.plot([row[x] for row in own], [row[y] for row in own], **style)
    legend_above(axes, 3)


def _row(row: Row) -> list[str]:
    return [
        row["client"],
        asks_for(row),
        f"{row['articles_fetched']:,}",
        f"{row['finds']:.0%}",
        f"{100 * row['gain']:+z.1f} points",
        f"{row['auc']:.2f}",
    ]
