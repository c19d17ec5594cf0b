"""`lowlands perft`: count the paths from a dealt game."""

import time
from typing import Annotated

import typer

import lowlands
from lowlands.cli import common


def perft(
    name: common.GameName = common.DEFAULT_GAME,
    players: common.Players = None,
    depth: Annotated[int, typer.Option(min=1, max=64, help="Moves and chance outcomes.")] = 6,
    divide: Annotated[bool, typer.Option("--divide", help="Count by first move.")] = False,
    seed: common.Seed = 0,
    components: common.Components = None,
    option: common.Options = None,
    rules_version: common.RulesVersion = None,
    threads: common.Threads = 1,
    as_json: common.AsJson = False,
) -> None:
    """Count the paths of moves and chance outcomes from the start of a dealt game."""
    game = common.load_game(name, players, components, option, rules_version)
    root = game.new_state(seed).copy(chance="explicit")
    by_move = {}
    start = time.perf_counter()
    with common.progress("Counting", len(root.legal_moves())) as advance:
        for move in root.legal_moves():
            by_move[game.move_name(move)] = lowlands.perft(
                root.child(move), depth - 1, threads=threads
            )
            advance(1)
    seconds, paths = time.perf_counter() - start, sum(by_move.values())

    if as_json:
        report = {"seed": seed, "depth": depth, "paths": paths, "seconds": seconds}
        common.print_json(game.identity() | report | ({"by_move": by_move} if divide else {}))
        return
    if divide:
        common.print_table(("move", "paths"), ((move, f"{n:,}") for move, n in by_move.items()))
        print()
    print(f"{common.describe(game)}, seed {seed}: {paths:,} paths of depth {depth}", end="")
    print(f" in {seconds:.2f} s")
