"""Where turns start, and what the short list of candidates keeps and leaves out."""

import pytest

import lowlands
from games.tipperary.sets import WIDE_TOWN
from games.tipperary.tables import AREAS, Sketch, Turn, place_at, table
from support import finished, mover

PLAIN = Sketch("S1").player


def names(state, found):
    return [list(map(state.game.move_name, found.line(n))) for n in range(len(found))]


def with_towers(player, towers):
    seats = [player | {"towers": towers}, PLAIN]
    areas = [AREAS[0][:1], AREAS[1][:1], *AREAS[2:]]
    return table(seats, round=12, wheel=None, areas=areas, phase="tower", seat=0)


def best_score(found):
    return max(state.scores()[0] for state in found.states)


def test_a_turn_starts_with_the_choice_of_a_landscape_tile_and_covers_all_that_it_earns():
    turn = Turn("M B [B+]")
    assert turn.before.at_turn_start
    assert not turn.before.child("tile first").at_turn_start
    assert not turn.state.at_turn_start
    turn.place(0, 0)
    turn.state.apply("bonus ruin")
    assert not turn.state.at_turn_start
    turn.place(3, 0)
    assert (turn.is_over, turn.state.at_turn_start) == (True, True)


def test_all_of_a_seats_towers_are_one_turn():
    state = with_towers(PLAIN, 2)
    assert state.at_turn_start
    assert not state.child("row south 2").at_turn_start
    place_at(state, 0, 2)
    assert (state.current_player, state.at_turn_start) == (0, False)


def test_a_tile_that_earns_nothing_has_a_result_for_each_placement():
    plain = {"landscape_tiles.t01.diagram": ["S1 S2"], "landscape_tiles.t02.diagram": ["S3"]}
    state = table([PLAIN, PLAIN], plain)
    assert len(state.expand_turn()) == len(state.placements())


def test_the_short_list_keeps_100_results_and_the_one_that_earns_most():
    turn = Turn("G [D] [R] R R/M G M M M M", {"landscape_tiles.t02.diagram": ["S1 S2", "S3 S4"]})
    found = turn.before.expand_turn(candidates=True)
    assert len(found) == 100 < len(turn.before.placements())
    best = max((one.displays[0].barrel, one.displays[0].towers) for one in found.states)
    assert best == (2, 1)


def test_the_short_list_keeps_eight_meadows_and_those_that_make_the_largest_flock():
    turn = Turn("M M M M M M M M P2 M P1 S1 M [G+]")
    found = turn.state.expand_turn(candidates=True)
    flocks = sorted(one.displays[0].largest_flock for one in found.states)
    assert flocks == [2] * 6 + [3, 4]
    assert len(turn.state.expand_turn()) == 10


def test_the_short_list_may_draw_the_bonus_tile_before_the_sheep():
    state = Turn("M B [B+]").state
    assert ["take bonus tile"] in names(state, state.expand_turn(candidates=True))


def test_the_short_list_keeps_the_bonus_tile_that_completes_a_line():
    turn = Turn("R R M S1 S1 S1 S1 S1 S1 S1 B [B]")
    turn.state.apply("bonus ruin")
    found = turn.state.expand_turn(candidates=True)
    assert len(found) == len(turn.state.placements())
    assert [one.displays[0].towers for one in found.states].count(1) == 2


def test_towers_may_enclose_the_hometown_or_widen_the_area():
    rows = ["M M M M M M M", "M H H H S1 S1 M", "M H H H S1 M M", "M M M M M . ."]
    state = with_towers({"side": "front", "display": [*rows, "M M M M . . ."]}, 1)
    sheets = [one.score_sheet()[0] for one in state.expand_turn(candidates=True).states]
    assert sorted((sheet["area"], sheet["exploration"]) for sheet in sheets) == [(24, 5), (25, 0)]


def test_a_tower_that_gains_nothing_is_left_unplaced():
    state = with_towers({"side": "front", "display": WIDE_TOWN}, 2)
    lines = names(state, state.expand_turn(candidates=True))
    assert lines == [["row south 1", "column east 4", "stop"]]


@pytest.mark.parametrize("towers", [1, 2])
@pytest.mark.parametrize("seed", range(4))
def test_the_short_list_holds_the_best_score_that_towers_can_make(seed, towers):
    game, bot = lowlands.load("tipperary"), lowlands.bot("greedy", seed)
    state = game.new_state(seed)
    while seed % 2 and state.phase not in ("tower", "over"):
        state.apply(bot.choose(mover(state)))
    position = (state if seed % 2 else finished(game, seed)).to_dict()["position"]
    for seat in position["seats"]:
        seat.update(towers=towers, display=[row.replace("T", "M") for row in seat["display"]])
    state = game.state_from_dict({"position": position | {"phase": "tower", "seat": 0}})
    found = state.expand_turn(candidates=True)
    assert len(found) <= 2
    assert best_score(found) == best_score(state.expand_turn())


def test_the_most_towers_that_a_set_may_have_are_planned():
    many = {"river.rounds": [1] * 4, "bonus_tiles": [], "supply.towers": 90}
    seats = [{"side": "front", "display": WIDE_TOWN, "towers": count} for count in (90, 0)]
    areas = [AREAS[0][:1], AREAS[1][:1], *AREAS[2:]]
    state = table(seats, many, round=1, wheel=None, areas=areas, phase="tower")
    sheets = [one.score_sheet()[0] for one in state.expand_turn(candidates=True).states]
    assert max((sheet["area"], sheet["exploration"]) for sheet in sheets) == (99, 5)
