"""Options and output that the subcommands share."""

import json
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from rich import box
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

import lowlands
from lowlands import _catalog, _checks, _core
from lowlands._assignments import assignments
from lowlands.cli._terminal import Console
from lowlands.position import Position

DEFAULT_GAME = _catalog.DEFAULT_GAME
GameName = Annotated[str, typer.Option("--game", help=f"One of {', '.join(lowlands.games())}.")]
Players = Annotated[
    int | None, typer.Option("--players", help="The number of seats. The default is the game's.")
]
Seed = Annotated[
    int,
    typer.Option(
        "--seed",
        callback=lambda seed: _checks.integer(seed, "--seed", 0, _checks.MAX_SEED),
        help="Which games are dealt.",
    ),
]
Components = Annotated[
    str | None, typer.Option("--components", help="A shipped component set, or a TOML file.")
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="A rule option. May be repeated."),
]
RulesVersion = Annotated[
    int | None,
    typer.Option(
        "--rules-version", min=1, help="1 is release 1.0.0's. By default a file's, or the newest."
    ),
]
Threads = Annotated[
    int, typer.Option("--threads", min=1, max=_core.MAX_THREADS, help="How many work at once.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Report as JSON on standard output.")]

_LONGEST_WHOLE_NAME = 28
_SEAT_HUES = ("bright_blue", "red", "yellow", "green", "magenta")


def load_game(
    name: str,
    players: int | None,
    components: str | None,
    options: list[str] | None,
    rules_version: int | None,
) -> lowlands.Game[Any]:
    """The game that the common options describe."""
    rule_options = assignments(options, "--option")
    if taken := rule_options.keys() & {"name", "players", "components", "rules_version"}:
        raise lowlands.LowlandsError(f"{min(taken)} is not a rule option")
    return lowlands.load(name, players, components, rules_version=rules_version, **rule_options)


def require_rules(file: object, own: int, given: int | None) -> None:
    """A file goes on under its own rules, so the flag can only agree."""
    if given not in (None, own):
        raise lowlands.LowlandsError(
            f"{file}: it has rules version {own}, and --rules-version says {given}"
        )


def print_json(report: object) -> None:
    print(json.dumps(report, indent=2, allow_nan=False))


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], *, left: Sequence[int] = (0,)
) -> None:
    """Columns are aligned to the right, but for those in `left`."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    cells = [list(map(str, row)) for row in rows]
    for column, header in enumerate(headers):
        table.add_column(header, justify="left" if column in left else "right", overflow="fold")
    # The other columns can break at spaces, and a bot's spec cannot.
    table.columns[0].no_wrap = all(len(row[0]) <= _LONGEST_WHOLE_NAME for row in cells)
    for row in cells:
        table.add_row(*row)
    Console().print(table)


def print_wrapped(text: str, indent: int) -> None:
    width = max(Console().width, 2 * indent + 20)
    print(textwrap.fill(text, width, subsequent_indent=" " * indent, break_on_hyphens=False))


def print_board(position: Position, board: str | None = None) -> None:
    """The position's own text or this part of it, in the game's colours, and a blank line."""
    text = Text(f"{board or position}\n")
    seats = {rf"\b[Ss]eat {seat}\b": f"bold {hue}" for seat, hue in enumerate(_SEAT_HUES)}
    colours = _catalog.guide_to(position.game).colours(position)
    for pattern, style in ({r"\A.*": "bold"} | colours | seats).items():
        text.highlight_regex(pattern, style)
    Console().print(text, soft_wrap=True)


@contextmanager
def progress(
    description: str, total: int | None, *, counted: bool = True
) -> Iterator[Callable[[float], None]]:
    """A bar on standard error, if that is a terminal. Call the result with the work just done."""
    errors = Console(stderr=True)
    columns = [*Progress.get_default_columns(), *[MofNCompleteColumn()] * counted]
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(description, total=total)
        yield lambda done: bar.advance(task, done)


def describe(game: lowlands.Game[Any]) -> str:
    """A heading such as "Lowlands, 4 players"."""
    seats = "solo" if game.players == 1 else f"{game.players} players"
    parts = [game.title, seats]
    if not game.component_set.startswith("standard@") and game.components:
        parts.append(f"{game.component_set} components")
    if game.rules_version < _core.newest_rules(game.name):
        parts.append(f"rules version {game.rules_version}")
    return ", ".join(parts)
