"""PettingZoo AEC environments: an agent for each seat."""

from __future__ import annotations

from lowlands._checks import require_extra

require_extra("pettingzoo", "pettingzoo")

# ruff: noqa: E402
import secrets
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from lowlands import _checks
from lowlands.adapters import _common
from lowlands.adapters._common import OnIllegal, Reward
from lowlands.game import Game
from lowlands.state import State, View

__all__ = ["GameEnv", "env", "raw_env"]

Observation: TypeAlias = dict[str, NDArray[Any]]


class GameEnv(AECEnv[str, Observation, SupportsIndex | None]):
    """Seat n is the agent `player_n`. An agent often has several decisions in a row.

    `options` are those of `lowlands.load`. docs/embedding.md describes the other arguments.
    """

    _skip_agent_selection: Any
    _features = False

    def __init__(
        self,
        game: str | Game[Any] = "lowlands",
        *,
        reward: Reward = "win",
        on_illegal: OnIllegal = "raise",
        render_mode: str | None = None,
        features: bool = False,
        **options: Any,
    ) -> None:
        self.game = _common.game_of(game, options)
        self.render_mode = _common.one_of(render_mode, "render_mode", (None, *_common.RENDER_MODES))
        self.metadata = {
            "name": f"{self.game.name.replace('-', '_')}_v{self.game.rules_version - 1}",
            "render_modes": list(_common.RENDER_MODES),
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self._features = _checks.flag(features, "features")
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.players)]
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete(self.game.num_moves) for agent in self.possible_agents
        }
        self.state_space = _common.observation_space(self.game, features, self.game.players)
        self._reward = _common.checked_reward(reward, self.game)
        self._on_illegal = _common.one_of(on_illegal, "on_illegal", ("random", "raise"))
        self._state: State[Any] | None = None
        self._seed = self._index = 0

    def _new_space(self) -> spaces.Space[Any]:
        return spaces.Dict(
            observation=_common.observation_space(self.game, self._features),
            action_mask=spaces.Box(0, 1, (self.game.num_moves,), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def game_state(self) -> State[Any]:
        """A copy of the true state, hidden cards included."""
        return self._started().copy()

    def view(self, agent: str) -> View[Any]:
        """What the agent knows, as a bot takes it."""
        _common.one_of(agent, "agent", tuple(self.possible_agents))
        view: View[Any] = self._started().view(self.possible_agents.index(agent))
        return view

    def observe(self, agent: str) -> Observation:
        """The mask is empty for an agent that is not to move."""
        view = self.view(agent)
        observation = _common.observe(view, self._features)
        return {"observation": observation, "action_mask": view.legal_mask().view(np.int8)}

    def state(self) -> NDArray[Any]:
        """Every seat's observation, end to end, for a centralised critic."""
        views = map(self.view, self.possible_agents)
        return np.concatenate([_common.observe(view, self._features) for view in views])

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal `game.new_state(seed)`, or without a seed the next game of the last one."""
        if seed is not None:
            self._seed, self._index = _common.deal_seed(seed), 0
        elif self._state is None:
            self._seed = secrets.randbits(64)
        else:
            self._index += _common.NEXT_GAME
        self._state = self.game.new_state(self._seed, self._index)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._paid = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._skip_agent_selection = None
        self.infos = {agent: {"illegal_move": False} for agent in self.agents}
        self._pass_turn(self._state)

    def step(self, action: SupportsIndex | None) -> None:
        """Play the selected agent's action. A terminated or truncated agent takes None."""
        state, mover = self._started(), self.agent_selection
        if not self.agents:
            raise ResetNeeded("the game is over: call reset()")
        if self.terminations[mover] or self.truncations[mover]:
            self._leave(action)
            return
        if action is None:
            raise TypeError(f"{mover} is to move: None is the action only once the game is over")
        seed = _common.bot_seed(self._seed, self._index, state.current_player)
        move, illegal = _common.checked_move(state, action, self._on_illegal, seed)
        state.apply(move)
        self.infos[mover] = {"illegal_move": illegal}
        self._cumulative_rewards[mover] = 0.0
        for seat, agent in enumerate(self.agents):
            standing = _common.standing(state, seat, self._reward)
            self.rewards[agent], self._paid[agent] = standing - self._paid[agent], standing
        self._accumulate_rewards()
        self._pass_turn(state)

    def render(self) -> str | NDArray[np.uint8] | None:
        """The selected agent's view: printed, as text, as SVG or as pixels, by `render_mode`."""
        self._started()
        return _common.render(self.view(self.agent_selection), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _started(self) -> State[Any]:
        if self._state is None:
            raise ResetNeeded("there is no game yet: call reset()")
        return self._state

    def _leave(self, action: SupportsIndex | None) -> None:
        """No game goes on with an empty seat, so the first agent to leave truncates the others."""
        if action is None:
            self.truncations |= {agent: True for agent, end in self.terminations.items() if not end}
        self._was_dead_step(action)

    def _pass_turn(self, state: State[Any]) -> None:
        self.agent_selection = self.agents[max(state.current_player, 0)]
        if state.is_terminal:
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: info | _common.ending(state) for agent, info in self.infos.items()}
        if self.render_mode == "human":
            self.render()


raw_env = GameEnv


def env(
    game: str | Game[Any] = "lowlands", **options: Any
) -> AECEnv[str, Observation, SupportsIndex | None]:
    """A GameEnv in PettingZoo's wrapper that checks the order of calls."""
    return OrderEnforcingWrapper(GameEnv(game, **options))
