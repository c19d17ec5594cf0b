"""A game in progress, and what one seat knows of it."""

from __future__ import annotations

from typing import (
    TYPE_CHECKING,
    Any,
    Generic,
    Literal,
    NamedTuple,
    Self,
    SupportsIndex,
    TypeAlias,
    TypeVar,
)

import numpy as np

from lowlands import _checks, _core
from lowlands.errors import LowlandsError
from lowlands.info import EventInfo
from lowlands.position import Position

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from lowlands._files import StrPath
    from lowlands.batch import Turns
    from lowlands.game import Game

ChanceMode: TypeAlias = Literal["sampled", "explicit"]
"""Who makes the draws: the state itself if "sampled", and its user if "explicit"."""
Move: TypeAlias = SupportsIndex | str
"""A move or a chance outcome, as its id or its name."""

StateT_co = TypeVar("StateT_co", bound="State[Any]", covariant=True)
ViewT_co = TypeVar("ViewT_co", bound="View[Any]", covariant=True)


class Evaluation(NamedTuple):
    """What the expert expects of a position: an entry for each seat, and in a batch each row."""

    returns: NDArray[np.float32]
    """The chances of a win."""
    scores: NDArray[np.float32]
    """The final scores."""


def observation_type(dtype: DTypeLike) -> np.dtype[Any]:
    """The two types that an observation comes in."""
    chosen = np.dtype(dtype)
    if chosen not in (np.uint8, np.float32):
        raise LowlandsError(f"an observation is uint8 or float32, not {chosen}")
    return chosen


class State(_core.State, Position, Generic[ViewT_co]):
    """A game in progress: a position with every hidden card, and the generator of its draws.

    `Game.new_state` makes one. `str(state)` is the table as text. States compare and pickle.
    """

    # With a slot for this, `child` makes no instance dict.
    __slots__ = ("_game",)

    def __init__(self, game: Game[Any], core: _core.State) -> None:
        _core.State.__init__(self, core)
        self._game = game

    def copy(self, seed: SupportsIndex | None = None, *, chance: ChanceMode | None = None) -> Self:
        """An exact copy, future draws too, unless it is given a new seed or chance mode."""
        twin = type(self)(self._game, self)
        if seed is not None:
            twin._reseed(seed)
        if chance is not None:
            twin._set_chance(chance)
        return twin

    def expand_turn(
        self,
        moves: ArrayLike | None = None,
        candidates: bool = False,
        chance: ChanceMode = "explicit",
        limit: SupportsIndex = 1_000_000,
    ) -> Turns[Self]:
        """Each distinct result of the mover's turn. `Batch.expand_turn` explains the arguments."""
        # The results are a batch, which is built on states.
        from lowlands.batch import Batch

        return Batch.from_states([self]).expand_turn(moves, candidates, chance, limit)

    def evaluate(self, *, deals: SupportsIndex = 8, weights: StrPath | None = None) -> Evaluation:
        """Each seat's expected return and score. `Batch.evaluate` explains the arguments."""
        from lowlands.batch import Batch

        returns, scores = Batch.from_states([self]).evaluate(deals=deals, weights=weights)
        return Evaluation(returns[0], scores[0])

    def event_info(self, move: Move, seat: SupportsIndex | None = None) -> list[EventInfo]:
        """What `narrate` says, as data: the move or outcome, and then what follows from it."""
        return [EventInfo(**event) for event in self._story(move, seat)]

    def view(self, seat: SupportsIndex) -> ViewT_co:
        """What the seat, or a SPECTATOR, knows now. It does not follow later moves."""
        view: ViewT_co = self._game._view_type(self._game, self._view(seat))
        return view

    def __eq__(self, other: object) -> bool:
        """Equal states have the same game, position, generator and chance mode."""
        if not isinstance(other, State):
            return NotImplemented
        return self._game == other._game and self._row() == other._row()

    __hash__ = None  # type: ignore[assignment]

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._game.state_from_bytes, (self.to_bytes(),)


class View(_core.View, Position, Generic[StateT_co]):
    """All that one seat knows, with no path to hidden cards or the generator. It never changes.

    `State.view` makes one. Only the view of the seat to move has legal moves. Views are hashable.
    """

    def __init__(self, game: Game[Any], core: _core.View) -> None:
        _core.View.__init__(self, core)
        self._game = game

    def observation(self, dtype: DTypeLike = np.uint8) -> NDArray[Any]:
        """A new array laid out as `game.observation_layout`, of uint8 or float32."""
        return self._observation().astype(observation_type(dtype), copy=False)

    def child(self, move: Move) -> Self:
        """The view after a move of any seat, or a chance outcome, as at a real table.

        A rival's move is accepted if any hand that they could hold allows it. For a draw that this
        seat does not see, give UNSEEN.
        """
        return type(self)(self._game, self._child(move))

    def event_info(self, move: Move) -> list[EventInfo]:
        """What this seat sees happen on the way to `child(move)`."""
        return [EventInfo(**event) for event in self._story(move)]

    def sample(self, seed: SupportsIndex = 0, *, chance: ChanceMode = "sampled") -> StateT_co:
        """A state, dealt at random, that agrees with all that this view holds."""
        state: StateT_co = self._game._state_type(self._game, self._sample(seed, chance))
        return state

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self._game == other._game and self._row() == other._row()

    def __hash__(self) -> int:
        return hash((self.key(), self.seat))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return self._game.view_from_dict, (self.to_dict(),)


def perft(
    state: State[Any], depth: SupportsIndex, *, threads: SupportsIndex = 1, turns: bool = False
) -> int:
    """The number of paths of `depth` steps, where a step is a move or a chance outcome.

    With `turns`, a step is a distinct result of `expand_turn` or a chance outcome.
    """
    if not isinstance(state, State):
        raise TypeError(f"perft needs a State, not {type(state).__name__}")
    if turns:
        return _core.perft_turns(state, depth, threads, _checks.usable_memory())
    return _core.perft(state, depth, threads)
