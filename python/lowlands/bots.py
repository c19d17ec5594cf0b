"""Players. Any object with `choose(view)` is a bot; the built-in ones run in C++."""

from __future__ import annotations

import copy
import functools
import hashlib
import importlib
import inspect
import re
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter, index
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Protocol, SupportsIndex, TypeAlias, TypeGuard, runtime_checkable

from lowlands import _checks, _core
from lowlands._assignments import assignments
from lowlands._batched import BatchedBot, WithChoose
from lowlands._names import loose
from lowlands.errors import LowlandsError
from lowlands.state import Move, View

_BUILT_IN = ("random", "greedy", "ismcts", "expert", "beam")
_PYTHON_SPEC = re.compile(
    r"\s*(?P<module>\w[\w.]*):(?P<name>(?!\d)\w[\w.]*)\s*(?::(?P<settings>.*))?", re.DOTALL
)
# Any other comma is part of a value, as in `layers=[64,64]`.
_BEFORE_SETTING = re.compile(r",(?=\s*\w+\s*=)")


@runtime_checkable
class Bot(Protocol):
    """What tournaments, adapters and the terminal ask of a player."""

    def choose(self, view: View[Any], /) -> Move:
        """A legal move, as an id or a name, for the view's seat, which is to move."""


Source: TypeAlias = Bot | BatchedBot | Callable[..., Bot | BatchedBot]
"""A bot, its class, or a function that returns one."""


class MoveStatistics(NamedTuple):
    """What a search found out about one legal move."""

    move: int
    visits: int
    """How many iterations began with this move."""
    value: float
    """The mover's mean return after this move, or 0 if it was never tried."""


class TurnStatistics(NamedTuple):
    """What the expert found out about one way to play the turn."""

    line: tuple[int, ...]
    """The mover's moves, up to a draw, another seat's decision or the end of the turn."""
    win_chance: float
    score: float
    """The mover's expected final score."""
    visits: int
    """The number of deals on which it was judged. The weaker turns get only one."""


@dataclass(frozen=True)
class SearchResult:
    """Every legal move, the best first, and each seat's mean return over the whole search."""

    moves: tuple[MoveStatistics, ...]
    values: tuple[float, ...]
    iterations: int
    turns: tuple[TurnStatistics, ...] = ()
    """The expert's candidates, the best first. Other searches leave it empty."""

    @property
    def best(self) -> int:
        """The move that the search would play."""
        return self.moves[0].move


def search_result(fields: _core._Searched[MoveStatistics]) -> SearchResult:
    moves, values, iterations, turns = fields
    return SearchResult(moves, values, iterations, tuple(map(TurnStatistics._make, turns)))


class _Core(_core.Bot):
    """Pickles name this class. With it a NativeBot's subclass is copied as any object is."""

    def __init__(self, spec: str, seed: SupportsIndex, weights: bytes | None = None) -> None:
        super().__init__(spec, seed, weights)
        self.spec, self.seed = str(spec), index(seed)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Core, (self.spec, self.seed, self.weights())


class NativeBot:
    """A built-in bot. It has no memory: its move follows from its seed and the view alone."""

    def __init__(self, spec: str, seed: SupportsIndex = 0) -> None:
        self._core = _Core(spec, seed)

    @property
    def spec(self) -> str:
        """The text that names this bot and its settings."""
        return self._core.spec

    @property
    def seed(self) -> int:
        """The seed of its random choices."""
        return self._core.seed

    def choose(self, view: View[Any]) -> int:
        """The bot's move for the view's seat, which must be to move."""
        return self._core.choose(require_view(view))

    def search(self, view: View[Any], *, cancel: threading.Event | None = None) -> SearchResult:
        """What lies behind the choice of `expert` or `ismcts`.

        Once another thread sets `cancel`, the search soon ends and gives its best so far.
        """
        _checks.require_event(cancel)
        is_cancelled = None if cancel is None else cancel.is_set
        return search_result(self._core.search(require_view(view), MoveStatistics, is_cancelled))

    def __repr__(self) -> str:
        maker = "lowlands.bot" if type(self) is NativeBot else type(self).__qualname__
        return f"{maker}({self.spec!r}, seed={self.seed})"


def is_built_in(player: object) -> TypeGuard[NativeBot]:
    """Whether C++ may play in its place, which would pass over a `choose` of the user's own."""
    return type(player) is NativeBot and "choose" not in vars(player)


def seed_for(seed: int, number: int, seat: int) -> int:
    """A bot's seed in one game: 32 bits, which every library accepts, that hide the deal's."""
    digest = hashlib.blake2b(f"{seed} {number} {seat}".encode(), digest_size=4).digest()
    return int.from_bytes(digest, "little")


def require_view(view: View[Any]) -> View[Any]:
    if not isinstance(view, View):
        raise TypeError(f"a bot takes a View, as from state.view(seat), not {type(view).__name__}")
    return view


def bot(spec: str, seed: SupportsIndex = 0) -> NativeBot | Any:
    """The bot that a spec names: `random`, `greedy`, `ismcts`, `expert:level=1` or `module:Class`.

    A class, or a function that returns a bot, is given the seed if it has a `seed` parameter.
    Its other arguments may follow, as in `module:Class:depth=3,path=net.npz`.
    """
    return instantiate(resolve(spec), _checks.integer(seed, "seed", 0, _checks.MAX_SEED), spec)


def resolve(spec: str) -> Source:
    """What a spec names, checked but not yet made."""
    named = _PYTHON_SPEC.fullmatch(spec) if isinstance(spec, str) else None
    if named is None or named["module"].lower() in _BUILT_IN:
        try:
            return NativeBot(spec)
        except LowlandsError as error:
            if loose(spec.partition(":")[0]) in _BUILT_IN:
                raise
            raise LowlandsError(f"{error}; your own is module:Class:name=value") from None
    try:
        found: Source = attrgetter(named["name"])(_import(named["module"]))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise LowlandsError(f"cannot load the bot {spec!r}: {summary(error)}") from error
    if not can_make_bot(found):
        raise LowlandsError(f"{spec!r} is not a bot: it has no choose(view)")
    settings = (named["settings"] or "").strip()
    return _with_settings(found, settings, spec) if settings else found


def _with_settings(maker: Any, text: str, spec: str) -> Source:
    settings = assignments(_BEFORE_SETTING.split(text), f"the bot {spec!r}")
    if _is_made(maker):
        raise LowlandsError(f"{spec!r}: only a class or a function takes settings")
    if "seed" in settings:
        raise LowlandsError(f"{spec!r}: seed is no setting, since each game gives a bot its own")
    try:
        inspect.signature(maker).bind_partial(**settings)
    except (TypeError, ValueError) as error:
        raise LowlandsError(f"the bot {spec!r} does not take these settings: {error}") from None
    return functools.partial(maker, **settings)


def _is_made(source: object) -> TypeGuard[Bot | BatchedBot]:
    return isinstance(source, Bot | BatchedBot) and not isinstance(source, type)


def can_make_bot(source: object) -> bool:
    """Whether this is a bot, a class of bots or a function that may return one."""
    is_function = callable(source) and not isinstance(source, type)
    return isinstance(source, Bot | BatchedBot) or is_function


def is_batched(source: Source) -> bool:
    """Whether its bots have `choose_many`, as far as that shows without making one."""
    return isinstance(source.func if isinstance(source, functools.partial) else source, BatchedBot)


def instantiate(source: Source, seed: int, name: str) -> Bot:
    """A new bot from a class, a function or a built-in bot. Any other bot stands for itself."""
    if is_built_in(source):
        twin = copy.copy(source)
        twin._core = _Core(source.spec, source.seed ^ seed, source._core.weights())
        return twin
    made = source if _is_made(source) else _call(source, seed, name)
    if isinstance(made, Bot):
        return made
    if isinstance(made, BatchedBot):
        return WithChoose(made)
    raise LowlandsError(f"{name!r} gave a {type(made).__name__}, which has no choose(view)")


def _call(maker: Any, seed: int, name: str) -> object:
    try:
        return maker(seed=seed) if "seed" in inspect.signature(maker).parameters else maker()
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise LowlandsError(f"cannot make the bot {name!r}: {summary(error)}") from error


def summary(error: BaseException) -> str:
    """An exception from a user's code, on one line."""
    text = " ".join(str(error).split())[:300]
    return type(error).__name__ + (f": {text}" if text else "")


def what_it_raised(error: BaseException) -> str:
    """The predicate of a sentence about a bot that failed, with the place in its code."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"raised {summary(error)} ({Path(frame.filename).name}:{frame.lineno})"


def _import(module: str) -> ModuleType:
    """The working directory is searched last: an installed command does not have it on its path."""
    top, here = module.partition(".")[0], Path.cwd()
    if str(here) not in sys.path and ((here / f"{top}.py").is_file() or (here / top).is_dir()):
        sys.path.append(str(here))
    return importlib.import_module(module)
