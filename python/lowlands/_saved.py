"""What saved records, states and views have in common: loose spelling, and naming their game."""

import re
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from lowlands import _core
from lowlands._catalog import games, load
from lowlands._component_files import find_shipped, games_with_data, shipped
from lowlands._names import loose, matches
from lowlands.errors import LowlandsError
from lowlands.game import Game

IDENTITY = ("game", "rules_version", "players", "options", "components")

_KINDS = {dict: "a table", list: "a list", str: "text", int: "a whole number"}


def shown(value: object) -> str:
    """A value from a file, short and on one line, for an error message."""
    if isinstance(value, dict | list):
        return _KINDS[dict if isinstance(value, dict) else list]
    if isinstance(value, int) and value.bit_length() > 64:
        return "a number of that size"
    text = "nothing" if value is None else repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def expect(value: object, kind: type, field: str) -> Any:
    """The value, if it is of that kind. 3.0 and NumPy's numbers come back as an int."""
    if kind is int and isinstance(value, np.integer | np.floating | float):
        value = int(value) if float(value).is_integer() else float(value)
    if not isinstance(value, kind) or isinstance(value, bool):
        raise LowlandsError(f"{field}: expected {_KINDS[kind]}, found {shown(value)}")
    return value


def fields(table: object, known: Collection[str], field: str) -> dict[str, Any]:
    """A table under the known spelling of its keys. A null counts as left out."""
    found: dict[str, Any] = {}
    for key, value in expect(table, dict, field).items():
        own_key = key if key in known else loose(str(key)).replace(" ", "_")
        if own_key not in known:
            raise LowlandsError(f"{field}: unknown key {shown(key)}; expected {', '.join(known)}")
        if own_key in found:
            raise LowlandsError(f"{field}: {own_key} is given twice")
        found[own_key] = value
    return {key: value for key, value in found.items() if value is not None}


def format_of(table: Mapping[str, Any]) -> str:
    """The `format` that a file gives, in its loose form, or "" if it gives none."""
    given = next((value for key, value in table.items() if loose(key) == "format"), "")
    return loose(given) if isinstance(given, str) else ""


def require_at_most(value: object, newest: int, field: str) -> int:
    """The version, unless this release does not know it."""
    version: int = expect(value, int, field)
    if version < 1:
        raise LowlandsError(f"{field}: versions begin at 1")
    if version > newest:
        raise LowlandsError(f"{field}: written by a newer release, and this one reads {newest}")
    return version


def _components_of(name: str, header: Mapping[str, Any], version: int) -> str | dict[str, Any]:
    """A file names a shipped set or holds its own. It never leads to another file."""
    if "values" in header:
        return dict(expect(header["values"], dict, "components.values"))
    if name not in games_with_data():
        return {}
    wanted = expect(header.get("set", "standard"), str, "components.set")
    if full_name := find_shipped(name, wanted, version):
        return full_name
    raise LowlandsError(
        f"components.set: {shown(wanted)} is not one of {', '.join(shipped(name))}, "
        "and the file does not hold its values"
    )


def _name_of(saved: Mapping[str, Any]) -> str:
    for name in matches(expect(saved.get("game"), str, "game"), games()):
        return name
    raise LowlandsError(f"game: expected {', '.join(games())}, found {shown(saved['game'])}")


def rules_versions(saved: Mapping[str, Any]) -> list[int]:
    """The versions that a file may be of, newest first. Only a file typed by hand names none."""
    newest = _core.newest_rules(_name_of(saved))
    if saved.get("rules_version") is None:
        return list(range(newest, 0, -1))
    return [require_at_most(saved["rules_version"], newest, "rules_version")]


def header_of(game: Game[Any]) -> dict[str, Any]:
    """The IDENTITY fields from which `game_of` makes this game again."""
    header = game.identity()
    if game.component_set == "custom":
        header["components"]["values"] = game.components
    return header


def game_of(saved: Mapping[str, Any], components: str | None = None) -> Game[Any]:
    """The game that a file's IDENTITY fields describe. `components` overrides the file's set."""
    name, version = _name_of(saved), rules_versions(saved)[0]
    players = expect(saved["players"], int, "players") if "players" in saved else None
    options = expect(saved.get("options", {}), dict, "options")
    for key in options:
        if not isinstance(key, str) or matches(key, ("name", *IDENTITY)):
            raise LowlandsError(f"options: {shown(key)} is not a rule option")
    header = fields(saved.get("components", {}), ("set", "digest", "values"), "components")
    source = components or _components_of(name, header, version)
    game = load(name, players, source, rules_version=version, **options)
    if "digest" not in header:
        return game
    digest = loose(expect(header["digest"], str, "components.digest"))
    if not re.fullmatch("[0-9a-f]{16}", digest):
        raise LowlandsError("components.digest: expected 16 hexadecimal digits")
    game = game._relative(game._core.for_saved({"components": {"digest": digest}}))
    if not game._core.has_components(int(digest, 16)):
        raise LowlandsError("components.digest: the file was saved with other component values")
    return game
