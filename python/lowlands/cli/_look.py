"""What a component is and does, read from the set as it is loaded."""

import difflib
import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

import lowlands
from lowlands._catalog import guide_to
from lowlands._names import loose
from lowlands.cli import common
from lowlands.components import values

_NOT_PRINTED = ("set", "name", "source", "note")


class _Component(NamedTuple):
    name: str
    part: str
    table: dict[str, Any]


def _components(tree: Any, path: str = "") -> Iterator[_Component]:
    """Each part of the set, and each table within it that has a name."""
    for key, item in tree.items() if isinstance(tree, dict) else enumerate(tree):
        if isinstance(item, dict | list) and key not in _NOT_PRINTED:
            name = str(item.get("name", key) if isinstance(item, dict) else key)
            if isinstance(item, dict) and ("name" in item or not path):
                yield _Component(name, path.removesuffix("."), item)
            yield from _components(item, f"{path}{name}.")


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        printed = ((key, item) for key, item in value.items() if key not in ("source", "note"))
        return ", ".join(
            _in_words(item) if key in ("kind", "name") else f"{_in_words(key)} {_in_words(item)}"
            for key, item in printed
        )
    if isinstance(value, list):
        separator = "\n" if any(isinstance(item, dict) for item in value) else " / "
        return separator.join(map(_in_words, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    lines = str(value).strip("\n").replace("_", " ").split("\n")
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)


def _find(game: lowlands.Game[Any], text: str) -> list[_Component]:
    known, typed = list(_components(game._components)), loose(text[:100])
    if not known:
        raise lowlands.LowlandsError(f"{game.title} has no components to look at.")
    found = [one for one in known if loose(one.name) == typed]
    found = found or [one for one in known if typed in loose(one.name)]
    if len({loose(one.name) for one in found}) != 1:
        names = {loose(one.name): one.name for one in found or known}
        nearest = difflib.get_close_matches(typed, names, n=5 if found else 3, cutoff=0)
        cause = "Several components fit" if found else "No component is called"
        hint = ", ".join(names[name] for name in nearest)
        raise lowlands.LowlandsError(f"{cause} {text[:60]!r}. The nearest: {hint}.")
    return found


@functools.lru_cache(maxsize=1)
def _estimates(game: lowlands.Game[Any]) -> list[str]:
    return [f"{one.path}." for one in values(game._components) if one.source == "estimated"]


def print_components(view: lowlands.View[Any], name: str) -> None:
    """The game's guide words what it can, and the other values are given as they stand."""
    game = view.game
    for own, part, table in _find(game, name):
        path = f"{part}.{own}" if part else own
        worded = guide_to(game).explain(view, part, table)
        rows = []
        for key in table | worded:
            row = worded[key] if key in worded else (key, table[key])
            if row and key not in _NOT_PRINTED:
                is_estimate = any(one.startswith(f"{path}.{key}.") for one in _estimates(game))
                rows.append((*map(_in_words, row), "estimated" * is_estimate))
        heading = ": ".join(filter(None, (*part.split("."), own)))
        common.print_table((_in_words(heading), "", ""), rows, left=(0, 1, 2))
