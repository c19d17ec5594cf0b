"""The games that there are, what Python has for each, and `load`, which makes a Game of them."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, overload

from lowlands import _checks, _core, _words
from lowlands._box import BoxGuide
from lowlands._component_files import ComponentSource, as_typed, games_with_data
from lowlands._component_paths import plain
from lowlands._files import read_table
from lowlands._guide import Guide
from lowlands._names import loose, matches
from lowlands.errors import ComponentError, LowlandsError
from lowlands.game import Game
from lowlands.position import Position
from lowlands.state import State, View

if TYPE_CHECKING:
    from lowlands import arle, rising_tide, tiefland, tipperary

# Each game's subpackage. The first cannot share the name of the whole package. A game that is not
# listed here still loads, and the overloads of `load` only tell type checkers what a name gives.
PACKAGES = {
    "lowlands": "tiefland",
    "rising-tide": "rising_tide",
    "tipperary": "tipperary",
    "arle": "arle",
}
DEFAULT_GAME = "lowlands"


@functools.cache
def _member(game: str, module: str, name: str) -> Any:
    """A name from a module of the game's subpackage, or None if the game lacks that module."""
    path = f"lowlands.{PACKAGES.get(game)}.{module}".removesuffix(".")
    if game not in PACKAGES or importlib.util.find_spec(path) is None:
        return None
    return getattr(importlib.import_module(path), name)


class _Package:
    """A game's subpackage. Its text and its picture are imported when they are first needed."""

    def __init__(self, game: str) -> None:
        self._game = game
        self.state_type = _member(game, "", "State") or State
        self.view_type = _member(game, "", "View") or View

    def text(self, position: Position) -> str:
        draw = _member(self._game, "text", "draw") or _words.plain_text
        return str(draw(position))

    @property
    def has_picture(self) -> bool:
        return _member(self._game, "picture", "draw") is not None

    def svg(
        self,
        position: Position,
        names: Sequence[str] | None,
        suffix: str = "",
        *,
        hit_areas: bool = False,
    ) -> str:
        from lowlands import pictures

        if not self.has_picture:
            raise LowlandsError(f"{position.game.title} has no picture: print it as text instead")
        draw = _member(self._game, "picture", "draw")
        explain = (
            functools.partial(guide_to(position.game).explain, position) if hit_areas else None
        )
        return pictures.to_svg(draw, position, names, suffix, explain)


@functools.lru_cache(maxsize=8)
def guide_to(game: Game[Any]) -> Guide[Any]:
    """What a front end tells people about the game."""
    guide: Guide[Any] = (_member(game.name, "guide", "Guide") or Guide)(game)
    return guide


@functools.cache
def box_guide_to(game: str) -> BoxGuide:
    """What the box editor shows of the game's components."""
    guide: BoxGuide = (_member(game, "box", "BoxGuide") or BoxGuide)()
    return guide


def _component_set(game: str, source: ComponentSource, rules_version: int | None) -> dict[str, Any]:
    """The standard set of a game that has no data file is empty."""
    if game in games_with_data():
        return as_typed(game, source, rules_version)
    if isinstance(source, Mapping):
        return dict(plain(source))
    return {} if source == "standard" else read_table(source, ComponentError)


def games() -> tuple[str, ...]:
    """The names that `load` takes."""
    return _core.games()


@overload
def load(
    name: Literal["lowlands"] = ...,
    players: SupportsIndex | None = ...,
    components: ComponentSource | None = ...,
    **options: Any,
) -> Game[tiefland.State]: ...
@overload
def load(
    name: Literal["rising-tide"],
    players: SupportsIndex | None = ...,
    components: ComponentSource | None = ...,
    **options: Any,
) -> Game[rising_tide.State]: ...
@overload
def load(
    name: Literal["tipperary"],
    players: SupportsIndex | None = ...,
    components: ComponentSource | None = ...,
    **options: Any,
) -> Game[tipperary.State]: ...
@overload
def load(
    name: Literal["arle"],
    players: SupportsIndex | None = ...,
    components: ComponentSource | None = ...,
    **options: Any,
) -> Game[arle.State]: ...
@overload
def load(
    name: str,
    players: SupportsIndex | None = ...,
    components: ComponentSource | None = ...,
    **options: Any,
) -> Game[State[Any]]: ...
def load(
    name: str = DEFAULT_GAME,
    players: SupportsIndex | None = None,
    components: ComponentSource | None = None,
    *,
    rules_version: SupportsIndex | None = None,
    **options: Any,
) -> Game[Any]:
    """Load a game.

    Args:
        name: One of `games()`. By default, "lowlands".
        players: The number of seats. Each game has its own default.
        components: A shipped set's name, a TOML or JSON file, or a dict. By default, "standard".
        rules_version: By default the newest. Version 1 is the game of release 1.0.0.
        **options: The rule options that the game's page lists.
    """
    if not isinstance(name, str):
        raise TypeError(f"a game's name must be a str, not {type(name).__name__}")
    known = {loose(game): game for game in games()}
    if (own_name := known.get(loose(name))) is None:
        raise LowlandsError(f"there is no game {name[:60]!r}: expected one of {', '.join(games())}")
    if misspelt := matches("rules_version", options):
        raise LowlandsError(f"{misspelt[0]!r} is not a rule option")
    if rules_version is not None:
        rules_version = options["rules_version"] = _checks.integer(
            rules_version, "rules_version", 1, 1000
        )
    source = "standard" if components is None else components
    tree = _component_set(own_name, source, rules_version)
    try:
        return Game(_core.Game(own_name, players, options, tree), _Package(own_name))
    except ComponentError as error:
        if isinstance(components, str | os.PathLike):
            raise ComponentError(f"{components}: {error}") from None
        raise
