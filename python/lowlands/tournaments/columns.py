"""Finished games as named arrays, with a row for each game."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Columns: TypeAlias = dict[str, NDArray[Any]]

# These names are those of the saved file.
_ALWAYS: dict[str, type[np.number[Any]]] = {
    "game": np.int64,
    "deal": np.int64,
    "moves": np.int32,
    "seats": np.int8,
    "scores": np.float64,
    "returns": np.float64,
}
# Only a league has this one.
TABLE = "table"
POINTS, SEAT_MEASURE, GAME_MEASURE = "points: ", "seat: ", "game: "


def is_per_bot(name: str) -> bool:
    return name in ("seats", "scores", "returns", TABLE) or name.startswith((POINTS, SEAT_MEASURE))


def number_type(name: str) -> type[np.number[Any]]:
    return _ALWAYS.get(name, np.int8 if name == TABLE else np.float32)


def _zeros(name: str, games: int, bots: int) -> NDArray[Any]:
    return np.zeros((games, bots) if is_per_bot(name) else games, number_type(name))


def from_rows(rows: Sequence[dict[str, Any]], bots: int) -> Columns:
    """A name that a row lacks counts as 0."""
    names = dict.fromkeys([*_ALWAYS, *(name for row in rows for name in row)])
    columns = {name: _zeros(name, len(rows), bots) for name in names}
    for at, row in enumerate(rows):
        for name, value in row.items():
            columns[name][at] = value
    return columns


def merge(parts: Sequence[Columns]) -> Columns:
    """Each game once and in order, whatever order they came in. Of two, the later is kept."""
    bots = parts[0]["seats"].shape[1]
    numbers = np.concatenate([part["game"] for part in parts])
    latest = np.full(numbers.max(initial=-1) + 1, -1)
    np.maximum.at(latest, numbers, np.arange(len(numbers)))
    kept = latest[latest >= 0]

    def joined(name: str) -> NDArray[Any]:
        pieces = [p[name] if name in p else _zeros(name, len(p["game"]), bots) for p in parts]
        column: NDArray[Any] = np.concatenate(pieces)[kept]
        return column

    names = dict.fromkeys(name for part in parts for name in part)
    measures = sorted(name for name in names if name.startswith((SEAT_MEASURE, GAME_MEASURE)))
    return {name: joined(name) for name in [*(n for n in names if n not in measures), *measures]}
