"""Any seat may have any hometown: dealt by chance, or chosen by the option."""

import re

import pytest

import lowlands
from games.tipperary.tables import Sketch, table
from support import finished, played, walk

TOWNS = ["h1", "h2", "h3", "h4", "h5"]
PLAIN = Sketch("S1").player


def before_the_hometowns(game):
    return next(state for state, _ in walk(game, 0, "explicit") if state.phase == "hometown")


def odds(state):
    return {state.game.move_name(outcome): p for outcome, p in state.chance_outcomes()}


def towns_of(state):
    return [display.hometown for display in state.displays]


def test_each_seat_is_dealt_one_of_those_left_and_then_a_side():
    state, left = before_the_hometowns(lowlands.load("tipperary", 5)), set(TOWNS)
    assert towns_of(state) == [None] * 5
    for town in ["h4", "h1", "h5", "h2", "h3"]:
        assert odds(state) == {f"hometown {name}": 1 / len(left) for name in left}
        state = state.child(f"hometown {town}")
        assert odds(state) == {"side front": 0.5, "side back": 0.5}
        state = state.child("side front")
        left.remove(town)
    assert (state.phase, towns_of(state)) == ("spin", ["h4", "h1", "h5", "h2", "h3"])


def test_a_hometown_brings_its_landscape_and_its_coat_of_arms():
    state = before_the_hometowns(lowlands.load("tipperary"))
    assert state.narrate("hometown h4") == "seat 0 is dealt hometown h4"
    state = played(state, "hometown h4", "side front", "hometown h3")
    assert state.narrate("side back") == "seat 1 lays hometown h3 with its back up"
    state = played(state, "side back", "wheel 2")
    assert [display.area for display in state.displays] == [0, 4]
    assert state.displays[0].spaces[0, 3].feature == "distillery"
    assert state.displays[1].spaces[0, 2].feature == "bog"
    assert "Seat 1, hometown h3" in str(state)


def test_chosen_hometowns_are_not_drawn():
    game = lowlands.load("tipperary", hometowns=["H5", "h2"])
    assert game.options == {"hometowns": ["h5", "h2"]}
    state = played(before_the_hometowns(game), "side front", "side back")
    assert (state.phase, towns_of(state)) == ("spin", ["h5", "h2"])


def test_version_1_gives_each_seat_the_hometown_of_its_number():
    old, new = lowlands.load("tipperary", 3, rules_version=1), lowlands.load("tipperary", 3)
    assert {tuple(towns_of(old.new_state(seed))) for seed in range(10)} == {("h1", "h2", "h3")}
    assert (old.options, old.num_outcomes) == ({}, new.num_outcomes - 5)


def test_the_deal_of_the_hometowns_leaves_the_rest_of_a_seed_alone():
    old, new = (lowlands.load("tipperary", rules_version=v).new_state(7) for v in (1, 2))
    assert (old.areas, old.wheel) == (new.areas, new.wheel)
    assert [one.side for one in old.displays] == [one.side for one in new.displays]


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"hometowns": ["h1"]}, "hometowns: expected 2"),
        ({"hometowns": "h1"}, "hometowns: expected a list"),
        ({"hometowns": ["h1", "h9"]}, "hometowns[1]"),
        ({"hometowns": ["h1", "H1"]}, "twice"),
        ({"hometowns": ["h1", "h2"], "rules_version": 1}, "under rules_version 1"),
    ],
)
def test_a_bad_choice_is_refused_by_name(options, problem):
    with pytest.raises(lowlands.LowlandsError, match=re.escape(problem)):
        lowlands.load("tipperary", **options)


def test_a_typed_position_may_name_the_hometowns():
    chosen = {"hometowns": ["h3", "h1"]}
    assert towns_of(table([PLAIN, PLAIN])) == ["h1", "h2"]
    assert towns_of(table([PLAIN | {"hometown": "h5"}, PLAIN])) == ["h5", "h2"]
    assert towns_of(table([PLAIN, PLAIN], options=chosen)) == ["h3", "h1"]
    with pytest.raises(lowlands.InvalidStateError, match="in this game the seat has h3"):
        table([PLAIN | {"hometown": "h5"}, PLAIN], options=chosen)


def test_a_seat_without_a_hometown_cannot_have_chosen_a_tile():
    with pytest.raises(lowlands.InvalidStateError, match="tile: the seat has no hometown"):
        table([{}, PLAIN], turn={"tile": "t01"})


def test_the_measures_say_who_had_which_hometown():
    state = finished(lowlands.load("tipperary", 3), 4)
    flagged = [
        [town for town in TOWNS if seat[f"hometown {town}"]] for seat in state.measures()["seats"]
    ]
    assert flagged == [[town] for town in towns_of(state)]
