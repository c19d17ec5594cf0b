"""The files that commands write. None replaces other content unless it is told to."""

import itertools
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from lowlands._files import StrPath, claimed, has_content, write_atomically
from lowlands.errors import LowlandsError

Overwrite = Annotated[
    bool,
    typer.Option(
        "--overwrite",
        envvar="LOWLANDS_OVERWRITE",
        help="Replace an earlier output that differs.",
    ),
]


def require_apart(paths: Mapping[str, StrPath | None]) -> None:
    """No file may have two of these parts in one command, whatever --overwrite says."""
    given = [(part, Path(path)) for part, path in paths.items() if path is not None]
    for (part, path), (other_part, other) in itertools.combinations(given, 2):
        if os.path.realpath(path) == os.path.realpath(other):
            raise LowlandsError(f"{path}: {part} and {other_part} name the same file")


def refusal(path: Path) -> LowlandsError:
    return LowlandsError(f"{path} exists and differs: give another name, or --overwrite")


def write(files: Mapping[Path, bytes], *, overwrite: bool) -> None:
    """All the files or, if one would replace something else, none."""
    with ExitStack() as claims:
        for path, data in files.items():
            claims.enter_context(claimed(path))
            if not overwrite and has_content(path) and not _holds(path, data):
                raise refusal(path)
        for path, data in files.items():
            write_atomically(path, data)


def require_writable(path: Path) -> None:
    """For the output of a long run, so that a bad path is found before it."""
    if path.is_dir() or not path.parent.is_dir():
        raise LowlandsError(f"{path}: not a file in a directory that exists")
    if not path.exists() and not os.access(path.parent, os.W_OK):
        raise LowlandsError(f"{path}: its directory cannot be written to")


def write_or_beside(path: Path, data: bytes, *, overwrite: bool) -> None:
    """Only after a run is it known whether an earlier output is the same. If not, both are kept."""
    try:
        write({path: data}, overwrite=overwrite)
    except LowlandsError as error:
        beside = next(free_names(path))
        write({beside: data}, overwrite=False)
        raise LowlandsError(f"{error}; the new one is {beside}") from None


def _holds(path: Path, data: bytes) -> bool:
    return path.stat().st_size == len(data) and path.read_bytes() == data


def free_names(path: Path) -> Iterator[Path]:
    """For `game.json`, those of `game-1.json`, `game-2.json` and so on that are not taken."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(1))
    return (name for name in numbered if not os.path.lexists(name))
