"""A batch as a file: a ZIP archive of a header and its columns. docs/formats.md describes it."""

import contextlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lowlands import _checks, _saved
from lowlands._batch import MAX_ROWS, ROWS_BETWEEN_SIGNALS, Storage
from lowlands._files import MAX_FILE_SIZE
from lowlands.errors import InvalidStateError, LowlandsError
from lowlands.game import Game

FORMAT = "lowlands-batch"
VERSION = 1
_HEADER = "batch.json"
_KEYS = ("format", "version", *_saved.IDENTITY, "rows", "chance", "autoreset", "random_calls")
# A row begins with its generator: a key of 8 bytes, and 12 counts of draws with 2 bytes each.
_GENERATOR_SIZE = 32


class Header(NamedTuple):
    game: Game[Any]
    rows: int
    chance: Any
    autoreset: bool
    random_calls: int


def _columns(header: Header, storage: Storage) -> dict[str, NDArray[Any]]:
    """The parts of the storage that are saved. The rest of a row follows from them."""
    start, size = header.game._facts["state_offset"], header.game._facts["state_size"]
    endings = ("just_ended", "final_scores", "final_returns") if header.autoreset else ()
    return {
        "states": storage.rows[:, start : start + size],
        "generators": storage.rows[:, :_GENERATOR_SIZE],
        **{name: getattr(storage, name) for name in ("origins", *endings)},
    }


def _parts(column: NDArray[Any]) -> Iterator[NDArray[Any]]:
    """Each is small enough to copy, and to compress before Ctrl-C is due an answer."""
    size = ROWS_BETWEEN_SIGNALS // 8
    return (column[first : first + size] for first in range(0, len(column), size))


def packed(header: Header, storage: Storage) -> bytes:
    """The file's bytes. They do not depend on the time, so equal batches give equal files."""
    fields = {"format": FORMAT, "version": VERSION, **header.game.identity()}
    if header.game.component_set == "custom":
        fields["components"]["values"] = header.game.components
    fields |= {key: value for key, value in header._asdict().items() if key != "game"}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(_HEADER, "w") as member:
            member.write(json.dumps(fields).encode())
        for name, column in _columns(header, storage).items():
            with archive.open(name, "w", force_zip64=True) as member:
                for part in _parts(column):
                    member.write(part.tobytes())
    return file.getvalue()


@contextlib.contextmanager
def opened(file: IO[bytes], name: object) -> Iterator[zipfile.ZipFile]:
    """Every fault that is met while the archive is read names the file."""
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except LowlandsError as error:
        raise InvalidStateError(f"{name}: {error}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise InvalidStateError(f"{name}: not a saved batch, or damaged: {error}") from None


def _member(archive: zipfile.ZipFile, name: str, sizes: range) -> IO[bytes]:
    if name not in archive.namelist():
        raise LowlandsError(f"not a saved batch, or damaged: it lacks {name}")
    info = archive.getinfo(name)
    if info.file_size not in sizes or info.compress_type != zipfile.ZIP_DEFLATED:
        raise LowlandsError(f"damaged: {name} has the wrong size or compression")
    return archive.open(info)


def read_header(archive: zipfile.ZipFile) -> Header:
    with _member(archive, _HEADER, range(MAX_FILE_SIZE)) as member:
        table = _saved.expect(json.loads(member.read(MAX_FILE_SIZE)), dict, _HEADER)
    if table.get("format") != FORMAT:
        raise LowlandsError(f"format: expected {FORMAT!r}")
    _saved.require_at_most(table.get("version"), VERSION, "version")
    fields = _saved.fields(table, _KEYS, _HEADER)
    if missing := [key for key in _KEYS if key not in fields]:
        raise LowlandsError(f"{missing[0]}: missing")

    def count(key: str, most: int) -> int:
        return _checks.integer(_saved.expect(fields[key], int, key), key, 0, most)

    if not isinstance(fields["autoreset"], bool):
        raise LowlandsError("autoreset: expected true or false")
    return Header(
        _saved.game_of(fields),
        count("rows", MAX_ROWS),
        _saved.expect(fields["chance"], str, "chance"),
        fields["autoreset"],
        count("random_calls", _checks.MAX_SEED),
    )


def read_rows(archive: zipfile.ZipFile, header: Header, storage: Storage) -> None:
    """Fill a storage of the header's size. The archive checks each member as it is read."""
    for name, column in _columns(header, storage).items():
        with _member(archive, name, range(column.nbytes, column.nbytes + 1)) as member:
            for part in _parts(column):
                kind = np.uint8 if part.dtype == np.bool_ else part.dtype
                part[...] = np.frombuffer(member.read(part.nbytes), kind).reshape(part.shape)
    # Rows are compared as bytes, so the padding after a state is cleared.
    facts = header.game._facts
    storage.rows[:, facts["state_offset"] + facts["state_size"] :] = 0
    storage.random_calls = header.random_calls
    storage.restore(header.chance == "explicit")
