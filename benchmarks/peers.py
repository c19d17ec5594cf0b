"""Other engines' work, as workloads that are timed in turn with ours."""

import itertools
import random
from collections.abc import Callable
from typing import Any

import numpy as np

from lowlands._checks import require_extra
from lowlands.bench.timing import Workload, repeated
from lowlands.bench.workloads import BATCH_SIZE

_ROLLOUTS = 200
_CLONES = 2048
# Pgx is at its fastest near this size.
_PGX_BATCH_SIZE = 1024


def _random_game(state: Any, rng: random.Random, *, stop_at_decision: bool = False) -> int:
    """Plays an OpenSpiel state on, and returns the players' moves."""
    moves = 0
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choices(outcomes, odds)[0])
        elif stop_at_decision:
            break
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            moves += 1
    return moves


def _native_playouts(name: str, step: str, *, count_moves: bool) -> Workload:
    """OpenSpiel's rollout loop is reached from Python by a search of one simulation."""
    pyspiel, rng = require_extra("pyspiel", "peers"), random.Random(0)
    game = pyspiel.load_game(name)
    # The deal is left out of the peer's time, and is part of ours.
    starts = [game.new_initial_state() for _ in range(32)]
    for start in starts:
        _random_game(start, rng, stop_at_decision=True)
    steps = float(_ROLLOUTS)
    if count_moves:
        steps *= float(np.mean([_random_game(start.clone(), rng) for start in starts * 200]))
    rollouts = pyspiel.RandomRolloutEvaluator(_ROLLOUTS, 0)
    search = pyspiel.MCTSBot(game, rollouts, 2.0, 1, 1000, False, 0, False)
    next_start = itertools.cycle(starts).__next__

    def play() -> float:
        search.mcts_search(next_start())
        return steps

    return Workload(f"OpenSpiel {name}", step, repeated(play))


def hearts_games() -> Workload:
    return _native_playouts("hearts", "a random game in C++, after the deal", count_moves=False)


def tic_tac_toe_moves() -> Workload:
    return _native_playouts("tic_tac_toe", "a move of a random game in C++", count_moves=True)


def tic_tac_toe_loop() -> Workload:
    game = require_extra("pyspiel", "peers").load_game("tic_tac_toe")
    uniform = random.Random(0).random

    def play() -> int:
        moves = 0
        for _ in range(50):
            state = game.new_initial_state()
            while not state.is_terminal():
                legal = state.legal_actions()
                state.apply_action(legal[int(uniform() * len(legal))])
                moves += 1
        return moves

    return Workload("OpenSpiel tic_tac_toe loop", "legal_actions and apply_action", repeated(play))


def tic_tac_toe_clone() -> Workload:
    state = require_extra("pyspiel", "peers").load_game("tic_tac_toe").new_initial_state()
    for action in (4, 0, 2):
        state.apply_action(action)
    states = [state.clone() for _ in range(_CLONES)]

    def clone() -> int:
        for state in states:
            state.clone()
        return _CLONES

    return Workload("OpenSpiel tic_tac_toe clone", "clone, and freeing the copy", repeated(clone))


def fastcatan_batch() -> Workload:
    fastcatan, rng = require_extra("fastcatan", "peers"), np.random.default_rng(0)
    games = fastcatan.BatchedEnv(BATCH_SIZE, 0)
    games.reset()
    masks = np.zeros((BATCH_SIZE, fastcatan.MASK_WORDS), np.uint64)
    actions, ended = np.zeros(BATCH_SIZE, np.uint32), np.zeros(BATCH_SIZE, np.uint8)
    games.write_masks(masks)

    def choose() -> None:
        flags = np.unpackbits(masks.view(np.uint8), axis=1, bitorder="little")
        counts = flags.sum(axis=1, dtype=np.int64)
        chosen = counts.cumsum() - counts + rng.integers(counts)
        actions[:] = np.flatnonzero(flags)[chosen] % flags.shape[1]

    def step() -> int:
        games.step_autoreset(actions, ended)
        games.write_masks(masks)
        return BATCH_SIZE

    return Workload("fastcatan", "a row: packed mask, step, auto-reset", repeated(step, choose))


def pgx_connect_four() -> Workload:
    jax, environment = (
        require_extra("jax", "peers"),
        require_extra("pgx", "peers").make("connect_four"),
    )
    auto_reset = require_extra("pgx.experimental", "peers").auto_reset
    step_all = jax.jit(jax.vmap(auto_reset(environment.step, environment.init)))
    split = jax.jit(lambda number: jax.random.split(jax.random.PRNGKey(number), _PGX_BATCH_SIZE))
    numbers, rng = itertools.count(), np.random.default_rng(0)
    state = jax.jit(jax.vmap(environment.init))(split(next(numbers)))
    arguments = None

    def choose() -> None:
        nonlocal arguments
        masks = np.asarray(state.legal_action_mask)
        actions = np.where(masks, rng.random(masks.shape), -1).argmax(axis=1).astype(np.int32)
        arguments = jax.block_until_ready((jax.device_put(actions), split(next(numbers))))

    def step() -> int:
        nonlocal state
        state = jax.block_until_ready(step_all(state, *arguments))
        return _PGX_BATCH_SIZE

    what = "a row: step, mask, observation, auto-reset"
    return Workload("Pgx connect_four", what, repeated(step, choose))


Peer = Callable[[], Workload]
