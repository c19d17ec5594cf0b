"""The games for OpenSpiel's Python algorithms. `register` lets `pyspiel.load_game` find them.

Actions are move ids and chance is explicit, so a history replays on a lowlands State.
"""

from __future__ import annotations

from lowlands._checks import require_extra

require_extra("pyspiel", "openspiel")

# ruff: noqa: E402
import functools
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np
import pyspiel

import lowlands
from lowlands.errors import LowlandsError

__all__ = ["Bot", "Game", "Observer", "State", "register"]

_PLAYER_IDS = {
    lowlands.CHANCE: int(pyspiel.PlayerId.CHANCE),
    lowlands.TERMINAL: int(pyspiel.PlayerId.TERMINAL),
}


@functools.cache
def _defaults(name: str) -> dict[str, Any]:
    """A parameter has one type, so `options` takes any value that its own parameter cannot."""
    game = lowlands.load(name)
    rules = {key: "" if value is None else value for key, value in game.options.items()}
    return {"players": game.players, "components": "standard", **rules, "options": {}}


def _load(name: str, parameters: Mapping[str, Any]) -> lowlands.Game[Any]:
    """A game string has no lists, so there a text with a semicolon is one."""
    options = dict(parameters)
    players, components = options.pop("players", None), options.pop("components", None)
    # A nested parameter that is parsed from a game string gains an empty name.
    options |= {key: value for key, value in options.pop("options", {}).items() if key != "name"}
    for key, value in options.items():
        if isinstance(value, str) and ";" in value:
            options[key] = [item.strip() for item in value.split(";") if item.strip()]
    return lowlands.load(name, players, components, **options)


def _game_type(game: lowlands.Game[Any]) -> pyspiel.GameType:
    kinds = pyspiel.GameType
    has_rivals = game.players > 1 and not game.is_cooperative
    return pyspiel.GameType(
        short_name=game.name,
        long_name=game.title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        # ISMCTS refuses any other kind, and a game that hides nothing is a special case of it.
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.CONSTANT_SUM if has_rivals else kinds.Utility.IDENTICAL,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=game.player_counts[-1],
        min_num_players=game.player_counts[0],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(game.name),
    )


class Game(pyspiel.Game):  # type: ignore[misc]
    """What `pyspiel.load_game` gives. `game` is the lowlands Game."""

    name: ClassVar[str]

    def __init__(self, parameters: Mapping[str, Any] | None = None) -> None:
        defaults = _defaults(self.name)
        given = {k: value for k, value in (parameters or {}).items() if value != defaults.get(k)}
        self.game = _load(self.name, given)
        self._initial = self.game.new_state(chance="explicit")
        game_type = _game_type(self.game)
        has_rivals = game_type.utility == pyspiel.GameType.Utility.CONSTANT_SUM
        info = pyspiel.GameInfo(
            num_distinct_actions=self.game.num_moves,
            # OpenSpiel sizes a chance node's mask by this, so it bounds the ids and not the count.
            max_chance_outcomes=self.game.num_moves + self.game.num_outcomes,
            num_players=self.game.players,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0 if has_rivals else None,
            max_game_length=self.game.max_length,
        )
        super().__init__(game_type, info, given)

    def new_initial_state(self) -> State:
        return State(self, self._initial)

    def make_py_observer(
        self,
        iig_obs_type: pyspiel.IIGObservationType | None = None,
        params: Mapping[str, Any] | None = None,
    ) -> Observer:
        """Observers see what one seat sees. Where hands are hidden there is no other kind."""
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or isinstance(kind, Mapping):
            raise LowlandsError("observers take no parameters")
        own_hand = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if not kind.public_info or (self.game.has_hidden_hands and not own_hand):
            raise LowlandsError("an observer sees what is public and one seat's own hand")
        return Observer(self.game, kind.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_game, (str(self),)


class State(pyspiel.State):  # type: ignore[misc]
    """An OpenSpiel state. `game_state` is the lowlands State within it."""

    def __init__(self, game: Game, state: lowlands.State[Any]) -> None:
        """A copy of any state of `game.game`, with an empty history."""
        if state.game != game.game:
            raise LowlandsError(f"the state is of {state.game!r}, not of {game.game!r}")
        super().__init__(game)
        self.game_state = state.copy(chance="explicit")

    def current_player(self) -> int:
        player = self.game_state.current_player
        return player if player >= 0 else _PLAYER_IDS[player]

    def is_terminal(self) -> bool:
        return self.game_state.is_terminal

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return sorted(self.game_state.chance_outcomes())

    def returns(self) -> list[float]:
        return self.game_state.returns()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> State:
        """A state that the player cannot tell from this one. Its history is empty."""
        seed = int(sampler() * 2**53)
        return State(self.get_game(), self.game_state.view(player).sample(seed, chance="explicit"))

    def _legal_actions(self, player: int) -> list[int]:
        return self.game_state.legal_moves()

    def _apply_action(self, action: int) -> None:
        self.game_state.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return self.game_state.game.move_name(action)

    def __str__(self) -> str:
        return str(self.game_state)

    def __deepcopy__(self, memo: dict[int, object]) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the game's own pickle, which registers it in a new process.
        return _restore_state, (self.get_game(), self.serialize())


class Observer:
    """A seat's view. It stands for the information state too, and recalls no order of moves."""

    def __init__(self, game: lowlands.Game[Any], is_information_state: bool) -> None:
        self._is_information_state = is_information_state
        self.tensor = np.zeros(game.observation_size, np.float32)
        self.dict = {
            name: self.tensor[section.slice] for name, section in game.observation_layout.items()
        }

    def set_from(self, state: State, player: int) -> None:
        self.tensor[:] = state.game_state.view(player).observation()

    def string_from(self, state: State, player: int) -> str:
        """Text to read, or for an information state a short key, as searches make one per node."""
        view = state.game_state.view(player)
        return f"seat {player} {view.key():016x}" if self._is_information_state else str(view)


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """`lowlands.bot(spec, seed)` as an OpenSpiel bot. It sees only the mover's view."""

    def __init__(self, spec: str, seed: int = 0) -> None:
        super().__init__()
        self._bot = lowlands.bot(spec, seed)

    def restart_at(self, state: State) -> None:
        """There is nothing to forget."""

    def step(self, state: State) -> int:
        own = state.game_state
        move = self._bot.choose(own.view(max(own.current_player, 0)))
        return own.game.parse_move(move) if isinstance(move, str) else int(move)


@functools.cache
def register() -> tuple[str, ...]:
    """Add every game to OpenSpiel, under the names of `lowlands.games()`, and return them."""
    for name in lowlands.games():
        # A class, as OpenSpiel lets go of it after Python has shut down: a function would be freed.
        pyspiel.register_game(_game_type(lowlands.load(name)), type(name, (Game,), {"name": name}))
    return lowlands.games()


def _restore_game(game_string: str) -> Game:
    """Pickles name this function."""
    register()
    game: Game = pyspiel.load_game(game_string)
    return game


def _restore_state(game: Game, serialized: str) -> State:
    """Pickles name this function."""
    state: State = game.deserialize_state(serialized)
    return state
