"""The guide to a game that has none of its own."""

from typing import Any, Generic, TypeAlias, TypeVar

import lowlands

ViewT = TypeVar("ViewT", bound=lowlands.View[Any])
# By a component's key: a caption and a text, or None to leave the key out.
Rows: TypeAlias = dict[str, tuple[str, str] | None]


class Guide(Generic[ViewT]):
    """It is given only the view of the seat to move, so it cannot tell a secret."""

    def primer(self, view: ViewT) -> dict[str, str]:
        """The game in brief, by topic, with the numbers of the set in play."""
        return {}

    def explain(self, view: ViewT, part: str, table: dict[str, Any]) -> Rows:
        """Plain words for a component, which is an entry of `part`, such as "tiles"."""
        return {}

    def summary(self, view: ViewT, *, again: bool) -> str | None:
        """A shorter board, if there is one. `again` if the seat was last asked in this turn."""
        return None

    def asides(self, view: ViewT) -> dict[int, str]:
        """For some moves, words that set them apart even where a menu has no room for labels."""
        return {}

    def respelled(self, text: str) -> str:
        """Typed words as the names of the moves would have them."""
        return text
