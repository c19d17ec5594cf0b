"""Keeps finished games: in memory, in the results file and as records."""

from __future__ import annotations

import os
import time
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

import lowlands
from lowlands._files import StrPath
from lowlands.errors import LowlandsError
from lowlands.tournaments import columns
from lowlands.tournaments.results import Results
from lowlands.tournaments.schedule import Played, Schedule

if TYPE_CHECKING:
    from numpy.typing import NDArray

# The file is replaced whole, so that it is valid whenever the run is killed. Waiting this many
# times as long as the last save took keeps the cost to a twentieth, however large it grows.
_REST = 20


class Ledger:
    def __init__(
        self, schedule: Schedule, games: int, out: StrPath | None, records: StrPath | None
    ):
        self._schedule, self._games, self._out = schedule, games, out
        self._records = None if records is None else Path(records)
        self._parts = [columns.from_rows([], schedule.game.players)]
        self._unsaved, self._next_save = True, 0.0
        if out is not None and Path(out).exists():
            self._resume(out)
        if self._records is not None:
            self._records.mkdir(parents=True, exist_ok=True)
        # A path that cannot be written is better found before the first game than after it.
        self.save()
        self._next_save = 0.0

    def _resume(self, out: StrPath) -> None:
        if Path(out).is_file() and Path(out).stat().st_size == 0:
            return
        saved, wanted = Results.load(out), self._schedule.settings
        saved._require(wanted, tuple(wanted), f"cannot resume {out}: it")
        if len(saved) and (reached := int(saved.numbers[-1]) + 1) > self._games:
            raise LowlandsError(
                f"cannot resume {out}: it has reached {reached:,} games, more than {self._games:,}"
            )
        self._parts, self._unsaved = [saved._columns], False

    def missing(self) -> NDArray[np.intp]:
        """The games to play: those without a result, or without a record if records are kept."""
        done = self.results().numbers
        if self._records is not None:
            with os.scandir(self._records) as files:
                present = {file.name for file in files}
            done = done[np.fromiter((_record_name(n) in present for n in done), np.bool_)]
        is_missing = np.ones(self._games, np.bool_)
        is_missing[done] = False
        return np.flatnonzero(is_missing)

    def add(self, played: Played) -> None:
        # Records go first, so that no saved game lacks one.
        for number, moves in played.moves.items():
            self._record(number, moves, "game")
        if (failure := played.failure) is not None:
            self._record(failure.number, failure.moves, "failed")
        self._parts.append(played.columns)
        self._unsaved = True
        self.save_if_due()

    def _record(self, number: int, moves: list[int], kind: str) -> None:
        if self._records is None:
            return
        names = [self._schedule.settings["bots"][bot] for bot in self._schedule.seating(number)]
        record = lowlands.Record(self._schedule.start(number), names=names)
        for move in moves:
            record.apply(move)
        record.save(self._records / _record_name(number, kind))
        if kind == "game":
            (self._records / _record_name(number, "failed")).unlink(missing_ok=True)

    def results(self) -> Results:
        self._parts = [columns.merge(self._parts)]
        return Results(self._schedule.settings, self._parts[0])

    def save_if_due(self) -> None:
        if time.monotonic() >= self._next_save:
            self.save()

    def save(self) -> None:
        if self._out is None or not self._unsaved:
            return
        started = time.monotonic()
        self.results().save(self._out)
        self._unsaved = False
        self._next_save = started + (time.monotonic() - started) * _REST


def _record_name(number: int, kind: str = "game") -> str:
    return f"{kind}-{number:06}.json"
