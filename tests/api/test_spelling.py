"""Names, numbers and diagrams as people type them, and text that must not reach a terminal."""

import json
import pickle
import unicodedata

import numpy as np
import pytest

import lowlands
from lowlands import components
from lowlands._names import loose

CONTROLS = ["\x1b", "\x7f", "\x9b", "\u202e", "\u2066", "\u2028"]


def loaded(name, changes):
    return lowlands.load(name, components=components.changed(components.read(name), changes))


def mapped(tree, leaf, key=lambda text: text):
    if isinstance(tree, dict):
        return {key(name): mapped(item, leaf, key) for name, item in tree.items()}
    return [mapped(item, leaf, key) for item in tree] if isinstance(tree, list) else leaf(tree)


def without_notes(tree):
    left = ("note", "set")
    if isinstance(tree, dict):
        return {key: without_notes(item) for key, item in tree.items() if key not in left}
    return list(map(without_notes, tree)) if isinstance(tree, list) else tree


def with_a_point(value):
    return float(value) if type(value) is int else value


def test_a_set_comes_back_in_canonical_spelling(game):
    def shout(value):
        is_word = isinstance(value, str) and len(value) > 2
        return value.upper().replace(" ", "\u00a0") if is_word else with_a_point(value)

    clean = without_notes(game.components)
    typed = mapped(clean, shout, lambda key: key.title().replace("_", "\u2013"))
    own = lowlands.load(game.name, components=typed)
    assert own == game
    assert own.components == components.read(game.name, typed) == clean


def test_a_reference_takes_the_spelling_of_the_name():
    text = json.dumps(components.read("rising-tide")).replace('"Noordzee"', '"LODZ"')
    tree = components.changed(json.loads(text), {"map.spaces.lodz.name": "Łódź"})
    borders = lowlands.load("rising-tide", components=tree).components["map"]["borders"]
    assert borders[0]["between"][0] == "Łódź"


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Дом", "ДОМ"),
        ("Ёлка", "елка"),
        ("Œuvre", "oeuvre"),
        ("Šumava", "SUMAVA"),
        ("Søby", "soby"),
        ("Straße", "STRASSE"),
        ("Οδός", "ΟΔΟΣ"),
        ("Ağ\u0131l", "AGIL"),
        ("Chuồng", "chuong"),
        ("농장", unicodedata.normalize("NFD", "농장")),
        ("Old barn", "old\u202fbarn"),
        ("Old-barn", "old\u2013barn"),
    ],
)
def test_case_and_accents_matter_in_no_script(name, typed):
    game = loaded("lowlands", {"tiles.0.name": name})
    assert game.parse_move(f"build {typed}") == game.parse_move(f"build {name}")
    assert components.changed(game.components, {f"tiles.{typed}.vp": 9})["tiles"][0]["vp"] == 9


def test_the_core_and_python_match_alike():
    letters = [chr(code) for code in range(0xA1, 0x2200, 37)]
    letters = [one for one in letters if one.isalpha() and loose(one) != one]
    for start in range(0, len(letters), 15):
        name = "".join(letters[start : start + 15])
        game = loaded("lowlands", {"tiles.0.name": name})
        assert game.parse_move(f"build {loose(name)}") == game.parse_move(f"build {name}")


def test_the_exact_spelling_tells_two_names_apart():
    game = loaded("lowlands", {"tiles.0.name": "Дом", "tiles.1.name": "дом"})
    assert (game.parse_move("build Дом"), game.parse_move("BUILD дом")) == (31, 32)
    with pytest.raises(lowlands.IllegalMoveError):
        game.parse_move("build ДОМ")
    assert components.changed(game.components, {"tiles.дом.vp": 9})["tiles"][1]["vp"] == 9
    with pytest.raises(lowlands.ComponentError, match="fits several"):
        components.changed(game.components, {"tiles.ДОМ.vp": 9})


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("tipperary", {"landscape_tiles.0.diagram": ["_ M M", "M M _"]}),
        ("tipperary", {"landscape_tiles.0.diagram": ["M-M"]}),
        ("lowlands", {"farmyards.0.rows.0": "- T . B . L"}),
    ],
)
def test_a_dash_in_a_diagram_is_not_dropped(name, changes):
    with pytest.raises(lowlands.ComponentError, match=r"diagram\[0\]|rows\[0\]"):
        loaded(name, changes)


def test_a_name_wins_over_an_index():
    tree = {"things": [{"name": "1", "size": 0}, {"size": 1}, {"name": "x[0]", "size": 2}]}
    for index, value in enumerate(v for v in components.values(tree) if v.path.endswith("size")):
        assert components.changed(tree, {value.path: 9})["things"][index]["size"] == 9
    assert components.changed(tree, {"things[1].size": 9})["things"][1]["size"] == 9
    with pytest.raises(lowlands.ComponentError, match="there is no '-1'"):
        components.changed(tree, {"things.-1.size": 9})


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("lowlands", {"tiles.0.vp": 1, "Tiles.Lake Cabin.VP": 2}),
        ("lowlands", {"tiles.0.cost.wood": 2, "tiles.0.cost": {"clay": 1}}),
        ("lowlands", {"tiles.0.cost": {"wood": 1}, "tiles.0.cost.wood": 2}),
        ("lowlands", {"tiles.0.cost": {"wood": 1, "Wood": 2}}),
        ("lowlands", {"tiles.0.cost": {"note": "a", "Note": "b"}}),
        (
            "rising-tide",
            {
                "map.borders.Noordzee / Fryslân.start_dikes": 0,
                "map.borders.fryslan/noordzee.start_dikes": 1,
            },
        ),
    ],
)
def test_a_value_given_twice_is_refused(name, changes):
    with pytest.raises(lowlands.ComponentError, match="given twice"):
        loaded(name, changes)


def test_a_whole_number_may_have_a_point(game):
    state = game.new_state(1)
    assert game.state_from_dict(mapped(state.to_dict(), with_a_point)) == state
    options = mapped(game.options, with_a_point)
    assert lowlands.load(game.name, **options) == game
    with pytest.raises(lowlands.InvalidStateError, match=r"whole number, found 1\.5"):
        game.state_from_dict(state.to_dict() | {"version": 1.5})


def test_points_are_the_same_with_or_without_a_point():
    one = loaded("arle", {"goods_points.brick": 3, "buildings.Mill.points": 7.0})
    assert one == loaded("arle", {"goods_points.brick": 3.0, "buildings.Mill.points": 7})


def test_numpy_numbers_become_pythons(game):
    tree = mapped(game.components, lambda leaf: np.array(leaf)[()])
    tree["set"]["name"] = "mine"
    changed = components.changed(tree, {"set.revision": np.int8(3)})
    assert json.loads(json.dumps(changed))["set"]["revision"] == 3
    assert lowlands.load(game.name, components=tree) == game


def test_a_set_with_an_array_pickles():
    game = loaded("lowlands", {"player.farmers": np.arange(1, 4)})
    assert pickle.loads(pickle.dumps(game)).components["player"]["farmers"] == [1, 2, 3]


@pytest.mark.parametrize("control", CONTROLS, ids=ascii)
def test_no_control_character_gets_into_a_message(control):
    game, text = lowlands.load(), f"a{control}!"
    based, record = {"set": {"based_on": "standard"}}, lowlands.Record(game.new_state()).to_dict()
    for refused in (
        lambda: lowlands.load(text),
        lambda: lowlands.load(**{text: 1}),
        lambda: lowlands.load(components=f"{text}.toml"),
        lambda: lowlands.load(components=based | {text: 1}),
        lambda: lowlands.load(components=based | {"changes": {f"tiles.{text}.vp": 1}}),
        lambda: lowlands.Record.from_dict(record | {text: 1}),
    ):
        with pytest.raises(lowlands.LowlandsError) as refusal:
            refused()
        assert str(refusal.value).isprintable()
    assert game.new_state().why_illegal(text).isprintable()


@pytest.mark.parametrize("control", CONTROLS, ids=ascii)
def test_no_control_character_gets_into_a_name(control):
    changes = {"tiles.0.name": f"Dorf{control}krug"}
    if control.isascii():
        with pytest.raises(lowlands.ComponentError, match="on one line"):
            loaded("lowlands", changes)
        return
    game = loaded("lowlands", changes)
    assert game.components["tiles"][0]["name"].replace(" ", "") == "Dorfkrug"
    assert game.move_name(game.parse_move(f"build dorf{control}krug")).isprintable()
