"""Component sets as data: finding, reading and changing them, and where each value comes from."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from lowlands import _core
from lowlands._component_files import ComponentSource, as_typed, shipped
from lowlands._component_paths import REMARKS, changed
from lowlands._names import fold as fold
from lowlands.errors import LowlandsError

__all__ = ["ComponentSource", "SourcedValue", "changed", "read", "shipped", "values"]

SOURCES = ("rulebook", "published", "estimated")


class SourcedValue(NamedTuple):
    """A value of a set, with the path that `changed` takes for it."""

    path: str
    value: Any
    source: str | None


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


def _name_of(item: Any, index: int) -> str:
    return str(item["name"]) if isinstance(item, dict) and "name" in item else str(index)


def values(components: Mapping[str, Any]) -> list[SourcedValue]:
    """Every value of a set, with its source: rulebook, published, estimated or None."""

    def visit(node: Any, path: str, source: str | None) -> Iterator[SourcedValue]:
        if isinstance(node, dict) and node:
            own = node.get("source", source)
            for key, item in node.items():
                if key not in REMARKS:
                    mark = own.get(key, source) if isinstance(own, dict) else own
                    yield from visit(item, f"{path}.{key}" if path else key, mark)
        elif isinstance(node, list) and any(isinstance(item, dict) for item in node):
            for index, item in enumerate(node):
                yield from visit(item, f"{path}.{_name_of(item, index)}", source)
        else:
            yield SourcedValue(path, node, source)

    return list(visit({key: item for key, item in components.items() if key != "set"}, "", None))
