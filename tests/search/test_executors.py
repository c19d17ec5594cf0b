import json
import socket
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack

import pytest

import lowlands
from lowlands.tournaments import executors
from search.processes import is_written, python, wait_until
from search.sample_bots import Crashes, Dice, Flaky

DUEL = lowlands.load("tipperary", 2)
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


class Backwards(Executor):
    """Holds `count` tasks, then finishes them from the last to the first."""

    def __init__(self, count):
        self.count, self.tasks = count, []

    def submit(self, function, /, *arguments):
        self.tasks.append((newest := Future(), function, arguments))
        if len(self.tasks) == self.count:
            for future, call, given in reversed(self.tasks):
                future.set_result(call(*given))
        return newest


def test_threads_and_any_order_of_arrival_give_the_local_results(game):
    arguments = game, [Dice, *["random"] * (game.players - 1)], 9
    local = lowlands.tournament(*arguments, measures=True)
    with ThreadPoolExecutor(3) as pool:
        assert lowlands.tournament(*arguments, measures=True, executor=pool) == local
        assert pool.submit(int).result() == 0, "the caller's executor stays open"
    backwards = lowlands.tournament(*arguments, measures=True, executor=Backwards(9))
    assert backwards == local
    assert backwards.to_dict() == local.to_dict()


@pytest.mark.parametrize(
    "where", [{"workers": 2}, {"executor": Backwards(60)}], ids=["pool", "backwards"]
)
def test_the_first_fault_is_reported_wherever_games_run(where):
    errors = []
    for place in ({}, where):
        with pytest.raises(lowlands.BotError) as caught:
            lowlands.tournament(DUEL, ["random", Flaky], 60, seed=4, **place)
        errors.append(caught.value)
    local, remote = errors
    assert (remote.index, remote.seat, remote.moves) == (local.index, local.seat, local.moves)
    assert remote.results.scores[: len(local.results)].tolist() == local.results.scores.tolist()
    assert remote.__cause__ or "no such plan" in remote.__notes__[0]


def test_a_worker_that_dies_ends_the_run_with_an_error():
    with pytest.raises(lowlands.TournamentError, match="BrokenProcessPool"):
        lowlands.tournament(DUEL, ["random", Crashes], 50, workers=2)


def test_a_worker_of_another_release_is_refused(monkeypatch):
    def upgrade(_):
        monkeypatch.setattr(lowlands._version, "__version__", "0.1")

    with ThreadPoolExecutor(1) as pool, pytest.raises(lowlands.TournamentError, match=r"0\.1"):
        lowlands.tournament(DUEL, ["random"] * 2, 2, executor=pool, progress=upgrade)


def test_dask_gives_the_local_results_though_a_worker_is_killed(cli, tmp_path):
    contact, marker, out = (tmp_path / name for name in ("scheduler.json", "stalled", "out"))
    bots = "ismcts:iterations=2", "search.sample_bots:Stalls"
    with ExitStack() as stack:
        background = stack.enter_context(ThreadPoolExecutor(1))
        scheduler = "scheduler", "--port", 0, "--scheduler-file", contact
        stack.enter_context(python("-m", "dask", *scheduler, *LOOPBACK))
        wait_until(lambda: is_written(contact))
        address = json.loads(contact.read_text())["address"]
        assert address.startswith("tcp://127.0.0.1:")
        worker = "-m", "dask", "worker", address, "--no-nanny", "--nthreads", 1, *LOOPBACK
        worker += "--local-directory", tmp_path
        doomed = stack.enter_context(python(*worker, STALL_MARKER=marker))

        def replace_the_worker():
            # It is the only one, and it hangs in a game: that game must be played again.
            try:
                wait_until(lambda: is_written(marker))
            finally:
                doomed.kill()
                stack.enter_context(python(*worker))

        replacing = background.submit(replace_the_worker)
        command = "tournament", *bots, "--game", "tipperary", "--games", 30, "--json"
        finished = cli(*command, "--scheduler", address, "--out", out, "--records", tmp_path / "r")
        replacing.result()
        assert doomed.wait() == -9
    local = lowlands.tournament(DUEL, bots, 30)
    assert lowlands.Results.load(out) == local
    assert json.loads(finished.out) == local.to_dict()
    assert len(list((tmp_path / "r").iterdir())) == 30


def test_a_scheduler_that_does_not_answer_is_one_line(cli, monkeypatch):
    monkeypatch.setattr(executors, "_CONNECT_SECONDS", 0.1)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        finished = cli("tournament", "random", "--game", "tipperary", "--scheduler", address)
    assert f"no Dask scheduler answers at {address}" in finished.refusal()
