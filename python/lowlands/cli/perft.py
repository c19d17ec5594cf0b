"""`lowlands perft`: count the paths from a dealt game."""

import functools
import time
from typing import Annotated, Any

import typer

import lowlands
from lowlands.cli import common


def _first_steps(root: lowlands.State[Any], turns: bool) -> list[list[int]]:
    if not turns:
        return [[move] for move in root.legal_moves()]
    found = root.expand_turn()
    if not found.complete[0]:
        raise lowlands.LowlandsError(f"--divide: the first turn has over {len(found):,} results")
    return [found.line(result) for result in range(len(found))]


def perft(
    name: common.GameName = common.DEFAULT_GAME,
    players: common.Players = None,
    depth: Annotated[
        int | None, typer.Option(min=1, max=64, help="Steps.", show_default="6, or 1 with --turns")
    ] = None,
    turns: Annotated[bool, typer.Option("--turns", help="Step by whole turns.")] = False,
    divide: Annotated[bool, typer.Option("--divide", help="Count by first step.")] = False,
    seed: common.Seed = 0,
    components: common.Components = None,
    option: common.Options = None,
    rules_version: common.RulesVersion = None,
    threads: common.Threads = 1,
    as_json: common.AsJson = False,
) -> None:
    """Count the paths of moves, or of turns, and chance outcomes from the start of a dealt game."""
    game = common.load_game(name, players, components, option, rules_version)
    root = game.new_state(seed).copy(chance="explicit")
    depth = depth or (1 if turns else 6)
    by_move = {}
    start = time.perf_counter()
    # The results of a turn are too many to go through in Python, unless each is to be shown.
    lines = [[]] if turns and not divide else _first_steps(root, turns)
    with common.progress("Counting", len(lines)) as advance:
        for line in lines:
            state = functools.reduce(lowlands.State.child, line, root)
            count = lowlands.perft(state, depth - bool(line), threads=threads, turns=turns)
            by_move[", ".join(map(game.move_name, line))] = count
            advance(1)
    seconds, paths = time.perf_counter() - start, sum(by_move.values())

    if as_json:
        report = {"seed": seed, "turns": turns, "depth": depth, "paths": paths, "seconds": seconds}
        common.print_json(game.identity() | report | ({"by_move": by_move} if divide else {}))
        return
    if divide:
        common.print_table(("move", "paths"), ((move, f"{n:,}") for move, n in by_move.items()))
        print()
    print(f"{common.describe(game)}, seed {seed}: {paths:,} paths of depth {depth}", end="")
    print(" in turns," * turns, end="")
    print(f" in {seconds:.2f} s")
