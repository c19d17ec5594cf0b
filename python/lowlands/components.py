"""Component sets as data: finding, reading and changing them, and where each value comes from.

The core checks the values. This module knows only what all games' files have in common, and the
build imports it before the core exists.
"""

import copy
import difflib
import functools
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from lowlands._files import read_table
from lowlands._names import decomposed, fold
from lowlands.errors import ComponentError

__all__ = ["ComponentSource", "SourcedValue", "changed", "read", "shipped", "values"]

ComponentSource: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]

SOURCES = ("rulebook", "published", "estimated")
_REMARKS = ("source", "note")
_DATA = Path(__file__).parent / "data"
_MAX_DEPTH = 32
_MAX_CHANGES = 2000
# The bound of Unicode's stream-safe text.
_MAX_ACCENTS = 30


class SourcedValue(NamedTuple):
    """A value of a set, with the path that `changed` takes for it."""

    path: str
    value: Any
    source: str | None


def _composed(text: str) -> str:
    """Some systems save an accent apart from its letter, which would change the digest."""
    if text.isascii():
        return text
    accents = 0
    for character in decomposed(text):
        accents = accents + 1 if unicodedata.combining(character) else 0
        if accents > _MAX_ACCENTS:
            raise ComponentError(f"{text[:20]!r} has more than {_MAX_ACCENTS} accents on a letter")
    return unicodedata.normalize("NFC", text)


@functools.cache
def games_with_data() -> list[str]:
    return sorted({path.name.split(".")[0] for path in _DATA.glob("*.toml")})


@functools.cache
def _shipped_files(game: str) -> dict[str, dict[str, Any]]:
    paths = [path for path in _DATA.glob("*.toml") if fold(path.name.split(".")[0]) == fold(game)]
    if not paths:
        known = ", ".join(games_with_data())
        raise ComponentError(f"there is no game {game[:60]!r}: expected one of {known}")
    trees = [read_table(path, ComponentError) for path in paths]
    trees.sort(key=lambda tree: (tree["set"]["name"], tree["set"]["revision"]))
    return {"{name}@{revision}".format_map(tree["set"]): tree for tree in trees}


def shipped(game: str) -> tuple[str, ...]:
    """The sets that come with a game, each as `name@revision`."""
    return tuple(_shipped_files(game))


def _find_shipped(game: str, name: str, rules_version: int | None = None) -> dict[str, Any] | None:
    """A name without a revision means the newest that came with those rules or earlier ones."""
    for full_name, tree in reversed(_shipped_files(game).items()):
        is_too_new = (
            rules_version is not None and tree["set"].get("rules_version", 1) > rules_version
        )
        if fold(name) == fold(full_name) or (
            fold(name) == fold(tree["set"]["name"]) and not is_too_new
        ):
            return tree
    return None


def read(
    game: str, source: ComponentSource = "standard", *, rules_version: int | None = None
) -> dict[str, Any]:
    """A whole set as a new dict, from a shipped set's name, a TOML or JSON file, or a dict."""
    if isinstance(source, Mapping):
        return _completed(game, _respelled(source, _spellings(game)), rules_version)
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"components must be a name, a path or a dict, not {type(source).__name__}")
    if isinstance(source, str):
        if (tree := _find_shipped(game, source, rules_version)) is not None:
            return _completed(game, copy.deepcopy(tree), rules_version)
        if re.fullmatch(r"[\w@ -]{0,100}", source) and not Path(source).exists():
            raise ComponentError(
                f"{source!r} is neither a file nor a set of {game}: {', '.join(shipped(game))}"
            )
    tree = read_table(source, ComponentError)
    try:
        return read(game, tree, rules_version=rules_version)
    except ComponentError as error:
        raise ComponentError(f"{source}: {error}") from None


def _completed(game: str, tree: dict[str, Any], rules_version: int | None) -> dict[str, Any]:
    """A set that is `based_on` a shipped one holds only its `changes`."""
    header = tree.get("set")
    if not isinstance(header, dict) or "based_on" not in header:
        return tree
    base = header.pop("based_on")
    if not isinstance(base, str) or _find_shipped(game, base) is None:
        raise ComponentError(f"set.based_on: expected one of {', '.join(shipped(game))}")
    if extra := sorted(tree.keys() - {"set", "changes"}):
        raise ComponentError(f"{extra[0]}: a set that is based on another has only [changes]")
    changes = tree.get("changes", {})
    if not isinstance(changes, dict):
        raise ComponentError("changes: expected a table")
    if len(changes) > _MAX_CHANGES:
        raise ComponentError(f"changes: the limit is {_MAX_CHANGES:,}, found {len(changes):,}")
    values_only = {path: value for path, value in changes.items() if path not in _REMARKS}
    for path, value in values_only.items():
        # TOML reads an unquoted path as nested tables, which would replace the whole section.
        if "." not in path and isinstance(value, dict):
            example = f'"{path}.{next(iter(value), "")}..." = ...'
            raise ComponentError(f"changes.{path}: put each whole path in quotes, as {example}")
    return changed(read(game, base, rules_version=rules_version), values_only) | {"set": header}


def _walk(tree: Any) -> Iterator[str]:
    if isinstance(tree, str):
        yield tree
    elif isinstance(tree, dict):
        for key, item in tree.items():
            yield key
            yield from _walk(item)
    elif isinstance(tree, list):
        for item in tree:
            yield from _walk(item)


@functools.cache
def _spellings(game: str) -> dict[str, set[str]]:
    """How the shipped files spell their keys and words."""
    spellings: dict[str, set[str]] = {"based on": {"based_on"}, "changes": {"changes"}}
    for word in _walk(list(_shipped_files(game).values())):
        if "\n" not in word:
            spellings.setdefault(fold(word), set()).add(word)
    return spellings


def _respelled(tree: Any, spellings: dict[str, set[str]], depth: int = 0) -> Any:
    """A copy in which keys and words are spelt as in the shipped files, for code that reads it."""

    def spelt(word: str, fallback: str) -> str:
        known = spellings.get(fold(word), set())
        if word in known or not known:
            return word
        return fallback if fallback in known else min(known)

    if depth > _MAX_DEPTH:
        raise ComponentError(f"nested more than {_MAX_DEPTH} deep")
    if isinstance(tree, str):
        text = _composed(tree)
        return spelt(text, text.strip()) if len(text) > 2 and "\n" not in text else text
    if isinstance(tree, list | tuple):
        return [_respelled(item, spellings, depth + 1) for item in tree]
    if not isinstance(tree, Mapping):
        return tree
    table: dict[str, Any] = {}
    for key, item in tree.items():
        if not isinstance(key, str):
            raise ComponentError(f"a key must be text, not {key!r}")
        own_key = spelt(key, fold(key).replace(" ", "_"))
        if own_key in table:
            raise ComponentError(f"{own_key}: given twice")
        table[own_key] = _respelled(item, spellings, depth + 1)
    return table


def _name_of(item: Any, index: int) -> str:
    return str(item["name"]) if isinstance(item, dict) and "name" in item else str(index)


def _step(node: Any, path: str, whole: str) -> tuple[Any, str]:
    """The key or index that `path` begins with, and the rest. A name may hold dots."""
    choices: dict[str, Any] = {}
    if isinstance(node, dict):
        choices = {key: key for key in node}
    elif isinstance(node, list):
        choices = {_name_of(item, index): index for index, item in enumerate(node)}
        choices |= {str(index): index for index in range(len(node))}
    folded = {fold(name): key for name, key in choices.items()}
    parts = path.split(".", _MAX_DEPTH)
    for count in range(len(parts), 0, -1):
        if (head := fold(".".join(parts[:count]))) in folded:
            return folded[head], ".".join(parts[count:])
    if isinstance(node, dict) and len(parts) == 1:
        # An optional key that the set leaves out. The core refuses one that it does not know.
        return path, ""
    nearest = difflib.get_close_matches(parts[0][:80], list(choices), n=1, cutoff=0)
    hint = f"; the nearest is {nearest[0]!r}" if nearest else ""
    raise ComponentError(f"{whole}: there is no {parts[0]!r}{hint}")


def changed(components: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A copy of a set with new values at dotted paths. A list is entered by name or index."""
    tree = copy.deepcopy(dict(components))
    for path, value in changes.items():
        node = tree
        key, rest = _step(node, re.sub(r"\[(\d+)\]", r".\1", path), path)
        while rest:
            node = node[key]
            key, rest = _step(node, rest, path)
        node[key] = copy.deepcopy(value)
    return tree


def values(components: Mapping[str, Any]) -> list[SourcedValue]:
    """Every value of a set, with its source: rulebook, published, estimated or None."""

    def visit(node: Any, path: str, source: str | None) -> Iterator[SourcedValue]:
        if isinstance(node, dict) and node:
            own = node.get("source", source)
            for key, item in node.items():
                if key not in _REMARKS:
                    mark = own.get(key, source) if isinstance(own, dict) else own
                    yield from visit(item, f"{path}.{key}" if path else key, mark)
        elif isinstance(node, list) and any(isinstance(item, dict) for item in node):
            for index, item in enumerate(node):
                yield from visit(item, f"{path}.{_name_of(item, index)}", source)
        else:
            yield SourcedValue(path, node, source)

    return list(visit({key: item for key, item in components.items() if key != "set"}, "", None))
