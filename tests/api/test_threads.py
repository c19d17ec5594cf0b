"""Long native calls release the GIL, can be interrupted, and survive a second thread."""

import os
import signal
import sys
import threading
import time
from pathlib import Path

import pytest

import lowlands
from support import finish, is_interrupted

LONG_CALLS = {
    "playouts": lambda game: game.playouts(20_000_000, threads=2),
    "soak": lambda game: game.soak(10**9),
    "perft": lambda game: lowlands.perft(game.new_state(), 60, threads=2),
    "search": lambda game: lowlands.bot("ismcts:seconds=600").search(game.new_state().view(0)),
    "batch playouts": lambda game: lowlands.Batch(game, 2000).playouts(10_000),
    "batch bots": lambda game: lowlands.Batch(game, 2000).bot_moves("ismcts:iterations=1000000"),
}


@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_stops_a_long_call(call):
    game = lowlands.load()
    # The timer's thread can run only if the call has released the GIL.
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    start = time.process_time()
    with pytest.raises(KeyboardInterrupt):
        LONG_CALLS[call](game)
    assert time.process_time() - start < 2


def running_threads():
    return len(list(Path("/proc/self/task").iterdir()))


CROWDS = {
    "playouts": lambda game: game.playouts(1_000_000, threads=256),
    "bots in a batch": lambda game: lowlands.Batch(game, 500, threads=256).bot_moves(
        "ismcts:iterations=100000,trees=256,threads=256"
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="counts the threads in /proc")
@pytest.mark.parametrize("call", CROWDS)
def test_no_more_threads_run_than_cores(call):
    """A crowd of threads starves the one that listens for Ctrl-C."""
    counts = [running_threads()]

    def count():
        counts.append(running_threads())
        return len(counts) > 10

    game = lowlands.load()
    assert is_interrupted(lambda: CROWDS[call](game), count)
    assert max(counts) - counts[0] < len(os.sched_getaffinity(0))


def together(*jobs):
    threads = [threading.Thread(target=job) for job in jobs]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def test_a_second_thread_on_one_batch_is_refused(game):
    batch, refusals = lowlands.Batch(game, 2000, autoreset=True), []

    def step():
        for _ in range(100):
            try:
                batch.apply(batch.random_moves())
            except (RuntimeError, lowlands.IllegalMoveError) as error:
                refusals.append(str(error))

    together(step, step)
    assert "another thread is using this batch" in refusals
    for state in batch[:100]:
        state.validate()


def test_threads_share_a_game(game):
    states = [game.new_state(seed) for seed in range(4)]
    expected = [finish(state.copy()) for state in states]
    together(*(lambda state=state: finish(state) for state in states))
    assert states == expected
