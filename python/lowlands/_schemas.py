"""The JSON Schemas in schemas/, each gathered with what it refers to into one document.

A schema's name is its path there. A file that begins with an underscore only serves the others.
"""

import json
import posixpath
from pathlib import Path
from typing import Any

from lowlands._names import matches
from lowlands.errors import LowlandsError

FOLDER = Path(__file__).parent / "schemas"
_DEFS = "/$defs/"


def names() -> list[str]:
    """The general schemas, and then those in each game's folder."""
    paths = [*sorted(FOLDER.glob("[!_]*.json")), *sorted(FOLDER.glob("*/[!_]*.json"))]
    return [path.relative_to(FOLDER).as_posix().removesuffix(".json") for path in paths]


def schema(name: str) -> dict[str, Any]:
    """A JSON Schema (draft 2020-12), as a new dict that refers to nothing outside itself.

    Args:
        name: `request`, `reply`, `state`, `view`, `record` or `components`. For one game's part
            of those, its name and then `/position` or `/components`.
    """
    if not isinstance(name, str):
        raise TypeError(f"a schema's name must be a str, not {type(name).__name__}")
    known = names()
    for own_name in matches(name, known):
        return _Bundle(f"{own_name}.json").whole()
    raise LowlandsError(f"there is no schema {name[:60]!r}: expected one of {', '.join(known)}")


class _Bundle:
    """One file, and under its `$defs` each part of another file that it leads to.

    A `$ref` names a whole file or one entry of a file's `$defs`.
    """

    def __init__(self, root: str) -> None:
        self._root = root
        self._files: dict[str, dict[str, Any]] = {}
        self._borrowed: dict[str, Any] = {}

    def whole(self) -> dict[str, Any]:
        whole: dict[str, Any] = self._copy(self._read(self._root), self._root)
        whole["$defs"] = whole.get("$defs", {}) | self._borrowed
        return whole

    def _read(self, file: str) -> dict[str, Any]:
        if file not in self._files:
            self._files[file] = json.loads((FOLDER / file).read_bytes())
        return self._files[file]

    def _copy(self, node: Any, file: str) -> Any:
        if isinstance(node, list):
            return [self._copy(item, file) for item in node]
        if not isinstance(node, dict):
            return node
        return {
            key: self._local(item, file) if key == "$ref" else self._copy(item, file)
            for key, item in node.items()
        }

    def _local(self, reference: str, file: str) -> str:
        """What stands in the bundle for a reference that was found in this file."""
        path, _, pointer = reference.partition("#")
        if path:
            file = posixpath.normpath(posixpath.join(posixpath.dirname(file), path))
        if file == self._root:
            return f"#{pointer}"
        entry = pointer.removeprefix(_DEFS)
        # The dot keeps these apart from the root's own: view.json, or arle.names.good.
        steps = [step.lstrip("_") for step in file.removesuffix(".json").split("/")]
        key = ".".join([*steps, entry or "json"])
        if key not in self._borrowed:
            self._borrowed[key] = None  # Taken, in case it refers to itself.
            top = self._read(file)
            body = {word: item for word, item in top.items() if word not in ("$schema", "$defs")}
            self._borrowed[key] = self._copy(top["$defs"][entry] if entry else body, file)
        return f"#{_DEFS}{key}"
