"""The finished games of a tournament or a league, as arrays and as a file."""

import copy
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lowlands._files import StrPath
from lowlands.errors import LowlandsError
from lowlands.tournaments import parquet
from lowlands.tournaments.columns import Columns
from lowlands.tournaments.estimates import for_json


class Games:
    """Read-only arrays with a row for each finished game, in order, and a column for each bot."""

    _is_league = False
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
    def load(cls, path: StrPath) -> Self:
        """Read what `save` or `out=` wrote, in this or any earlier release."""
        settings, table, fingerprints = parquet.read(path)
        if bool(settings.get("league")) != cls._is_league:
            own, other = ("league", "tournament") if cls._is_league else ("tournament", "league")
            raise LowlandsError(f"{path}: these are the results of a {other}, not of a {own}")
        return cls(settings, table, fingerprints)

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
    def is_contest(self) -> bool:
        """False of a cooperative or a solo game."""
        return self._settings["players"] > 1 and not self._settings["is_cooperative"]

    def _count_deals(self) -> int:
        return int(np.count_nonzero(np.bincount(self.deals)))

    def _report(self, **findings: object) -> dict[str, Any]:
        counts = {"games": len(self), "deals": self._count_deals()}
        return {**self.settings, **counts, **for_json(findings)}

    def _require(self, wanted: dict[str, Any], keys: tuple[str, ...], what: str) -> None:
        """Raise unless these settings are as wanted. `what` stands for this run in the message."""
        for key in keys:
            if (own := self._settings.get(key)) != wanted[key]:
                raise LowlandsError(f"{what} was played with {key} {own!r}, not {wanted[key]!r}")

    def __len__(self) -> int:
        return len(self.numbers)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Games):
            return NotImplemented
        ours, theirs = self._columns, other._columns
        alike = self._settings == other._settings and ours.keys() == theirs.keys()
        return alike and all(np.array_equal(ours[name], theirs[name]) for name in ours)

    def __repr__(self) -> str:
        games = f"{len(self):,} games of {self._settings['game']}"
        return f"<{type(self).__name__} of {games}: {self.bots}>"
