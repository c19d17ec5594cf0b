"""What `lowlands bench` reports. No test here depends on how fast the machine is."""

import json
from pathlib import Path

import numpy as np
import pytest

import lowlands
from lowlands import bench
from lowlands.bench.timing import Workload, measure, short
from lowlands.bench.workloads import workloads


def test_rates_are_medians_of_rounds_that_take_turns():
    order, rates = [], iter([1, 1, 90, 5, 100, 5, 130, 5, 110, 5, 80, 5])

    def workload(name):
        return Workload(name, "", lambda seconds: order.append(name) or next(rates))

    noisy, steady = measure([workload("a"), workload("b")], 0.5)
    assert order == ["a", "b"] * 6
    assert (noisy.per_second, noisy.spread) == (100, 0.5)
    assert (steady.per_second, steady.spread) == (5, 0)


def test_a_long_round_is_the_mean_of_short_turns():
    asked = []
    (rate,) = measure([Workload("a", "", lambda seconds: asked.append(seconds) or len(asked))], 10)
    assert asked == [0] + [0.1] * 100
    assert rate.per_second == sum(range(42, 62)) / 20


@pytest.mark.parametrize(
    ("number", "shown"),
    [(0.844, "0.84"), (2.97, "3.0"), (9.96, "10"), (424_000, "420k"), (999_000, "1.0M")],
)
def test_a_figure_is_shown_to_its_significant_digits(number, shown):
    assert short(number, 2) == shown


def test_the_signature_follows_the_games_and_not_the_threads(game):
    assert bench.signature(game) == bench.signature(game, threads=3) != bench.signature(game, 1)


def test_every_game_reports_the_common_work(game, cli):
    report = json.loads(cli("bench", "--game", game.name, "--seconds", 0, "--json").out)
    names = {rate["name"] for rate in report["rates"] if rate["per_second"] > 0 and rate["step"]}
    assert names > {"move generation", "apply", "copy", "sampling", "observation", "perft"}
    assert names > {"playout games", "playout moves", "batch step", "python loop"}
    assert names > {"turn results", "python child", "batch save", "batch load"}
    assert report["signature"] == bench.signature(game)
    assert game.identity().items() <= report.items()
    assert report["machine"]["compiler"].startswith(("GCC", "Clang"))


def test_the_table_has_the_lowlands_probes(cli):
    out = cli("bench", "--seconds", 0).out
    for word in ("enclosure", "flood", "spread", "1 thread", bench.signature(lowlands.load())):
        assert word in out


def saved(path, per_second=1000, step="one state", **changes):
    rates = (bench.Rate("copy", step, per_second, 0.1),)
    report = bench.Report(lowlands.load().identity(), {}, 0, 1, "abc", rates)
    path.write_text(json.dumps(report.to_dict() | changes))
    return path


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"per_second": 2000}, ["2.00x", "same signature"]),
        ({"per_second": 1050}, ["1.05x", "within noise"]),
        ({"signature": "def"}, ["from abc to def"]),
        ({"signature": "def", "seed": 1}, ["say nothing"]),
    ],
)
def test_two_saved_runs_are_compared(cli, tmp_path, changes, expected):
    old, new = saved(tmp_path / "old.json"), saved(tmp_path / "new.json", **changes)
    out = cli("bench", "--compare", old, "--compare", new).out
    assert [text for text in expected if text not in out] == []


def test_a_new_run_is_compared_with_a_saved_one(cli, tmp_path):
    out = cli("bench", "--seconds", 0, "--json", "--compare", saved(tmp_path / "old.json")).out
    comparison = json.loads(out)["comparison"]
    assert comparison["same_signature"] is False
    assert [change["name"] for change in comparison["changes"]] == ["copy"]


@pytest.mark.parametrize(
    ("changes", "line"),
    [
        ({"game": "arle"}, "game: lowlands before, arle after"),
        ({"players": 2}, "players: 4 before, 2 after"),
        ({"options": {"first_game": True}}, "{'first_game': True} after"),
        ({"components": {"set": "custom", "digest": "12"}}, "custom (12) after"),
        ({"rules_version": 9}, "before, 9 after"),
        ({"threads": 2}, "threads: 1 before, 2 after"),
        ({"seed": 5}, "seed: 0 before, 5 after"),
        ({"machine": {"processor": "Z80"}}, "Z80 after"),
        ({"machine": {"compiler": "Clang 18"}}, "Clang 18 after"),
        ({"machine": {"instruction_set": "x86-64-v2"}}, "x86-64-v2 after"),
    ],
)
def test_a_setting_that_differs_is_named(cli, tmp_path, changes, line):
    old, new = saved(tmp_path / "old.json"), saved(tmp_path / "new.json", **changes)
    assert "settings differ" not in cli("bench", "--compare", old, "--compare", old).out
    out = cli("bench", "--compare", old, "--compare", new).out
    assert "settings differ" in out
    assert out.count(" before, ") == 1
    assert line in out


def test_rows_whose_steps_differ_get_no_ratio(cli, tmp_path):
    old, new = saved(tmp_path / "old.json"), saved(tmp_path / "new.json", 2000, "two states")
    out = cli("bench", "--compare", old, "--compare", new).out
    assert "2.00x" not in out
    assert "Not compared: copy, since a step was 'one state' and is 'two states'." in out


def test_moves_a_second_come_from_the_games_that_were_timed():
    game = lowlands.load("tipperary")
    games, moves = measure(workloads(game)[:2], 0)
    # A warm-up and five rounds, of 1,024 games each.
    length = game.playouts(6 * 1024).moves.mean()
    assert (games.name, moves.name) == ("playout games", "playout moves")
    assert moves.per_second == pytest.approx(games.per_second * length, rel=1e-9)
    assert moves.spread == games.spread


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": "other"}, "not a run"),
        ({"version": 2}, "version"),
        ({"threads": None}, "threads"),
        ({"per_second": 0}, "rates.0"),
        ({"rates": [3]}, "rates.0"),
    ],
)
def test_a_damaged_run_is_refused(cli, tmp_path, changes, cause):
    assert cause in cli("bench", "--compare", saved(tmp_path / "run.json", **changes)).refusal()


@pytest.mark.parametrize("seconds", ["-1", "nan", "1e9"])
def test_a_time_out_of_range_is_refused(cli, seconds):
    assert "seconds must be" in cli("bench", "--seconds", seconds).refusal()


def test_a_new_run_takes_the_rules_of_the_saved_one(cli):
    old = Path(__file__).parents[1] / "compatibility" / "releases" / "1.0.0" / "bench.json"
    report = json.loads(cli("bench", "--seconds", 0, "--json", "--compare", old).out)
    assert (report["rules_version"], report["comparison"]["same_signature"]) == (1, True)


def test_a_run_with_numpy_numbers_is_written_as_json():
    report = bench.run(lowlands.load("tipperary", 2), np.float32(0), np.int64(3), np.int8(1))
    assert json.loads(json.dumps(report.to_dict()))["seed"] == 3


def test_a_saved_run_may_write_a_whole_number_with_a_point(tmp_path):
    report = bench.Report.load(saved(tmp_path / "run.json", seed=3.0, threads=2.0))
    assert json.dumps([report.seed, report.threads]) == "[3, 2]"
