"""What the box editor shows of a game's components, beyond what their schema says."""

from typing import Any, NamedTuple, TypeAlias

# One table of a component set, or one item of a list of tables.
Entry: TypeAlias = dict[str, Any]


class Word(NamedTuple):
    """How a key or a choice is shown. `icon` is SVG, and `group` heads its part of a menu."""

    label: str
    icon: str | None = None
    group: str | None = None
    # What to say of a key in place of its schema's description.
    hint: str | None = None
    # Leaving its key out means the first such choice that is on offer.
    is_default: bool = False


class Brush(NamedTuple):
    """What can be painted on a cell. A mark joins what the cell has, and any other replaces it."""

    code: str
    label: str
    icon: str
    key: str
    is_mark: bool = False


class Grid(NamedTuple):
    """A value that is painted: rows of codes with blanks between them, and a dot for nothing.

    A board has `columns` and `rows` to name its cells, and an empty cell shows its `ground`. Any
    other grid holds a shape of up to `size` cells each way, which is saved without its margin.
    """

    brushes: tuple[Brush, ...]
    columns: str = ""
    rows: str = ""
    ground: str | None = None
    size: int = 0
    # The value is instead a list of the names of the painted cells.
    is_list: bool = False
    # Another key of the entry, whose mirror image this one often is.
    mirrors: str | None = None


class BoxGuide:
    """That of a game that has none of its own. A game's `box.BoxGuide` derives from it.

    The core has accepted each value of an `entry`, which is of a `section` such as "tiles".
    """

    def words(self) -> dict[str, Word]:
        """By `KEY`, or `KEY=CHOICE`. `KEY=` stands for leaving an optional key out.

        A text that has choices here is chosen from them, and not typed.
        """
        return {}

    def grids(self) -> dict[str, Grid]:
        """By key."""
        return {}

    def picture(self, section: str, entry: Entry) -> str | None:
        return None

    def brief(self, section: str, entry: Entry) -> str:
        """A few words that tell the entry from its neighbours in a list."""
        return ""

    def sentences(self, section: str, entry: Entry) -> dict[str, str]:
        """The entry read back, by the dotted path within it. "" is the entry as a whole."""
        return {}
