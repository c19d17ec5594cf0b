"""What a user chose of a game, as against the defaults that filled in the rest."""

import functools
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from lowlands._catalog import load
from lowlands.errors import LowlandsError
from lowlands.game import Game


class Choices(NamedTuple):
    components: str | dict[str, Any]
    options: dict[str, Any]


@functools.lru_cache(maxsize=16)
def choices_of(game: Game[Any]) -> Choices:
    """The arguments that load this game, and its counterpart under other rules."""
    name, players, version = game.name, game.players, game.rules_version
    source: str | dict[str, Any] = game.component_set
    if source == "custom":
        source = game.components
    else:
        # Without its revision, a shipped set's name gives the one that came with the rules.
        bare = game.component_set.partition("@")[0]
        if load(name, players, bare, rules_version=version).component_set == source:
            source = bare
    defaults = load(name, players, source, rules_version=version).options
    return Choices(source, {key: own for key, own in game.options.items() if own != defaults[key]})


@contextmanager
def naming_missing(given: Collection[str], keys: Collection[str]) -> Iterator[None]:
    """A default that stood in for a key is the likeliest cause of a fault, so it is named first."""
    try:
        yield
    except LowlandsError as error:
        if not (missing := [key for key in keys if key not in given]):
            raise
        subject = f"{' and '.join(missing)} {'is' if len(missing) == 1 else 'are'}"
        raise type(error)(f"{subject} missing, and by default: {error}") from None
