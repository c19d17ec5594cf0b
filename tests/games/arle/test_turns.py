"""Where turns start, and what the short list of them keeps and leaves out."""

import pytest

from games.arle.steering import rich_table
from games.arle.tables import play, table


def lines(state, **settings):
    found = state.expand_turn(**settings)
    assert found.complete[0]
    return [[state.game.move_name(move) for move in found.line(i)] for i in range(len(found))]


def listed(state):
    return {", ".join(line) for line in lines(state, candidates=True)}


def test_a_turn_runs_from_the_worker_to_its_end():
    state = table({"goods": {"horse": 1}})
    starts = []
    for move in ("place colonist", "take horse", "release horse", "done", "end turn"):
        starts.append(state.at_turn_start)
        state.apply(move)
    assert starts == [True, False, False, False, False]
    assert state.at_turn_start


def test_a_whole_trip_before_the_worker_is_a_turn():
    state = play(table({"goods": {"grain": 2, "hide": 1}, "vehicles": ["cart"]}), "travel esens")
    assert not state.at_turn_start
    assert play(state, "sell hide, done").at_turn_start


def test_the_breeding_is_one_turn():
    farm = {"goods": {"sheep": 2, "horse": 2}, "tiles": {"stall": 2}}
    state = play(table(farm, half_year=2, phase="end_of_work"), "end work")
    assert (state.prompt, state.at_turn_start) == ("newborn", True)
    assert not play(state, "breed sheep").at_turn_start
    assert "breed sheep, breed horse" in listed(state)


def test_a_turn_starts_when_a_seat_is_first_asked_for_its_fuel():
    state = table({}, {"goods": {"wood": 2, "timber": 2}}, phase="end_of_work")
    state = play(state, "end work")
    assert (state.current_player, state.prompt, state.at_turn_start) == (1, "payment", True)


@pytest.mark.parametrize("version", [1, 2])
def test_the_short_list_gives_nothing_away(version):
    farm = {"goods": {"wood": 2, "timber": 2, "horse": 1}, "peat_boats": 1}
    state = table(farm, rules_version=version)
    short = listed(state)
    assert {"place woodcutter, end turn", "pass"} <= short
    assert (
        "place summer master, advance axes, pay wood, advance spades, pay wood, end turn" in short
    )
    waste = ("release", "return", "block", "pay timber")
    assert not [line for line in short if any(word in line for word in waste)]
    assert {"release horse", "return peat boat"} <= {line[0] for line in lines(state)}


def test_the_short_list_keeps_a_release_or_a_return_that_makes_room():
    full = table({"tiles": {"flax_field": 5}, "goods": {"horse": 5}})
    assert "place fisherman, release horse, end turn" in listed(full)
    barn = {"goods": {"wood": 2}, "plows": 4, "vehicles": ["handcart"]}
    assert {"return plow", "return handcart"} <= listed(table(barn, half_year=2))
    assert "return plow" not in listed(table(barn | {"goods": {}}, half_year=2))


def test_the_short_list_has_any_time_actions_before_and_after_the_action():
    assert "load linen" in listed(table({"goods": {"linen": 1}, "vehicles": ["cart"]}))
    farm = {"goods": {"grain": 1, "peat": 9, "horse": 1}, "buildings": ["Schnapps Distillery"]}
    state = play(table(farm, half_year=9, turns=3), "place woodcutter")
    kept = {line for line in listed(state) if "release" not in line}
    assert kept == {"end turn", "use schnapps distillery, end turn"}


@pytest.mark.parametrize("seed", range(6))
def test_the_short_list_of_a_rich_farm_is_short(seed):
    assert 1 <= len(lines(rich_table(seed), candidates=True)) < 3000
