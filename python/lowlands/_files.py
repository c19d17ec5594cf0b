"""Reading files as people save them, and writing them whole and one process at a time."""

import errno
import json
import os
import secrets
import stat
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from lowlands.errors import LowlandsError

StrPath: TypeAlias = str | os.PathLike[str]

MAX_FILE_SIZE = 8 * 2**20

_NO_BREAK_SPACES = str.maketrans(dict.fromkeys("\u00a0\u2007\u202f", " "))


def read_text(path: StrPath, error: type[LowlandsError]) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_SIZE + 1)
    except (OSError, ValueError) as cause:
        raise error(f"{path}: {getattr(cause, 'strerror', None) or cause}") from None
    return text_of(data, path, error)


def text_of(data: bytes, path: StrPath, error: type[LowlandsError]) -> str:
    """A file's text with plain line ends, from UTF-8 or UTF-16, with or without a mark."""
    if len(data) > MAX_FILE_SIZE:
        raise error(f"{path}: larger than the limit of {MAX_FILE_SIZE // 2**20} MiB")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as cause:
        line = data.count(b"\n", 0, cause.start) + 1
        raise error(f"{path}: line {line} is not UTF-8 or UTF-16 text; save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def table_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"the key {key!r} is given twice")
        table[key] = value
    return table


def parse_json(text: str, **hooks: Any) -> Any:
    return _parsed(
        lambda text: json.loads(text, object_pairs_hook=table_without_repeats, **hooks), text
    )


def parse_toml(text: str) -> dict[str, Any]:
    table: dict[str, Any] = _parsed(tomllib.loads, text)
    return table


def _parsed(parse: Callable[[str], Any], text: str) -> Any:
    """Text from a web page may be spaced with no-break spaces. Valid text is read as it stands."""
    try:
        return parse(text)
    except ValueError:
        return parse(text.translate(_NO_BREAK_SPACES))


def read_table(path: StrPath, error: type[LowlandsError]) -> dict[str, Any]:
    return table_of(read_text(path, error), path, error)


def table_of(text: str, path: StrPath, error: type[LowlandsError]) -> dict[str, Any]:
    """A JSON object or a TOML document, told apart by the first character."""
    is_json = text.lstrip().startswith("{") or Path(path).suffix.lower() == ".json"
    form = "JSON" if is_json else "TOML"
    try:
        table = parse_json(text) if is_json else parse_toml(text)
    except ValueError as cause:
        raise error(f"{path}: not valid {form}: {cause}") from None
    except RecursionError:
        raise error(f"{path}: nested too deeply") from None
    if not isinstance(table, dict) or not table:
        raise error(f"{path}: expected a {form} table with something in it")
    return table


def _is_stream(path: StrPath) -> bool:
    """A pipe or a device is written to, never replaced."""
    return Path(path).exists() and not Path(path).is_file()


def has_content(path: StrPath) -> bool:
    """Whether there is a file here with something to lose."""
    return Path(path).is_file() and Path(path).stat().st_size > 0


def write_atomically(path: StrPath, content: str | bytes) -> None:
    """Replace a file in one step, so that a kill or a full disk leaves the old one whole."""
    data = content.encode() if isinstance(content, str) else content
    if _is_stream(path):
        Path(path).write_bytes(data)
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            # Renaming asks only for the folder's permission, and would replace a read-only file.
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as cause:
        raise OSError(cause.errno, cause.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def faults_at(place: object) -> Iterator[None]:
    """An error in the block begins with the file or the place where it was met."""
    try:
        yield
    except LowlandsError as error:
        raise type(error)(f"{place}: {error}") from None


class InUseError(LowlandsError):
    """Another run has claimed the file or folder."""


@contextmanager
def claimed(path: StrPath) -> Iterator[None]:
    """Keep other runs from a file, or a folder of records, until the block or the process ends."""
    import filelock

    target = Path(os.path.realpath(path))
    # The file itself cannot carry the lock, since every save replaces it.
    marker = (
        target / ".lowlands.lock"
        if target.is_dir()
        else target.with_name(f".{target.name[-60:]}.lock")
    )
    is_device = _is_stream(path) and not target.is_dir()
    if is_device or not os.access(marker.parent, os.W_OK):
        # Nothing can be replaced here, and a write will give the reason.
        yield
        return
    lock = filelock.FileLock(marker)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise InUseError(f"{path} is in use by another run of lowlands") from None
    try:
        yield
    finally:
        # A rival that has opened the marker already finds it unlinked, and does not lock it.
        marker.unlink(missing_ok=True)
        lock.release()
