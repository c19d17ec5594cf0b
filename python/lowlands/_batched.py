"""Bots that choose for many games in one call."""

from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lowlands.errors import IllegalMoveError
from lowlands.state import View


@runtime_checkable
class BatchedBot(Protocol):
    """A player that is asked for many games at once, as suits a neural network.

    If it has the attribute `features = True`, it is given features in place of observations.
    """

    def choose_many(self, observations: NDArray[Any], masks: NDArray[np.bool_], /) -> ArrayLike:
        """The id of a legal move for each row. A row is a position as its mover knows it."""


def takes_features(bot: BatchedBot) -> bool:
    # A network's first layers are often called `features` too.
    return getattr(bot, "features", None) is True


def ask(bot: BatchedBot, batch: Any) -> ArrayLike:
    """Its answer for a Batch in each row of which a seat is to move."""
    seen = batch.features() if takes_features(bot) else batch.observe()
    return bot.choose_many(seen, batch.legal_mask())


def move_ids(answer: ArrayLike, rows: int) -> NDArray[Any]:
    """An answer as an array, whose moves may yet be illegal."""
    wanted = f"choose_many must give a move id for each of its {rows:,} row{'s' * (rows > 1)}"
    try:
        moves = np.asarray(answer)
    except (TypeError, ValueError, RuntimeError) as error:
        raise IllegalMoveError(f"{wanted}, and gave no array: {error}") from error
    if moves.shape != (rows,):
        given = f"the shape {moves.shape}" if moves.ndim else f"a {type(answer).__name__}"
        raise IllegalMoveError(f"{wanted}, not {given}")
    if moves.dtype.kind not in "iu":
        raise IllegalMoveError(f"{wanted}, not values of type {moves.dtype}")
    return moves


class WithChoose:
    """Lets a bot that has only `choose_many` play a single game too."""

    def __init__(self, bot: BatchedBot) -> None:
        self.bot, self.features = bot, takes_features(bot)

    def choose_many(self, observations: NDArray[Any], masks: NDArray[np.bool_]) -> ArrayLike:
        return self.bot.choose_many(observations, masks)

    def choose(self, view: View[Any]) -> int:
        seen = view.features() if self.features else view.observation()
        return int(move_ids(self.choose_many(seen[None], view.legal_mask()[None]), 1)[0])
