"""Component sets as data, and files as people save them."""

import codecs
import json
import pickle
import tomllib

import pytest
import tomli_w

import lowlands
from lowlands import components
from support import whole_numbers, with_one_value_changed


def as_toml(game):
    return tomli_w.dumps(game.components, multiline_strings=True)


def shouted(tree):
    if isinstance(tree, list):
        return [shouted(item) for item in tree]
    if isinstance(tree, dict):
        return {f" {key.upper()} ": shouted(item) for key, item in tree.items()}
    return tree


SAVED_AS = {
    "plain": lambda game: as_toml(game).encode(),
    "byte-order mark": lambda game: codecs.BOM_UTF8 + as_toml(game).encode(),
    "CRLF": lambda game: as_toml(game).replace("\n", "\r\n").encode(),
    "UTF-16 from Windows": lambda game: as_toml(game).replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": lambda game: as_toml(game).encode("utf-16-be"),
    "trailing spaces": lambda game: as_toml(game).replace("\n", "  \n").encode(),
    "no accents": lambda game: as_toml(game).replace("â", "a").encode(),
    "capital keys": lambda game: tomli_w.dumps(shouted(game.components)).encode(),
    "JSON": lambda game: json.dumps(game.components).encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_is_the_same_set(game, form, tmp_path):
    path = tmp_path / "my set.toml"
    path.write_bytes(SAVED_AS[form](game))
    assert lowlands.load(game.name, components=path) == game


def test_every_shipped_value_says_where_it_comes_from(game):
    for name in components.shipped(game.name):
        values = components.values(components.read(game.name, name))
        assert len(values) > 50
        assert [value.path for value in values if value.source not in components.SOURCES] == []


@pytest.mark.parametrize("wrong", [10**6, "three", 1.3])
def test_a_wrong_number_is_refused_by_its_field(game, wrong):
    for path, _, _ in whole_numbers(game)[::13]:
        field = next(part for part in reversed(path.split(".")) if not part.isdigit())
        changed = components.changed(game.components, {path: wrong})
        with pytest.raises(lowlands.ComponentError) as refusal:
            lowlands.load(game.name, components=changed)
        assert components.fold(field) in components.fold(str(refusal.value)), path


def test_a_changed_set_is_another_game(game):
    changed, _, _ = with_one_value_changed(game)
    assert changed.component_set == "custom"
    assert pickle.loads(pickle.dumps(changed)) == changed != game
    with pytest.raises(lowlands.InvalidStateError, match="components"):
        changed.state_from_bytes(game.new_state().to_bytes())


def test_a_file_may_hold_only_its_changes(game, tmp_path):
    changed, path, value = with_one_value_changed(game)
    header = game.components["set"] | {"based_on": "standard"}
    file = tmp_path / "changes.toml"
    file.write_text(tomli_w.dumps({"set": header, "changes": {path: value}}), encoding="utf-8")
    assert lowlands.load(game.name, components=file) == changed


def test_a_path_is_quoted_and_may_index_as_errors_do(tmp_path):
    file, head = tmp_path / "changes.toml", '[set]\nbased_on = "standard"\n[changes]\n'
    file.write_text(head + '"tiles.inn.effects[0].amount" = 2')
    tiles = lowlands.load(components=file).components["tiles"]
    assert next(tile for tile in tiles if tile["name"] == "inn")["effects"][0]["amount"] == 2
    file.write_text(head + "value_track.start = 2")
    with pytest.raises(lowlands.ComponentError, match="in quotes"):
        lowlands.load(components=file)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"tiles.inn.cost": {"brick": 1}}, "brick: unknown, expected wood, clay, stone or coins"),
        ({"set.version": 2}, "newer release"),
    ],
)
def test_an_unknown_key_or_version_says_what_is_known(changes, cause):
    changed = lowlands.components.changed(lowlands.load().components, changes)
    with pytest.raises(lowlands.ComponentError, match=cause):
        lowlands.load(components=changed)


def test_sets_are_found_by_any_spelling_of_a_game():
    assert lowlands.components.shipped("Rising Tide") == ("standard@1",)
    with pytest.raises(lowlands.LowlandsError, match="there is no game"):
        lowlands.components.shipped("chess")


def test_a_misspelt_field_is_refused(game):
    with pytest.raises(lowlands.ComponentError, match="tilez"):
        lowlands.load(game.name, components=game.components | {"tilez": []})


def test_another_games_set_is_refused():
    with pytest.raises(lowlands.ComponentError, match="arle"):
        lowlands.load("tipperary", components=lowlands.load("arle").components)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "something in it"),
        (b"[set\n", "not valid TOML.*line 1"),
        (b'{"set": 1, "set": 2}', "given twice"),
        (b"\n\nname = '\xe2'", "line 3 is not UTF-8"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (b"a = " + b"[" * 100 + b"]" * 100, "nested more than"),
        (b" " * (2**23 + 1), "limit of 8 MiB"),
    ],
    ids=["empty", "syntax", "repeat", "encoding", "very deep", "deep", "large"],
)
def test_a_bad_file_is_named_with_the_cause(content, cause, tmp_path):
    path = tmp_path / "bad.toml"
    path.write_bytes(content)
    with pytest.raises(lowlands.ComponentError, match=f"bad.toml: .*{cause}"):
        lowlands.load(components=path)


def test_an_unknown_name_lists_the_sets():
    with pytest.raises(lowlands.ComponentError, match="printed@1"):
        lowlands.load("arle", components="deluxe")


def test_the_command_exports_a_set_that_loads_back(game, cli, tmp_path):
    path = tmp_path / "set.toml"
    assert cli("components", "--game", game.name, "--export", path).status == 0
    assert tomllib.loads(path.read_text(encoding="utf-8")) == game.components
    assert f"{game.title}, {game.component_set}: a valid set" in cli("components", path).out


def test_an_export_follows_the_suffix_and_keeps_an_edited_file(cli, tmp_path):
    path = tmp_path / "set.json"
    assert cli("components", "--export", path).status == 0
    assert json.loads(path.read_text()) == lowlands.load().components
    assert cli("components", "--export", path).status == 0
    path.write_text("edited")
    assert "exists and differs" in cli("components", "--export", path).refusal()
    assert path.read_text() == "edited"


def test_an_export_to_standard_output_is_json_if_that_is_asked_for(cli):
    printed = cli("components", "--export", "-", "--json").out
    assert json.loads(printed) == lowlands.load().components


def test_the_command_lists_the_estimates(game, cli):
    report = json.loads(cli("components", "--game", game.name, "--json").out)
    assert bool(report["estimates"]) == (game.name in ("lowlands", "tipperary"))
    assert len(report["estimates"]) == report["sources"].get("estimated", 0)


def test_the_command_names_the_fault_in_a_file(game, cli, tmp_path):
    path = tmp_path / "set.toml"
    path.write_text("tilez = 1\n" + as_toml(game), encoding="utf-8")
    assert "set.toml: tilez" in cli("components", path).refusal()


def test_a_name_of_ones_own_is_the_same_with_its_accents_apart():
    def renamed(name):
        changes = {"roles.0.name": name}
        tree = components.changed(components.read("rising-tide"), changes)
        return lowlands.load("rising-tide", components=tree)

    assert renamed("Zoe\u0308") == renamed("Zo\u00eb")


@pytest.mark.parametrize("accents", ["\u0301\u0316", "\u0f73"])
def test_an_endless_run_of_accents_is_refused(accents):
    tree = components.read("lowlands")
    tree["set"]["note"] = "a" + accents * 16
    with pytest.raises(lowlands.ComponentError, match="more than 30 accents"):
        lowlands.load("lowlands", components=tree)
