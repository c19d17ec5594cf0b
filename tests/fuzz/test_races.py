"""Every threaded call, and two threads on one object: what ThreadSanitizer is run over."""

import contextlib
import itertools
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lowlands
from support import decisions, is_interrupted

THREADS = 3


def same_with_threads(call):
    np.testing.assert_equal(call(THREADS), call(1))


def at_once(*jobs):
    gate = threading.Barrier(len(jobs))

    def run(job):
        gate.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def mover_views(game, count):
    return [state.view(state.current_player) for state in decisions(game, count)]


def test_playouts_soak_and_perft(game):
    same_with_threads(lambda threads: vars(game.playouts(200, threads=threads)))
    game.soak(24, threads=THREADS)
    state = decisions(game, 2)[0]
    same_with_threads(lambda threads: lowlands.perft(state, 3, threads=threads))


def test_batches(game):
    def work(threads):
        batch = lowlands.Batch(game, 4096, threads=threads, autoreset=True)
        for _ in range(4):
            batch.apply(batch.random_moves())
        few = batch[:24]
        return [
            *(batch.legal_mask(), batch.legal_moves(), batch.chance_outcomes(), batch.observe()),
            *(
                batch.scores(),
                batch.returns(),
                batch.sample().keys(),
                batch[:600].expand()[0].keys(),
            ),
            *(
                few.playouts(3).scores,
                few.expand_turn(limit=200).states.keys(),
                pickle.loads(pickle.dumps(batch[:600])).keys(),
                few.bot_moves("greedy"),
                few.bot_moves("ismcts:iterations=3"),
            ),
        ]

    same_with_threads(work)


def test_ismcts(game):
    view = mover_views(game, 2)[0]
    spec = "ismcts:iterations=24,trees=6,threads={}"
    same_with_threads(lambda threads: lowlands.bot(spec.format(threads)).search(view))
    assert view.is_legal(lowlands.bot(f"ismcts:seconds=0.02,threads={THREADS}").choose(view))


def test_plan():
    state = lowlands.load("arle", 1).new_state()
    same_with_threads(lambda threads: lowlands.plan(state, 8, threads=threads))


def test_puct(game):
    def even(observations, masks):
        return masks, np.full((len(masks), game.players), 0.5)

    views = mover_views(game, 64)
    same_with_threads(lambda threads: lowlands.Puct(even, 6, threads=threads).search_many(views))


def test_a_search_runs_while_the_trees_of_an_interrupted_one_are_freed():
    game, calls = lowlands.load("arle", 1), []

    def even(observations, masks):
        calls.append(len(masks))
        if len(calls) == 5 and len(masks) > 1:
            raise KeyboardInterrupt
        return masks, np.full((len(masks), 1), 0.5)

    search, views = lowlands.Puct(even, 6), mover_views(game, 2)[:1]
    with pytest.raises(KeyboardInterrupt):
        search.search_many(views * 60_000)
    assert search.search_many(views) == search.search_many(views)


def test_an_interrupted_reset_is_finished_by_other_threads():
    game = lowlands.load()
    batch, turns = lowlands.Batch(game, 2**17, threads=THREADS), itertools.count()
    is_interrupted(batch.reset, lambda: next(turns) > 0)
    origins = batch.origins
    assert len(set(origins[:, 1] >> np.uint64(32))) == 1
    for row in range(0, len(batch), 509):
        assert batch[row] == game.new_state(*origins[row])


def test_tournaments(game):
    def standings(executor):
        bots = ["random"] * game.players
        return lowlands.tournament(game, bots, 12, executor=executor).standings()

    with ThreadPoolExecutor(THREADS) as pool:
        assert repr(standings(pool)) == repr(standings(None))


def test_threads_share_a_game_a_bot_and_a_view(game):
    bot, view = lowlands.bot("ismcts:iterations=10"), mover_views(game, 2)[0]

    def work():
        return bot.search(view), view.sample(1), game.playouts(20).moves.tolist()

    assert at_once(work, work) == [work()] * 2


@pytest.mark.parametrize("call", ["perft", "plan", "from_states"])
def test_a_state_is_played_on_while_another_thread_reads_it(call):
    game = lowlands.load("arle", 1)
    state, done = game.new_state(), threading.Event()
    reads = {
        "perft": lambda: lowlands.perft(state, 3, threads=2),
        "plan": lambda: lowlands.plan(state, 2),
        "from_states": lambda: lowlands.Batch.from_states([state] * 500),
    }

    def read():
        try:
            reads[call]()
        finally:
            done.set()

    def play():
        while not state.is_terminal and not done.wait(0.001):
            state.apply(state.legal_moves()[0])

    at_once(read, play)
    state.validate()


def test_two_threads_step_and_read_one_batch(game):
    batch = lowlands.Batch(game, 512, threads=2, autoreset=True)

    def work():
        for _ in range(10):
            with contextlib.suppress(RuntimeError, lowlands.IllegalMoveError):
                batch.apply(batch.random_moves())
                batch[0].validate()
                batch.copy().keys()

    at_once(work, work)
    for state in batch[::16]:
        state.validate()
