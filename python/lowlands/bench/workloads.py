"""What is timed, and the signature that shows that two builds play the same games."""

import functools
import hashlib
import itertools
import random
from collections.abc import Callable
from typing import Any

import numpy as np

from lowlands import _core
from lowlands.batch import Batch
from lowlands.bench.timing import Workload, repeated
from lowlands.game import Game
from lowlands.state import perft

BATCH_SIZE = 4096
# They fit in the second-level cache, and are too many for the branch predictor to learn.
_POSITIONS = 2048
_GAMES_AT_ONCE = 1024
_SIGNATURE_GAMES = 4096
_PERFT_PATHS = 100_000


def signature(game: Game[Any], seed: int = 0, threads: int = 1) -> str:
    """A digest of the lengths and results of seeded random games."""
    run = game.playouts(_SIGNATURE_GAMES, seed, threads)
    parts = (run.moves.astype("<i4"), run.scores.astype("<f4"), run.returns.astype("<f4"))
    return hashlib.blake2b(b"".join(part.tobytes() for part in parts), digest_size=8).hexdigest()


def _playouts(game: Game[Any], seed: int, threads: int) -> list[Workload]:
    count = _GAMES_AT_ONCE * threads
    played = {"games": 0, "moves": 0}

    def play(unit: str) -> int:
        moves = game.playouts(count, seed, threads, first=played["games"]).moves
        now = {"games": count, "moves": int(moves.sum())}
        played.update({key: played[key] + now[key] for key in now})
        return now[unit]

    return [
        Workload(
            "playout games",
            "a game of uniform random moves, from the deal to the scores",
            repeated(lambda: play("games")),
        ),
        Workload(
            "playout moves",
            "a seat's move in those games; chance is played but not counted",
            repeated(lambda: play("moves")),
            recounts=("playout games", lambda: played["moves"] / played["games"]),
        ),
    ]


def _probes(game: Game[Any], seed: int) -> list[Workload]:
    timer = _core.ProbeTimer(game._core, _POSITIONS, seed)
    return [
        Workload(name, step, functools.partial(timer.rate, index))
        for index, (name, step) in enumerate(game._facts["probes"])
    ]


def _perft(game: Game[Any], seed: int, threads: int) -> Workload:
    state = game.new_state(seed)
    depth = next((d for d in range(1, 16) if perft(state, d) >= _PERFT_PATHS * threads), 16)
    return Workload(
        "perft",
        f"a path of depth {depth} from the deal; the last move is counted, not played",
        repeated(lambda: perft(state, depth, threads=threads)),
    )


def _batches(game: Game[Any], seed: int, threads: int) -> list[Workload]:
    batch = Batch(game, BATCH_SIZE, seed, threads, autoreset=True)
    # Rows in step with each other would flatter the branch predictor.
    length = int(game.playouts(64, seed).moves.mean())
    for step in range(length):
        batch.apply(batch.random_moves(), where=np.arange(BATCH_SIZE) % length > step)
    moves, packed = batch.random_moves(), batch.legal_mask(packed=True)
    masks, observations = batch.legal_mask(), batch.observe()
    children = batch[:0]

    def step_packed() -> int:
        batch.legal_mask(packed=True, out=packed)
        batch.apply(moves)
        return BATCH_SIZE

    def step_observed() -> int:
        batch.legal_mask(out=masks)
        batch.observe(out=observations)
        batch.apply(moves)
        return BATCH_SIZE

    def timed(work: Callable[[], int]) -> Callable[[float], float]:
        return repeated(work, prepare=lambda: batch.random_moves(out=moves))

    row = f"a row of {BATCH_SIZE:,}"
    return [
        Workload("batch step", f"{row}: packed mask, apply, auto-reset", timed(step_packed)),
        Workload(
            "batch observe",
            f"{row}: byte mask, byte observation, apply, auto-reset",
            timed(step_observed),
        ),
        Workload(
            "batch expand",
            "a child, with its own legal moves",
            repeated(lambda: len(batch.expand(out=(children, None, None))[0])),
        ),
    ]


def _python_loop(game: Game[Any], seed: int) -> Workload:
    uniform, indices = random.Random(seed).random, itertools.count()

    def play() -> int:
        state, moves = game.new_state(seed, next(indices)), 0
        while not state.is_terminal:
            legal = state.legal_moves()
            state.apply(legal[int(uniform() * len(legal))])
            moves += 1
        return moves

    return Workload("python loop", "legal_moves, a random choice and apply", repeated(play))


def workloads(game: Game[Any], seed: int = 0, threads: int = 1) -> list[Workload]:
    """Playouts, perft and batches run on the threads, and all else on one."""
    return [
        *_playouts(game, seed, threads),
        *_probes(game, seed),
        _perft(game, seed, threads),
        *_batches(game, seed, threads),
        _python_loop(game, seed),
    ]
