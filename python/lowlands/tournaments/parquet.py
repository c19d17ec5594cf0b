"""Saved results: one Parquet file with a row for each game, and the settings in its metadata."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from lowlands._checks import require_extra, require_memory
from lowlands._files import StrPath, write_atomically
from lowlands.errors import LowlandsError
from lowlands.tournaments import columns
from lowlands.tournaments.columns import Columns

MAX_GAMES = 10_000_000

Fingerprints: TypeAlias = list[list[str]]
"""For each bot, the digests by which a resume knows it. A file of release 1.0.0 has none."""

_KEY = b"lowlands.results"
_VERSION = 1
# Arrow does not look for Ctrl-C while it reads or writes.
_ROWS_BETWEEN_SIGNALS = 2**16
_SETTINGS = {
    "game": str,
    "title": str,
    "players": int,
    "is_cooperative": bool,
    "bots": list,
    "seed": int,
    "rotate": bool,
}


def _arrow() -> tuple[Any, Any]:
    return require_extra("pyarrow", "parquet"), require_extra("pyarrow.parquet", "parquet")


def write(path: StrPath, settings: dict[str, Any], table: Columns, prints: Fingerprints) -> None:
    arrow, parquet = _arrow()

    def converted(column: Any) -> Any:
        if column.ndim == 1:
            return arrow.array(column)
        offsets = np.arange(len(column) + 1, dtype=np.int32) * column.shape[1]
        return arrow.ListArray.from_arrays(offsets, column.reshape(-1))

    header = json.dumps({"version": _VERSION, "settings": settings, "fingerprints": prints})

    def group(first: int, rows: int) -> Any:
        content = {name: converted(column[first : first + rows]) for name, column in table.items()}
        return arrow.table(content, metadata={_KEY: header})

    sink, schema = arrow.BufferOutputStream(), group(0, 0).schema
    with parquet.ParquetWriter(sink, schema, compression="zstd", write_page_checksum=True) as file:
        for first in range(0, len(table["game"]), _ROWS_BETWEEN_SIGNALS):
            file.write_table(group(first, _ROWS_BETWEEN_SIGNALS))
    write_atomically(path, sink.getvalue().to_pybytes())


def read(path: StrPath) -> tuple[dict[str, Any], Columns, Fingerprints]:
    with _opened(path) as file:
        settings, prints = _header(file.metadata.metadata or {})
        cells = file.metadata.num_rows * file.metadata.num_columns * settings["players"]
        require_memory(8 * cells, "these results")
        table = _games(file, settings["players"])
        if settings.get("league") and len(table["game"]):
            sat = table[columns.TABLE]
            if sat.min() < 0 or sat.max() >= len(settings["bots"]):
                raise ValueError("a table has a bot that is not in the league")
        return settings, table, prints


def read_settings(path: StrPath) -> dict[str, Any]:
    with _opened(path) as file:
        return _header(file.metadata.metadata or {})[0]


@contextmanager
def _opened(path: StrPath) -> Iterator[Any]:
    arrow, parquet = _arrow()
    if not Path(path).is_file():
        raise LowlandsError(f"{path}: {'not a file' if Path(path).exists() else 'no such file'}")
    try:
        # Given a name, Arrow would take one that looks like an address for an address.
        with arrow.OSFile(str(Path(path).resolve())) as source:
            yield parquet.ParquetFile(source, page_checksum_verification=True)
    except LowlandsError as error:
        raise LowlandsError(f"{path}: {error}") from None
    except (arrow.ArrowException, OSError, ValueError, TypeError, LookupError) as error:
        raise LowlandsError(f"{path}: damaged, or not a file of results: {error}") from None


def _header(metadata: dict[bytes, bytes]) -> tuple[dict[str, Any], Fingerprints]:
    if _KEY not in metadata:
        raise LowlandsError("a Parquet file, but not a tournament's results")
    header = json.loads(metadata[_KEY])
    if header["version"] != _VERSION:
        raise LowlandsError(f"results of format {header['version']!r} need a newer lowlands")
    settings: dict[str, Any] = header["settings"]
    for key, kind in _SETTINGS.items():
        if not isinstance(settings[key], kind):
            raise ValueError(f"the setting {key} is not a {kind.__name__}")
    bots = max(len(settings["bots"]), 2) if settings.get("league") else settings["players"]
    if [type(name) for name in settings["bots"]] != [str] * bots or settings["players"] < 1:
        raise ValueError("the bots do not match the seats")
    prints = [list(map(str, own)) for own in header.get("fingerprints", [])]
    if prints and (len(prints) != bots or not all(prints)):
        raise ValueError("the fingerprints do not match the bots")
    return settings, prints


def _games(file: Any, bots: int) -> Columns:
    arrow, _ = _arrow()
    # The empty part checks the columns of a file without games.
    parts = [_columns(file.schema_arrow.empty_table(), bots)]
    for batch in file.iter_batches(_ROWS_BETWEEN_SIGNALS, use_threads=False):
        parts.append(_columns(arrow.table(batch), bots))
    table = columns.merge(parts)
    if len(table["game"]) < sum(len(part["game"]) for part in parts):
        raise ValueError("a game is there twice")
    return table


def _columns(content: Any, bots: int) -> Columns:
    table = columns.from_rows([], bots)
    extras = (columns.TABLE, columns.POINTS, columns.SEAT_MEASURE, columns.GAME_MEASURE)
    for name in [*table, *(name for name in content.column_names if name.startswith(extras))]:
        values, shape = content[name].combine_chunks(), [len(content)]
        if columns.is_per_bot(name):
            lengths = require_extra("pyarrow.compute", "parquet").list_value_length(values)
            if (lengths.to_numpy() != bots).any():
                raise ValueError(f"{name} does not have a value for each bot")
            values, shape = values.flatten(), [*shape, bots]
        table[name] = values.to_numpy().astype(columns.number_type(name)).reshape(shape)
        if not np.isfinite(table[name]).all():
            raise ValueError(f"{name} holds something that is not a number")
    numbers, deals = table["game"], table["deal"]
    if ((deals < 0) | (deals > numbers) | (numbers >= MAX_GAMES)).any():
        raise ValueError("a game's number or deal is out of range")
    if ((table["returns"] < 0) | (table["returns"] > 1)).any():
        raise ValueError("a return is out of range")
    return table
