"""Recording a game, and getting it back."""

import copy
import json
import pickle
import random

import numpy as np
import pytest

import lowlands
from lowlands import Record
from support import finish, walk


def test_recording_changes_nothing_about_the_game(variant):
    played = list(walk(variant, 3))
    start = played[0][0].copy()
    record = Record(start)
    for _, move in played[:-1]:
        record.apply(move)
    assert start == played[0][0]
    assert len(record) == len(played) - 1
    assert record.state == played[-1][0]
    assert list(record.states()) == [state for state, _ in played]
    assert [(m.seat, m.move) for m in record.moves] == [
        (state.current_player, move) for state, move in played[:-1]
    ]
    for n in (0, 1, len(record) // 2, len(record), -1, -len(played)):
        assert record.state_at(n) == played[n][0]


def test_a_saved_game_comes_back_whole(variant, record_of, tmp_path):
    record = record_of(variant, 1)
    record.tags["event"] = "Fryslân open"
    record.save(tmp_path / "game.json")
    loaded = Record.load(tmp_path / "game.json")
    assert loaded.game == variant
    assert (loaded.names, loaded.tags) == (record.names, {"event": "Fryslân open"})
    assert (loaded.setup, loaded.moves) == (record.setup, record.moves)
    assert loaded.state == record.state
    assert loaded == record


def test_the_file_names_everything_and_gives_each_move_a_line(game, whole, tmp_path):
    record = whole(game)
    record.save(tmp_path / "game.json")
    text = (tmp_path / "game.json").read_text(encoding="utf-8")
    saved = json.loads(text)
    assert saved == record.to_dict()
    assert (saved["format"], saved["version"]) == ("lowlands-record", 1)
    assert game.identity().items() <= saved.items()
    assert "start" not in saved
    assert [entry["move"] for entry in saved["moves"]] == [
        game.move_name(played.move) for played in record.moves
    ]
    assert saved["result"]["scores"] == record.state.scores()
    assert saved["result"]["returns"] == record.state.returns()
    assert sum(line.startswith('    {"number"') for line in text.splitlines()) == len(record)


def test_it_replays_without_the_generator(game, whole):
    saved = whole(game).to_dict()
    del saved["generator"]
    keys = [state.key() for state in whole(game).states()]
    assert [state.key() for state in Record.from_dict(saved).states()] == keys


def test_a_resumed_game_meets_the_luck_it_would_have(game, record_of):
    record = record_of(game, 5, moves=20)
    resumed = Record.from_dict(record.to_dict())
    assert finish(resumed.state) == finish(record.state)


@pytest.mark.parametrize("chance", ["sampled", "explicit"])
def test_it_may_start_from_any_state(game, chance):
    played = list(walk(game, 2, chance))
    for first in (0, 1, len(played) // 2, len(played) - 1):
        record = Record(played[first][0])
        assert record.state == played[first][0]
        for _, move in played[first : min(first + 30, len(played) - 1)]:
            record.apply(move)
        expected = played[min(first + 30, len(played) - 1)][0]
        assert Record.from_dict(record.to_dict()).state == record.state == expected


def test_explicit_outcomes_are_recorded_and_not_counted(game):
    record, rng, moves = Record(game.new_state(chance="explicit")), random.Random(0), 0
    while not (state := record.state).is_terminal:
        moves += state.current_player >= 0
        record.apply(rng.choice(state.legal_moves() or [o for o, _ in state.chance_outcomes()]))
    assert len(record) == moves
    assert Record.from_dict(record.to_dict()).state == record.state


def test_a_custom_set_travels_with_its_record(game, record_of):
    for path, value, _ in lowlands.components.values(game.components):
        if type(value) is not int:
            continue
        try:
            changed = lowlands.components.changed(game.components, {path: value + 1})
            custom = lowlands.load(game.name, components=changed)
            break
        except lowlands.ComponentError:
            continue
    record = record_of(custom, moves=15)
    saved = json.loads(json.dumps(record.to_dict()))
    assert saved["components"]["set"] == "custom"
    assert Record.from_dict(saved).game == custom != game
    saved["components"]["values"] = game.components
    with pytest.raises(lowlands.RecordError, match="other component values"):
        Record.from_dict(saved)


def test_copies_and_pickles_go_on_alone(game, record_of):
    record = record_of(game, moves=10)
    for twin in (pickle.loads(pickle.dumps(record)), copy.copy(record), copy.deepcopy(record)):
        assert twin == record
        twin.apply(twin.state.legal_moves()[0])
        assert (len(twin), len(record)) == (11, 10)
        assert twin != record


def test_undo_returns_to_the_same_luck(game, record_of):
    record = record_of(game, moves=40)
    before, taken = record.state, record.moves[25:]
    record.undo(15)
    assert record == record_of(game, moves=25)
    for played in taken:
        record.apply(game.move_name(played.move))
    assert record.state == before


def test_bad_calls_change_nothing(game, record_of):
    record = record_of(game, moves=3)
    saved = record.to_dict()
    record.state.apply(record.state.legal_moves()[0])
    for move in (-1, 2**70, "no such move", int(np.argmin(record.state.legal_mask()))):
        with pytest.raises(lowlands.IllegalMoveError):
            record.apply(move)
    for call in (record.undo, record.state_at, record.log):
        with pytest.raises(lowlands.LowlandsError, match="must be from"):
            call(9)
        with pytest.raises(TypeError):
            call(1.0)
    assert record.to_dict() == saved


@pytest.mark.parametrize("name", ["", "  ", "a\nb", "\x1b[2J", "x" * 201, "\ud800"])
def test_a_name_is_one_plain_line(game, name):
    with pytest.raises(lowlands.LowlandsError, match="plain text on one line"):
        Record(game.new_state(), [name] * game.players)


def test_wrong_arguments_are_named(game):
    state = game.new_state()
    with pytest.raises(lowlands.LowlandsError, match=f"each of {game.players} seats, found 1"):
        Record(state, ["Ann"])
    for arguments in ([state.view(0)], [state, "ab"], [state, [1, 2]], [state, None, {"a": 1}]):
        with pytest.raises(TypeError):
            Record(*arguments)


def test_the_log_uses_the_names(game, whole, record_of):
    log = "\n".join(whole(game).log())
    assert all(name in log for name in whole(game).names)
    assert "seat 0" not in log
    twins = record_of(game, names=[r"\1 seat 1"] * game.players)
    assert r"\1 seat 1 (seat 0)" in "\n".join(twins.log())


def test_a_seat_is_not_told_what_it_could_not_see(game, whole):
    """An outcome that leaves a seat's view the same as another outcome reads the same too."""
    secrets = 0
    for state, drawn in walk(game, 0, "explicit"):
        for other, _ in state.chance_outcomes()[:2]:
            one, two = state.child(drawn), state.child(other)
            for seat in range(game.players):
                if one.key() != two.key() and one.view(seat) == two.view(seat):
                    first, second = Record(state), Record(state)
                    first.apply(drawn)
                    second.apply(other)
                    assert first.log(seat) == second.log(seat)
                    secrets += first.log() != second.log()
    assert bool(secrets) == game.has_hidden_hands


def test_simulate_writes_the_games_that_it_reports(game, cli, tmp_path):
    folder = tmp_path / "new" / "records"
    done = cli("simulate", "--game", game.name, "--games", 3, "--seed", 9, "--records", folder)
    assert done.status == 0
    records = [Record.load(path) for path in sorted(folder.iterdir())]
    run = game.playouts(3, seed=9)
    assert [record.state.scores() for record in records] == run.scores.tolist()
    assert [len(record) for record in records] == run.moves.tolist()


def test_simulate_refuses_a_flood_of_files(game, cli, tmp_path):
    arguments = ("simulate", "--game", game.name, "--records", tmp_path / "d", "--games", 10**6)
    assert "at most 100,000" in cli(*arguments).refusal()
    assert not (tmp_path / "d").exists()
