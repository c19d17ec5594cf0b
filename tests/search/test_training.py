"""`train` learns, gives the same bytes however it is run, and loses no file."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import lowlands

GAME = lowlands.load("lowlands", 2)
TINY = {"games": 32, "generation": 8, "reuse": 2}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "own.weights"


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    path = tmp_path_factory.mktemp("unbroken") / "own.weights"
    return lowlands.train(GAME, path, **TINY).path.read_bytes()


def stop_halfway(share, curve):
    if share >= 0.5:
        raise KeyboardInterrupt


def test_a_network_from_nothing_soon_beats_the_bare_baseline(tmp_path):
    bare = lowlands.train(GAME, tmp_path / "bare", games=1, units=32, learning_rate=1e-9)
    learnt = lowlands.train(GAME, tmp_path / "learnt", games=256, units=32, threads=2)
    bots = [f"expert:level=1,weights={each.path}" for each in (learnt, bare)]
    standings = lowlands.tournament(GAME, bots, 24, seed=1).standings()
    assert standings[0].wins.mean > 0.75
    assert [point.games for point in learnt.curve] == [64, 128, 192, 256]


def test_every_game_learns_from_its_shipped_weights(game, out):
    training = lowlands.train(game, out, games=2)
    state = game.new_state(0)
    before, after = state.evaluate(), state.evaluate(weights=training.path)
    assert after.scores.tolist() != before.scores.tolist()
    assert after.scores == pytest.approx(before.scores, abs=1)


def test_threads_and_executors_change_nothing(tmp_path, unbroken):
    assert lowlands.train(GAME, tmp_path / "a", **TINY, threads=3).path.read_bytes() == unbroken
    with ThreadPoolExecutor(2) as pool:
        assert (
            lowlands.train(GAME, tmp_path / "b", **TINY, executor=pool).path.read_bytes()
            == unbroken
        )
    assert lowlands.train(GAME, tmp_path / "c", **TINY, seed=1).path.read_bytes() != unbroken


def test_dask_plays_the_games(out, unbroken):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp://"}
    with distributed.LocalCluster(n_workers=1, processes=False, **local) as cluster:
        lowlands.train(GAME, out, **TINY, scheduler=cluster.scheduler_address)
        assert cluster.scheduler.n_tasks == 4
    assert out.read_bytes() == unbroken


def test_a_stopped_run_resumes_to_the_same_weights(out, unbroken):
    with pytest.raises(KeyboardInterrupt):
        lowlands.train(GAME, out, **TINY, progress=stop_halfway)
    assert not out.exists()
    shares = []
    done = lowlands.train(GAME, out, **TINY, progress=lambda share, _: shares.append(share))
    assert (shares, out.read_bytes()) == ([0.75, 1], unbroken)
    assert lowlands.train(GAME, out, **TINY) == done


def test_a_run_resumes_after_other_weights_are_shipped(out, unbroken, monkeypatch):
    with pytest.raises(KeyboardInterrupt):
        lowlands.train(GAME, out, **TINY, progress=stop_halfway)
    monkeypatch.setattr(lowlands._core, "shipped_weights", lambda game: unbroken)
    assert lowlands.train(GAME, out, **TINY).path.read_bytes() == unbroken


@pytest.mark.parametrize(
    ("game", "change", "cause"),
    [
        (GAME, {"seed": 1}, "its seed"),
        (GAME, {"units": 32}, "its start"),
        (lowlands.load("lowlands", 3), {}, "its game"),
    ],
)
def test_a_resume_takes_only_its_own_checkpoint(out, game, change, cause):
    with pytest.raises(KeyboardInterrupt):
        lowlands.train(GAME, out, **TINY, progress=stop_halfway)
    with pytest.raises(lowlands.LowlandsError, match=f"differs in {cause}"):
        lowlands.train(game, out, **TINY, **change)


@pytest.mark.parametrize("name", ["own.weights", "own.weights.checkpoint"])
def test_no_other_file_is_replaced(out, name):
    out.with_name(name).write_text("a year of work")
    with pytest.raises(lowlands.LowlandsError, match=r"did not write it|not a whole checkpoint"):
        lowlands.train(GAME, out, **TINY)
    assert [path.read_text() for path in out.parent.iterdir()] == ["a year of work"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--games", 0], "games must be from 1"),
        (["--minutes", "nan"], "minutes must be above 0"),
        (["--units", 40], "multiple of 32"),
        (["--units", 32, "--start", "other"], "either weights to start from"),
        (["--start", "no such file"], "cannot read the weights"),
        (["--vary", "first_game"], "--vary takes"),
    ],
)
def test_bad_settings_write_nothing(cli, out, arguments, cause):
    assert cause in cli("train", out, *arguments).refusal()
    assert list(out.parent.iterdir()) == []


def test_the_command_trains_every_form_and_reports_its_curve(cli, out):
    arguments = "train", out, "--games", 4, "--players", 2, "--players", 3
    report = json.loads(cli(*arguments, "--vary", "first_game=true;false", "--json").out)
    forms = {(each["players"], each["options"]["first_game"]) for each in report["games"]}
    assert forms == {(2, True), (2, False), (3, True), (3, False)}
    assert [point["games"] for point in report["curve"]] == [4]
    assert "lead" in cli(*arguments, "--vary", "first_game=true;false").out
