"""Figures 1 to 9, and the claims beside them."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes

from attack_lab.knn.attack import METRICS
from attack_lab.paper.claims import AGREES, DISAGREES, PARTLY
from attack_lab.paper.experiments import ATTACKED_SHARES, DRAWS, SWEEP_DRAWS
from attack_lab.report.html import Html, badge, grid, page, section, table, tag
from attack_lab.report.plots import COLOURS, Plot, estimate_in, legend_above, line, percents
from attack_lab.report.results import Row

_LABELS = {
    "ideal": "Ideal neighbourhoods",
    "target_in": "Target in neighbourhood",
    "yield": "Yield (distinct items)",
    "accuracy": "Accuracy",
}
_TONES = {AGREES: "good", PARTLY: "mixed", DISAGREES: "bad"}


def render(data: dict[str, Any]) -> str:
    return page(
        "Collaborative filtering under a Sybil attack",
        "The experiments of Frey, Guerraoui, Kermarrec and Rault (EuroSec 2015), run again on "
        f"{data['table']}: {data['ratings']:,} ratings by {data['users']:,} users of "
        f"{data['items']:,} items. Seed {data['seed']}.",
        _terms(data),
        section(
            "The paper's claims",
            "The paper measured MovieLens 100K. On another table, a disagreement shows that a "
            "claim does not carry over.",
            table(["The paper says", "This run", "Verdict"], map(_claim, data["claims"])),
        ),
        section("Who has a perfect counterpart", _histogram(data)),
        section(
            "One target at a time",
            f"{data['targets']:,} targets, {SWEEP_DRAWS} draws each. Bands are 95% intervals "
            "across targets.",
            grid(*(_against_counterparts(data, metric) for metric in METRICS)),
        ),
        _loners(data),
    )


def _terms(data: dict[str, Any]) -> Html:
    terms = {
        "Aux": "the share of the target's ratings that the attacker already knows.",
        "Ideal neighbourhood": "a Sybil's ten neighbours are the other nine and the target, so "
        "all that it is recommended comes from the target.",
        "Perfect counterpart": "a user whose ratings match the target's exactly, up to scale, on "
        "the items they share. The service cannot tell the two apart, which hides the target.",
        "Yield": "how many different items the ten Sybils are recommended.",
        "Accuracy": f"the share of those that the target rated {data['liked_from']:g} or more.",
    }
    return section(
        "The attack",
        "The service finds the ten users most like you, your neighbours, and recommends five "
        "items that they rated well. An attacker who knows some of a target's ratings copies them "
        "into ten fake accounts, the Sybils, and reads the rest off their recommendations.",
        tag("ul", *(tag("li", tag("b", f"{term}: "), text) for term, text in terms.items())),
    )


def _claim(row: Row) -> list[Html | str]:
    claim = tag("div", row["claim"], tag("small", row["test"]))
    return [claim, row["ours"], badge(row["verdict"], _TONES.get(row["verdict"], "plain"))]


def _histogram(data: dict[str, Any]) -> Html:
    counts, users = np.array([list(row.values()) for row in data["counterparts"]]).T
    caption = (
        "Figure 1. Users by number of perfect counterparts. "
        f"{data['users_without_counterpart']:,} have none."
    )
    plot = Plot(caption, "Perfect counterparts", "Users", wide=True)
    with plot.drawing() as axes:
        width = counts.max() // 400 + 1
        edges = np.arange(0, counts.max() + width + 1, width) - 0.5
        axes.hist(counts, edges.tolist(), weights=users, color=COLOURS[1], histtype="stepfilled")
    return plot.html


def _against_counterparts(data: dict[str, Any], metric: str) -> Html:
    rows = data["by_counterparts"]
    groups = list(dict.fromkeys(row["counterparts"] for row in rows))
    caption = f"Figure {2 + METRICS.index(metric)}. {_LABELS[metric]}, by counterparts."
    plot = Plot(caption, "The target's perfect counterparts", _LABELS[metric])
    with plot.drawing() as axes:
        for aux in dict.fromkeys(row["aux"] for row in rows):
            series, colour = [row for row in rows if row["aux"] == aux], colormaps["viridis_r"](aux)
            line(axes, range(len(groups)), series, metric, color=colour, label=f"{aux:.0%}")
        axes.set_xticks(range(len(groups)), groups, fontsize=9)
        _scale(axes, metric)
        legend_above(axes, 5, "Aux")
    return plot.html


def _loners(data: dict[str, Any]) -> Html:
    heading = "Users without a counterpart, alone and in parallel attacks"
    if not data["isolated"]:
        return section(
            heading, "Figures 6 to 9 follow such users, and this table has none to attack."
        )
    rows = (
        [f"{row['aux']:.0%}", *(_with_interval(row, metric) for metric in METRICS)]
        for row in data["isolated"]
    )
    return section(
        heading,
        f"{data['isolated_targets']} such users, {DRAWS} draws each. When many users are attacked "
        "at once, other teams' Sybils crowd into each neighbourhood.",
        grid(*(_against_aux(data, metric) for metric in METRICS)),
        "The line for one target, in numbers, with 95% intervals:",
        table(["Aux", *_LABELS.values()], rows),
    )


def _against_aux(data: dict[str, Any], metric: str) -> Html:
    series = {"One": data["isolated"]} | {
        f"{share:.0%}": [row for row in data["parallel"] if row["attacked"] == share]
        for share in ATTACKED_SHARES
    }
    caption = f"Figure {6 + METRICS.index(metric)}. {_LABELS[metric]}, by aux share."
    plot = Plot(caption, "Aux share", _LABELS[metric])
    with plot.drawing() as axes:
        for colour, (label, rows) in zip(COLOURS, series.items(), strict=False):
            line(axes, [row["aux"] for row in rows], rows, metric, color=colour, label=label)
        percents(axes.xaxis)
        _scale(axes, metric)
        legend_above(axes, 4, "Users attacked at once")
    return plot.html


def _scale(axes: Axes, metric: str) -> None:
    if metric == "yield":
        axes.set_ylim(bottom=0)
    else:
        axes.set_ylim(-0.02, 1.02)
        percents(axes.yaxis)


def _with_interval(row: Row, metric: str) -> str:
    form = ".1f" if metric == "yield" else ".2f"
    mean, low, high = estimate_in(row, metric)
    return f"{mean:{form}} ({low:{form}}–{high:{form}})"
