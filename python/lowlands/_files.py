"""Reading files as people save them, and writing them whole or not at all."""

import codecs
import json
import os
import secrets
import stat
import tomllib
from pathlib import Path
from typing import Any, TypeAlias

from lowlands.errors import LowlandsError

StrPath: TypeAlias = str | os.PathLike[str]

MAX_FILE_SIZE = 8 * 2**20


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Every format here begins with an ASCII character, which shows UTF-16 without its mark.
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def read_text(path: StrPath, error: type[LowlandsError]) -> str:
    """A file's text with plain line ends, from UTF-8 or UTF-16, with or without a mark."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_SIZE + 1)
    except (OSError, ValueError) as cause:
        raise error(f"{path}: {getattr(cause, 'strerror', None) or cause}") from None
    if len(data) > MAX_FILE_SIZE:
        raise error(f"{path}: larger than the limit of {MAX_FILE_SIZE // 2**20} MiB")
    try:
        text = data.decode(_encoding(data))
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


def read_table(path: StrPath, error: type[LowlandsError]) -> dict[str, Any]:
    """A JSON object or a TOML document, told apart by the first character."""
    text = read_text(path, error)
    is_json = text.lstrip().startswith("{") or Path(path).suffix.lower() == ".json"
    form = "JSON" if is_json else "TOML"
    try:
        table = (
            json.loads(text, object_pairs_hook=table_without_repeats)
            if is_json
            else tomllib.loads(text)
        )
    except ValueError as cause:
        raise error(f"{path}: not valid {form}: {cause}") from None
    except RecursionError:
        raise error(f"{path}: nested too deeply") from None
    if not isinstance(table, dict) or not table:
        raise error(f"{path}: expected a {form} table with something in it")
    return table


def write_atomically(path: StrPath, content: str | bytes) -> None:
    """Replace a file in one step, so that a kill or a full disk leaves the old one whole."""
    data = content.encode() if isinstance(content, str) else content
    if Path(path).exists() and not Path(path).is_file():
        # A pipe or a device is written to, never replaced.
        Path(path).write_bytes(data)
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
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
