"""A file opens under the rules and the set that it was saved with, from any Game of its name."""

import json
import pickle
import random

import pytest

import lowlands
from compatibility.freeze import RELEASES
from lowlands import _core, components
from support import finish

FIRST_RELEASE = RELEASES / "1.0.0"
REVISED = ["lowlands", "tipperary", "arle"]


def saved(name, file):
    return json.loads((FIRST_RELEASE / name / file).read_text("utf-8"))


def both_games(name, source=None):
    """The default game and that of the first release, with the settings of the saved files."""
    settings = saved(name, "record.json" if source is None else "custom-record.json")
    arguments = (name, settings["players"], source)
    options = settings["options"]
    return lowlands.load(*arguments, **options), lowlands.load(
        *arguments, rules_version=1, **options
    )


def typed(record):
    kept = {key: record[key] for key in ("format", "version", "game", "players", "options")}
    return kept | {"setup": record["setup"], "moves": record["moves"]}


def test_a_state_and_a_view_open_from_the_default_game(game):
    newest, first = both_games(game.name)
    data = saved(game.name, "state.json")
    blob = (FIRST_RELEASE / game.name / "state.bin").read_bytes()
    view = newest.view_from_dict(saved(game.name, "view.json"))
    for state in (newest.state_from_dict(data), newest.state_from_bytes(blob)):
        assert state.game == view.game == view.sample().game == first
        assert state.game.identity().items() <= data.items()
        assert state.legal_moves() == saved(game.name, "facts.json")["legal_moves"]
        assert pickle.loads(pickle.dumps(state)) == state


def test_a_state_plays_on_as_the_first_release_did(game):
    facts = saved(game.name, "facts.json")
    state = both_games(game.name)[0].state_from_dict(saved(game.name, "state.json"))
    for entry in saved(game.name, "record.json")["moves"][facts["state_is_after"] :]:
        state.apply(entry["move"])
    assert state.is_terminal
    assert state.scores() == facts["final_scores"]


def test_pickles_and_records_keep_the_first_rules(game):
    objects = pickle.loads((FIRST_RELEASE / game.name / "objects.pickle").read_bytes())
    record = lowlands.Record.load(FIRST_RELEASE / game.name / "record.json")
    assert {one.game for one in (*objects, record)} == {both_games(game.name)[1]}


def test_a_custom_set_keeps_the_first_rules(game):
    newest, first = both_games(game.name, FIRST_RELEASE / game.name / "custom.toml")
    state = lowlands.Record.load(FIRST_RELEASE / game.name / "custom-record.json").state
    assert state.game == first
    assert newest.state_from_bytes(state.to_bytes()) == state
    assert newest.view_from_dict(state.view(0).to_dict()) == state.view(0)
    with pytest.raises(lowlands.InvalidStateError, match="components: saved with the set 'custom'"):
        both_games(game.name)[0].state_from_bytes(state.to_bytes())


@pytest.mark.parametrize("name", REVISED)
def test_a_newer_file_opens_from_the_older_game(name):
    newest, first = both_games(name)
    assert (newest.rules_version, first.rules_version) == (2, 1)
    state = newest.new_state(3)
    opened = first.state_from_bytes(state.to_bytes())
    assert opened.game == newest
    assert finish(opened) == finish(state.copy())
    assert first.view_from_dict(state.view(1).to_dict()) == state.view(1)


@pytest.mark.parametrize("name", REVISED)
def test_the_other_settings_must_still_agree(name):
    other = lowlands.load(name, rules_version=1)
    players = next(count for count in other.player_counts if count != other.players)
    with pytest.raises(lowlands.InvalidStateError, match="players: this game has"):
        lowlands.load(name, players).state_from_dict(other.new_state().to_dict())


def test_an_option_of_both_versions_must_agree():
    data = lowlands.load(first_game=True, rules_version=1).new_state().to_dict()
    assert lowlands.load(first_game=True).state_from_dict(data).game.rules_version == 1
    with pytest.raises(lowlands.InvalidStateError, match="first_game: this game has false"):
        lowlands.load().state_from_dict(data)


def test_later_rules_are_refused(game):
    data = game.new_state().to_dict() | {"rules_version": game.rules_version + 1}
    with pytest.raises(lowlands.InvalidStateError, match="newer release"):
        game.state_from_dict(data)


@pytest.mark.parametrize(
    "changes",
    [
        {"player.coins": 5},
        {"value_track.dike.0": 4, "value_track.sheep.6": 5},
        {"value_track.dike": [3, 3, 2, 2, 1, 1, 0], "value_track.sheep": [1, 1, 2, 3, 3, 4, 5]},
        {"value_track.dike.1": 3, "player.coins": 5},
    ],
    ids=["elsewhere", "in the revised lists", "the whole lists", "as the revision has it"],
)
def test_changes_to_the_standard_set_follow_a_file_to_its_revision(changes):
    file = {"set": {"based_on": "standard"}, "changes": changes}
    newest = lowlands.load(components=file)
    first = lowlands.load(components=file, rules_version=1)
    assert (
        first.components["value_track"]
        == (components.changed(components.read("lowlands", "standard@1"), changes)["value_track"])
    )
    assert newest.state_from_bytes(first.new_state().to_bytes()).game == first
    assert first.state_from_bytes(newest.new_state().to_bytes()).game == newest
    assert lowlands.Record.from_dict(lowlands.Record(first.new_state()).to_dict()).game == first


def test_a_name_without_a_revision_means_the_one_of_the_rules():
    assert lowlands.load().component_set == "standard@2"
    assert lowlands.load(rules_version=1).component_set == "standard@1"
    assert _core.Game("lowlands", 2, {"rules_version": 1}, None).facts()["component_set"] == (
        "standard@1"
    )
    mixed = lowlands.load(components="standard@1")
    assert lowlands.load().state_from_dict(mixed.new_state().to_dict()).game == mixed


# The digests are those that release 1.0.0 gave.
@pytest.mark.parametrize(
    ("name", "changes", "digest"),
    [
        ("lowlands", {"player.coins": 5}, "09f539b3a7d8007a"),
        ("lowlands", {"player.pasture": ["C2", "C3"]}, "abd13a6c04af9fa6"),
        ("lowlands", {"tiles.0.name": "Dorf\u00a0krug\u202e "}, "8b1e62ea8f832beb"),
        (
            "lowlands",
            {"tiles.0.name": "Dorfkrug", "farmyards.0.rows.0": "t-.-.-b-l"},
            "a2ef66d86ac9a98c",
        ),
        (
            "tipperary",
            {"landscape_tiles.t01.diagram": ["m m", "M P1"], "bonus_tiles.0.space": "g"},
            "8e014107c3816ea7",
        ),
        ("arle", {"goods_points.brick": 1}, "f06564de9907cdaa"),
        ("arle", {"tools.0.name": "FISH TRAPS", "calendar.workers": 3}, "be869d6a7ea34b51"),
    ],
)
def test_the_digest_of_a_file_stays_valid_however_it_is_spelt(name, changes, digest):
    file = {"set": {"based_on": "standard"}, "changes": changes}
    state = lowlands.load(name, 2, file, rules_version=1).new_state()
    data = state.to_dict() | {"components": {"set": "custom", "digest": digest}}
    assert lowlands.load(name, 2, file).state_from_dict(data) == state


@pytest.mark.parametrize("name", REVISED)
def test_a_typed_position_takes_the_rules_of_its_game_unless_it_names_some(name):
    newest, first = both_games(name)
    for game, other in ((newest, first), (first, newest)):
        position = {"position": game.new_state().to_dict()["position"]}
        assert game.state_from_dict(position).game is game
        assert other.state_from_dict(position | {"rules_version": game.rules_version}).game == game


def test_a_typed_record_of_the_first_release_replays(game):
    record = lowlands.Record.from_dict(typed(saved(game.name, "record.json")))
    assert record.state.scores() == saved(game.name, "facts.json")["final_scores"]


@pytest.mark.parametrize("name", REVISED)
def test_a_typed_record_takes_the_newest_rules_and_names_its_own_fault(name):
    for game in both_games(name):
        record, rng = lowlands.Record(game.new_state(2)), random.Random(2)
        while not record.state.is_terminal:
            record.apply(rng.choice(record.state.legal_moves()))
        data = typed(record.to_dict())
        if game.rules_version == 2:
            assert lowlands.Record.from_dict(data).game == game
        data["moves"][-1]["move"] = "resign"
        with pytest.raises(lowlands.RecordError, match=f"move {len(record)}: there is no move"):
            lowlands.Record.from_dict(data)


def test_older_rules_show_in_the_repr():
    assert "rules_version=1" in repr(lowlands.load("arle", rules_version=1))
    assert "rules_version" not in repr(lowlands.load("arle"))
