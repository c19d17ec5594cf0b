"""Which values are still estimates, and marking those that the owner has checked."""

import functools
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Final

from lowlands import components
from lowlands._box import Entry
from lowlands.components import Located
from lowlands.web.boxes.checking import Tree

ESTIMATED: Final = "estimated"
CHECKED: Final = "my box"
_PRINTED: Final = ("rulebook", "published")


def _estimates(found: Iterable[Located]) -> int:
    return sum(one.sourced.source == ESTIMATED for one in found)


@functools.cache
def shipped_estimates(game: str) -> int:
    return _estimates(components.located(components.read(game)))


class Sources:
    """Those of a set that loads. An entry is known by its section and its index, 0 for a table."""

    def __init__(self, game: str, tree: Tree) -> None:
        found = components.located(tree)
        left = _estimates(found)
        total = max(left, shipped_estimates(game))
        self.progress = {"done": total - left, "total": total}
        self._entries: dict[tuple[Any, int], dict[Any, list[Located]]] = defaultdict(dict)
        for one in found:
            section, *keys = one.keys
            if keys:
                index = keys.pop(0) if isinstance(keys[0], int) else 0
                self._entries[section, int(index)].setdefault(keys[0], []).append(one)

    def by_key(self, section: str, index: int) -> dict[str, str]:
        """A key is estimated while any value in it is, and the owner's once its source is lost."""
        return {key: _source(found) for key, found in self._entries[section, index].items()}

    def is_open(self, section: str, index: int) -> bool:
        """The file's own word decides, since a renamed entry's estimates are no longer counted."""
        keys = self._entries[section, index].values()
        return any(one.mark == ESTIMATED for found in keys for one in found)

    def status(self, section: str, index: int) -> str:
        if self.is_open(section, index):
            return "open"
        is_known = all(source in _PRINTED for source in self.by_key(section, index).values())
        return "known" if is_known else "checked"

    def marked(self, section: str, index: int, entry: Entry, *, is_checked: bool) -> Entry:
        """What the rulebook or the publisher gives keeps its source either way."""
        old, new = (ESTIMATED, CHECKED) if is_checked else (CHECKED, ESTIMATED)
        marks = {
            key: source if source in _PRINTED or (is_checked and source != old) else new
            for key, source in self.by_key(section, index).items()
        }
        source = next(iter(marks.values())) if len(set(marks.values())) == 1 else marks
        return dict(_reworded(entry, old, new), source=source)


def _source(found: list[Located]) -> str:
    sources = [one.sourced.source for one in found]
    if ESTIMATED in sources:
        return ESTIMATED
    if all(source in _PRINTED for source in sources):
        return "published" if "published" in sources else "rulebook"
    is_shared = isinstance(sources[0], str) and all(source == sources[0] for source in sources)
    return str(sources[0]) if is_shared else CHECKED


def _reworded(node: Any, old: str, new: str, *, is_source: bool = False) -> Any:
    """An inner table may have a source of its own, which wins over its entry's."""
    if isinstance(node, list):
        return [_reworded(item, old, new) for item in node]
    if isinstance(node, dict):
        return {
            key: _reworded(item, old, new, is_source=is_source or key == "source")
            for key, item in node.items()
        }
    return new if is_source and node == old else node
