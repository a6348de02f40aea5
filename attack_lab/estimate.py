"""A mean with its uncertainty."""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from attack_lab.arrays import Floats


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, sample: Floats, floor: float = -np.inf, ceiling: float = np.inf) -> "Estimate":
        """Student's 95% interval. One value says nothing about spread, and gets no width."""
        mean, size = float(sample.mean()), len(sample)
        reach = stdtrit(size - 1, 0.975) * sample.std(ddof=1) / size**0.5 if size > 1 else 0
        ends = max(mean - reach, floor), min(mean + reach, ceiling)
        return cls(round(mean, 5), *(round(float(end), 5) for end in ends))


def flattened(estimates: dict[str, Estimate]) -> dict[str, float]:
    """Columns for JSON and CSV: `yield`, `yield_low`, `yield_high` and so on."""
    return {
        name + suffix: value
        for name, estimate in estimates.items()
        for suffix, value in zip(("", "_low", "_high"), estimate, strict=True)
    }
