"""A game with its options and components."""

from __future__ import annotations

import functools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, SupportsIndex

import numpy as np

from lowlands import _checks, _core
from lowlands.errors import LowlandsError
from lowlands.info import MoveInfo
from lowlands.sections import Section, bounds_of, layout_of
from lowlands.state import ChanceMode, Move, State, StateT_co, View

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from lowlands.position import Position

MAX_PLAYOUTS = 2**32


@dataclass(frozen=True, eq=False)
class Playouts:
    """The results of random games. `scores` and `returns` end in an axis of seats."""

    scores: NDArray[np.float32]
    """Each seat's final points."""
    returns: NDArray[np.float32]
    """Each seat's share of the win."""
    moves: NDArray[np.int32]
    """The seats' moves in each game; chance is not counted."""


class Package(Protocol):
    """What Python adds to a game of the core. The catalog supplies it."""

    state_type: type[State[Any]]
    view_type: type[View[Any]]

    @property
    def has_picture(self) -> bool: ...
    def text(self, position: Position) -> str: ...
    def svg(
        self,
        position: Position,
        names: Sequence[str] | None,
        suffix: str = "",
        *,
        hit_areas: bool = False,
    ) -> str: ...


class Game(Generic[StateT_co]):
    """The rules, options and components of a game. It never changes, and threads may share it.

    `lowlands.load` makes one.
    """

    def __init__(self, core: _core.Game, package: Package) -> None:
        self._core = core
        self._facts = core.facts()
        self._fingerprint = json.dumps(core.identity())
        self._package = package
        self._last_relative: Game[StateT_co] | None = None
        self._state_type: Any = package.state_type
        self._view_type: Any = package.view_type

    @functools.cached_property
    def _components(self) -> dict[str, Any]:
        """`components` without the copy. Read only."""
        return self._core.components()

    @property
    def name(self) -> str:
        """The name that `load` takes."""
        return str(self._facts["name"])

    @property
    def title(self) -> str:
        """The name on the box."""
        return str(self._facts["title"])

    @property
    def players(self) -> int:
        """The number of seats."""
        return int(self._facts["players"])

    @property
    def player_counts(self) -> range:
        """The numbers of players that the game can be loaded for."""
        return range(self._facts["min_players"], self._facts["max_players"] + 1)

    @property
    def options(self) -> dict[str, Any]:
        """Every rule option with its value, as a new dict."""
        return dict(self._core.identity()["options"])

    @property
    def components(self) -> dict[str, Any]:
        """The component set as a new dict, which `load` takes back, changed or not."""
        return self._core.components()

    @property
    def component_set(self) -> str:
        """A shipped set's `name@revision`, or `custom`."""
        return str(self._facts["component_set"])

    @property
    def rules_version(self) -> int:
        """The version of the rules. It fixes observations, keys and the game that a seed deals."""
        return int(self._facts["rules_version"])

    @property
    def is_cooperative(self) -> bool:
        """Whether all seats win or lose together."""
        return bool(self._facts["is_cooperative"])

    @property
    def has_hidden_hands(self) -> bool:
        """Whether a seat can know something that another does not."""
        return bool(self._facts["has_hidden_hands"])

    @property
    def has_chance(self) -> bool:
        """Whether anything is drawn, even if only in the setup."""
        return bool(self._facts["has_chance"])

    @property
    def num_moves(self) -> int:
        """How many move ids there are. They begin at 0."""
        return int(self._facts["num_moves"])

    @property
    def num_outcomes(self) -> int:
        """How many chance outcomes there are. Their ids begin at `num_moves`."""
        return int(self._facts["num_outcomes"])

    @property
    def max_length(self) -> int:
        """A bound on the seats' moves in one game."""
        return int(self._facts["max_length"])

    @property
    def observation_size(self) -> int:
        """The number of values in an observation."""
        return int(self._facts["observation_size"])

    @property
    def observation_layout(self) -> Mapping[str, Section]:
        """The sections of an observation, by name and in order."""
        return self._observation_layout

    @property
    def feature_size(self) -> int:
        """The number of features of a view."""
        return int(self._facts["feature_size"])

    @property
    def feature_layout(self) -> Mapping[str, Section]:
        """The sections of the features. They have the names and the order of the observation's."""
        return self._feature_layout

    @functools.cached_property
    def _observation_layout(self) -> Mapping[str, Section]:
        return layout_of(self._core.observation_layout())

    @functools.cached_property
    def _feature_layout(self) -> Mapping[str, Section]:
        return layout_of(self._core.feature_layout())

    @functools.cached_property
    def _observation_bounds(self) -> NDArray[np.int64]:
        return bounds_of(self.observation_layout)

    def features(self, observations: NDArray[np.uint8]) -> NDArray[np.float32]:
        """The features of observations that were kept, from [..., observation_size] of uint8."""
        given, size = np.asarray(observations), self.observation_size
        if given.dtype != np.uint8:
            raise TypeError(f"observations must hold uint8, not {given.dtype}")
        if given.shape[-1:] != (size,):
            raise LowlandsError(
                f"observations must have the shape (..., {size}), not {given.shape}"
            )
        rows = given.reshape(-1, size)
        _checks.require_memory(4 * len(rows) * self.feature_size, "the features")
        if (above := rows.max(axis=0, initial=0) > self._observation_bounds).any():
            raise LowlandsError(f"not observations of this game: byte {above.argmax()} is too high")
        return self._core.features(rows).reshape(*given.shape[:-1], self.feature_size)

    def identity(self) -> dict[str, Any]:
        """What saved files say of their game: name, rules version, players, options, components."""
        return self._core.identity()

    def move_name(self, move: SupportsIndex) -> str:
        """The name of a move or a chance outcome."""
        return self._core.move_name(move)

    def move_info(self, move: Move) -> MoveInfo:
        """The kind and the arguments of a move or a chance outcome, given as an id or a name."""
        return MoveInfo(**self._core.move_info(move))

    def parse_move(self, text: str) -> int:
        """The id of a name. Letter case, accents and spacing do not matter."""
        return self._core.parse_move(text)

    def new_state(
        self, seed: SupportsIndex = 0, index: SupportsIndex = 0, chance: ChanceMode = "sampled"
    ) -> StateT_co:
        """Start a game.

        Args:
            seed: With `index`, it fixes every draw of the game.
            index: Which of the seed's games to deal.
            chance: With "sampled", the state makes its own draws. With "explicit", it waits for
                you to apply each outcome, those of the setup too.
        """
        return self._wrap(self._core.new_state(seed, index, chance))

    def state_from_dict(self, data: Mapping[str, Any]) -> StateT_co:
        """The state that `State.to_dict` gave, or one typed by hand. It is checked in full.

        A state that was saved under other rules, or another revision of the set, keeps them, and
        its `game` is then not this one. The same holds for bytes and for views.
        """
        core = self._core.state_from_dict(_plain(data))
        return self._relative(core._core_game())._wrap(core)

    def state_from_bytes(self, blob: bytes | bytearray | memoryview) -> StateT_co:
        """The state that `State.to_bytes` gave. It is checked in full."""
        if not isinstance(blob, bytes | bytearray | memoryview):
            raise TypeError(f"expected bytes, not {type(blob).__name__}")
        core = self._core.state_from_bytes(bytes(blob))
        return self._relative(core._core_game())._wrap(core)

    def view_from_dict(self, data: Mapping[str, Any]) -> View[StateT_co]:
        """The view that `View.to_dict` gave, or one typed by hand. It is checked in full."""
        core = self._core.view_from_dict(_plain(data))
        view: View[StateT_co] = self._view_type(self._relative(core._core_game()), core)
        return view

    def playouts(
        self,
        n: SupportsIndex,
        seed: SupportsIndex = 0,
        threads: SupportsIndex = 1,
        *,
        first: SupportsIndex = 0,
    ) -> Playouts:
        """Play `n` games of the seed, from index `first` on, by uniform random moves in C++."""
        count = _checks.integer(n, "the number of games", 0, MAX_PLAYOUTS)
        _checks.require_memory(count * (8 * self.players + 4), f"the results of {count:,} games")
        return Playouts(*self._core.playouts(count, seed, first, threads))

    def soak(self, n: SupportsIndex, seed: SupportsIndex = 0, threads: SupportsIndex = 1) -> None:
        """Play `n` random games with the invariant checker at every node; a breach raises."""
        self._core.soak(_checks.integer(n, "the number of games", 0, MAX_PLAYOUTS), seed, threads)

    def _relative(self, core: _core.Game) -> Game[StateT_co]:
        """The Game around what the core's `for_saved` gave."""
        if core.is_same(self._core):
            return self
        relative = self._last_relative
        if relative is None or not core.is_same(relative._core):
            relative = self._last_relative = Game(core, self._package)
        return relative

    @functools.cached_property
    def _readings(self) -> dict[object, Any]:
        """What _reading.py remembers of this game."""
        return {}

    def _wrap(self, core: _core.State) -> StateT_co:
        state: StateT_co = self._state_type(self, core)
        return state

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._fingerprint == other._fingerprint

    def __hash__(self) -> int:
        return hash(self._fingerprint)

    def __repr__(self) -> str:
        settings = {"players": self.players, "components": self.component_set, **self.options}
        if self.rules_version < _core.newest_rules(self.name):
            settings["rules_version"] = self.rules_version
        shown = ", ".join(f"{key}={value!r}" for key, value in settings.items())
        return f"<Game {self.name}: {shown}>"

    def __deepcopy__(self, memo: dict[int, object]) -> Game[StateT_co]:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        components = self._components if self.component_set == "custom" else self.component_set
        options = self.options | {"rules_version": self.rules_version}
        return _restore, (json.dumps([self.name, self.players, components, options]),)


def require_game(game: object) -> None:
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game from lowlands.load, not {type(game).__name__}")


def _plain(data: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(data, Mapping):
        raise TypeError(f"expected a dict, not {type(data).__name__}")
    return dict(data)


@functools.lru_cache(maxsize=32)
def _restore(settings: str) -> Game[Any]:
    """Pickles name this function. The cache spares a worker one load for each state it is sent."""
    from lowlands._catalog import load

    name, players, components, options = json.loads(settings)
    # A pickle of release 1.0.0 names no version.
    return load(name, players, components, **{"rules_version": 1} | options)
