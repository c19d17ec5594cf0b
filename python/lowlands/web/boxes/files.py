"""A box's component file: making one, reading it and writing it."""

from contextlib import suppress
from pathlib import Path

import tomli_w

import lowlands
from lowlands._catalog import DEFAULT_GAME
from lowlands._component_files import games_with_data
from lowlands._component_paths import under
from lowlands._files import MAX_FILE_SIZE, faults_at, table_of, text_of
from lowlands._names import matches
from lowlands._saved import shown
from lowlands.errors import ComponentError, LowlandsError
from lowlands.web.boxes.checking import Tree, accepted


def games() -> list[str]:
    return [game for game in lowlands.games() if game in games_with_data()]


def game_called(name: object) -> str:
    for game in matches(name, games()) if isinstance(name, str) else ():
        return game
    raise LowlandsError(f"game: expected one of {', '.join(games())}, found {shown(name)}")


def game_of(table: Tree) -> str:
    """A file that names no game is of the one that takes it."""
    if (named := under(under(table, "set"), "game")) is not None:
        return game_called(named)
    for game in games():
        with suppress(LowlandsError):
            lowlands.load(game, components=table)
            return game
    return DEFAULT_GAME


def fresh(game: str) -> Tree:
    header = {"game": game, "name": "my box", "revision": 1}
    return lowlands.load(game).components | {"set": header}


def whole(game: str, table: Tree) -> Tree:
    """All of an owner's set, with its game named, even if the file holds only changes."""
    tree = accepted(game, table)
    tree["set"] = {"game": game} | tree.get("set", {})
    if note := under(under(table, "changes"), "note"):
        tree.setdefault("note", note)
    return tree


def table_in(path: Path) -> tuple[bytes, Tree]:
    """The file's bytes, and what they say. An error names the file without its folder."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_SIZE + 1)
    except OSError as cause:
        raise ComponentError(f"{path.name}: {cause.strerror}") from None
    return data, table_of(text_of(data, path.name, ComponentError), path.name, ComponentError)


def taken_in(name: str, table: Tree) -> tuple[str, Tree]:
    """The game and the whole set of the file of that name."""
    with faults_at(name):
        game = game_of(table)
        return game, whole(game, table)


def as_toml(tree: Tree) -> bytes:
    try:
        data = tomli_w.dumps(tree).encode()
    except TypeError:
        raise LowlandsError("a component file cannot hold null") from None
    except UnicodeError:
        raise LowlandsError("a component file cannot hold half of a surrogate pair") from None
    if len(data) > MAX_FILE_SIZE:
        raise LowlandsError(f"the file would be over the limit of {MAX_FILE_SIZE // 2**20} MiB")
    return data
