"""The games for OpenSpiel's Python algorithms. `register` lets `pyspiel.load_game` find them.

Actions are move ids and chance is explicit, so a history replays on a lowlands State.
"""

from __future__ import annotations

from lowlands._checks import flag, integer, require_extra

require_extra("pyspiel", "openspiel")

# ruff: noqa: E402
import functools
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np
import pyspiel

import lowlands
from lowlands.adapters._recall import Recall
from lowlands.errors import LowlandsError

__all__ = ["Bot", "Game", "Observer", "State", "register"]

_PLAYER_IDS = {
    lowlands.CHANCE: int(pyspiel.PlayerId.CHANCE),
    lowlands.TERMINAL: int(pyspiel.PlayerId.TERMINAL),
}
# OpenSpiel takes every nested parameter for a game, which has a name.
_NO_OPTIONS = {"name": ""}


def _parameter(value: object) -> object:
    """A game string has no None and no lists, so there a text with a semicolon is a list."""
    if isinstance(value, list):
        return ";".join(map(str, value)) + ";" * (len(value) < 2)
    return "" if value is None else value


def _option(parameter: object) -> object:
    if not isinstance(parameter, str) or ";" not in parameter:
        return parameter
    return [item.strip() for item in parameter.split(";") if item.strip()]


def _settings(game: lowlands.Game[Any], components: str) -> dict[str, Any]:
    own = {"players": game.players, "components": components, "rules_version": game.rules_version}
    return own | {key: _parameter(value) for key, value in game.options.items()}


@functools.cache
def _defaults(name: str) -> dict[str, Any]:
    """A parameter has one type, so `options` takes any value that its own parameter cannot."""
    return _settings(lowlands.load(name), "standard") | {"options": _NO_OPTIONS, "features": False}


def _parameters(game: lowlands.Game[Any], components: str) -> dict[str, Any]:
    """Every setting, defaults too, so that a game string means the same in a later release."""
    defaults, settings = _defaults(game.name), _settings(game, components)
    others = {k: value for k, value in settings.items() if type(value) is not type(defaults.get(k))}
    parameters = {key: value for key, value in settings.items() if key not in others}
    # OpenSpiel cannot read back the way that it writes an empty table.
    return parameters | {"options": _NO_OPTIONS | others} if others else parameters


def _load(name: str, parameters: Mapping[str, Any]) -> lowlands.Game[Any]:
    """OpenSpiel fills in defaults, which must give way to an option such as `difficulty`."""
    defaults = _defaults(name)
    given = {key: value for key, value in parameters.items() if value != defaults.get(key)}
    given.pop("features", None)
    players, components = given.pop("players", None), given.pop("components", None)
    given |= {key: value for key, value in given.pop("options", {}).items() if key != "name"}
    options: dict[str, Any] = {key: _option(value) for key, value in given.items()}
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
        # A tensor is a view, which has no perfect recall.
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(game.name),
    )


class Game(pyspiel.Game):  # type: ignore[misc]
    """What `pyspiel.load_game` gives. `game` is the lowlands Game."""

    name: ClassVar[str]

    def __init__(self, parameters: Mapping[str, Any] | None = None) -> None:
        given = parameters or {}
        features = flag(given.get("features", False), "features")
        self._set_up(_load(self.name, given), given.get("components", "standard"), features)

    def _set_up(self, game: lowlands.Game[Any], components: str, features: bool) -> None:
        self.game, self._components, self._features = game, components, features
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
        parameters = _parameters(game, components) | ({"features": True} if features else {})
        super().__init__(game_type, info, parameters)

    def get_parameters(self) -> dict[str, Any]:
        """Every parameter with its value."""
        return {"options": dict(_NO_OPTIONS), "features": False, **super().get_parameters()}

    def new_initial_state(self) -> State:
        return State(self, self._initial)

    def make_py_observer(
        self,
        iig_obs_type: pyspiel.IIGObservationType | None = None,
        params: Mapping[str, Any] | None = None,
    ) -> Observer | None:
        """An observer sees what one seat sees. Where hands are hidden, any other kind is None."""
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or isinstance(kind, Mapping):
            raise LowlandsError("observers take no parameters")
        own_hand = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if self.game.has_hidden_hands and not (kind.public_info and own_hand):
            return None
        if not kind.public_info:
            return _NoSecrets()
        return Observer(self.game, kind.perfect_recall, self._features)

    def __reduce__(self) -> tuple[Any, ...]:
        return _adapt, (self.game, self._components, self._features)


class State(pyspiel.State):  # type: ignore[misc]
    """An OpenSpiel state. `game_state` is the lowlands State within it."""

    # None at the start of a game, and in what release 1.0.0 serialised.
    _recall: Recall | None = None

    def __init__(self, game: Game, state: lowlands.State[Any]) -> None:
        """A copy of any state of `game.game`, with an empty history. It keeps its own rules."""
        game = _under_rules_of(state, game)
        if state.game != game.game:
            raise LowlandsError(f"the state is of {state.game!r}, not of {game.game!r}")
        super().__init__(game)
        self.game_state = state.copy(chance="explicit")
        if state is not game._initial:
            self._recall = Recall.of(self.game_state)

    def get_game(self) -> Game:
        """The game, under this state's own rules, which a game string of 1.0.0 did not name."""
        return _under_rules_of(self.game_state, super().get_game())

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
        sample = State(
            self.get_game(), self.game_state.view(player).sample(seed, chance="explicit")
        )
        sample._recall = self._recalled().sampled(sample.game_state, player)
        return sample

    def _recalled(self) -> Recall:
        recall = self._recall or Recall.of(self.get_game()._initial)
        self._recall = recall.after(self.history(), self.game_state)
        return self._recall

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
    """A seat's view. An information state's string has perfect recall, but its tensor has not."""

    _features = False

    def __init__(
        self, game: lowlands.Game[Any], is_information_state: bool, features: bool = False
    ) -> None:
        self._is_information_state, self._features = is_information_state, features
        layout = game.feature_layout if features else game.observation_layout
        self.tensor = np.zeros(game.feature_size if features else game.observation_size, np.float32)
        self.dict = {name: self.tensor[section.slice] for name, section in layout.items()}

    def set_from(self, state: State, player: int) -> None:
        view = state.game_state.view(player)
        self.tensor[:] = view.features() if self._features else view.observation()

    def string_from(self, state: State, player: int) -> str:
        """Text to read, or for an information state a short key, as searches make one per node."""
        if not self._is_information_state:
            return str(state.game_state.view(player))
        seat = integer(player, "seat", 0, state.game_state.game.players - 1)
        return f"seat {seat} {state._recalled().digests[seat]}"

    def __setstate__(self, saved: Mapping[str, Any]) -> None:
        """The sections of a copy must be windows on its own tensor."""
        vars(self).update(saved)
        ends = np.cumsum([len(section) for section in self.dict.values()])
        self.dict = dict(zip(self.dict, np.split(self.tensor, ends)[:-1], strict=True))


class _NoSecrets(Observer):
    """What is private in a game that hides no hand."""

    def __init__(self) -> None:
        self.tensor, self.dict = np.zeros(0, np.float32), {}

    def set_from(self, state: State, player: int) -> None:
        """There is nothing to see."""

    def string_from(self, state: State, player: int) -> str:
        return ""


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

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank_bot, (type(self),), vars(self)


@functools.cache
def _class_of(name: str) -> type[Game]:
    """A class, as OpenSpiel lets go of it after Python has shut down: a function would be freed."""
    return type(name, (Game,), {"name": name})


@functools.cache
def register() -> tuple[str, ...]:
    """Add every game to OpenSpiel, under the names of `lowlands.games()`, and return them."""
    for name in lowlands.games():
        pyspiel.register_game(_game_type(lowlands.load(name)), _class_of(name))
    return lowlands.games()


def _under_rules_of(state: lowlands.State[Any], game: Game) -> Game:
    own, other = state.game, game.game
    if own.rules_version == other.rules_version:
        return game
    is_same_table = (own.name, own.players) == (other.name, other.players)
    return _adapt(own, game._components, game._features) if is_same_table else game


@functools.lru_cache(maxsize=32)
def _adapt(game: lowlands.Game[Any], components: str, features: bool = False) -> Game:
    """Pickles name this function. `components` is only shown, and no file is read."""
    register()
    adapted = Game.__new__(_class_of(game.name))
    adapted._set_up(game, components, features)
    return adapted


def _blank_bot(kind: type[Bot]) -> Bot:
    """Pickles name this function."""
    bot = kind.__new__(kind)
    pyspiel.Bot.__init__(bot)
    return bot


def _restore_game(game_string: str) -> Game:
    """Pickles of release 1.0.0 name this function."""
    register()
    parameters = pyspiel.game_parameters_from_string(game_string)
    game: Game = pyspiel.load_game(parameters.pop("name"), parameters | {"rules_version": 1})
    return game


def _restore_state(game: Game, serialized: str) -> State:
    """Pickles name this function."""
    state: State = game.deserialize_state(serialized)
    return state
