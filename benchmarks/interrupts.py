"""How long Ctrl-C can go unanswered in each long call, at sizes near the limits.

A timer sends a signal every 10 ms. The figure is the longest time between two runs of its handler,
or between the last one and the end of the call. A call that outlasts its time is interrupted.
"""

import argparse
import contextlib
import signal
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

import lowlands
from lowlands.adapters.gymnasium import GameVectorEnv
from lowlands.puct import Puct
from lowlands.tournaments.parquet import MAX_GAMES

Calls = Iterator[tuple[str, Callable[[], object]]]


def stop_timer() -> bool:
    """Whether it ran, since its last signal may be heard after it has stopped."""
    return signal.setitimer(signal.ITIMER_REAL, 0)[1] > 0


def listen(call: Callable[[], object], seconds: float) -> tuple[float, float]:
    """The call's time, and its longest silence."""
    heard = [time.perf_counter()]

    def hear(*_: object) -> None:
        heard.append(time.perf_counter())
        if heard[-1] - heard[0] > seconds and stop_timer():
            raise KeyboardInterrupt

    signal.signal(signal.SIGALRM, hear)
    signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
    with contextlib.suppress(KeyboardInterrupt):
        call()
        stop_timer()
    heard.append(time.perf_counter())
    return heard[-1] - heard[0], max(later - earlier for earlier, later in pairwise(heard))


def batch_calls(game: lowlands.Game[Any], rows: int) -> Calls:
    """What needs memory beside the batch's own is run on an eighth of it."""
    deal = partial(lowlands.Batch, game, rows, threads=256, autoreset=True)
    yield "Batch", deal
    batch, eighth = deal(), slice(rows // 8)
    yield "random_moves", batch.random_moves
    yield "apply", partial(batch.apply, batch.random_moves())
    yield "apply, from a list", partial(batch.apply, batch.random_moves().tolist())
    yield "current_player", partial(getattr, batch, "current_player")
    yield "origins", partial(getattr, batch, "origins")
    yield "keys", batch.keys
    yield "scores", batch.scores
    yield "legal_mask", partial(batch.legal_mask, packed=True)
    yield "bot_moves", partial(batch.bot_moves, "greedy")
    yield "batch[:] = state", partial(batch.__setitem__, slice(None), game.new_state())
    yield "reset", partial(batch.reset, np.arange(rows, dtype=np.uint64))
    yield "batch[rows]", partial(batch.__getitem__, eighth)
    part = batch[eighth]
    yield "batch[rows] = batch", partial(batch.__setitem__, eighth, part)
    del batch
    yield "legal_moves", part.legal_moves
    yield "observe", part.observe
    yield "sample", part.sample
    yield "Batch.playouts", partial(part.playouts, 100)
    yield "expand", part[: rows // 128].expand


def search_calls(game: lowlands.Game[Any], rows: int) -> Calls:
    def uniform(observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return masks, np.full((len(masks), game.players), 1 / game.players, np.float32)

    state = game.new_state()
    view = state.view(state.current_player)
    solo = lowlands.load("arle", players=1).new_state()
    yield "playouts", partial(game.playouts, 8 * rows, threads=256)
    yield "perft", partial(lowlands.perft, state, 64, threads=256)
    yield "ismcts", partial(lowlands.bot("ismcts:seconds=86400,threads=256").search, view)
    yield "plan", partial(lowlands.plan, solo, rows // 4, threads=256, max_memory=512 * rows)
    games = rows // 512
    yield "Puct, wide", partial(Puct(uniform, 100, threads=256).search_many, [view] * games)
    yield (
        "Puct, deep",
        partial(Puct(uniform, 5000, threads=256).search_many, [view] * (rows // 8192)),
    )
    episodes = lowlands.selfplay(game, uniform, games, iterations=1, batch_size=games)
    yield "selfplay", partial(next, episodes)


def environment_calls(game: lowlands.Game[Any], rows: int) -> Calls:
    make = partial(GameVectorEnv, game, rows // 16, threads=256)
    yield "GameVectorEnv", make
    envs = make()
    yield "GameVectorEnv.reset", envs.reset
    envs.reset()
    yield "GameVectorEnv.step", partial(envs.step, envs.batch.random_moves())


def tournament_calls(game: lowlands.Game[Any], rows: int) -> Calls:
    """The results are those of a short run, repeated."""
    games, bots = min(rows, MAX_GAMES), ["random"] * game.players
    yield "tournament", partial(lowlands.tournament, game, bots, games)
    few, numbers = lowlands.tournament(game, bots, 1000), np.arange(games)
    table = {name: column[numbers % len(few)] for name, column in few._columns.items()}
    many = lowlands.Results(few.settings, table | {"game": numbers, "deal": numbers // len(bots)})
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "results.parquet")
        yield "Results.save", partial(many.save, path)
        yield "Results.load", partial(lowlands.Results.load, path)
    yield "Results.compare", partial(many.compare, many)
    yield "Results.standings", many.standings


GROUPS = {
    "batch": batch_calls,
    "search": search_calls,
    "environment": environment_calls,
    "tournament": tournament_calls,
}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="lowlands", choices=lowlands.games())
    parser.add_argument("--rows", type=int, default=2**25, help="the default needs 20 GB")
    parser.add_argument("--seconds", type=float, default=30, help="the time for each call")
    parser.add_argument("--only", choices=GROUPS)
    arguments = parser.parse_args()
    print("| call | ran for | longest silence |", "| --- | ---: | ---: |", sep="\n")
    for group, calls in GROUPS.items():
        if arguments.only not in (None, group):
            continue
        for name, call in calls(lowlands.load(arguments.game), arguments.rows):
            took, silence = listen(call, arguments.seconds)
            print(f"| {name} | {took:.1f} s | {silence:.2f} s |", flush=True)
            del call
