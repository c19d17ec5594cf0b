"""One game at a time, as a Gymnasium environment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from lowlands import _checks, bots
from lowlands.adapters import _common
from lowlands.adapters._common import OnIllegal, Reward
from lowlands.adapters.gymnasium import seating
from lowlands.game import Game
from lowlands.state import State, View

Observation = NDArray[Any]
Opponent: TypeAlias = str | bots.Source


class GameEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One seat learns. The others are bots, which play inside `reset` and `step`.

    `options` are those of `lowlands.load`. docs/embedding.md describes the other arguments.
    """

    metadata = {"render_modes": list(_common.RENDER_MODES), "render_fps": 2}  # noqa: RUF012
    _is_seeded = _features = False

    def __init__(
        self,
        game: str | Game[Any] = "lowlands",
        *,
        opponents: Opponent | Sequence[Opponent] | None = "random",
        seat: seating.Seat = 0,
        reward: Reward = "win",
        on_illegal: OnIllegal = "random",
        render_mode: str | None = None,
        features: bool = False,
        **options: Any,
    ) -> None:
        self.game = seating.game_of(game, options)
        self.render_mode = _common.one_of(render_mode, "render_mode", (None, *_common.RENDER_MODES))
        self._features = _checks.flag(features, "features")
        self.observation_space = _common.observation_space(self.game, features)
        self.action_space = gymnasium.spaces.Discrete(self.game.num_moves)
        self._opponents = [
            each if bots.can_make_bot(each) else bots.resolve(each)
            for each in seating.each_opponent(opponents, self.game)
        ]
        self._chosen_seat = seating.checked_seat(seat, self.game)
        self._reward = _common.checked_reward(reward, self.game)
        self._on_illegal = _common.one_of(on_illegal, "on_illegal", ("random", "raise"))
        self._state: State[Any] | None = None
        self._bots: list[bots.Bot] = []
        self._seed = self._index = self._seat = 0
        self._paid: Any = 0.0

    @property
    def game_state(self) -> State[Any]:
        """A copy of the true state, hidden cards included."""
        return self._started().copy()

    def view(self) -> View[Any]:
        """What the learner knows, as a bot takes it."""
        view: View[Any] = self._started().view(self._seat)
        return view

    def action_masks(self) -> NDArray[np.bool_]:
        """A flag for each action that is legal now."""
        return self._started().legal_mask()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal `game.new_state(seed)`, or without a seed the next game of the last one."""
        super().reset(seed=None if seed is None else _common.checked_seed(seed))
        has_last = self._is_seeded or self._state is not None
        if seed is None and has_last and not seating.follows_generator(self):
            self._index += _common.NEXT_GAME
        else:
            self._seed, self._index = seating.own_seed(self), 0
        self._state, self._is_seeded = None, True
        self._state, self._paid = self._deal(), 0.0
        return self._report(self._state, False, np.zeros(self.game.players))

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play the action, and the bots' moves up to the learner's next decision."""
        state = self._started()
        if state.is_terminal:
            raise ResetNeeded("the game is over: call reset()")
        seed = self._bot_seed(self._seat)
        move, illegal = _common.checked_move(state, action, self._on_illegal, seed)
        actor = self._seat
        # On a copy, so that a bot that fails leaves the learner still to move.
        self._state = state = self._let_bots_play(state.child(move))
        seats = [actor] if self._opponents else range(self.game.players)
        standing = np.array([_common.standing(state, seat, self._reward) for seat in seats])
        gains, self._paid = standing - self._paid, standing
        observation, info = self._report(state, illegal, gains)
        return observation, float(gains[seats.index(actor)]), state.is_terminal, False, info

    def render(self) -> Any:
        """The learner's view: printed, as text, as SVG or as pixels, by `render_mode`."""
        return _common.render(self.view(), self.render_mode)

    def _started(self) -> State[Any]:
        if self._state is None:
            raise ResetNeeded("there is no game yet: call reset()")
        return self._state

    def _bot_seed(self, seat: int) -> int:
        return int(_common.bot_seed(self._seed, self._index, seat))

    def _deal(self) -> State[Any]:
        for _ in range(seating.MAX_DEALS):
            self._seat = (
                seating.rotated_seat(self._seed, self._index, self.game.players)
                if self._chosen_seat == "rotate"
                else self._chosen_seat
            )
            self._bots = [
                bots.instantiate(each, self._bot_seed(seat % self.game.players), "opponent")
                for seat, each in enumerate(self._opponents, self._seat + 1)
            ]
            state = self._let_bots_play(self.game.new_state(self._seed, self._index))
            if not state.is_terminal:
                return state
            self._index += _common.NEXT_GAME
        seating.refuse_idle_seat()

    def _let_bots_play(self, state: State[Any]) -> State[Any]:
        players = len(self._bots) + 1
        while (mover := state.current_player) >= 0 and mover != self._seat:
            if self._bots:
                bot = self._bots[(mover - self._seat - 1) % players]
                state.apply(bot.choose(state.view(mover)))
            else:
                self._seat = mover
        return state

    def _report(
        self, state: State[Any], illegal: bool, gains: NDArray[np.float64]
    ) -> tuple[Observation, dict[str, Any]]:
        view = state.view(self._seat)
        if self.render_mode == "human":
            self.render()
        info: dict[str, Any] = {
            "action_mask": state.legal_mask().view(np.int8),
            "seat": self._seat,
            "illegal_move": illegal,
        }
        if not self._opponents:
            info["rewards"] = gains
            if state.is_terminal:
                views = map(state.view, range(self.game.players))
                seen = [_common.observe(each, self._features) for each in views]
                info["final_observations"] = np.stack(seen)
        observation = _common.observe(view, self._features)
        return observation, info | _common.ending(state) if state.is_terminal else info
