"""Elo ratings from duels, and the sequential test of one bot against another.

A duel compares two bots in one deal. The duels of a deal are not independent, so every interval
takes the deal as its unit.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lowlands import _checks
from lowlands.errors import LowlandsError
from lowlands.tournaments.estimates import Estimate, student

# A lead of 400 points is odds of ten to one.
_POINTS_PER_LOG_ODDS = 400 / math.log(10)
# The squared error that is added to those seen, so that a run in which every deal went alike
# claims no certainty. It is that of two tosses of a coin.
_DOUBT = 0.5
_MOST_ELO = 1000


class Elo(Estimate):
    """A rating, or a difference of two. It prints as a whole number with its sign."""

    __slots__ = ()

    def show(self, value: float, sign: str = "+") -> str:
        return f"{value:+z.0f}"


class Duels(NamedTuple):
    """Each array has an entry for each duel."""

    deals: NDArray[np.int64]
    first: NDArray[np.intp]
    second: NDArray[np.intp]
    ahead: NDArray[np.float64]
    """1 if the first finished ahead of the second, 0 if behind, and a half for a tie."""

    def of(self, bot: int, other: int) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The deals of two bots' duels, and how each went for `bot`."""
        own = (self.first == bot) & (self.second == other)
        theirs = (self.first == other) & (self.second == bot)
        return self.deals[own | theirs], np.where(own, self.ahead, 1 - self.ahead)[own | theirs]


def _logistic(log_odds: NDArray[np.float64]) -> NDArray[np.float64]:
    chances: NDArray[np.float64] = 0.5 + 0.5 * np.tanh(log_odds / 2)
    return chances


def _laplacian(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    matrix: NDArray[np.float64] = np.diag(weights.sum(axis=1)) - weights
    return matrix


def ratings(duels: Duels, bots: int) -> list[Elo]:
    """The Bradley-Terry model's likeliest ratings, with a mean of 0 and sandwich intervals.

    Each bot also has one imagined tie, spread over the others, which keeps a sweep finite.
    """
    imagined = (1 - np.eye(bots)) / (bots - 1)
    won = imagined / 2
    np.add.at(won, (duels.first, duels.second), duels.ahead)
    np.add.at(won, (duels.second, duels.first), 1 - duels.ahead)
    met, strengths = won + won.T, np.zeros(bots)
    for _ in range(200):
        expected = _logistic(strengths[:, None] - strengths)
        inverse = np.linalg.pinv(_laplacian(met * expected * (1 - expected)), hermitian=True)
        step = inverse @ (won - met * expected).sum(axis=1)
        # Newton's method may overshoot from far away.
        strengths += step / max(1.0, float(np.abs(step).max()))
        if np.abs(step).max() < 1e-9:
            break

    errors = duels.ahead - _logistic(strengths[duels.first] - strengths[duels.second])
    deals, numbers = np.unique(duels.deals, return_inverse=True)
    pulls = np.zeros((len(deals), bots))
    np.add.at(pulls, (numbers, duels.first), errors)
    np.add.at(pulls, (numbers, duels.second), -errors)
    variances = np.diag(inverse @ (pulls.T @ pulls + _DOUBT * _laplacian(imagined)) @ inverse)
    factor = student(len(deals) - 1) if len(deals) > 1 else math.inf
    means = ((strengths - strengths.mean()) * _POINTS_PER_LOG_ODDS).tolist()
    margins = (factor * np.sqrt(variances) * _POINTS_PER_LOG_ODDS).tolist()
    return [Elo(mean, mean - m, mean + m) for mean, m in zip(means, margins, strict=True)]


class Verdict(NamedTuple):
    """Where a sequential test stands."""

    accepted: Literal["H0", "H1"] | None
    """H1 if the first bot leads by `elo1`, H0 if by `elo0`, and None while that is open."""
    deals: int
    """How many it took, or has had so far."""
    llr: float
    """The logarithm of the likelihood ratio, of H1 to H0, after those."""
    lower: float
    upper: float

    def __str__(self) -> str:
        state = f"{self.accepted} accepted" if self.accepted else "undecided"
        ratio = f"LLR {self.llr:.2f} ({self.lower:.2f}, {self.upper:.2f})"
        return f"{state} after {self.deals:,} deal{'s' * (self.deals != 1)}: {ratio}"


@dataclass(frozen=True)
class Sprt:
    """Wald's sequential probability ratio test, of the first of two bots' lead over the second.

    Attributes:
        elo0: The lead under the hypothesis H0.
        elo1: The greater lead under H1.
        alpha: The chance of accepting H1 where H0 is true.
        beta: The chance of accepting H0 where H1 is true.
    """

    elo0: float = 0
    elo1: float = 50
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        for name in ("elo0", "elo1"):
            lead = _checks.real(getattr(self, name), name, -_MOST_ELO, _MOST_ELO)
            object.__setattr__(self, name, lead)
        for name in ("alpha", "beta"):
            object.__setattr__(self, name, _checks.positive(getattr(self, name), name, 0.4))
        if self.elo0 >= self.elo1:
            raise LowlandsError(
                f"elo0 must be below elo1, and {self.elo0:g} is not below {self.elo1:g}"
            )

    def judge(self, shares: NDArray[np.float64]) -> Verdict:
        """From the first bot's share of the duels in each deal, in order.

        The ratio is that for a normal distribution whose variance is fitted under each hypothesis.
        """
        lower = math.log(self.beta / (1 - self.alpha))
        upper = math.log((1 - self.beta) / self.alpha)
        means = _logistic(np.array([[self.elo0], [self.elo1]]) / _POINTS_PER_LOG_ODDS)
        errors = np.square(shares - means).cumsum(axis=1) + _DOUBT
        ratios = np.arange(1, len(shares) + 1) / 2 * np.log(errors[0] / errors[1])
        crossings = np.flatnonzero((ratios <= lower) | (ratios >= upper))
        if not len(crossings):
            return Verdict(None, len(shares), float(ratios[-1:].sum()), lower, upper)
        llr = float(ratios[crossings[0]])
        return Verdict("H1" if llr > 0 else "H0", int(crossings[0]) + 1, llr, lower, upper)
