import json
import signal
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import lowlands
from lowlands import Results
from search.processes import is_written, python, wait_until
from search.sample_bots import Dice

DUEL = lowlands.load("tipperary", 2)
BOTS = ["random", "search.sample_bots:Stalls"]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results.parquet"


def test_results_come_back_from_their_file(game, out):
    results = lowlands.tournament(game, ["random"] * game.players, 6, 2**64 - 1, measures=True)
    results.save(out)
    assert Results.load(out) == results
    assert pq.read_table(out)["scores"].to_pylist() == results.scores.tolist()


def test_results_are_written_and_read_in_parts(out, monkeypatch):
    monkeypatch.setattr("lowlands.tournaments.parquet._ROWS_BETWEEN_SIGNALS", 2)
    results = lowlands.tournament(DUEL, ["random"] * 2, 5, measures=True, out=out)
    assert pq.ParquetFile(out).num_row_groups == 3
    assert Results.load(out) == results
    pq.write_table(pq.read_table(out).take([0, 1, 2, 0]), out)
    with pytest.raises(lowlands.LowlandsError, match="twice"):
        Results.load(out)


def test_a_file_of_the_first_format_still_opens():
    results = Results.load(Path(__file__).parent / "data" / "results-1.parquet")
    assert results.bots == ("old", "new")
    assert results.settings["seed"] == 7
    assert results.numbers.tolist() == [0, 1, 3]
    assert results.deals.tolist() == [0, 0, 1]
    assert results.moves.tolist() == [90, 92, 94]
    assert results.seats.tolist() == [[0, 1], [1, 0], [1, 0]]
    assert results.scores.tolist() == [[60, 70.5], [80, 80], [50, 90]]
    assert results.score_sheets["area"].tolist() == results.scores.tolist()
    assert results.seat_measures["towers"].tolist() == [[0, 1], [2, 1], [0, 0]]
    assert results.game_measures["rounds"].tolist() == [12, 12, 12]
    assert [s.wins.mean for s in results.standings()] == pytest.approx([1 / 6, 5 / 6])


@pytest.mark.parametrize(
    ("stop", "status", "workers"), [(signal.SIGKILL, -9, 1), (signal.SIGINT, 130, 2)]
)
def test_a_killed_run_resumes_with_nothing_lost_or_counted_twice(out, stop, status, workers):
    marker = out.with_name("stalled")
    command = "tournament", *BOTS, "--game", "tipperary", "--games", 40, "--workers", workers
    with python("-m", "lowlands", *command, "--out", out, STALL_MARKER=marker) as process:
        wait_until(lambda: is_written(marker) and len(Results.load(out)))
        process.send_signal(stop)
        # The pipe closes only when the stalled worker has gone too.
        assert process.communicate(timeout=60)[1] == ""
        assert process.returncode == status
    saved, counts = len(Results.load(out)), []
    assert 0 < saved < 40
    resumed = lowlands.tournament(DUEL, BOTS, 40, out=out, progress=counts.append)
    assert (counts[0], sum(counts)) == (saved, 40)
    assert resumed == Results.load(out) == lowlands.tournament(DUEL, BOTS, 40)


def test_a_resume_plays_only_the_missing_games_and_records(out, tmp_path):
    seeds = []

    def counted(seed):
        seeds.append(seed)
        return Dice(seed)

    def run(games, **more):
        seeds.clear()
        return lowlands.tournament(DUEL, ["random", counted], games, out=out, **more), len(seeds)

    out.touch()
    first, _ = run(6)
    pq.write_table(pq.read_table(out).take([4, 0, 2]), out)
    assert run(6) == (first, 3)
    assert run(6) == (first, 0)
    assert run(6, records=tmp_path / "records") == (first, 6)
    (tmp_path / "records" / "game-000002.json").unlink()
    assert run(7, records=tmp_path / "records")[1] == 2
    assert len(list((tmp_path / "records").iterdir())) == len(Results.load(out)) == 7


CHANGED = lowlands.components.changed(DUEL.components, {"scoring.exploration": 6})


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ({"seed": 1}, "seed 0, not 1"),
        ({"bots": ["greedy", "random"]}, "specs"),
        ({"bots": ["random", lowlands.bot("greedy", seed=1)]}, "specs"),
        ({"game": lowlands.load("arle", 2)}, "game 'tipperary', not 'arle'"),
        ({"game": lowlands.load("tipperary", 2, CHANGED)}, "components"),
        ({"rotate": False}, "rotate"),
        ({"measures": True}, "measures"),
        ({"games": 3}, "reached 4 games"),
    ],
)
def test_a_resume_with_other_settings_is_refused(out, other, cause):
    settings = {"game": DUEL, "bots": ["random", "greedy"], "games": 4, "out": out}
    lowlands.tournament(**settings)
    before = out.read_bytes()
    with pytest.raises(lowlands.LowlandsError, match=f"cannot resume.*{cause}"):
        lowlands.tournament(**settings | other)
    assert out.read_bytes() == before


def replaced(name, values):
    return lambda table: table.set_column(table.column_names.index(name), name, pa.array(values))


def with_header(**changes):
    def change(table):
        header = json.loads(table.schema.metadata[b"lowlands.results"]) | changes
        return table.replace_schema_metadata({"lowlands.results": json.dumps(header)})

    return change


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda table: table.replace_schema_metadata(), "not a tournament's"),
        (lambda table: table.take([0, 0]), "twice"),
        (lambda table: table.drop_columns("returns"), "returns"),
        (lambda table: table.slice(0, 0).drop_columns("returns"), "returns"),
        (replaced("scores", [[1.0], [1.0, 2.0, 3.0]]), "each bot"),
        (replaced("scores", [[1.0, float("nan")], [1.0, 2.0]]), "not a number"),
        (replaced("returns", [[2.0, 0.0], [1.0, 0.0]]), "out of range"),
        (replaced("deal", [0, 2**40]), "out of range"),
        (replaced("game", [0, None]), "damaged"),
        (replaced("moves", ["many", "few"]), "damaged"),
        (with_header(version=2), "newer"),
        (with_header(settings=[]), "damaged"),
    ],
)
def test_altered_results_are_refused(out, damage, cause):
    lowlands.tournament(DUEL, ["random"] * 2, 2, out=out)
    pq.write_table(damage(pq.read_table(out)), out)
    with pytest.raises(lowlands.LowlandsError, match=cause):
        Results.load(out)


def test_a_cut_or_foreign_file_is_refused_and_left_alone(cli, out):
    command = "tournament", "random", "--game", "tipperary", "--games", 2, "--out"
    cli(*command, out)
    for content in (out.read_bytes()[:-20], b"my notes\n"):
        out.write_bytes(content)
        assert "not a file of results" in cli(*command, out).refusal()
        assert out.read_bytes() == content
    assert "not a file" in cli(*command, out.parent).refusal()
    assert "No such file" in cli(*command, out.parent / "nowhere" / "x.parquet").refusal()


@pytest.mark.parametrize(
    ("module", "extra", "command"),
    [
        ("pyarrow", "parquet", ("tournament", "random", "--out")),
        ("distributed", "dask", ("tournament", "random", "--scheduler")),
        ("matplotlib", "plots", ("balance", "--html")),
    ],
)
def test_a_missing_extra_is_named(cli, monkeypatch, out, module, extra, command):
    monkeypatch.setitem(sys.modules, module, None)
    assert f"[{extra}]" in cli(*command, out, "--game", "tipperary").refusal()
