"""Finding a value of a component set by its dotted path, and changing it."""

import difflib
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from lowlands._names import decomposed, loose, matches
from lowlands.errors import ComponentError

REMARKS = ("source", "note")

_MAX_DEPTH = 32
# The bound of Unicode's stream-safe text.
_MAX_ACCENTS = 30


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


def plain(tree: Any, depth: int = 0) -> Any:
    """A copy made of dicts, lists, composed text and Python's own numbers."""
    if depth > _MAX_DEPTH:
        raise ComponentError(f"nested more than {_MAX_DEPTH} deep")
    if hasattr(tree, "dtype") and hasattr(tree, "tolist"):
        tree = tree.tolist()
    if isinstance(tree, str):
        return _composed(tree)
    if isinstance(tree, list | tuple):
        return [plain(item, depth + 1) for item in tree]
    if not isinstance(tree, Mapping):
        return tree
    for key in tree:
        if not isinstance(key, str):
            raise ComponentError(f"a key must be text, not {key!r}")
    return {key: plain(item, depth + 1) for key, item in tree.items()}


def under(table: Any, key: str, default: Any = None) -> Any:
    """The value under a key in any spelling, if this is a table that has the key."""
    found = [own for own in table if loose(own) == loose(key)] if isinstance(table, dict) else []
    if len(found) > 1:
        raise ComponentError(f"{key}: given twice")
    return table[found[0]] if found else default


def names_in(items: list[Any]) -> dict[str, int]:
    """The index of each entry of a list that has a name."""
    names = (under(item, "name") for item in items)
    return {str(name): index for index, name in enumerate(names) if name is not None}


def steps_into(items: list[Any]) -> list[str]:
    """The step of a path that leads to each entry of a list, and to no other."""
    names = names_in(items)
    named = {index: name for name, index in names.items()}
    taken = set(map(loose, names))
    return [named.get(at, f"[{at}]" if str(at) in taken else str(at)) for at in range(len(items))]


def _parts(path: str) -> str:
    """Brackets hold an index, and are a step of their own."""
    return re.sub(r"(?<=[^.])(\[\d+\])", r".\1", path)


def _entries(items: list[Any], names: dict[str, int], step: str) -> list[int]:
    """The entries that a step may mean. A name wins over an index, unless that is in brackets."""
    if step in names:
        return [names[step]]
    if not re.fullmatch(r"\s*-\d+\s*", step) and (found := matches(step, names)):
        return [names[name] for name in found]
    if index := re.fullmatch(r"\s*(\d{1,9})\s*|\[(\d{1,9})\]", step):
        return [at for at in [int(index[1] or index[2])] if at < len(items)]
    if step.count("/") != 1:
        return []
    # What lies between two places may be named from either side.
    sides = sorted(map(loose, step.split("/")))
    return [
        at
        for at, item in enumerate(items)
        if isinstance(ends := under(item, "between"), list)
        and sorted(loose(str(end)) for end in ends) == sides
    ]


def _step(node: Any, path: str, whole: str) -> tuple[Any, str]:
    """The key or index that `path` begins with, and the rest. A name may hold dots."""
    is_list = isinstance(node, list)
    choices = names_in(node) if is_list else node if isinstance(node, dict) else {}
    names = {_parts(name): item for name, item in choices.items()} if is_list else choices
    parts = path.split(".", _MAX_DEPTH)
    for count in range(len(parts), 0, -1):
        head = ".".join(parts[:count])
        found = _entries(node, names, head) if is_list else matches(head, names)
        if len(found) > 1:
            raise ComponentError(f"{whole}: {head!r} fits several entries, so spell it exactly")
        if found:
            return found[0], ".".join(parts[count:])
    if isinstance(node, dict) and len(parts) == 1:
        # An optional key that the set leaves out. The core refuses one that it does not know.
        return path, ""
    known = [*choices, *map(str, range(len(node)))] if is_list else list(choices)
    nearest = difflib.get_close_matches(parts[0][:80], known, n=1, cutoff=0)
    hint = f"; the nearest is {nearest[0]!r}" if nearest else ""
    raise ComponentError(f"{whole}: there is no {parts[0]!r}{hint}")


def changed(components: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A copy of a set with new values at dotted paths.

    A list is entered by name or by index. A name wins, and `[3]` is always an index.
    """
    tree: dict[str, Any] = plain(dict(components))
    # Each place that has a new value, or has one within it, with the path that gave it.
    given: dict[tuple[Any, ...], str] = {}
    replaced: dict[tuple[Any, ...], str] = {}
    for path, value in plain(dict(changes)).items():
        node = tree
        key, rest = _step(node, _parts(path), path)
        keys = [key]
        while rest:
            node = node[key]
            key, rest = _step(node, rest, path)
            keys.append(key)
        places = [tuple(keys[:count]) for count in range(1, len(keys) + 1)]
        earlier = given.get(places[-1])
        if isinstance(node, list) or key in node:
            earlier = next((replaced[place] for place in places if place in replaced), earlier)
        if earlier:
            raise ComponentError(f"{path}: given twice, also as {earlier!r}")
        given |= dict.fromkeys(places, path)
        replaced[places[-1]] = path
        node[key] = value
    return tree
