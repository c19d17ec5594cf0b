"""Keeps finished games: in memory, in the results file and as records."""

import hashlib
import json
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from lowlands._catalog import load
from lowlands._choices import choices_of
from lowlands._files import StrPath, claimed, has_content
from lowlands._names import loose
from lowlands.errors import LowlandsError
from lowlands.game import Game
from lowlands.tournaments import columns, parquet
from lowlands.tournaments.fingerprints import fingerprint
from lowlands.tournaments.folder import RecordFolder
from lowlands.tournaments.games import Games
from lowlands.tournaments.playing import Played
from lowlands.tournaments.schedule import Schedule

# The file is replaced whole, so that it is valid whenever the run is killed. Waiting this many
# times as long as the last save took keeps the cost to a twentieth, however large it grows.
_REST = 20

Kind = TypeVar("Kind", bound=Games)


def saved_rules(path: StrPath | None, name: str) -> int | None:
    """The rules version of the results in a file, if there are any and they are of that game."""
    settings = parquet.read_settings(path) if path is not None and has_content(path) else {}
    version = settings.get("rules_version")
    is_that_game = loose(settings.get("game", "")) == loose(name)
    return version if is_that_game and isinstance(version, int) else None


def as_saved(game: Game[Any], out: StrPath | None) -> Game[Any]:
    """The game under the earlier rules of the results to resume, with the same choices."""
    version = saved_rules(out, game.name)
    if version is None or version >= game.rules_version:
        return game
    source, options = choices_of(game)
    return load(game.name, game.players, source, rules_version=version, **options)


class Ledger(Generic[Kind]):
    def __init__(
        self, schedule: Schedule, kind: type[Kind], games: int, out: StrPath | None
    ) -> None:
        self._schedule, self._kind, self._games, self._out = schedule, kind, games, out
        self._folder: RecordFolder | None = None
        self._parts = [columns.from_rows([], schedule.game.players)]
        self._fingerprints: parquet.Fingerprints = []
        self._unsaved, self._next_save = True, 0.0

    @contextmanager
    def open(self, records: StrPath | None, *, overwrite: bool) -> Iterator[None]:
        """It has the file and the folder to itself, and saves however the block ends."""
        with ExitStack() as claims:
            if self._out is not None or records is not None:
                self._fingerprints = [[fingerprint(entrant)] for entrant in self._schedule.entrants]
            if self._out is not None:
                claims.enter_context(claimed(self._out))
                self._resume(self._out)
            if records is not None:
                Path(records).mkdir(parents=True, exist_ok=True)
                claims.enter_context(claimed(records))
                self._folder = RecordFolder(Path(records), self._schedule, self._mark(), overwrite)
                self._folder.take_stock(self._games, self.results())
            # A path that cannot be written is better found before the first game than after it.
            self.save()
            self._next_save = 0.0
            try:
                yield
            finally:
                self._note_memories()
                self.save()

    def _resume(self, out: StrPath) -> None:
        if not Path(out).exists() or (Path(out).is_file() and not has_content(out)):
            return
        saved, wanted = self._kind.load(out), self._schedule.settings
        saved._require(wanted, tuple(self._decisive()), f"cannot resume {out}: it")
        known = saved._fingerprints or self._fingerprints
        for name, (own,), theirs in zip(saved.bots, self._fingerprints, known, strict=True):
            if own not in theirs:
                raise LowlandsError(
                    f"cannot resume {out}: it was played by another bot called {name}, "
                    "with other arguments or attributes"
                )
        if len(saved) and (reached := int(saved.numbers[-1]) + 1) > self._games:
            raise LowlandsError(
                f"cannot resume {out}: it has reached {reached:,} games, more than {self._games:,}"
            )
        self._parts, self._fingerprints, self._unsaved = [saved._columns], known, False

    def _decisive(self) -> dict[str, Any]:
        """The settings that decide the games. Any release plays one rules version alike."""
        return {key: value for key, value in self._schedule.settings.items() if key != "release"}

    def _mark(self) -> str:
        """The tag by which this tournament knows its records."""
        settings = self._decisive() | {"measures": None}
        text = json.dumps([settings, [own[0] for own in self._fingerprints]], sort_keys=True)
        return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()

    def _note_memories(self) -> None:
        """A bot with a memory has changed by playing, and may resume as it is now too."""
        if self._out is None:
            return
        for known, entrant in zip(self._fingerprints, self._schedule.entrants, strict=True):
            if (now := fingerprint(entrant)) not in known:
                known.append(now)
                self._unsaved = True

    def missing(self) -> NDArray[np.intp]:
        """The games to play: those without a result, or without a record if records are kept."""
        done = self.results().numbers
        if self._folder is not None:
            done = done[np.fromiter(map(self._folder.holds, done.tolist()), np.bool_)]
        is_missing = np.ones(self._games, np.bool_)
        is_missing[done] = False
        return np.flatnonzero(is_missing)

    def add(self, played: Played) -> None:
        # Records go first, so that no saved game lacks one.
        if self._folder is not None:
            self._folder.add(played)
        self._parts.append(played.columns)
        self._unsaved = True
        self.save_if_due()

    def results(self) -> Kind:
        self._parts = [columns.merge(self._parts)]
        return self._kind(self._schedule.settings, self._parts[0], self._fingerprints)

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
