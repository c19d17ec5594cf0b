"""Which bots of a league meet in which deal."""

import functools
import itertools
import zlib
from typing import Any

from lowlands.errors import LowlandsError
from lowlands.game import Game
from lowlands.tournaments import columns
from lowlands.tournaments.schedule import Schedule, rotation

MAX_BOTS = 32


@functools.cache
def tables_of(bots: int, seats: int) -> tuple[tuple[int, ...], ...]:
    """Every choice of bots for the seats. With too few bots, each takes as many seats as it can.

    A table is followed by its shifts, in which each bot is replaced by the next. Those give all
    the bots equally many games, so a league is nearly fair wherever it stops.
    """
    firsts = (
        itertools.combinations(range(bots), seats)
        if bots >= seats
        else [tuple(seat % bots for seat in range(seats))]
    )
    tables: dict[tuple[int, ...], None] = {}
    # In a scrambled order, since bots that are listed side by side would otherwise meet first.
    for first in sorted(firsts, key=lambda table: zlib.crc32(bytes(table))):
        if first not in tables:
            shifts = (sorted((bot + shift) % bots for bot in first) for shift in range(bots))
            tables |= dict.fromkeys(map(tuple, shifts))
    return tuple(tables)


class Fixtures(Schedule):
    """Each deal goes to the next table, which plays it in every rotation.

    Where no seats compete, each bot plays every deal by itself, in all the seats.
    """

    @classmethod
    def _kind(cls, game: Game[Any], bots: int) -> dict[str, Any]:
        if not 2 <= bots <= MAX_BOTS:
            raise LowlandsError(f"a league has from 2 to {MAX_BOTS} bots, not {bots}")
        return {"league": True}

    @property
    def _is_contest(self) -> bool:
        return self.game.players > 1 and not self.game.is_cooperative

    @property
    def _tables(self) -> tuple[tuple[int, ...], ...]:
        return tables_of(len(self.entrants), self.game.players)

    def games_for(self, each: int) -> int:
        """A fair number of games, in which every bot has at least so many."""
        bots, seats = len(self.entrants), self.game.players
        if not self._is_contest:
            return each * bots
        least = -(-each * bots // min(seats, bots))
        whole = len(self._tables) * seats
        step = whole if whole <= 2 * least else bots * seats
        return -(-least // step) * step

    def deal(self, number: int) -> int:
        return number // (self.game.players if self._is_contest else len(self.entrants))

    def table(self, number: int) -> tuple[int, ...]:
        if not self._is_contest:
            return (number % len(self.entrants),) * self.game.players
        return self._tables[self.deal(number) % len(self._tables)]

    def order(self, number: int) -> list[int]:
        if not self._is_contest:
            return list(range(self.game.players))
        deal, turn = divmod(number, self.game.players)
        # Each table goes through the orders by itself, and no two neighbours begin alike.
        visit, table = divmod(deal, len(self._tables))
        return rotation(self.game.players, visit + table, turn)

    def describe(self, number: int) -> dict[str, Any]:
        return super().describe(number) | {columns.TABLE: self.table(number)}
