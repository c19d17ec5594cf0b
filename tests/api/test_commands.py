"""`simulate`, `perft` and what all commands share."""

import json
import signal
import subprocess
import sys
import time

import pytest

import lowlands


def test_simulate_reports_the_playouts(game, cli):
    report = json.loads(
        cli("simulate", "--game", game.name, "--games", 50, "--seed", 3, "--json").out
    )
    run = game.playouts(50, seed=3)
    assert report["moves"] == run.moves.sum()
    assert report["mean_scores"] == pytest.approx(run.scores.mean(axis=0))
    assert report["win_shares"] == pytest.approx(run.returns.mean(axis=0))


def test_simulate_needs_no_arguments(cli):
    finished = cli("simulate")
    assert finished.status == 0
    assert "Lowlands, 4 players: 10,000 random games" in finished.out


def test_perft_by_turns(cli):
    arguments = ("perft", "--game", "tipperary", "--turns", "--json")
    found = lowlands.load("tipperary").new_state().expand_turn()
    assert json.loads(cli(*arguments).out)["paths"] == len(found)
    divided = json.loads(cli(*arguments, "--depth", 2, "--divide").out)
    assert len(divided["by_move"]) == len(found)
    assert divided["paths"] == json.loads(cli(*arguments, "--depth", 2).out)["paths"] > len(found)


def test_perft_divides_by_first_move(game, cli):
    report = json.loads(cli("perft", "--game", game.name, "--depth", 3, "--divide", "--json").out)
    state = game.new_state()
    assert report["paths"] == sum(report["by_move"].values()) == lowlands.perft(state, 3)
    assert list(report["by_move"]) == [game.move_name(move) for move in state.legal_moves()]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "--game", "chess"], "no game 'chess'"),
        (["simulate", "--players", "9"], "players"),
        (["simulate", "--games", "0"], "--games"),
        (["simulate", "--seed", "-1"], "--seed"),
        (["simulate", "--components", "missing.toml"], "missing.toml"),
        (["simulate", "--option", "storms"], "name=value"),
        (["simulate", "--game", "rising-tide", "--option", "storms=2"], "storms"),
        (["perft", "--depth", "deep"], "--depth"),
        (["components", "--export", "/no/such/folder/set.toml"], "/no/such/folder/set.toml"),
        (["simulat"], "simulat"),
        (["simulate", "--seed", "-1"], "--seed"),
        (["tournament", "random", "--out", "results.csv"], "Parquet"),
        (["tournament", "mine.Shepherd"], "module:Class"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, arguments, cause):
    assert cause in cli(*arguments).refusal()


def test_version(cli):
    assert cli("--version").out == f"lowlands {lowlands.__version__}\n"


def test_ctrl_c_ends_a_long_run_quietly():
    program = """
from lowlands.cli import run
print(flush=True)
raise SystemExit(run(["simulate", "--games", "1000000000"]))
"""
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=20) == 130
        assert process.stderr.read() == b""
