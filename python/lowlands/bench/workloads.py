"""What is timed, and the signature that shows that two builds play the same games."""

import functools
import hashlib
import itertools
import pickle
import random
from collections.abc import Callable
from typing import Any

import numpy as np

from lowlands import _core
from lowlands.batch import Batch
from lowlands.bench.timing import Workload, repeated
from lowlands.game import Game
from lowlands.state import State, perft

BATCH_SIZE = 4096
# They fit in the second-level cache, and are too many for the branch predictor to learn.
_POSITIONS = 2048
_GAMES_AT_ONCE = 1024
_SIGNATURE_GAMES = 4096
_PERFT_PATHS = 100_000
_LARGEST_TURN = 100_000


def signature(game: Game[Any], seed: int = 0, threads: int = 1) -> str:
    """A digest of the lengths and results of seeded random games."""
    run = game.playouts(_SIGNATURE_GAMES, seed, threads)
    parts = (run.moves.astype("<i4"), run.scores.astype("<f4"), run.returns.astype("<f4"))
    return hashlib.blake2b(b"".join(part.tobytes() for part in parts), digest_size=8).hexdigest()


def playouts(game: Game[Any], seed: int, threads: int) -> list[Workload]:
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


def staggered(game: Game[Any], size: int, seed: int = 0, threads: int = 1) -> Batch[Any]:
    """Rows from all through random games. Rows in step would flatter the branch predictor."""
    batch = Batch(game, size, seed, threads, autoreset=True)
    length = int(game.playouts(64, seed).moves.mean())
    for step in range(length):
        batch.apply(batch.random_moves(), where=np.arange(size) % length > step)
    return batch


def _stepping(batch: Batch[Any], look: Callable[[], object]) -> Callable[[float], float]:
    """Choosing the moves is not timed."""
    moves = batch.random_moves()

    def step() -> int:
        look()
        batch.apply(moves)
        return len(batch)

    return repeated(step, prepare=lambda: batch.random_moves(out=moves))


def batch_step(batch: Batch[Any]) -> Workload:
    packed = batch.legal_mask(packed=True)
    return Workload(
        "batch step",
        f"a row of {len(batch):,}: packed mask, apply, auto-reset",
        _stepping(batch, lambda: batch.legal_mask(packed=True, out=packed)),
    )


def _batches(batch: Batch[Any]) -> list[Workload]:
    masks, observations, children = batch.legal_mask(), batch.observe(), batch[:0]
    return [
        batch_step(batch),
        Workload(
            "batch observe",
            f"a row of {len(batch):,}: byte mask, byte observation, apply, auto-reset",
            _stepping(batch, lambda: (batch.legal_mask(out=masks), batch.observe(observations))),
        ),
        Workload(
            "batch expand",
            "a child, with its own legal moves",
            repeated(lambda: len(batch.expand(out=(children, None, None))[0])),
        ),
    ]


def _saving(batch: Batch[Any]) -> list[Workload]:
    saved = pickle.dumps(batch)

    def save() -> int:
        pickle.dumps(batch)
        return len(batch)

    return [
        Workload("batch save", "a row, compressed and checksummed in memory", repeated(save)),
        Workload(
            "batch load",
            "a row of those bytes, unpacked and validated",
            repeated(lambda: len(pickle.loads(saved))),
        ),
    ]


def turn_roots(batch: Batch[Any], results: int) -> list[State[Any]]:
    """The batch's turn starts, but for the largest, until they have so many results in all."""
    roots = []
    starts = np.random.default_rng(0).permutation(np.flatnonzero(batch.at_turn_start))
    for state in batch[starts]:
        found = state.expand_turn(limit=_LARGEST_TURN)
        if found.complete[0]:
            roots.append(state)
            if (results := results - len(found)) <= 0:
                break
    return roots


def turn_results(roots: Callable[[], list[State[Any]]]) -> Workload:
    """`roots` is not called before the first run, since finding them takes a while."""
    kept = functools.cache(roots)
    return Workload(
        "turn results",
        f"a distinct result of expand_turn, on turns with up to {_LARGEST_TURN:,}",
        repeated(lambda: sum(len(state.expand_turn()) for state in kept()), prepare=kept),
    )


def steps(batch: Batch[Any]) -> list[tuple[State[Any], int]]:
    """Each row, with a random move for it."""
    return list(zip(batch, batch.random_moves().tolist(), strict=True))


def _child(batch: Batch[Any]) -> Workload:
    pairs = steps(batch[:_POSITIONS])

    def play() -> int:
        for state, move in pairs:
            state.child(move)
        return len(pairs)

    return Workload("python child", "state.child(move), and freeing the child", repeated(play))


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
    batch = staggered(game, BATCH_SIZE, seed, threads)
    return [
        *playouts(game, seed, threads),
        *_probes(game, seed),
        _perft(game, seed, threads),
        *_batches(batch.copy()),
        *_saving(batch),
        turn_results(lambda: turn_roots(batch, _LARGEST_TURN)),
        _child(batch),
        _python_loop(game, seed),
    ]
