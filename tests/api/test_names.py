"""Names and numbers that programs and saved files rely on."""

import json

import pytest

import lowlands
from lowlands.components import fold


def test_every_game_spells_its_moves_alike(game):
    names = [game.move_name(move) for move in range(game.num_moves + game.num_outcomes)]
    assert names == [fold(name) for name in names]


@pytest.mark.parametrize("name", ["Potter's Inn", "Potter\u2019s Inn", "potters_inn"])
def test_apostrophes_do_not_matter(name):
    game = lowlands.load("arle")
    assert fold(name) == "potters inn"
    assert game.move_name(game.parse_move(f"build {name}")) == "build potters inn"


def test_a_win_shared_three_ways_is_exact():
    game = lowlands.load("tipperary", players=3)
    index = int((game.playouts(20_000).returns > 0).all(axis=1).argmax())
    state = game.new_state(0, index)
    for move in game._core.playout_moves(0, index):
        state.apply(move)
    assert state.returns() == [1 / 3] * 3


def test_a_saved_state_may_name_its_set_without_a_revision(game):
    state = game.new_state()
    assert game.state_from_dict(state.to_dict() | {"components": {"set": "Standard"}}) == state
    with pytest.raises(lowlands.InvalidStateError, match="other values"):
        game.state_from_dict(state.to_dict() | {"components": {"set": "stand"}})


@pytest.mark.parametrize("version", [1, 2])
def test_a_records_scores_are_checked_under_its_own_rules(version):
    saved = lowlands.Record(lowlands.load(rules_version=version).new_state()).to_dict()
    assert lowlands.Record.from_dict(saved).game.rules_version == version
    saved["result"]["scores"][0] += 1
    with pytest.raises(lowlands.RecordError, match=r"result\.scores"):
        lowlands.Record.from_dict(saved)


def test_a_list_option_is_spelt_as_in_c(cli):
    command = "simulate", "--game", "rising-tide", "--players", 2, "--games", 1, "--json"
    report = json.loads(cli(*command, "--option", "roles=Carpenter;Director").out)
    assert report["options"]["roles"] == ["Carpenter", "Director"]


def test_simulate_replaces_no_record(cli, tmp_path):
    assert cli("simulate", "--games", 1, "--records", tmp_path).status == 0
    before = (tmp_path / "game-000000.json").read_bytes()
    assert "already holds" in cli("simulate", "--seed", 1, "--records", tmp_path).refusal()
    assert (tmp_path / "game-000000.json").read_bytes() == before
