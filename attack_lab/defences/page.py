"""Leak against recommendation quality."""

from typing import Any

from attack_lab.defences.contenders import ATTACKS, DESIGNS
from attack_lab.defences.run import HEADLINE_AUX, HIDDEN_PERCENT
from attack_lab.report.html import Html, bullets, grid, page, section, table, tag
from attack_lab.report.plots import COLOURS, Plot, estimate_in, legend_above, line, percents
from attack_lab.report.results import Row, matching

_MARKERS = "osD^vPX*"
_LEAK = "Leak (accuracy gained)"


def render(data: dict[str, Any]) -> str:
    return page(
        "Can a recommender defend itself?",
        f"{len(DESIGNS)} ways to build a “people like you also liked” service, under "
        f"{len(ATTACKS)} attacks by fake accounts. {data['targets']:,} targets from "
        f"{data['table']} ({data['users']:,} users). Seed {data['seed']}.",
        section(
            "Leak against quality",
            "The attacker copies the part of a target's ratings that it knows into ten fake "
            "accounts (Sybils), and takes what they are recommended as guesses at the rest. Some "
            "guesses would be right anyway, because tastes overlap. So each attack is also run "
            "with the target taken out of the service, and the leak is the accuracy that the "
            "target's presence adds.",
            f"Quality is what honest users get: with {HIDDEN_PERCENT}% of everyone's ratings "
            "hidden, the share of their top five that is a hidden item they liked.",
            _trade_off(data),
            _findings(data),
        ),
        section(
            f"Every pairing, with {HEADLINE_AUX:.0%} known",
            "The leak to each attack and, under it, how many guesses are right on average.",
            table(
                ["Service", "Quality", *(attack.name for attack in ATTACKS)],
                (_row(data, place) for place in range(len(DESIGNS))),
            ),
        ),
        section(
            "How the leak changes with what is known",
            grid(*(_against_aux(data, attack.name, attack.about) for attack in ATTACKS)),
        ),
    )


def _worst(data: dict[str, Any], service: str) -> Row:
    """An attacker may use less than it knows, which against a threshold can pay."""
    rows = [row for row in matching(data["leaks"], service=service) if row["aux"] <= HEADLINE_AUX]
    return max(rows, key=lambda row: row["leak"])


def _trade_off(data: dict[str, Any]) -> Html:
    caption = (
        f"Each service under the attack that hurts it most, with up to {HEADLINE_AUX:.0%} of the "
        "target known. The bottom right is best. Bars are 95% intervals across users."
    )
    plot = Plot(caption, "Quality (liked share of the top five)", _LEAK, wide=True)
    with plot.drawing() as axes:
        for colour, marker, quality in zip(COLOURS, _MARKERS, data["quality"], strict=True):
            x = estimate_in(quality, "precision")
            y = estimate_in(_worst(data, quality["service"]), "leak")
            axes.plot([x.low, x.high], [y.mean] * 2, [x.mean] * 2, [y.low, y.high], color=colour)
            axes.plot(x.mean, y.mean, marker, color=colour, markersize=8, label=quality["service"])
        popular = data["most_popular_precision"]
        axes.axvline(popular, color="#566070", linestyle=":", label="Just the most popular")
        percents(axes.xaxis, axes.yaxis)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return plot.html


def _findings(data: dict[str, Any]) -> Html:
    def described(quality: Row) -> str:
        name, precision = quality["service"], quality["precision"]
        return f"{name.lower()} (quality {precision:.1%}, leak {_worst(data, name)['leak']:z.0%})"

    best = max(data["quality"], key=lambda row: row["precision"])
    by_leak = sorted(data["quality"], key=lambda row: _worst(data, row["service"])["leak"])
    most = max(matching(data["leaks"], aux=HEADLINE_AUX), key=lambda row: row["hits"])
    return bullets(
        [
            f"Best recommendations: {described(best)}.",
            f"Smallest leak: {described(by_leak[0])}.",
            f"Largest leak: {described(by_leak[-1])}.",
            f"Most items recovered: {most['hits']:.1f} for each target, by the "
            f"{most['attack'].lower()} attack on {most['service'].lower()}.",
            "All of them rank by mean rating, as in the paper, which favours obscure items. For "
            "scale, recommending the most popular items, with no neighbours at all, has "
            f"quality {data['most_popular_precision']:.1%}.",
            "A small leak means only that these attacks failed. No defence here hides anything "
            "from the service itself, which holds every rating.",
        ]
    )


def _row(data: dict[str, Any], place: int) -> list[Html | str]:
    def cell(row: Row) -> Html:
        right = f"{row['hits']:.1f}\u00a0of\u00a0{row['yield']:.1f}"
        return tag("div", f"{row['leak']:z.0%}", tag("small", right))

    design = DESIGNS[place]
    leaks = matching(data["leaks"], service=design.name, aux=HEADLINE_AUX)
    name = tag("div", design.name, tag("small", design.about))
    return [name, f"{data['quality'][place]['precision']:.1%}", *map(cell, leaks)]


def _against_aux(data: dict[str, Any], attack: str, about: str) -> Html:
    plot = Plot(f"{attack}. {about}", "Share of the target already known", _LEAK)
    with plot.drawing() as axes:
        for colour, design in zip(COLOURS, DESIGNS, strict=True):
            rows = matching(data["leaks"], service=design.name, attack=attack)
            line(axes, [row["aux"] for row in rows], rows, "leak", color=colour, label=design.name)
        axes.set_ylim(min(-0.05, *(row["leak_low"] for row in data["leaks"])), 1)
        axes.set_xticks(sorted({row["aux"] for row in data["leaks"]}))
        percents(axes.xaxis, axes.yaxis)
        legend_above(axes, 2)
    return plot.html
