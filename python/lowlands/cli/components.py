"""`lowlands components`: export, inspect and check component sets."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import tomli_w
import typer

import lowlands
from lowlands import _core
from lowlands._files import MAX_FILE_SIZE, read_table
from lowlands._names import loose
from lowlands._words import counted
from lowlands.cli import _outputs, _terminal, common
from lowlands.components import SOURCES, unplayed, values


def _game_of(file: str | None) -> str:
    """A file says which game it is for."""
    if file is not None and Path(file).is_file():
        for key, header in read_table(file, lowlands.ComponentError).items():
            if loose(key) == "set" and isinstance(header, dict):
                given = {loose(k): item for k, item in header.items()}
                return str(given.get("game", common.DEFAULT_GAME))
    return common.DEFAULT_GAME


def _as_toml(game: lowlands.Game[Any]) -> str:
    """A set that is shipped whole keeps its comments and diagrams."""
    shipped = Path(lowlands.__file__).parent / "data" / f"{game.name}.toml"
    if shipped.exists() and read_table(shipped, lowlands.ComponentError) == game.components:
        return shipped.read_text(encoding="utf-8")
    return tomli_w.dumps(game.components, multiline_strings=True)


def _as_text(game: lowlands.Game[Any], *, is_json: bool) -> str:
    return json.dumps(game.components, indent=2) + "\n" if is_json else _as_toml(game)


def _exported(game: lowlands.Game[Any], path: Path) -> bytes:
    data = _as_text(game, is_json=path.suffix.lower() == ".json").encode()
    if len(data) > MAX_FILE_SIZE:
        raise lowlands.LowlandsError(
            f"{path} would be too large to load: the limit is {MAX_FILE_SIZE // 2**20} MiB"
        )
    return data


def components(
    file: Annotated[
        str | None, typer.Argument(help="A file to check, or a shipped set.", show_default=False)
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--game", help=f"By default the file's game, or {common.DEFAULT_GAME}."),
    ] = None,
    chosen: common.Components = None,
    estimates: Annotated[bool, typer.Option("--estimates", help="List every estimate.")] = False,
    export: Annotated[
        Path | None, typer.Option(help="Write the set as TOML or JSON, to correct it. - prints it.")
    ] = None,
    pack: Annotated[Path | None, typer.Option(help="Write the set for C and C++ to load.")] = None,
    rules_version: common.RulesVersion = None,
    overwrite: _outputs.Overwrite = False,
    as_json: common.AsJson = False,
) -> None:
    """Check a component set for every number of players, and say where its values come from."""
    if file is not None and chosen is not None:
        raise lowlands.LowlandsError("give the set as an argument or with --components, not both")
    source = chosen if file is None else file
    game = lowlands.load(name or _game_of(source), components=source, rules_version=rules_version)
    for players in game.player_counts:
        lowlands.load(game.name, players, source, rules_version=rules_version)

    # Writing the set over its own file would lose the comments, and all of it if packed.
    is_file = source is not None and Path(source).is_file()
    _outputs.require_apart(
        {"the set": source if is_file else None, "--export": export, "--pack": pack}
    )
    files = {} if pack is None else {pack: _core.pack(game.components)}
    if export is not None and export != Path("-"):
        files[export] = _exported(game, export)
    _outputs.write(files, overwrite=overwrite)
    if export == Path("-"):
        if not sys.stdout.isatty():
            # TOML is UTF-8, whatever the locale.
            _terminal.reconfigure(sys.stdout, encoding="utf-8")
        print(_as_text(game, is_json=as_json), end="")
        return

    listed = values(game.components)
    counts = Counter(value.source if value.source in SOURCES else "unmarked" for value in listed)
    estimated = {value.path: value.value for value in listed if value.source == "estimated"}
    notes = unplayed(game.components)
    if as_json:
        report = {"game": game.name, "components": game.identity()["components"]}
        common.print_json(
            report | {"sources": dict(counts), "estimates": estimated, "unplayed": notes}
        )
        return
    if estimates and estimated:
        common.print_table(("estimate", "value"), estimated.items(), left=(0, 1))
        print()
    print(f"{game.title}, {game.component_set}: a valid set of {len(listed)} values")
    print(", ".join(f"{counts[kind]} {kind}" for kind in (*SOURCES, "unmarked") if counts[kind]))
    if notes:
        print(f"The set is incomplete, with {counted(len(notes), 'effect')} not played:")
        common.print_table(("effect", "note"), notes.items(), left=(0, 1))
    for path in filter(None, (export, pack)):
        print(f"Wrote {path}")
