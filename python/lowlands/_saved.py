"""What saved records, states and views have in common: loose spelling, and naming their game."""

from collections.abc import Collection, Mapping
from typing import Any

from lowlands import _core
from lowlands._catalog import games, load
from lowlands.components import fold, shipped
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
    """The value, if it is of that kind."""
    if not isinstance(value, kind) or isinstance(value, bool):
        raise LowlandsError(f"{field}: expected {_KINDS[kind]}, found {shown(value)}")
    return value


def fields(table: object, known: Collection[str], field: str) -> dict[str, Any]:
    """A table under the known spelling of its keys. A null counts as left out."""
    found: dict[str, Any] = {}
    for key, value in expect(table, dict, field).items():
        own_key = key if key in known else fold(str(key)).replace(" ", "_")
        if own_key not in known:
            raise LowlandsError(f"{field}: unknown key {shown(key)}; expected {', '.join(known)}")
        if own_key in found:
            raise LowlandsError(f"{field}: {own_key} is given twice")
        found[own_key] = value
    return {key: value for key, value in found.items() if value is not None}


def format_of(table: Mapping[str, Any]) -> str:
    """The `format` that a file gives, folded, or "" if it gives none."""
    given = next((value for key, value in table.items() if fold(key) == "format"), "")
    return fold(given) if isinstance(given, str) else ""


def require_at_most(value: object, newest: int, field: str) -> None:
    """Refuse a version that this release does not know."""
    if expect(value, int, field) < 1:
        raise LowlandsError(f"{field}: versions begin at 1")
    if expect(value, int, field) > newest:
        raise LowlandsError(f"{field}: written by a newer release, and this one reads {newest}")


def _components_of(name: str, header: Mapping[str, Any]) -> str | dict[str, Any]:
    """A file names a shipped set or holds its own. It never leads to another file."""
    if "values" in header:
        return dict(expect(header["values"], dict, "components.values"))
    wanted = fold(expect(header.get("set", "standard"), str, "components.set"))
    for full_name in reversed(shipped(name)):
        if wanted in (fold(full_name), fold(full_name.partition("@")[0])):
            return wanted
    raise LowlandsError(
        f"components.set: {shown(header['set'])} is not one of {', '.join(shipped(name))}, "
        "and the file does not hold its values"
    )


def game_of(saved: Mapping[str, Any], components: str | None = None) -> Game[Any]:
    """The game that a file's IDENTITY fields describe. `components` overrides the file's set."""
    names = {fold(name): name for name in games()}
    name = names.get(fold(expect(saved.get("game"), str, "game")))
    if name is None:
        raise LowlandsError(f"game: expected {', '.join(games())}, found {shown(saved['game'])}")
    players = expect(saved["players"], int, "players") if "players" in saved else None
    options = expect(saved.get("options", {}), dict, "options")
    for key in options:
        if key in ("name", "players", "components", "rules_version") or not isinstance(key, str):
            raise LowlandsError(f"options: {shown(key)} is not a rule option")
    header = fields(saved.get("components", {}), ("set", "digest", "values"), "components")
    # Every release writes the version, so a file without it was typed by hand.
    version = saved.get("rules_version")
    if version is not None:
        require_at_most(version, _core.newest_rules(name), "rules_version")
    source = components or _components_of(name, header)
    game = load(name, players, source, rules_version=version, **options)
    digest = game.identity()["components"]["digest"]
    if fold(expect(header.get("digest", digest), str, "components.digest")) != digest:
        raise LowlandsError("components.digest: the file was saved with other component values")
    return game
