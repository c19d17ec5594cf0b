"""What the Gymnasium and PettingZoo environments have in common."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final, Literal, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray

from lowlands import _checks
from lowlands._catalog import load
from lowlands.adapters import _frames
from lowlands.bots import NativeBot
from lowlands.errors import IllegalMoveError, LowlandsError
from lowlands.game import Game
from lowlands.sections import bounds_of
from lowlands.state import State, View

Reward: TypeAlias = Literal["win", "score", "margin"]
OnIllegal: TypeAlias = Literal["random", "raise"]

RENDER_MODES: Final = ("human", "ansi", "svg", "rgb_array")
# What Batch.reset adds to a row's index for its next game.
NEXT_GAME: Final = 2**32

_Choice = TypeVar("_Choice")


def one_of(value: _Choice, what: str, choices: tuple[object, ...]) -> _Choice:
    if value not in choices:
        raise LowlandsError(f"{what} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return value


def game_of(game: str | Game[Any], options: Mapping[str, Any]) -> Game[Any]:
    """A loaded game, or a name with the arguments of `load`."""
    if not isinstance(game, Game):
        return load(game, **options)
    settings = dict(options)
    if settings.get("rules_version") == game.rules_version:
        del settings["rules_version"]
    if settings:
        raise LowlandsError(f"{min(settings)} cannot be set for a game that is already loaded")
    return game


def checked_seed(seed: SupportsIndex) -> int:
    """Gymnasium's own seeds have 128 bits."""
    return _checks.integer(seed, "seed", 0, 2**128 - 1)


def deal_seed(seed: SupportsIndex) -> int:
    """The seed as the engine takes it: a longer one is hashed to 64 bits."""
    if (number := checked_seed(seed)) <= _checks.MAX_SEED:
        return number
    return int(np.random.SeedSequence(number).generate_state(1, np.uint64)[0])


def checked_reward(reward: Reward, game: Game[Any]) -> Reward:
    if reward == "margin" and (game.is_cooperative or game.players == 1):
        raise LowlandsError("the reward 'margin' needs a rival: use 'win' or 'score'")
    return one_of(reward, "reward", ("win", "score", "margin"))


def observation_space(game: Game[Any], features: bool, seats: int = 1) -> spaces.Space[Any]:
    """Of one seat's observation or features, or of several end to end."""
    high = np.tile(bounds_of(game.feature_layout if features else game.observation_layout), seats)
    dtype = np.float32 if features else np.uint8
    return spaces.Box(0, high.clip(max=255).astype(dtype), dtype=dtype)


def observe(view: View[Any], features: bool) -> NDArray[Any]:
    return view.features() if features else view.observation()


def standing(state: State[Any], seat: int, reward: Reward) -> float:
    """What the seat's rewards in this game sum to so far."""
    if reward == "win":
        return state.returns()[seat]
    scores = state.scores()
    own = scores.pop(seat)
    return own if reward == "score" else own - max(scores)


def ending(state: State[Any]) -> dict[str, NDArray[np.float32]]:
    """What an info tells of a finished game."""
    return {
        "scores": np.array(state.scores(), np.float32),
        "returns": np.array(state.returns(), np.float32),
    }


def _mix(word: Any) -> Any:
    """A step of SplitMix64, of an int or a uint64 array."""
    word = (word + 0x9E3779B97F4A7C15) & _checks.MAX_SEED
    word = ((word ^ (word >> 30)) * 0xBF58476D1CE4E5B9) & _checks.MAX_SEED
    word = ((word ^ (word >> 27)) * 0x94D049BB133111EB) & _checks.MAX_SEED
    return word ^ (word >> 31)


def bot_seed(seed: Any, index: Any, seat: Any) -> Any:
    """32 bits, which every library accepts, for one seat in one game. Of ints or uint64 arrays."""
    # Mixing alone can be undone. Adding the seed back in leaves no way from the key to the deal.
    key = _mix(_mix(seed) + index) + seed
    return _mix(key + (seat << 32)) >> 32


def checked_move(
    state: State[Any], action: SupportsIndex, on_illegal: OnIllegal, seed: int
) -> tuple[int, bool]:
    """The move to play, and whether it stands in for an illegal action."""
    if state.is_legal(action) and not isinstance(action, str):
        return int(action), False
    move = _checks.integer(action, "an action", -(2**63), 2**63)
    if on_illegal == "raise" or not 0 <= move < state.game.num_moves:
        raise IllegalMoveError(state.why_illegal(move))
    return NativeBot("random", seed).choose(state.view(state.current_player)), True


def render(view: View[Any], mode: str | None) -> str | NDArray[np.uint8] | None:
    """A seat's view, so that a frame never shows a hidden card."""
    if mode is None:
        logger.warn("render() shows nothing unless the environment is made with a render_mode")
    elif mode == "human":
        print(view)
    elif mode == "rgb_array":
        return _frames.frame(view)
    else:
        return view.to_svg() if mode == "svg" else str(view)
    return None
