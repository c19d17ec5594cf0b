"""The games of a tournament, and what they say of its bots."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from lowlands._files import StrPath
from lowlands.errors import LowlandsError
from lowlands.tournaments import columns, parquet
from lowlands.tournaments.columns import Columns
from lowlands.tournaments.estimates import Estimate, Sample

if TYPE_CHECKING:
    from numpy.typing import NDArray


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


class Results:
    """Read-only arrays with a row for each finished game, in order, and a column for each bot."""

    # A pickle of release 1.0.0 has none of its own.
    _fingerprints: parquet.Fingerprints | None = None

    def __init__(
        self,
        settings: dict[str, Any],
        table: Columns,
        fingerprints: parquet.Fingerprints | None = None,
    ) -> None:
        self._settings, self._columns, self._fingerprints = settings, table, fingerprints
        for column in table.values():
            column.flags.writeable = False

    @classmethod
    def load(cls, path: StrPath) -> Results:
        """Read what `save` or `out=` wrote, in this or any earlier release."""
        return cls(*parquet.read(path))

    def save(self, path: StrPath) -> None:
        """Write one Parquet file, whole or not at all."""
        parquet.write(path, self._settings, self._columns, self._fingerprints or [])

    @property
    def settings(self) -> dict[str, Any]:
        """The game's identity, the bots and the seed, as a new dict."""
        return copy.deepcopy(self._settings)

    @property
    def bots(self) -> tuple[str, ...]:
        """The bots' names, in the order given."""
        return tuple(self._settings["bots"])

    @property
    def numbers(self) -> NDArray[np.int64]:
        """Each game's number. Only a run that was cut short has gaps."""
        return self._columns["game"]

    @property
    def deals(self) -> NDArray[np.int64]:
        """Each game's index: `game.new_state(seed, index)` deals it."""
        return self._columns["deal"]

    @property
    def moves(self) -> NDArray[np.int32]:
        """How many moves the seats made in each game."""
        return self._columns["moves"]

    @property
    def seats(self) -> NDArray[np.int8]:
        """Where each bot sat."""
        return self._columns["seats"]

    @property
    def scores(self) -> NDArray[np.float64]:
        """Each bot's final points."""
        return self._columns["scores"]

    @property
    def returns(self) -> NDArray[np.float64]:
        """Each bot's share of the win."""
        return self._columns["returns"]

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

    @property
    def is_contest(self) -> bool:
        """False of a cooperative or a solo game."""
        return len(self.bots) > 1 and not self._settings["is_cooperative"]

    def _group(self, prefix: str) -> dict[str, NDArray[np.float32]]:
        named = self._columns.items()
        return {name[len(prefix) :]: column for name, column in named if name.startswith(prefix)}

    def _count_deals(self) -> int:
        return int(np.count_nonzero(np.bincount(self.deals)))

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

    def _require(self, wanted: dict[str, Any], keys: tuple[str, ...], what: str) -> None:
        """Raise unless these settings are as wanted. `what` stands for this run in the message."""
        for key in keys:
            if (own := self._settings.get(key)) != wanted[key]:
                raise LowlandsError(f"{what} was played with {key} {own!r}, not {wanted[key]!r}")

    def to_dict(self) -> dict[str, Any]:
        """The settings and standings, ready for JSON."""
        standings = [
            {
                "bot": bot,
                "wins": wins.to_dict(),
                "score": score.to_dict(),
                "rating": None if rating is None else rating._asdict(),
            }
            for bot, wins, score, rating in self.standings()
        ]
        counts = {"games": len(self), "deals": self._count_deals()}
        return self.settings | counts | {"standings": standings}

    def __len__(self) -> int:
        return len(self.numbers)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Results):
            return NotImplemented
        ours, theirs = self._columns, other._columns
        alike = self._settings == other._settings and ours.keys() == theirs.keys()
        return alike and all(np.array_equal(ours[name], theirs[name]) for name in ours)

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"<Results of {len(self):,} games of {self._settings['game']}: {self.bots}>"

    def __str__(self) -> str:
        width = max(map(len, self.bots))
        lines = [
            f"{bot:{width}}  wins {wins}  score {score}"
            + (f"  rating {rating.mu:.1f} ± {rating.sigma:.1f}" if rating else "")
            for bot, wins, score, rating in self.standings()
        ]
        return "\n".join(lines) or "no games"
