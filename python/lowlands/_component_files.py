"""Finding a component set and reading it whole, as it was typed.

The build imports this module before the core exists.
"""

import functools
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from lowlands._component_paths import REMARKS, changed, plain, under
from lowlands._files import faults_at, read_table
from lowlands._names import loose
from lowlands.errors import ComponentError

ComponentSource: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
"""A shipped set's name, the path of a TOML or JSON file, or the set itself."""

_DATA = Path(__file__).parent / "data"
_MAX_CHANGES = 2000


@functools.cache
def games_with_data() -> list[str]:
    return sorted({path.name.split(".")[0] for path in _DATA.glob("*.toml")})


@functools.cache
def _shipped_files(game: str) -> dict[str, dict[str, Any]]:
    paths = [path for path in _DATA.glob("*.toml") if loose(path.name.split(".")[0]) == loose(game)]
    if not paths:
        known = ", ".join(games_with_data())
        raise ComponentError(f"there is no game {game[:60]!r}: expected one of {known}")
    trees = [read_table(path, ComponentError) for path in paths]
    trees.sort(key=lambda tree: (tree["set"]["name"], tree["set"]["revision"]))
    return {"{name}@{revision}".format_map(tree["set"]): tree for tree in trees}


def shipped(game: str) -> tuple[str, ...]:
    """The sets that come with a game, each as `name@revision`."""
    return tuple(_shipped_files(game))


def find_shipped(game: str, name: str, rules_version: int | None = None) -> str | None:
    """A name without a revision means the newest that came with those rules or earlier ones."""
    for full_name, tree in reversed(_shipped_files(game).items()):
        is_too_new = (
            rules_version is not None and tree["set"].get("rules_version", 1) > rules_version
        )
        if loose(name) == loose(full_name) or (
            loose(name) == loose(tree["set"]["name"]) and not is_too_new
        ):
            return full_name
    return None


def as_typed(
    game: str, source: ComponentSource, rules_version: int | None = None
) -> dict[str, Any]:
    """A whole set as a new dict, from a shipped set's name, a TOML or JSON file, or a dict."""
    if isinstance(source, Mapping):
        return _completed(game, plain(source), rules_version)
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"components must be a name, a path or a dict, not {type(source).__name__}")
    if isinstance(source, str):
        if full_name := find_shipped(game, source, rules_version):
            return as_typed(game, _shipped_files(game)[full_name], rules_version)
        if re.fullmatch(r"[\w@ -]{0,100}", source) and not Path(source).exists():
            raise ComponentError(
                f"{source!r} is neither a file nor a set of {game}: {', '.join(shipped(game))}"
            )
    tree = read_table(source, ComponentError)
    with faults_at(source):
        return as_typed(game, tree, rules_version)


def _without(table: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: item for key, item in table.items() if loose(key) not in keys}


def _completed(game: str, tree: dict[str, Any], rules_version: int | None) -> dict[str, Any]:
    """A set that is `based_on` a shipped one holds only its `changes`."""
    header = under(tree, "set")
    if (base := under(header, "based_on")) is None:
        return tree
    if not isinstance(base, str) or find_shipped(game, base, rules_version) is None:
        raise ComponentError(f"set.based_on: expected one of {', '.join(shipped(game))}")
    if extra := sorted(_without(tree, "set", "changes")):
        raise ComponentError(f"{extra[0]}: a set that is based on another has only [changes]")
    changes = under(tree, "changes", {})
    if not isinstance(changes, dict):
        raise ComponentError("changes: expected a table")
    if len(changes) > _MAX_CHANGES:
        raise ComponentError(f"changes: the limit is {_MAX_CHANGES:,}, found {len(changes):,}")
    values_only = _without(changes, *REMARKS)
    for path, value in values_only.items():
        # TOML reads an unquoted path as nested tables, which would replace the whole section.
        if "." not in path and "[" not in path and isinstance(value, dict):
            example = f'"{path}.{next(iter(value), "")}..." = ...'
            raise ComponentError(f"changes.{path}: put each whole path in quotes, as {example}")
    whole = changed(as_typed(game, base, rules_version), values_only)
    return whole | {"set": _without(header, "based on")}
