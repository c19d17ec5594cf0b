"""Where turns start and end, their results against the reference, and the short list."""

from collections import Counter

import pytest

import lowlands
import reference.rising_tide as rt
from games.rising_tide.lockstep import Lockstep, core_snapshot, reference_snapshot, require_same
from games.rising_tide.sets import SCARCE, STANDARD
from games.rising_tide.tables import board
from lowlands import components
from support import played

# With no card in hand, four actions have few enough results for the reference to list.
EMPTY_HANDS = components.changed(
    STANDARD, {"setup.deals.2 players.hand": 0, "setup.deals.2 players.events": 0}
)
SHORT_TURNS = components.changed(SCARCE, {"rules.actions": 2, "setup.degrades": [3, 3, 3]})
ROLES = ("Sanitation Engineer", "Carpenter")


def reference_results(pair):
    """Whole moves of the mover, until a card is drawn, another seat decides or a turn starts."""
    c, root = pair.c, pair.position
    mover = rt.decision(c, root).seat

    def goes_on(p):
        asked = rt.decision(c, p)
        if asked is None or asked.seat != mover or p.draws != root.draws:
            return False
        return p.actions_left != c.rules["actions"] or asked.kind not in ("action", "window")

    seen, waiting, results = set(), [root], {}
    while waiting:
        for p in map(pair.without_forced_pumps, rt.successors(c, waiting.pop(), pair.dealer)):
            if not goes_on(p):
                results[reference_snapshot(c, p)] = p
            elif p not in seen:
                seen.add(p)
                waiting.append(p)
    return results


def assert_results_agree(pair, found):
    dealt = (pair.dealt(state.copy(), pair.draws) for state in found.states)
    require_same(dict.fromkeys(core_snapshot(*each) for each in dealt), reference_results(pair), "")


def test_four_actions_have_the_results_of_the_reference():
    pair = Lockstep(lowlands.load("rising-tide", 2, EMPTY_HANDS, roles=ROLES), 0)
    while pair.state.prompt != "action":
        pair.play(*next(iter(pair.moves_by_sort().items())))
    found = pair.state.expand_turn()
    assert max(len(found.line(number)) for number in range(len(found))) >= 4
    assert {state.step for state in found.states} == {"draw"}
    assert_results_agree(pair, found)


def test_turns_with_events_stations_and_full_hands_have_the_results_of_the_reference():
    pair, met = Lockstep(lowlands.load("rising-tide", 3, SHORT_TURNS), 0), Counter()
    compared = Counter()
    while not pair.state.is_terminal:
        found, prompt = pair.state.expand_turn(limit=80), pair.state.prompt
        if found.complete[0] and compared[prompt] < 6:
            assert_results_agree(pair, found)
            compared[prompt] += 1
        sorts = pair.moves_by_sort()
        sort = min(sorts, key=met.__getitem__)
        pair.play(sort, sorts[sort])
        met[sort] += 1
    assert {"action", "event", "hand_limit", "failing_dike"} <= compared.keys()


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
    assert ["play emergency sandbags"] in lines(state, candidates=True)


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
    state = board("Kennemerland  ~~  | -Noordzee", roles=ROLES, sea_level_space=3)
    plan = ["drive kennemerland", *["pump kennemerland"] * 2, "dike noordzee / kennemerland"]
    assert plan in lines(state, candidates=True)


@pytest.mark.parametrize("hand", [["Delta Plan"], ["Water Management", "Engineering Corps"]])
def test_the_short_list_of_a_huge_event_is_short(hand):
    state = board("Flevoland  ~~\nBetuwe  ~", [hand, []], ROLES)
    found = lines(state, candidates=True)
    assert len(found) <= 200
