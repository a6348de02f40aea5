"""Plots, as images inside the page."""

import io
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from attack_lab.estimate import Estimate
from attack_lab.report.html import Html, tag

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = "#d55e00", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#333333", "#999999"

_STYLE: Any = {
    "text.parse_math": False,  # "$5 or $10" is a price, not a formula.
    "text.usetex": False,
    "svg.hashsalt": "attack-lab",  # The same seed gives the same file.
    "font.size": 10.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8ebf0",
    "legend.frameon": False,
    "legend.fontsize": 9.5,
}


class Plot:
    def __init__(self, caption: str, x_label: str, y_label: str, wide: bool = False) -> None:
        self._caption = caption
        self._labels = x_label, y_label
        self._size = (7.6, 4.2) if wide else (5.4, 3.9)
        self.html = Html("")

    @contextmanager
    def drawing(self) -> Iterator[Axes]:
        with matplotlib.rc_context(_STYLE):
            figure = Figure(self._size, layout="constrained")
            axes = figure.subplots()
            axes.set(xlabel=self._labels[0], ylabel=self._labels[1])
            yield axes
            image = io.BytesIO()
            figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
        source = f"data:image/svg+xml;base64,{b64encode(image.getvalue()).decode()}"
        picture = tag("img", src=source, alt=f"{self._labels[1]} against {self._labels[0]}")
        self.html = tag("figure", picture, tag("figcaption", self._caption))


def line(
    axes: Axes, x: Sequence[float], rows: Sequence[dict[str, Any]], metric: str, **style: Any
) -> None:
    """A metric's means, in a band that shows their intervals."""
    means, lows, highs = zip(*(estimate_in(row, metric) for row in rows), strict=True)
    [drawn] = axes.plot(x, means, marker="o", markersize=3.5, **style)
    axes.fill_between(x, lows, highs, color=drawn.get_color(), alpha=0.13, linewidth=0)


def estimate_in(row: dict[str, Any], metric: str) -> Estimate:
    return Estimate(row[metric], row[f"{metric}_low"], row[f"{metric}_high"])


def legend_above(axes: Axes, columns: int, title: str | None = None) -> None:
    axes.legend(
        loc="lower center", bbox_to_anchor=(0.5, 1), ncols=columns, title=title, columnspacing=1.2
    )


def percents(*scales: Any) -> None:
    for scale in scales:
        scale.set_major_formatter(PercentFormatter(1))
