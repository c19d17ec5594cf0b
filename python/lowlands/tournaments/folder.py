"""A tournament's folder of records, in which it neither replaces nor adopts another run's."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from lowlands._files import has_content, read_table
from lowlands._saved import IDENTITY
from lowlands.errors import LowlandsError, RecordError
from lowlands.record import Record
from lowlands.tournaments.games import Games
from lowlands.tournaments.playing import Played
from lowlands.tournaments.schedule import Schedule

_TAG = "tournament"
_NAME = re.compile(r"(game|failed)-(\d{6,8})\.json")


class RecordFolder:
    def __init__(self, path: Path, schedule: Schedule, mark: str, overwrite: bool) -> None:
        """`mark` is the tag of this tournament's records."""
        self._path, self._schedule, self._mark, self._overwrite = path, schedule, mark, overwrite
        self._finished: set[int] = set()
        # The games whose records may be replaced by others that went differently.
        self._unfinished: set[int] = set()

    def take_stock(self, games: int, saved: Games) -> None:
        """Find this tournament's records among the first `games`, and refuse anything else."""
        for file in sorted(self._path.iterdir()):
            named = _NAME.fullmatch(file.name)
            if named is None or (number := int(named[2])) >= games or not has_content(file):
                continue
            try:
                record = read_table(file, RecordError)
            except RecordError:
                record = {}
            is_failed = named[1] == "failed"
            scores = None if is_failed else _scores(saved, number)
            # Someone who plays on from a record, or makes notes in it, adds tags.
            is_untouched = record.get("tags") == {_TAG: self._mark}
            if not self._is_own(record, number, scores) or (
                is_failed and "tags" in record and not is_untouched
            ):
                self._require_overwrite(file)
            elif scores is not None:
                self._finished.add(number)
            elif len(saved) and is_untouched and not is_failed:
                # The run that is resumed was stopped between this record and its result.
                self._unfinished.add(number)

    def _is_own(self, record: dict[str, Any], number: int, scores: list[float] | None) -> bool:
        result = record.get("result")
        if not isinstance(result, dict) or scores not in (None, result.get("scores")):
            return False
        if isinstance(tags := record.get("tags"), dict) and _TAG in tags:
            return bool(tags[_TAG] == self._mark)
        # A record of release 1.0.0 has no tag, and is known by its deal and its players.
        own = self._begun(number).to_dict()
        return all(record.get(key) == own[key] for key in (*IDENTITY, "names", "generator"))

    def _require_overwrite(self, file: Path) -> None:
        if not self._overwrite:
            raise LowlandsError(
                f"{file} is from another run: choose another folder, "
                "or replace it with --overwrite (overwrite=True in Python)"
            )

    def holds(self, number: int) -> bool:
        """Whether the record of a saved game is here."""
        return number in self._finished

    def add(self, played: Played) -> None:
        for number, moves in played.moves.items():
            record, file = self._recorded(number, moves), self._file("game", number)
            if self._overwrite or number in self._unfinished or not has_content(file):
                record.save(file)
            elif not _tells_of(file, record):
                self._require_overwrite(file)
            self._file("failed", number).unlink(missing_ok=True)
        if (failure := played.failure) is not None:
            self._recorded(failure.number, failure.moves).save(self._file("failed", failure.number))

    def _file(self, kind: str, number: int) -> Path:
        return self._path / f"{kind}-{number:06}.json"

    def _begun(self, number: int) -> Record[Any]:
        names = [self._schedule.settings["bots"][bot] for bot in self._schedule.seating(number)]
        return Record(self._schedule.start(number), names, {_TAG: self._mark})

    def _recorded(self, number: int, moves: list[int]) -> Record[Any]:
        record = self._begun(number)
        for move in moves:
            record.apply(move)
        return record


def _scores(saved: Games, number: int) -> list[float] | None:
    """A saved game's scores by seat."""
    row = int(np.searchsorted(saved.numbers, number))
    if row == len(saved) or saved.numbers[row] != number:
        return None
    scores: list[float] = saved.scores[row, np.argsort(saved.seats[row])].tolist()
    return scores


def _tells_of(file: Path, record: Record[Any]) -> bool:
    """Whether the file holds this very game. It is then left alone, with any notes in its tags."""
    return bool(read_table(file, RecordError).get("moves") == record.to_dict()["moves"])
