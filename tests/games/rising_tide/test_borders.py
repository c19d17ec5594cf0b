"""A border is typed from either side, with or without blanks at the slash."""

import json

import pytest

import lowlands
from games.rising_tide.sets import STANDARD
from games.rising_tide.tables import BORDERS, board
from lowlands import ComponentError, IllegalMoveError, InvalidStateError, components

GAME = lowlands.load("rising-tide", 2)
PRINTED = "Noordzee / Voorne-Putten"
TYPED = [
    "Voorne-Putten / Noordzee",
    "Noordzee/Voorne-Putten",
    "voorne putten/NOORDZEE",
    " Voorne-Putten  /Noordzee ",
    "Noordzee/\N{NO-BREAK SPACE}Voorne-Putten",
]


def with_dikes(dikes):
    return board("", dikes=dikes)


def test_every_dike_location_is_found_from_both_sides():
    for border in BORDERS.values():
        one, other = border["between"]
        for verb in ("dike", "remove"):
            move = GAME.parse_move(f"{verb} {border['name']}")
            assert GAME.parse_move(f"{verb} {other} / {one}") == move
            assert GAME.parse_move(f"{verb} {one}/{other}") == move


@pytest.mark.parametrize(
    "text",
    [
        "dike Delfland / Delfland",
        "dike Betuwe / Noordzee",
        "dike Twente / Drenthe",
        "dike Delfland Noordzee",
        "dike /",
        "drive Delfland / Noordzee",
        "dike " + "/" * 100_000,
    ],
    ids=lambda text: text[:30],
)
def test_what_is_no_dike_location_is_no_move(text):
    with pytest.raises(IllegalMoveError, match="there is no move"):
        GAME.parse_move(text)


@pytest.mark.parametrize("typed", TYPED)
def test_a_position_takes_any_spelling(typed):
    assert with_dikes({typed: 2}).dikes == {PRINTED: 2}


def test_a_task_under_way_takes_any_spelling():
    def moving_a_dike(border):
        pending = {"task": "Hydraulic Engineer", "left": 1, "location": border, "targets": [border]}
        roles = ("Hydraulic Engineer", "Director")
        return board("", roles=roles, prompt="spare_dike", pending=pending, actions_left=3)

    assert moving_a_dike(TYPED[0]).key() == moving_a_dike(PRINTED).key()


@pytest.mark.parametrize("typed", TYPED)
def test_a_position_gives_a_border_once(typed):
    with pytest.raises(InvalidStateError, match=r"dikes\..*: given twice"):
        with_dikes({PRINTED: 1, typed: 1})


def with_deltawerken(borders):
    changes = {"structures.Deltawerken.borders": borders, "structures.Deltawerken.cards": 1}
    return lowlands.load("rising-tide", 2, components.changed(STANDARD, changes))


@pytest.mark.parametrize("typed", TYPED)
def test_components_take_any_spelling(typed):
    game = with_deltawerken([typed])
    state = board("Schouwen-Duiveland  @0", [["Walcheren"], []], game=game)
    state.apply("construct Deltawerken")
    assert state.pending.targets == (PRINTED,)


@pytest.mark.parametrize("typed", [PRINTED, *TYPED])
def test_components_list_a_border_once(typed):
    with pytest.raises(ComponentError, match=f"'{PRINTED}' is listed twice"):
        with_deltawerken([PRINTED, typed])


def test_a_border_with_a_name_of_its_own_is_still_found_by_its_spaces():
    changes = {"map.borders.Noordzee / Kennemerland.name": "Hondsbossche Zeewering"}
    game = lowlands.load("rising-tide", 2, components.changed(STANDARD, changes))
    move = game.parse_move("dike Kennemerland / Noordzee")
    assert game.move_name(move) == "dike hondsbossche zeewering"


def test_a_record_takes_any_spelling(tmp_path):
    record, path = lowlands.Record(board("")), tmp_path / "record.json"
    record.apply("dike Delfland/Noordzee")
    record.save(path)
    text = path.read_text(encoding="utf-8")
    assert json.loads(text)["moves"][0]["move"] == "dike noordzee / delfland"
    typed = text.replace("dike noordzee / delfland", "dike Delfland / Noordzee")
    path.write_text(typed, encoding="utf-8")
    assert lowlands.Record.load(path).state.pending.location == "Noordzee / Delfland"
