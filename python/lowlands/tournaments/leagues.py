"""Leagues: any number of bots, at every table that they can make, with pooled ratings."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

import numpy as np

from lowlands import _checks
from lowlands._files import StrPath, write_atomically
from lowlands.errors import LowlandsError
from lowlands.game import Game, require_game
from lowlands.tournaments import columns, elo, league_plot
from lowlands.tournaments.elo import Duels, Elo, Sprt, Verdict
from lowlands.tournaments.estimates import Estimate, Sample
from lowlands.tournaments.fixtures import Fixtures
from lowlands.tournaments.games import Games
from lowlands.tournaments.ledger import as_saved
from lowlands.tournaments.run import play_schedule
from lowlands.tournaments.schedule import BATCH_SIZE, Entrant

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy.typing import NDArray

MAX_GAMES = 1_000_000
_GAMES_EACH = 200
_GAMES_OF_A_TEST = 100_000


class Placing(NamedTuple):
    """How one bot did in a league."""

    bot: str
    rating: Elo
    """Points above the league's mean. With 400 more, a bot finishes ahead ten times as often."""
    games: int
    wins: Estimate | None
    """For each seat that it took. Like the score, it is None if the bot has yet to play."""
    score: Estimate | None


class League(Games):
    """The games of a league. A row's columns are the bots at that game's table."""

    _is_league = True

    @property
    def tables(self) -> NDArray[np.int8]:
        """Which bots played each game, as indices into `bots`."""
        return self._columns.get(columns.TABLE, self.seats)

    @functools.cached_property
    def _duels(self) -> Duels:
        # The rulebook's tie-breaks pick the winner, and points order the rest.
        bots, returns, scores = self.tables.astype(np.intp), self.returns, self.scores
        deals = self.deals
        if not self.is_contest:
            deals, rows = np.unique(deals, return_inverse=True)
            shape, cells = (len(deals), len(self.bots)), (rows, bots[:, 0])
            bots, returns, scores = np.full(shape, -1), np.zeros(shape), np.zeros(shape)
            bots[cells] = cells[1]
            returns[cells], scores[cells] = self.returns[:, 0], self.scores[:, 0]
        left, right = np.triu_indices(bots.shape[1], 1)
        _checks.require_memory(80 * len(deals) * len(left), "the ratings of these games")
        by_return, by_score = (
            np.sign(each[:, left] - each[:, right]) for each in (returns, scores)
        )
        ahead = (1 + np.where(by_return == 0, by_score, by_return)) / 2
        first, second = bots[:, left], bots[:, right]
        real = (first != second) & (first >= 0) & (second >= 0)
        return Duels(deals[real.nonzero()[0]], first[real], second[real], ahead[real])

    def standings(self) -> list[Placing]:
        """Each bot's rating, wins and mean score, the highest rating first. Empty without games."""
        placings = []
        for bot, rating in enumerate(elo.ratings(self._duels, len(self.bots)) if len(self) else ()):
            own = self.tables == bot
            wins = score = None
            if games := int(own.any(axis=1).sum()):
                wins = Sample.of(self.deals, self.returns, own, is_share=True).estimate()
                score = Sample.of(self.deals, self.scores, own).estimate()
            placings.append(Placing(self.bots[bot], rating, games, wins, score))
        return sorted(placings, key=lambda placing: -round(placing.rating.mean, 6))

    def cross_table(self) -> dict[str, dict[str, Estimate]]:
        """`table[a][b]` is how often a finished ahead of b. Bots that never met have no entry."""
        table: dict[str, dict[str, Estimate]] = {name: {} for name in self.bots}
        for bot, other in itertools.permutations(range(len(self.bots)), 2):
            deals, ahead = self._duels.of(bot, other)
            if len(deals):
                share = Sample.of(deals, ahead, is_share=True).estimate()
                table[self.bots[bot]][self.bots[other]] = share
        return table

    def verdict(self, sprt: Sprt | None = None) -> Verdict:
        """What a sequential test of two bots says. By default it is `Sprt()`.

        It reads whole deals in order, so games that were played after its decision change nothing.
        """
        _require_pair(len(self.bots))
        games = int(np.count_nonzero(self.numbers == np.arange(len(self))))
        whole = games // (self._settings["players"] if self.is_contest else 2)
        deals, ahead = self._duels.of(0, 1)
        totals, counts = (np.bincount(deals, each, whole)[:whole] for each in (ahead, None))
        return (sprt or Sprt()).judge(totals / counts)

    def to_dict(self) -> dict[str, Any]:
        """The settings, standings and cross table, ready for JSON."""
        return self._report(standings=self.standings(), cross_table=self.cross_table())

    def plot(self, kind: str = "svg") -> bytes:
        """The ratings and the cross table as a picture: "svg", "png" or "pdf"."""
        if not len(self):
            raise LowlandsError("there are no games to plot")
        ratings = {placing.bot: placing.rating for placing in self.standings()}
        return league_plot.draw(ratings, self.cross_table(), kind)

    def save_plot(self, path: StrPath) -> None:
        """Write `plot()` to a file, whose suffix gives the kind."""
        write_atomically(path, self.plot(Path(path).suffix[1:].lower()))

    def __str__(self) -> str:
        width = max(map(len, self.bots))
        lines = [
            f"{bot:{width}}  rating {rating}" + (f"  wins {wins}  score {score}" if games else "")
            for bot, rating, games, wins, score in self.standings()
        ]
        return "\n".join(lines) or "no games"


def _require_pair(bots: int) -> None:
    if bots != 2:
        raise LowlandsError(f"a sequential test compares two bots, not {bots}")


def league(
    game: Game[Any],
    bots: Sequence[Entrant] | Mapping[str, Entrant],
    games: SupportsIndex | None = None,
    seed: SupportsIndex = 0,
    *,
    sprt: Sprt | bool = False,
    out: StrPath | None = None,
    records: StrPath | None = None,
    executor: Executor | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    batch_size: SupportsIndex = BATCH_SIZE,
    progress: Callable[[int], object] | None = None,
    overwrite: bool = False,
) -> League:
    """Play from 2 to 32 bots against each other, whatever the number of seats, and rate them.

    Every choice of bots for the seats takes its turn, and plays a deal in each rotation. In a solo
    or cooperative game, every bot plays the same deals by itself. The arguments that are not
    listed here are those of `tournament`.

    Args:
        games: How many in all. By default a fair number that gives each bot at least 200.
        sprt: For two bots: stop as soon as this test has decided, or else after `games`, which is
            then 100,000 by default. True stands for `Sprt()`. `League.verdict` gives the result.
    """
    require_game(game)
    test = sprt if isinstance(sprt, Sprt) else Sprt() if _checks.flag(sprt, "sprt") else None
    schedule = Fixtures.of(as_saved(game, out), bots, seed, keeps_moves=bool(records))
    schedule = schedule.in_batches(batch_size)
    if test is not None:
        _require_pair(len(schedule.entrants))
    if games is None:
        games = _GAMES_OF_A_TEST if test else schedule.games_for(_GAMES_EACH)
    return play_schedule(
        schedule,
        League,
        _checks.integer(games, "the number of games", 1, MAX_GAMES),
        (executor, workers, scheduler),
        out=out,
        records=records,
        overwrite=overwrite,
        progress=progress,
        is_decided=(lambda so_far: so_far.verdict(test).accepted is not None) if test else None,
    )
