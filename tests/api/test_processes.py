"""Native calls and kept workers are safe across a fork, and when the process exits."""

import subprocess
import sys

import pytest

START = """
import os, threading, time, warnings, lowlands
warnings.simplefilter("ignore", DeprecationWarning)
before = set(os.listdir("/proc/self/task")) if os.path.exists("/proc") else None
game = lowlands.load("lowlands")
state, batch = game.new_state(), lowlands.Batch(game, 2048, threads=2, autoreset=True)
"""


def run(program):
    done = subprocess.run([sys.executable, "-c", START + program], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.split()


def test_daemon_threads_may_be_in_any_native_call_at_exit():
    assert run("""
even = lambda observations, masks: (masks, observations[:, :4] * 0)
calls = [
    lambda: lowlands.bot("greedy").choose(state.view(0)),
    lambda: lowlands.bot("ismcts:seconds=9,threads=2").search(state.view(0)),
    lambda: lowlands.Puct(even, 4).search(state.view(0)),
    lambda: game.playouts(5),
    lambda: lowlands.perft(state, 30),
    lambda: lowlands.plan(lowlands.load("arle", 1).new_state()),
    lambda: batch.apply(batch.random_moves()),
    lambda: lowlands.Batch(game, 99, threads=2).playouts(10_000),
    lambda: state.expand_turn(limit=2000),
]
def ponder(call):
    while True:
        call()
for call in calls:
    threading.Thread(target=ponder, args=[call], daemon=True).start()

class Lingering:
    # The threads meet a Python that is shutting down for as long as this takes.
    def __del__(self, sleep=time.sleep):
        sleep(0.4)
lowlands.lingering = Lingering()
time.sleep(0.5)
print("done")
""") == [b"done"]


@pytest.mark.skipif(sys.platform != "linux", reason="counts the threads in /proc")
def test_workers_are_kept_then_retire_and_a_fork_gets_its_own():
    kept, same, forked, retired = run("""
tasks = lambda: set(os.listdir("/proc/self/task"))
keys = batch.keys().tolist()
workers = tasks() - before
for _ in range(20):
    batch.keys()
print(tasks() - before == workers, flush=True)
if os.fork() == 0:
    print(batch.keys().tolist() == keys, len(tasks()) == min(2, len(os.sched_getaffinity(0))))
    raise SystemExit
os.wait()
end = time.monotonic() + 30
while tasks() & workers and time.monotonic() < end:
    time.sleep(0.05)
print(not tasks() & workers)
""")
    assert kept == same == forked == retired == b"True"
