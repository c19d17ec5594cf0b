"""The games of a tournament, and what they say of its bots."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lowlands.errors import LowlandsError
from lowlands.tournaments import columns
from lowlands.tournaments.estimates import Estimate, Sample
from lowlands.tournaments.games import Games


class Rating(NamedTuple):
    """An openskill rating under the Plackett-Luce model. All start at 25, give or take 25/3."""

    mu: float
    sigma: float


class Standing(NamedTuple):
    """How one bot did. Where nobody plays against anybody, there is no rating."""

    bot: str
    wins: Estimate
    score: Estimate
    rating: Rating | None


class Difference(NamedTuple):
    """How much better a bot did than the one in its place in another run of the same deals."""

    bot: str
    other: str
    wins: Estimate
    score: Estimate


class Results(Games):
    """Read-only arrays with a row for each finished game, in order, and a column for each bot."""

    @property
    def score_sheets(self) -> dict[str, NDArray[np.float32]]:
        """Points by scorepad category. Like the measures, it is empty without `measures=True`."""
        return self._group(columns.POINTS)

    @property
    def seat_measures(self) -> dict[str, NDArray[np.float32]]:
        """What the game counts of each bot's seat."""
        return self._group(columns.SEAT_MEASURE)

    @property
    def game_measures(self) -> dict[str, NDArray[np.float32]]:
        """What the game counts of the whole table: one number for each game."""
        return self._group(columns.GAME_MEASURE)

    def _group(self, prefix: str) -> dict[str, NDArray[np.float32]]:
        named = self._columns.items()
        return {name[len(prefix) :]: column for name, column in named if name.startswith(prefix)}

    def _samples(self, bot: int, rows: NDArray[np.intp]) -> tuple[Sample, Sample]:
        """Of wins and of scores."""
        deals = self.deals[rows]
        wins = Sample.of(deals, self.returns[rows, bot], is_share=True)
        return wins, Sample.of(deals, self.scores[rows, bot])

    def standings(self) -> list[Standing]:
        """Each bot's win share, mean score and rating, in the order given. Empty without games."""
        if not len(self):
            return []
        ratings = self._ratings() if self.is_contest else [None] * len(self.bots)
        standings = []
        for bot, name in enumerate(self.bots):
            wins, score = self._samples(bot, np.arange(len(self)))
            standings.append(Standing(name, wins.estimate(), score.estimate(), ratings[bot]))
        return standings

    def _ratings(self) -> list[Rating]:
        from openskill.models import PlackettLuce

        # A bot's strength does not drift, so no doubt is added between games.
        model = PlackettLuce(tau=0.0)
        teams = [[model.rating()] for _ in self.bots]
        for returns, scores in zip(self.returns, self.scores, strict=True):
            # The rulebook's tie-breaks pick the winner, and points order the rest.
            places = list(zip(returns.tolist(), scores.tolist(), strict=True))
            ranks = [float(sum(other > place for other in places)) for place in places]
            teams = model.rate(teams, ranks=ranks)
        return [Rating(rating.mu, rating.sigma) for (rating,) in teams]

    def compare(self, other: Results) -> list[Difference]:
        """This run minus another of the same seed, bot by bot, over the games that both hold."""
        if not isinstance(other, Results):
            raise TypeError(f"compare takes Results, not {type(other).__name__}")
        other._require(self._settings, ("game", "players", "seed", "rotate"), "the other")
        _, ours, theirs = np.intersect1d(
            self.numbers, other.numbers, assume_unique=True, return_indices=True
        )
        if not len(ours):
            raise LowlandsError("the two runs have no game in common")
        differences = []
        for bot, (name, other_name) in enumerate(zip(self.bots, other.bots, strict=True)):
            pairs = zip(self._samples(bot, ours), other._samples(bot, theirs), strict=True)
            differences.append(Difference(name, other_name, *(a.minus(b) for a, b in pairs)))
        return differences

    def to_dict(self) -> dict[str, Any]:
        """The settings and standings, ready for JSON."""
        return self._report(standings=self.standings())

    def __str__(self) -> str:
        width = max(map(len, self.bots))
        lines = [
            f"{bot:{width}}  wins {wins}  score {score}"
            + (f"  rating {rating.mu:.1f} ± {rating.sigma:.1f}" if rating else "")
            for bot, wins, score, rating in self.standings()
        ]
        return "\n".join(lines) or "no games"
