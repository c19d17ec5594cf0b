"""A bot is the same bot wherever it plays, and whatever kind of number it is given."""

import json
import multiprocessing
import pickle
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction

import distributed
import numpy as np
import pytest

import lowlands
from search.processes import python
from search.sample_bots import Contrary, First

DUEL = lowlands.load("tipperary", 2)

NOTEBOOK = """
import lowlands
PLACE = -1
class Last:
    def choose(self, view):
        return view.legal_moves()[PLACE]
job = lowlands.load("tipperary", 3), [Last, lambda: Last(), "__main__:Last"], 3
assert lowlands.tournament(*job, workers=2) == lowlands.tournament(*job)
"""

SCRIPT = """
import threading, lowlands
LOCK = threading.Lock()
class Careful:
    def choose(self, view):
        with LOCK:
            return view.legal_moves()[0]
if __name__ == "__main__":
    job = lowlands.load("tipperary", 2), [Careful, "random"], 1
    assert lowlands.tournament(*job, workers=2) == lowlands.tournament(*job)
"""


def test_a_built_in_bot_with_a_choose_of_its_own_keeps_it_in_workers():
    patched = lowlands.bot("greedy")
    patched.choose = First().choose
    bots = [Contrary(3), patched]
    here = lowlands.tournament(DUEL, bots, 4)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert lowlands.tournament(DUEL, bots, 4, executor=pool) == here
    assert np.array_equal(lowlands.tournament(DUEL, [Contrary(3), First], 4).scores, here.scores)
    assert (lowlands.tournament(DUEL, ["greedy", First], 4).scores != here.scores).any()


def test_bots_of_a_notebook_and_of_a_script_play_in_workers(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    for arguments in (("-c", NOTEBOOK), (tmp_path / "script.py",)):
        with python(*arguments) as process:
            assert (process.communicate()[1], process.returncode) == ("", 0)


def test_a_bot_that_cannot_be_sent_is_named_and_still_plays_on_threads():
    bots = {"free": "random", "tied": First()}
    bots["tied"].lock = threading.Lock()
    with pytest.raises(lowlands.TournamentError, match="bot tied cannot be pickled"):
        lowlands.tournament(DUEL, bots, 2, workers=2)
    with ThreadPoolExecutor(1) as pool:
        assert len(lowlands.tournament(DUEL, bots, 2, executor=pool)) == 2


def test_dask_is_sent_a_bot_once(monkeypatch, tmp_path):
    heavy, sizes, submit = First(), [], distributed.Client.submit
    heavy.weights = np.ones(100_000)

    def weigh(client, task, *arguments, **settings):
        sizes.append(len(pickle.dumps(arguments)))
        return submit(client, task, *arguments, **settings)

    monkeypatch.setattr(distributed.Client, "submit", weigh)
    loopback = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=1, processes=False, local_directory=tmp_path, **loopback
    ) as cluster:
        job = DUEL, [heavy, heavy], 12
        sent = lowlands.tournament(*job, scheduler=cluster.scheduler_address)
    assert sent == lowlands.tournament(*job)
    assert len(sizes) > 2
    assert 1 < sum(sizes) / heavy.weights.nbytes < 1.1


class NumPyFirst:
    def choose(self, view):
        return view.legal_mask().argmax()


def test_numpy_numbers_in_a_tournament_reach_json_and_records(tmp_path):
    def play(folder, first, number, flag):
        bots = {"a": first, "b": lowlands.NativeBot("random", number(9))}
        settings = {"workers": number(1), "rotate": flag(True), "records": tmp_path / folder}
        results = lowlands.tournament(DUEL, bots, number(2), number(3), **settings)
        records = [lowlands.Record.load(path) for path in sorted((tmp_path / folder).iterdir())]
        specs = json.loads(json.dumps(results.settings))["specs"]
        return results.scores.tolist(), specs[1], [json.dumps(r.moves) for r in records]

    assert play("numpy", NumPyFirst, np.uint8, np.bool_) == play("python", First, int, bool)


@pytest.mark.parametrize("real", [np.float16, np.array, Fraction])
def test_numpy_numbers_in_puct(real):
    def search(number, real, convert):
        def evaluate(_, masks):
            return convert(masks * 0.5), convert(np.full((len(masks), 2), 0.5))

        puct = lowlands.Puct(evaluate, number(20), number(200), noise=real(0.5), threads=number(1))
        return puct.search(DUEL.new_state().view(0))

    boxed = np.frompyfunc(real, 1, 1)
    assert search(np.uint8, real, boxed) == search(int, float, np.asarray)
