"""The saved games. Their files are the truth, and a table in memory only spares a replay."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, TypeAlias

import lowlands
from lowlands._files import claimed, faults_at, read_table, write_atomically
from lowlands.errors import LowlandsError
from lowlands.web.folder import Folder
from lowlands.web.followed import Followed, is_followed
from lowlands.web.played import Played

Saved: TypeAlias = Played | Followed

# The tag of a record that was dealt from one of the folder's boxes.
BOX_TAG: Final = "box"
_KEPT: Final = 32


def table_of(saved: dict[str, Any]) -> Saved:
    if is_followed(saved):
        return Followed.from_dict(saved)
    return Played(lowlands.Record.from_dict(saved))


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


class Saves:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        # Nothing searches while it is held.
        self._lock = threading.Lock()
        self._open: dict[Path, tuple[tuple[int, ...], Saved]] = {}

    @contextmanager
    def opened(self, name: object) -> Iterator[Saved]:
        """A table to oneself. If it has moved on by the end of the block, it is saved."""
        path = self.folder.games.path(name)
        with self._lock:
            # It is put back only once it agrees with its file again.
            stamp, table = self._open.pop(path, (None, None))
            if table is None or stamp != _stamp(path):
                stamp, saved = _stamp(path), read_table(path, LowlandsError)
                with faults_at(path.name):
                    table = table_of(saved)
            assert stamp is not None
            revision = table.revision
            try:
                yield table
                if table.revision != revision:
                    with claimed(path):
                        write_atomically(path, table.saved())
                        stamp, revision = _stamp(path), table.revision
            finally:
                if table.revision == revision:
                    self._open[path] = stamp, table
                if len(self._open) > _KEPT:
                    del self._open[next(iter(self._open))]

    def weights(self, table: Saved) -> Path | None:
        """Those that were trained on the table's box, if they lie beside it."""
        box = table.record.tags.get(BOX_TAG, "") if isinstance(table, Played) else ""
        return self.folder.weights.paths().get(box)
