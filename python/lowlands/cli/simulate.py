"""`lowlands simulate`: games in bulk, and each seat's results."""

import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

import lowlands
from lowlands._files import claimed
from lowlands.cli import common, runs
from lowlands.game import MAX_PLAYOUTS

# A fraction of a second's work: it keeps the bar moving and the memory flat.
_GAMES_AT_ONCE = 8192
MAX_RECORDS = 100_000
# A comma that is followed by `name=` goes on with one bot's settings, as does one in brackets.
_BETWEEN_BOTS = re.compile(r",(?!\s*\w+\s*=)(?![^\[]*\])")


def _write_records(game: lowlands.Game[Any], games: int, seed: int, directory: Path) -> None:
    """The very games that `playouts` plays, as game-000000.json and so on."""
    directory.mkdir(parents=True, exist_ok=True)
    with claimed(directory), common.progress("Writing records", games) as advance:
        _require_no_records(directory)
        for index in range(games):
            tags = {"seed": str(seed), "index": str(index)}
            record = lowlands.Record(game.new_state(seed, index), ["random"] * game.players, tags)
            for move in game._core.playout_moves(seed, index):
                record.apply(move)
            record.save(directory / f"game-{index:06}.json")
            advance(1)


def _require_no_records(directory: Path) -> None:
    if taken := next(directory.glob("game-*.json"), None):
        raise lowlands.LowlandsError(f"{directory} already holds records, such as {taken.name}")


def _at_random(
    game: lowlands.Game[Any], games: int, seed: int, threads: int, advance: Callable[[int], None]
) -> Iterator[lowlands.Playouts]:
    step = _GAMES_AT_ONCE * threads
    for first in range(0, games, step):
        yield (run := game.playouts(min(step, games - first), seed, threads, first=first))
        advance(len(run.moves))


def _by_bots(
    game: lowlands.Game[Any],
    bots: list[str],
    games: int,
    seed: int,
    threads: int,
    records: Path | None,
    advance: Callable[[int], None],
) -> Iterator[lowlands.Results]:
    if records is not None:
        _require_no_records(records)
    with (
        runs.reporting_failure(None, lambda _: None),
        ThreadPoolExecutor(threads) if threads > 1 else nullcontext() as pool,
    ):
        yield lowlands.tournament(
            game, bots, games, seed, rotate=False, records=records, executor=pool, progress=advance
        )


def simulate(
    name: common.GameName = common.DEFAULT_GAME,
    players: common.Players = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_PLAYOUTS, help="How many: 10,000, or 200 with --bots."),
    ] = None,
    seed: common.Seed = 0,
    bots: Annotated[
        list[str] | None,
        typer.Option("--bots", help="A bot for all seats, or for each: greedy,random,random."),
    ] = None,
    components: common.Components = None,
    option: common.Options = None,
    rules_version: common.RulesVersion = None,
    threads: common.Threads = 1,
    records: runs.Records = None,
    as_json: common.AsJson = False,
) -> None:
    """Play whole games, by uniform random moves or by bots, and report each seat's results."""
    specs = [spec.strip() for text in bots or () for spec in _BETWEEN_BOTS.split(text)]
    seats = len(specs) if players is None and len(specs) > 1 else players
    game = common.load_game(name, seats, components, option, rules_version)
    specs *= game.players if len(specs) == 1 else 1
    games = games or (200 if specs else 10_000)
    if records is not None and games > MAX_RECORDS:
        raise lowlands.LowlandsError(f"--records takes at most {MAX_RECORDS:,} games")
    if records is not None and not specs:
        _write_records(game, games, seed, records)

    scores, wins = np.zeros(game.players), np.zeros(game.players)
    best, moves = np.full(game.players, -np.inf), 0
    with runs.playing(games, as_json) as advance:
        start = time.perf_counter()
        for run in (
            _by_bots(game, specs, games, seed, threads, records, advance)
            if specs
            else _at_random(game, games, seed, threads, advance)
        ):
            scores += run.scores.sum(axis=0, dtype=np.float64)
            wins += run.returns.sum(axis=0, dtype=np.float64)
            best = np.maximum(best, run.scores.max(axis=0))
            moves += int(run.moves.sum(dtype=np.int64))
        seconds = time.perf_counter() - start

    if as_json:
        report = {
            "seed": seed,
            **({"bots": specs} if specs else {}),
            "games": games,
            "moves": moves,
            "seconds": seconds,
            "win_shares": (wins / games).tolist(),
            "mean_scores": (scores / games).tolist(),
            "best_scores": best.tolist(),
        }
        common.print_json(game.identity() | report)
        return
    played = f"{games:,} {'random ' * (not specs)}game{'s' * (games > 1)}"
    print(f"{common.describe(game)}: {played} from seed {seed}\n")
    common.print_table(
        ("seat", *["bot"] * bool(specs), "wins", "mean score", "best score"),
        (
            (
                seat,
                *specs[seat : seat + 1],
                f"{wins[seat] / games:.1%}",
                f"{scores[seat] / games:.1f}",
                f"{best[seat]:g}",
            )
            for seat in range(game.players)
        ),
        left=(0, 1) if specs else (0,),
    )
    rate = f"{moves / seconds:,.0f}" if specs else f"{moves / seconds / 1e6:.1f} million"
    print(f"\n{moves / games:,.0f} moves a game; {games / seconds:,.0f} games and", end=" ")
    print(f"{rate} moves a second")
