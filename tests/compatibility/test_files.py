"""What any release saved opens whole."""

import json
import pickle
import shutil

import pytest

import lowlands
from compatibility.freeze import RELEASES, TRAINING
from lowlands import _core, bench
from lowlands.web.boxes.draft import Draft
from lowlands.web.saves import table_of
from support import finish


@pytest.fixture(params=sorted(RELEASES.glob("*/*/")), ids=lambda p: f"{p.parent.name}-{p.name}")
def folder(request):
    return request.param


def each(pattern):
    """For a kind of file that not every release had."""
    paths = sorted(RELEASES.glob(pattern))
    return pytest.mark.parametrize("path", paths, ids=lambda path: str(path.relative_to(RELEASES)))


def read(folder, name):
    return json.loads((folder / name).read_text("utf-8"))


def rules_of(folder):
    return read(folder, "record.json")["rules_version"]


@pytest.fixture
def facts(folder):
    return read(folder, "facts.json")


@pytest.fixture
def record(folder):
    return lowlands.Record.load(folder / "record.json")


def holds(current, saved):
    """Later releases may add keys, and must keep all that there were."""
    if isinstance(saved, dict):
        kept = saved.keys() - {"question"}  # Its wording may change.
        return all(key in current and holds(current[key], saved[key]) for key in kept)
    if isinstance(saved, list):
        return len(current) == len(saved) and all(map(holds, current, saved))
    return current == saved


def test_this_release_has_fixtures_of_every_game():
    folders = (RELEASES / lowlands.__version__).glob("*/")
    assert {path.name for path in folders if path.is_dir()} == set(lowlands.games())


def test_a_record_replays_to_its_result(record, facts):
    assert record.state.is_terminal
    assert record.state.scores() == facts["final_scores"]


def test_a_state_and_a_view_open_and_play_on(folder, record, facts):
    game, saved = record.game, read(folder, "state.json")
    state = game.state_from_dict(saved)
    assert state == game.state_from_bytes((folder / "state.bin").read_bytes())
    assert state.key() == record.state_at(facts["state_is_after"]).key()
    assert holds(state.to_dict()["position"], saved["position"])
    assert state.legal_moves() == facts["legal_moves"]
    assert game.view_from_dict(read(folder, "view.json")) == state.view(state.current_player)
    finish(state).validate()


def test_pickles_open(folder, record):
    state, view, batch, pickled = pickle.loads((folder / "objects.pickle").read_bytes())
    assert state == batch[0] == record.game.state_from_dict(read(folder, "state.json"))
    assert view == state.view(view.seat)
    assert pickled == record


def test_a_custom_set_opens_in_each_form(folder):
    rules = rules_of(folder)
    game = lowlands.load(folder.name, components=folder / "custom.toml", rules_version=rules)
    assert game.component_set == "custom"
    packed = _core.unpack((folder / "custom.bin").read_bytes())
    assert lowlands.load(folder.name, components=packed, rules_version=rules) == game
    assert lowlands.Record.load(folder / "custom-record.json").game == game


def test_a_shipped_set_never_changes(folder, facts):
    for shipped in facts["sets"]:
        game = lowlands.load(folder.name, components=shipped["set"])
        assert game.identity()["components"] == shipped


def test_results_open(folder, facts):
    results = lowlands.Results.load(folder / "results.parquet")
    assert results.scores.tolist() == facts["tournament_scores"]


@each("*/bench.json")
def test_a_saved_benchmark_opens(path):
    assert holds(bench.Report.load(path).to_dict(), json.loads(path.read_text()))


@each("*/*/batch.zip")
def test_a_batch_opens(path):
    (state,) = lowlands.Batch.load(path)
    assert state == state.game.state_from_dict(read(path.parent, "state.json"))


@each("*/*/league.parquet")
def test_a_league_opens(path):
    scores = lowlands.League.load(path).scores.tolist()
    assert scores == read(path.parent, "facts.json")["league_scores"]


@each("*/*/own.weights")
def test_weights_judge_as_they_did(path):
    start = lowlands.Record.load(path.parent / "record.json").state_at(0)
    expected = read(path.parent, "facts.json")["own_weights_expect"]
    assert start.evaluate(weights=path).scores.tolist() == expected


@each("*/stopped.weights.checkpoint")
def test_a_run_of_training_resumes(path, tmp_path):
    shutil.copy(path, tmp_path)
    game = lowlands.load("tipperary", 2, rules_version=rules_of(path.parent / "tipperary"))
    shares = []
    lowlands.train(game, tmp_path / path.stem, **TRAINING, progress=lambda x, _: shares.append(x))
    assert shares == [1]


@each("*/*/followed.json")
def test_a_followed_table_opens(path):
    table = table_of(read(path.parent, path.name))
    assert table.timeline.now == table.game.view_from_dict(read(path.parent, "followed-view.json"))


@each("*/box.toml")
def test_a_box_opens_with_its_draft(path):
    draft = Draft(path)
    assert draft.tree["tiles"][0]["vp"] == 9
    assert [slot.wanted["level"] for slot in draft.held] == [11]
