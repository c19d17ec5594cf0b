"""Who sits where, and which games are played: the same for one environment and for many."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, Literal, NoReturn, TypeAlias, TypeVar

import numpy as np
from gymnasium import Env, logger
from gymnasium.vector import VectorEnv
from numpy.typing import NDArray

from lowlands import _checks
from lowlands.adapters import _common
from lowlands.adapters._common import NEXT_GAME
from lowlands.errors import LowlandsError
from lowlands.game import Game

Seat: TypeAlias = int | Literal["rotate"]

# A game can end before the learner's first move. It is skipped, up to this many in a row.
MAX_DEALS: Final = 1000

_Number = TypeVar("_Number", int, NDArray[np.uint64])


def game_of(game: str | Game[Any], options: Mapping[str, Any]) -> Game[Any]:
    """Every id names a version of the rules, and a loaded game replaces that with its own."""
    if isinstance(game, Game):
        if (named := options.get("rules_version")) not in (None, game.rules_version):
            logger.warn(f"the game keeps its own rules_version, {game.rules_version}, not {named}")
        options = {**options, "rules_version": game.rules_version}
    return _common.game_of(game, options)


def follows_generator(env: Env[Any, Any] | VectorEnv[Any, Any, Any]) -> bool:
    """Whether `np_random` was assigned, which Gymnasium marks with a seed of -1."""
    return env.np_random_seed == -1


def own_seed(env: Env[Any, Any] | VectorEnv[Any, Any, Any]) -> int:
    """The seed of the deals that `np_random_seed` reports, or else a draw from `np_random`."""
    if follows_generator(env):
        return int(env.np_random.integers(2**64, dtype=np.uint64))
    return _common.deal_seed(env.np_random_seed or 0)


def checked_seat(seat: Seat, game: Game[Any]) -> Seat:
    if seat == "rotate":
        return seat
    if isinstance(seat, str):
        raise LowlandsError(f"seat must be a number or 'rotate', not {seat!r}")
    return _checks.integer(seat, "seat", 0, game.players - 1)


def rotated_seat(seed: _Number, index: _Number, players: int) -> _Number:
    """One seat further for each next seed, row and game."""
    return (seed % players + index % NEXT_GAME + index // NEXT_GAME) % players


def each_opponent(opponents: object, game: Game[Any]) -> list[Any]:
    """A bot for each other seat, from the one after the learner. Empty if it plays them all."""
    others = game.players - 1
    if opponents is None:
        return []
    if isinstance(opponents, str) or not isinstance(opponents, Sequence):
        return [opponents] * others
    if len(opponents) != others:
        raise LowlandsError(f"expected one opponent or a list of {others}, not {len(opponents)}")
    return list(opponents)


def refuse_idle_seat() -> NoReturn:
    raise LowlandsError(f"{MAX_DEALS:,} games in a row ended before the learner's seat could move")
