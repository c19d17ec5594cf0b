"""What a State and a View of any game have in common on the Python side."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any, Self, cast

from lowlands._core import SPECTATOR
from lowlands._files import StrPath, write_atomically
from lowlands._reading import numbers

if TYPE_CHECKING:
    from collections.abc import Sequence

    from lowlands.game import Game


class Position:
    """The base of State and View, and of each game's `Table` of typed properties.

    A game's subpackage combines them:

        class Table(Position): ...  # properties over `_position()` and `_components`
        class View(Table, lowlands.state.View["State"]): ...
        class State(Table, lowlands.state.State[View]): ...
    """

    _game: Game[Any]
    # A view never changes. A state leaves its table to a copy of itself that is never played on.
    _last: tuple[bytes, Position] | None = None
    _is_copy = False
    _written: dict[str, Any] | None = None

    if TYPE_CHECKING:
        # The compiled base classes supply these.

        @property
        def current_player(self) -> int: ...
        @property
        def is_terminal(self) -> bool: ...
        def legal_moves(self) -> list[int]: ...
        def _prompt(self) -> str: ...
        def _question(self) -> str | None: ...
        def _row(self) -> bytes: ...
        def _write(self) -> dict[str, Any]: ...

    @property
    def game(self) -> Game[Any]:
        """The game that this is a position of."""
        return self._game

    @property
    def prompt(self) -> str:
        """The name of the decision or draw that is due."""
        return self._prompt()

    @property
    def question(self) -> str | None:
        """What `current_player` must do, in words, if a seat is to move."""
        return self._question()

    @property
    def _viewer(self) -> int | None:
        """The seat of a view, which may be SPECTATOR, and None for a state."""
        return getattr(self, "seat", None)

    @property
    def _components(self) -> dict[str, Any]:
        """The game's components without the copy that `game.components` makes. Read only."""
        return self._game._components

    def _as_of(self, row: bytes) -> Self:
        """The position as it was with this row, as an object that never changes."""
        if self._is_copy or self._viewer is not None:
            return self
        if (last := self._last) is None or last[0] != row:
            game = self._game
            frozen = game._wrap(game._core.state_from_row(row))
            frozen._is_copy = True
            last = self._last = row, frozen
        return cast(Self, last[1])

    @functools.cached_property
    def _wholes(self) -> dict[object, Any]:
        """What has been made from the table of a position that never changes."""
        return {}

    def _position(self) -> dict[str, Any]:
        """The table that the core writes of this position, kept until it changes. Read only."""
        frozen = self._as_of(self._row())
        if frozen._written is None:
            frozen._written = frozen._write()
        return frozen._written

    def _stored(self, path: str, seat: int = 0) -> tuple[int, ...]:
        """The numbers in a member of `state_layout`."""
        return numbers(self._game, self._row(), path, seat)

    @property
    def _derived(self) -> dict[str, Any]:
        """The part of that table which follows from the rest. Read only."""
        derived: dict[str, Any] = self._position()["derived"]
        return derived

    def to_svg(self, *, names: Sequence[str] | None = None, hit_areas: bool = False) -> str:
        """A picture of the table. A view's shows only what its seat knows.

        `names` has a name for each seat, in place of "Seat 0" and so on. `hit_areas` adds
        what a front end needs to take clicks, and tips with costs and effects.
        """
        return self._game._package.svg(self, names, hit_areas=hit_areas)

    def save_svg(
        self, path: StrPath, *, names: Sequence[str] | None = None, hit_areas: bool = False
    ) -> None:
        """Write `to_svg()` to a file, whole or not at all."""
        write_atomically(path, self.to_svg(names=names, hit_areas=hit_areas))

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self._game._package.has_picture else None

    def __str__(self) -> str:
        return self._game._package.text(self)

    def __repr__(self) -> str:
        player = self.current_player
        turn = "over" if self.is_terminal else "chance" if player < 0 else f"seat {player} to move"
        whose = "State" if self._viewer is None else f"View of seat {self._viewer}"
        if self._viewer == SPECTATOR:
            whose = "View of a spectator"
        return f"<{self._game.name} {whose}: {turn}>"
