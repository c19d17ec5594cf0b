"""A position that was typed into a file, with the flags that fill in what it leaves out."""

from typing import Any

import lowlands
from lowlands import _saved
from lowlands._choices import naming_missing
from lowlands._names import loose
from lowlands._timeline import Known
from lowlands.cli import common

_POSITION_KEYS = ("format", "version", *_saved.IDENTITY, "seat", "position", "generator")


def given_flags(name: str | None, players: int | None, rules_version: int | None) -> dict[str, Any]:
    flags = {"game": name, "players": players, "rules_version": rules_version}
    return {key: own for key, own in flags.items() if own is not None}


def typed_position(table: dict[str, Any], given: dict[str, Any], components: str | None) -> Known:
    """A position with a `seat` is that seat's view. Without one it shows every hand."""
    saved = given | _saved.fields(table, _POSITION_KEYS, "the position")
    body = {key: value for key, value in saved.items() if key not in _saved.IDENTITY}
    is_view = "seat" in saved or _saved.format_of(saved) == "lowlands view"
    named = {"game": common.DEFAULT_GAME} | saved

    def under(version: int) -> Known:
        game = _saved.game_of(named | {"rules_version": version}, components)
        return game.view_from_dict(body) if is_view else game.state_from_dict(body)

    # A position that was typed for an earlier release names no version.
    faults = []
    for version in _saved.rules_versions(named):
        try:
            return under(version)
        except lowlands.LowlandsError as error:
            faults.append(error)
    with naming_missing(saved, ("game", "players")):
        raise faults[0]


def require_agreement(
    game: lowlands.Game[Any], given: dict[str, Any], components: str | None
) -> None:
    for key, value in given.items():
        if loose(str(value)) != loose(str(own := game.identity()[key])):
            words, flag = key.replace("_", " "), key.replace("_", "-")
            raise lowlands.LowlandsError(f"it has {words} {own}, and --{flag} says {value}")
    if components:
        try:
            _saved.game_of(game.identity(), components)
        except lowlands.ComponentError:
            raise
        except lowlands.LowlandsError:
            raise lowlands.LowlandsError(
                "it has other components than --components gives"
            ) from None
