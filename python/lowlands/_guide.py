"""What a front end, such as `lowlands play`, says about a game beyond its board and its moves."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Generic, TypeAlias, TypeVar

from lowlands.game import Game
from lowlands.position import Position

TableT = TypeVar("TableT", bound=Position)
# By a component's key: a caption and a text, or None to leave the key out.
Rows: TypeAlias = dict[str, tuple[str, str] | None]


class Guide(Generic[TableT]):
    """The guide to a game that has none of its own. A game's `guide.Guide` derives from it.

    A `view` is that of the seat to move, so the guide cannot tell a secret.
    """

    tagline = ""
    """What the game is about, in a line."""
    any_time_kinds: tuple[str, ...] = ()
    """The kinds of move that a seat may slip in before it answers the question."""
    drawn_from: Mapping[str, tuple[str, str]] = MappingProxyType({})
    """By the kind of a chance outcome: its section of the set, and the argument with its name."""
    windows = ""
    """Completes "Stop at every chance to ...", if the game has an `idle_move`."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        self.components = game.components

    def primer(self, view: TableT) -> dict[str, str]:
        """The game in brief, by topic, with the numbers of the set in play.

        "Board" is about the terminal, and other front ends leave it out.
        """
        return {}

    def variants(self) -> dict[str, dict[str, object]]:
        """Rule options to offer in a menu, each with its values by caption, the default first."""
        return {}

    def idle_move(self, view: TableT) -> int | None:
        """The move that closes a window in which a player would seldom want to be asked."""
        return None

    def explain(self, view: TableT, part: str, table: dict[str, Any]) -> Rows:
        """Plain words for a component, which is an entry of `part`, such as "tiles"."""
        return {}

    def summary(self, view: TableT, *, again: bool) -> str | None:
        """A shorter board, if there is one. `again` if the seat was last asked in this turn."""
        return None

    def asides(self, view: TableT) -> dict[int, str]:
        """For some moves, words that set them apart even where a menu has no room for labels."""
        return {}

    def respelled(self, text: str) -> str:
        """Typed words as the names of the moves would have them."""
        return text

    def colours(self, table: TableT) -> dict[str, str]:
        """Patterns in the table's text, each with its Rich style. Later ones win."""
        return {}

    def small_print(self, view: TableT, move: int) -> str:
        """What a person choosing a legal move wants to know beyond its label."""
        return ""

    def whose_turn(self, table: TableT) -> object:
        """Something that stays the same during one turn, and differs in the next."""
        return table.current_player
