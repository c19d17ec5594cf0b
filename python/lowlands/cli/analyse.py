"""`lowlands analyse`: the best moves of a record or a typed position."""

from pathlib import Path
from typing import Annotated, Any

import typer

import lowlands
from lowlands import _words
from lowlands._files import faults_at, read_table
from lowlands._record_file import is_record
from lowlands.cli import _advice, common
from lowlands.cli._positions import given_flags, require_agreement, typed_position

_ITERATIONS = 20_000


def _movers_view(position: lowlands.State[Any] | lowlands.View[Any]) -> lowlands.View[Any]:
    mover = position.current_player
    if mover < 0:
        cause = "the game is over" if position.is_terminal else "chance decides next"
        raise lowlands.LowlandsError(f"there is no move to analyse: {cause}")
    view = position.view(mover) if isinstance(position, lowlands.State) else position
    if view.seat != mover:
        raise lowlands.LowlandsError(
            f"this is seat {view.seat}'s view, and seat {mover} is to move"
        )
    return view


def _recorded_view(record: lowlands.Record[Any], number: int | None) -> lowlands.View[Any]:
    last = len(record) + (not record.state.is_terminal)
    if last > 0 and (number or len(record) + 1) > last:
        cause = "the game is over" if number is None else f"there is no move {number}"
        raise lowlands.LowlandsError(f"{cause}: choose --move from 1 to {last}")
    return _movers_view(record.state_at(number - 1) if number and last else record.state)


def _read(
    file: Path, number: int | None, given: dict[str, Any], components: str | None
) -> tuple[lowlands.View[Any], lowlands.Record[Any] | None]:
    table = read_table(file, lowlands.InvalidStateError)
    with faults_at(file):
        record = lowlands.Record.from_dict(table) if is_record(table) else None
        if record is None and number is not None:
            raise lowlands.LowlandsError("--move is for a record, and this is one position")
        view = (
            _recorded_view(record, number)
            if record
            else _movers_view(typed_position(table, given, components))
        )
        require_agreement(view.game, given, components)
    return view, record


def analyse(
    file: Annotated[
        Path, typer.Argument(help="A record, or a position in JSON or TOML.", show_default=False)
    ],
    number: Annotated[
        int | None,
        typer.Option(
            "--move", min=1, help="The record's move to think about. By default the next."
        ),
    ] = None,
    level: Annotated[
        int | None, typer.Option(help="The expert's level, from 1 to 3. By default 3.")
    ] = None,
    seconds: Annotated[float | None, typer.Option(help="A budget in time.")] = None,
    weights: Annotated[Path | None, typer.Option(help="The expert's weights, from train.")] = None,
    iterations: Annotated[
        int | None, typer.Option(help="Search with ismcts instead, for this many iterations.")
    ] = None,
    trees: Annotated[
        int | None, typer.Option(help="Search with ismcts instead, in this many trees.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many moves to list.")] = 10,
    board: Annotated[bool, typer.Option("--board", help="Print the position too.")] = False,
    name: Annotated[str | None, typer.Option("--game", help="If the file does not say.")] = None,
    players: Annotated[int | None, typer.Option(help="If the file does not say.")] = None,
    components: common.Components = None,
    rules_version: common.RulesVersion = None,
    seed: common.Seed = 0,
    threads: common.Threads = 1,
    as_json: common.AsJson = False,
) -> None:
    """List the best moves with their win chances, from what the seat to move knows."""
    is_tree = iterations is not None or trees is not None
    if is_tree and (level is not None or weights is not None):
        raise lowlands.LowlandsError(
            "--level and --weights are the expert's, and --iterations and --trees choose ismcts"
        )
    if is_tree and iterations is None and seconds is None:
        iterations = _ITERATIONS
    budget: dict[str, object] = {"iterations": iterations, "trees": trees, "level": level}
    budget |= {"seconds": seconds, "threads": threads, "weights": weights}
    settings = ",".join(f"{key}={value}" for key, value in budget.items() if value is not None)
    searcher = lowlands.NativeBot(f"{'ismcts' if is_tree else 'expert'}:{settings}", seed)
    given = given_flags(name, players, rules_version)
    view, record = _read(file, number, given, components)
    played = record.moves[number - 1].move if record and number and number <= len(record) else None

    game, result = view.game, searcher.search(view)
    listed = [one for rank, one in enumerate(result.moves) if rank < top or one.move == played]
    plan = _advice.plan(view, result, seed)
    if as_json:
        report = {
            "seat": view.seat,
            "iterations": result.iterations,
            "moves": [
                {
                    "move": move,
                    "name": game.move_name(move),
                    "label": view.label(move),
                    "win_chance": value if visits else None,
                    "visits": visits,
                }
                for move, visits, value in listed
            ],
            "plan": [game.move_name(move) for move in plan],
            "turns": [
                {"line": list(map(game.move_name, line)), "win_chance": chance, "score": score}
                for line, chance, score, _ in result.turns[:top]
            ],
            "played": None if played is None else game.move_name(played),
        }
        common.print_json(game.identity() | report)
        return
    if board:
        common.print_board(view)
    mover = _words.with_names(f"seat {view.seat}", record.names if record else ())
    print(f"{common.describe(game)}: {mover} to move, with {len(result.moves)} to choose from")
    print(f"{result.iterations:,} iterations of search\n")
    _advice.print_advice(view, listed, plan)
    _advice.print_turns(view, result.turns[:top])
    if played is not None:
        rank = [one.move for one in result.moves].index(played) + 1
        print(f"\nPlayed: {game.move_name(played)}, ranked {rank} of {len(result.moves)}")
