"""The folder that holds the games and the boxes. A request knows a file only by its name."""

import itertools
import os
import re
import threading
from pathlib import Path

from lowlands._files import write_atomically
from lowlands._saved import expect, shown
from lowlands.errors import LowlandsError


class Shelf:
    """The folder's files of one kind. A name is a file's without the suffix."""

    def __init__(self, folder: Path, suffix: str, noun: str) -> None:
        self._folder, self._suffix, self._noun = folder, suffix, noun
        self._adding = threading.Lock()

    def paths(self) -> dict[str, Path]:
        """By name, the last changed first."""
        files = [path for path in self._folder.glob(f"*{self._suffix}") if path.is_file()]
        files.sort(key=lambda path: -path.stat().st_mtime_ns)
        return {path.stem: path for path in files if path.name.isprintable()}

    def path(self, name: object) -> Path:
        """A name is looked up among those that there are, and never joined to a path."""
        path = self.paths().get(expect(name, str, "name"))
        if path is None:
            raise LowlandsError(f"there is no {self._noun} called {shown(name)}")
        return path

    def add(self, title: str, content: str | bytes) -> str:
        """Write a new file, and give its name: the title's letters, and a number if it is taken."""
        stem = "-".join(re.findall(r"\w+", title.lower()))[:40] or self._noun
        names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        paths = (self._folder / f"{name}{self._suffix}" for name in names)
        with self._adding:
            path = next(path for path in paths if not os.path.lexists(path))
            write_atomically(path, content)
        return path.stem


class Folder:
    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self.path = path
        self.games = Shelf(path, ".json", "game")
        self.boxes = Shelf(path, ".toml", "box")
        self.weights = Shelf(path, ".weights", "weights")
