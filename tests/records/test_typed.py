"""Records that people type, or that another program has written out again."""

import json

import numpy as np
import pytest

import lowlands
from lowlands import Record


def typed(record):
    saved = record.to_dict()
    return {key: saved[key] for key in ("format", "version", "game", "players", "setup", "moves")}


def with_numbers(tree, kind):
    if isinstance(tree, dict):
        return {key: with_numbers(item, kind) for key, item in tree.items()}
    if isinstance(tree, list):
        return [with_numbers(item, kind) for item in tree]
    return kind(tree) if type(tree) is int else tree


@pytest.mark.parametrize("generator", [None, {"chance": "sampled"}])
def test_a_record_that_lacks_its_last_draws_waits_for_them(generator, record_of, tmp_path):
    data = typed(record_of(lowlands.load("tipperary"), moves=40)) | {"generator": generator}
    while "chance" not in data["moves"][-1]:
        data["moves"].pop()
    drawn = data["moves"][-1].pop("chance")
    Record.from_dict(data).save(tmp_path / "game.json")
    record = Record.load(tmp_path / "game.json")
    assert record.moves[-1].chance == ()
    assert record.state.current_player == lowlands.CHANCE
    for outcome in drawn:
        record.apply(outcome)
    assert record.to_dict()["moves"][-1]["chance"] == drawn


def test_a_setup_is_not_invented(game):
    record = Record.from_dict(typed(Record(game.new_state())) | {"setup": []})
    assert record.setup == ()
    assert record.state.current_player == lowlands.CHANCE


def test_a_generator_gives_the_draws_that_the_game_had(game):
    record = Record(game.new_state(5))
    assert Record.from_dict(record.to_dict() | {"setup": [], "result": None}) == record


@pytest.mark.parametrize("key", ["version", "game", "players", "moves"])
def test_a_refusal_names_the_missing_key(key, record_of):
    data = typed(record_of(lowlands.load("lowlands", 2), moves=5))
    del data[key]
    with pytest.raises(lowlands.RecordError, match=f"{key}(: .* nothing| is missing)"):
        Record.from_dict(data)


def test_the_names_give_the_number_of_players(record_of):
    record = record_of(lowlands.load("lowlands", 2), moves=5)
    assert Record.from_dict(record.to_dict() | {"players": None}) == record


@pytest.mark.parametrize("kind", [float, np.int32, np.float32])
def test_whole_numbers_of_any_type_are_read(game, kind, record_of):
    record = Record(record_of(game, moves=9).state)
    record.apply(record.state.legal_moves()[0])
    assert Record.from_dict(with_numbers(record.to_dict(), kind)) == record


def test_a_record_too_large_to_load_is_not_saved(tmp_path):
    path, record = tmp_path / "game.json", Record(lowlands.load().new_state())
    record.save(path)
    record.tags["notes"] = "é" * 2**22
    with pytest.raises(lowlands.RecordError, match="8 MiB"):
        record.save(path)
    assert Record.load(path).tags == {}


def test_names_lose_what_reorders_text_and_tags_are_saved_escaped(tmp_path):
    tags = {"event": "\x9b2J\u202e\ud800"}
    record = Record(lowlands.load("arle").new_state(), ["\u202aAnn\u202c", "Bob"], tags)
    assert record.names == ("Ann", "Bob")
    record.save(tmp_path / "game.json")
    text = (tmp_path / "game.json").read_text("utf-8")
    assert text.isascii()
    assert json.loads(text)["tags"] == tags
