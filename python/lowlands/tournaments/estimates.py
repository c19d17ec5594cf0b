"""Means with 95% intervals. The games of one deal are not independent, so the deal is the unit."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_NORMAL = 1.959963984540054
# Student's t for 1 to 4 degrees of freedom, where the series in `student` is too coarse.
_STUDENT = (12.706205, 4.302653, 3.182446, 2.776445)


class Estimate(NamedTuple):
    """A mean and its 95% interval. One deal alone gives an interval without bounds."""

    mean: float
    low: float
    high: float

    def show(self, value: float, sign: str = "-") -> str:
        """A number in this estimate's unit."""
        return f"{value:{sign}z.2f}"

    def text(self, sign: str = "-") -> str:
        """The mean and the interval. With "+", positive numbers have a sign too."""
        mean, low, high = (self.show(value, sign) for value in self)
        return f"{mean} [{low}, {high}]" if math.isfinite(self.low) else mean

    def to_dict(self) -> dict[str, float | None]:
        """For JSON, which has no infinity: a missing bound is None."""
        return {name: x if math.isfinite(x) else None for name, x in self._asdict().items()}

    def __str__(self) -> str:
        return self.text()


class Share(Estimate):
    """An estimate of a part of the whole, or of a change in one. It prints as a percentage."""

    __slots__ = ()

    def show(self, value: float, sign: str = "-") -> str:
        return f"{value:{sign}z.1%}"


def for_json(report: Any) -> Any:
    """A report with its estimates and other named tuples as dicts."""
    if isinstance(report, Estimate):
        return report.to_dict()
    if isinstance(report, list):
        return list(map(for_json, report))
    fields = report._asdict() if hasattr(report, "_asdict") else report
    return {k: for_json(v) for k, v in fields.items()} if isinstance(fields, dict) else fields


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by the Cornish-Fisher series."""
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    z = _NORMAL
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / math.pow(freedom, power) for power, term in enumerate(terms, 1))


def _margin(errors: NDArray[np.float64], deals: int) -> float:
    if deals < 2:
        return math.inf
    return student(deals - 1) * math.sqrt(float(np.square(errors).sum()) * deals / (deals - 1))


@dataclass(frozen=True, eq=False)
class Sample:
    """A weighted mean, kept as each deal's total and weight. The weights are not all zero."""

    totals: NDArray[np.float64]
    weights: NDArray[np.float64]
    is_share: bool

    @classmethod
    def of(
        cls,
        deals: NDArray[np.int64],
        values: NDArray[Any],
        weights: NDArray[Any] | None = None,
        *,
        is_share: bool = False,
    ) -> Sample:
        """From a value, or a row of values, for each game."""
        weighed = np.ones(values.shape) if weights is None else weights.astype(np.float64)

        def by_deal(numbers: NDArray[Any]) -> NDArray[np.float64]:
            return np.bincount(deals, numbers.reshape(len(deals), -1).sum(axis=1)).astype(float)

        return cls(by_deal(values * weighed), by_deal(weighed), is_share)

    @property
    def _mean(self) -> float:
        return float(self.totals.sum() / self.weights.sum())

    @property
    def _errors(self) -> NDArray[np.float64]:
        """How far each deal pulls the mean."""
        return (self.totals - self._mean * self.weights) / float(self.weights.sum())

    def estimate(self) -> Estimate:
        mean, deals = self._mean, int(np.count_nonzero(self.weights))
        if self.is_share:
            return self._wilson(min(max(mean, 0.0), 1.0), deals)
        margin = _margin(self._errors, deals)
        return Estimate(mean, mean - margin, mean + margin)

    def _wilson(self, share: float, deals: int) -> Share:
        """Wilson's interval, for as many coin tosses as would vary as much as the deals do."""
        if deals < 2:
            return Share(share, 0.0, 1.0)
        spread = share * (1 - share)
        # The added ones keep a run in which every deal went alike from claiming certainty.
        observed = float(np.square(self._errors * deals).sum())
        tosses = deals * (deals * spread + 1) / (observed + 1)
        pull = student(deals - 1) ** 2 / tosses
        centre = (share + pull / 2) / (1 + pull)
        margin = math.sqrt(pull * spread + pull**2 / 4) / (1 + pull)
        low, high = max(centre - margin, 0.0), min(centre + margin, 1.0)
        return Share(share, min(low, share), max(high, share))

    def minus(self, other: Sample) -> Estimate:
        """The difference from a sample of the same deals, in which their luck cancels."""
        mean = self._mean - other._mean
        deals = int(min(np.count_nonzero(self.weights), np.count_nonzero(other.weights)))
        errors = self._errors - other._errors
        if self.is_share:
            # As in `_wilson`: allow for one more deal, which goes the other way.
            margin = _margin(np.append(errors, 1 / deals), deals)
            return Share(mean, max(mean - margin, -1.0), min(mean + margin, 1.0))
        margin = _margin(errors, deals)
        return Estimate(mean, mean - margin, mean + margin)
