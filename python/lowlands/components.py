"""Component sets as data: finding, reading and changing them, and where each value comes from."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from lowlands import _core
from lowlands._component_files import ComponentSource, as_typed, games_with_data, shipped
from lowlands._component_paths import REMARKS, changed, names_in, plain, steps_into, under
from lowlands._names import fold as fold
from lowlands._names import loose, matches
from lowlands.errors import LowlandsError

__all__ = ["ComponentSource", "SourcedValue", "changed", "read", "shipped", "unplayed", "values"]

SOURCES = ("rulebook", "published", "estimated")


class SourcedValue(NamedTuple):
    """A value of a set, with the path that `changed` takes for it."""

    path: str
    value: Any
    source: str | None


class Located(NamedTuple):
    """A value with the keys and indices that lead to it, and its source as the file words it."""

    keys: tuple[str | int, ...]
    mark: Any
    sourced: SourcedValue


def read(
    game: str, source: ComponentSource = "standard", *, rules_version: int | None = None
) -> dict[str, Any]:
    """A whole set as a new dict, from a shipped set's name, a TOML or JSON file, or a dict.

    A set that loads comes back in the game's own spelling, and any other as it was typed.
    """
    tree = as_typed(game, source, rules_version)
    with contextlib.suppress(LowlandsError):
        return _core.Game(game, None, {"rules_version": rules_version}, tree).components()
    return tree


class _Marked(NamedTuple):
    """A part of a set, with the source that holds for it."""

    node: Any
    source: Any

    def at(self, key: str) -> "_Marked":
        own = under(self.node, "source", self.source)
        source = under(own, key, self.source) if isinstance(own, dict) else own
        known = matches(source, SOURCES) if isinstance(source, str) else []
        return _Marked(under(self.node, key), known[0] if known else source)

    def entries_for(self, items: list[Any]) -> list["_Marked"]:
        """The entry of this list that each of `items` was made from: by name, or else by place."""
        own = self.node if isinstance(self.node, list) else []
        places = {loose(name): index for name, index in names_in(own).items()}
        named = {index: places.get(loose(name)) for name, index in names_in(items).items()}
        free = set(range(len(own))) - set(named.values())
        found = []
        for index in range(len(items)):
            place = index if named.get(index) is None and index in free else named.get(index)
            found.append(_Marked(None if place is None else own[place], self.source))
        return found


def _loosely(value: Any) -> Any:
    if isinstance(value, list):
        return [_loosely(item) for item in value]
    return loose(value) if isinstance(value, str) else value


def _true_source(value: _Marked, originals: Sequence[_Marked]) -> Any:
    """A mark that came with a shipped value says nothing of a value that has replaced it."""
    if not originals or any(_loosely(value.node) == _loosely(old.node) for old in originals):
        return value.source
    is_stale = value.source == "estimated" or any(old.source == value.source for old in originals)
    return None if is_stale else value.source


def _visit(
    part: _Marked, path: str, originals: Sequence[_Marked], keys: tuple[str | int, ...] = ()
) -> Iterator[Located]:
    node = part.node
    if isinstance(node, dict) and node:
        for key in node:
            if loose(key) not in (REMARKS if path else (*REMARKS, "set")):
                inner = f"{path}.{key}" if path else key
                olds = [old.at(key) for old in originals]
                yield from _visit(part.at(key), inner, olds, (*keys, key))
    elif isinstance(node, list) and any(isinstance(item, dict) for item in node):
        earlier = [old.entries_for(node) for old in originals]
        for index, step in enumerate(steps_into(node)):
            entry = _Marked(node[index], part.source)
            olds = [entries[index] for entries in earlier]
            yield from _visit(entry, f"{path}.{step}", olds, (*keys, index))
    elif path:
        yield Located(keys, part.source, SourcedValue(path, node, _true_source(part, originals)))


def _shipped_for(tree: dict[str, Any]) -> list[dict[str, Any]]:
    """The shipped sets of this set's game. One that names no game is known by its sections."""
    named, sections = under(under(tree, "set"), "game"), set(map(loose, tree))
    for game in matches(named, games_with_data()) if isinstance(named, str) else games_with_data():
        sets = [as_typed(game, name) for name in shipped(game)]
        if named or 2 * len(sections & set(map(loose, sets[0]))) > len(sets[0]):
            return sets
    return []


def values(components: Mapping[str, Any]) -> list[SourcedValue]:
    """Every value of a set, with its source: rulebook, published, estimated or None.

    A value that differs from the shipped one has lost that one's source, and is never an estimate.
    """
    return [one.sourced for one in located(components)]


def located(components: Mapping[str, Any]) -> list[Located]:
    """What `values` lists, for an editor."""
    tree = plain(components)
    originals = [_Marked(original, None) for original in _shipped_for(tree)]
    return list(_visit(_Marked(tree, None), "", originals))


def unplayed(components: Mapping[str, Any]) -> dict[str, str]:
    """The text of each effect that is only a note, by its path. With any, a set is incomplete."""
    visited = _visit(_Marked(plain(components), None), "", [])
    found = {loose(one.sourced.path): one.sourced for one in visited}
    notes = [
        found.get(f"{path.removesuffix('kind')}text")
        for path, one in found.items()
        if path.endswith("kind") and _loosely(one.value) == "note"
    ]
    return {note.path.rpartition(".")[0]: note.value for note in notes if note}
