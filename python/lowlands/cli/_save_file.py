"""The file of a game in progress, which one sitting has to itself."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from lowlands._files import InUseError, claimed
from lowlands.cli._outputs import free_names
from lowlands.errors import LowlandsError
from lowlands.record import Record


class SaveFile:
    path: Path

    def __init__(self) -> None:
        self._claim = ExitStack()

    def resume(self, path: Path) -> None:
        """This comes before the file is read, so that no other sitting's moves are missed."""
        self._claim.enter_context(claimed(path))
        self.path = path

    def begin(self, record: Record[Any]) -> None:
        """Save under the game's name and the first free number."""
        for path in free_names(Path(f"{record.game.name}.json")):
            with suppress(InUseError, FileExistsError):
                self._move(record, path)
                return

    def save_as(self, record: Record[Any], path: Path) -> None:
        """If this fails, the file in use stays the same."""
        if hasattr(self, "path") and os.path.realpath(path) == os.path.realpath(self.path):
            record.save(path)
            return
        try:
            self._move(record, path)
        except FileExistsError:
            raise LowlandsError(f"{path} exists: --resume it, or save under another name") from None

    def _move(self, record: Record[Any], path: Path) -> None:
        with ExitStack() as claim:
            claim.enter_context(claimed(path))
            if path.is_file():
                raise FileExistsError
            record.save(path)
            self.close()
            self._claim, self.path = claim.pop_all(), path

    def close(self) -> None:
        self._claim.close()
