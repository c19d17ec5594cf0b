"""Asking the core about a set, and finding the value that each of its complaints is about."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import lowlands

Tree: TypeAlias = dict[str, Any]
Keys: TypeAlias = tuple[str | int, ...]


class Fault(NamedTuple):
    """The core's whole `text`, and the `cause` that is left of it after the path to `keys`."""

    keys: Keys
    cause: str
    text: str


def accepted(game: str, tree: Tree) -> Tree:
    """The set in the game's own spelling, if it loads for every number of players."""
    loaded = lowlands.load(game, components=tree)
    for players in set(loaded.player_counts) - {loaded.players}:
        lowlands.load(game, players, tree)
    return loaded.components


def faults_of(game: str, tree: Tree) -> list[Fault]:
    try:
        accepted(game, tree)
    except lowlands.LowlandsError as error:
        # A cause may hold a semicolon too, but no section's name follows it.
        sections = "|".join(map(re.escape, tree))
        texts = re.split(rf"; (?=(?:{sections})[.\[:])", str(error))
        return [
            Fault(keys, cause, text) for text in texts for keys, cause in _places(tree, f".{text}")
        ]
    return []


def _steps(node: Any) -> Iterator[tuple[str, str | int]]:
    """Each way in which a path of the core may go on from here."""
    if isinstance(node, dict):
        yield from ((f".{key}", key) for key in node)
    elif isinstance(node, list):
        for index, item in enumerate(node):
            yield f"[{index}]", index
            if isinstance(item, dict) and "name" in item:
                yield f".{item['name']}", index


def _places(node: Any, rest: str, keys: Keys = ()) -> Iterator[tuple[Keys, str]]:
    """There are several if entries share a name. A name may hold dots, so the longest wins."""
    fits = [
        (step, key)
        for step, key in _steps(node)
        if rest.startswith((f"{step}.", f"{step}[", f"{step}: "))
    ]
    if not fits:
        yield keys, rest.removeprefix(".").removeprefix(": ")
    longest = max((len(step) for step, _ in fits), default=0)
    for step, key in fits:
        if len(step) == longest:
            yield from _places(node[key], rest[longest:], (*keys, key))
