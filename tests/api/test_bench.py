"""What `lowlands bench` reports. No test here depends on how fast the machine is."""

import json

import pytest

import lowlands
from lowlands import bench
from lowlands.bench.timing import Workload, measure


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


def test_the_signature_follows_the_games_and_not_the_threads(game):
    assert bench.signature(game) == bench.signature(game, threads=3) != bench.signature(game, 1)


def test_every_game_reports_the_common_work(game, cli):
    report = json.loads(cli("bench", "--game", game.name, "--seconds", 0, "--json").out)
    names = {rate["name"] for rate in report["rates"] if rate["per_second"] > 0 and rate["step"]}
    assert names > {"move generation", "apply", "copy", "sampling", "observation", "perft"}
    assert names > {"playout games", "playout moves", "batch step", "python loop"}
    assert report["signature"] == bench.signature(game)
    assert game.identity().items() <= report.items()
    assert report["machine"]["compiler"].startswith(("GCC", "Clang"))


def test_the_table_has_the_lowlands_probes(cli):
    out = cli("bench", "--seconds", 0).out
    for word in ("enclosure", "flood", "spread", "1 thread", bench.signature(lowlands.load())):
        assert word in out


def saved(path, per_second=1000, **changes):
    rates = (bench.Rate("copy", "one state", per_second, 0.1),)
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
