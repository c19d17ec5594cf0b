"""Where turns start and end, and the short list."""

import pytest

import lowlands
from games.rising_tide.tables import board
from support import played

ROLES = ("Sanitation Engineer", "Carpenter")


def lines(state, **settings):
    found = state.expand_turn(**settings)
    return [list(map(state.game.move_name, found.line(n))) for n in range(len(found))]


def test_a_turn_starts_with_the_window_and_again_with_the_first_action():
    state = board("", [[], ["Emergency Sandbags"]], prompt="event", actor=1)
    assert state.at_turn_start
    assert played(state, "pass").at_turn_start
    assert not played(state, "pass", "drive Kennemerland").at_turn_start
    assert not played(state, "pass", "drive Kennemerland", "pass").at_turn_start


def test_a_teammates_window_ends_a_line():
    state = board("", [[], ["Emergency Sandbags"]], ROLES)
    found = state.expand_turn()
    assert {result.current_player for result in found.states} == {1}
    assert {result.actions_left for result in found.states} == {3, 0}


def test_an_event_before_the_first_action_is_a_line_of_its_own():
    state = board("", [["Emergency Sandbags"], []], ROLES)
    assert played(state, "play Emergency Sandbags").at_turn_start
    allowed = state.legal_mask()
    assert [line for line in lines(state, moves=allowed) if line[0].startswith("play")] == [
        ["play emergency sandbags"]
    ]


def test_the_short_list_plays_an_event_that_holds_off_a_flood():
    flooded = "Flevoland  ~~~\nBetuwe  ~~~"
    state = board(flooded, [["Emergency Sandbags"], []], ROLES, sea_level_space=8)
    assert any("play emergency sandbags" in line for line in lines(state, candidates=True))


def test_only_in_the_setup_is_a_failing_dike_a_turn():
    state = lowlands.load("rising-tide", 2).new_state(chance="explicit")
    state.apply("fail Delfland")
    assert (state.prompt, state.at_turn_start) == ("failing_dike", True)
    state.apply("remove Noordzee / Delfland")
    assert (state.prompt, state.at_turn_start) == ("failing_dike", False)
    later = board("", step="dikes_fail", prompt="dike_failure_card", dike_failures_left=2)
    assert not played(later, "fail Delfland").at_turn_start


def test_the_short_list_has_no_journey_there_and_back():
    state = board("Delfland  | -Noordzee", [["Betuwe"], []], ROLES)
    found = lines(state, candidates=True)
    assert 10 < len(found) <= 200 < len(state.expand_turn(limit=1000))
    for line in found:
        drives = [move for move in line if move.startswith("drive")]
        assert not (line[:2] == drives[:2] and drives[1:2] == ["drive delfland"])


def test_the_short_list_keeps_a_win_at_the_end_of_a_journey():
    purple = ["Fryslân", "Noorderzijlvest", "Flevoland", "Flevoland", "Markerwaard"]
    others = ["Deltawerken", "Normaliseringswerken", "Ruimte voor de Rivier"]
    state = board("Hoekse Waard  @0", [purple, []], ROLES, structures=others)
    assert "won" in {result.ending for result in state.expand_turn(candidates=True).states}


def test_the_short_list_pumps_a_region_dry_to_close_its_gap_to_the_sea():
    state = board("Kennemerland  ~~  | -Noordzee", roles=ROLES)
    plan = ["drive kennemerland", *["pump kennemerland"] * 2, "dike noordzee / kennemerland"]
    assert plan in lines(state, candidates=True)


@pytest.mark.parametrize("hand", [["Delta Plan"], ["Water Management", "Engineering Corps"]])
def test_the_short_list_of_a_huge_event_is_short(hand):
    state = board("Flevoland  ~~\nBetuwe  ~", [hand, []], ROLES)
    found = lines(state, candidates=True)
    assert len(found) <= 200
