"""`lowlands simulate`: random games in bulk."""

import time
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

import lowlands
from lowlands._files import claimed
from lowlands.cli import common
from lowlands.game import MAX_PLAYOUTS

# A fraction of a second's work: it keeps the bar moving and the memory flat.
_GAMES_AT_ONCE = 8192
MAX_RECORDS = 100_000


def _write_records(game: lowlands.Game[Any], games: int, seed: int, directory: Path) -> None:
    """The very games that `playouts` plays, as game-000000.json and so on."""
    if games > MAX_RECORDS:
        raise lowlands.LowlandsError(f"--records takes at most {MAX_RECORDS:,} games")
    directory.mkdir(parents=True, exist_ok=True)
    with claimed(directory), common.progress("Writing records", games) as advance:
        if taken := next(directory.glob("game-*.json"), None):
            raise lowlands.LowlandsError(f"{directory} already holds records, such as {taken.name}")
        for index in range(games):
            tags = {"seed": str(seed), "index": str(index)}
            record = lowlands.Record(game.new_state(seed, index), ["random"] * game.players, tags)
            for move in game._core.playout_moves(seed, index):
                record.apply(move)
            record.save(directory / f"game-{index:06}.json")
            advance(1)


def simulate(
    name: common.GameName = common.DEFAULT_GAME,
    players: common.Players = None,
    games: Annotated[int, typer.Option(min=1, max=MAX_PLAYOUTS, help="How many.")] = 10_000,
    seed: common.Seed = 0,
    components: common.Components = None,
    option: common.Options = None,
    rules_version: common.RulesVersion = None,
    threads: common.Threads = 1,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's record here.")
    ] = None,
    as_json: common.AsJson = False,
) -> None:
    """Play whole games of uniform random moves, and report each seat's results."""
    game = common.load_game(name, players, components, option, rules_version)
    if records is not None:
        _write_records(game, games, seed, records)
    scores, wins = np.zeros(game.players), np.zeros(game.players)
    best = np.full(game.players, -np.inf)
    moves, seconds, step = 0, 0.0, _GAMES_AT_ONCE * threads
    with common.progress("Playing", games) as advance:
        for first in range(0, games, step):
            start = time.perf_counter()
            run = game.playouts(min(step, games - first), seed, threads, first=first)
            seconds += time.perf_counter() - start
            scores += run.scores.sum(axis=0, dtype=np.float64)
            wins += run.returns.sum(axis=0, dtype=np.float64)
            best = np.maximum(best, run.scores.max(axis=0))
            moves += int(run.moves.sum(dtype=np.int64))
            advance(len(run.moves))

    if as_json:
        report = {
            "seed": seed,
            "games": games,
            "moves": moves,
            "seconds": seconds,
            "win_shares": (wins / games).tolist(),
            "mean_scores": (scores / games).tolist(),
            "best_scores": best.tolist(),
        }
        common.print_json(game.identity() | report)
        return
    print(f"{common.describe(game)}: {games:,} random game{'s' * (games > 1)} from seed {seed}\n")
    common.print_table(
        ("seat", "wins", "mean score", "best score"),
        (
            (seat, f"{wins[seat] / games:.1%}", f"{scores[seat] / games:.1f}", f"{best[seat]:g}")
            for seat in range(game.players)
        ),
    )
    print(
        f"\n{moves / games:,.0f} moves a game; {games / seconds:,.0f} games and "
        f"{moves / seconds / 1e6:.1f} million moves a second"
    )
