"""Whole placements, typed properties, the observation and the texts."""

import json
from pathlib import Path

import numpy as np
import pytest

import lowlands
from games.tipperary.sets import WIDE_TOWN
from games.tipperary.tables import Sketch, Turn, table
from lowlands.tipperary import PLACEMENT, SPACES
from support import decisions, finished

GAME = lowlands.load("tipperary")
PERFT = json.loads(Path(__file__).with_name("perft.json").read_text(encoding="utf-8"))


def test_each_listed_placement_puts_its_spaces_on_its_cells():
    for state in decisions(GAME, 40):
        for placement in state.placements()[::37]:
            after = state.copy()
            after.place(placement)
            spaces = after.displays[state.current_player].spaces
            size = placement["size"]
            cells = placement["cells"][:size]
            assert [spaces[x, y] for x, y in cells] == [
                SPACES[s] for s in placement["spaces"][:size]
            ]
            assert cells.min(axis=0).tolist() == [placement["x"], placement["y"]]


def test_the_placements_narrow_with_each_step():
    state = GAME.new_state(1)
    for step in range(2):
        before = state.placements()
        move = state.legal_moves()[1]
        state.apply(move)
        expected = before[before["moves"][:, step] == move]
        expected["moves"][:, step] = lowlands.NO_MOVE
        assert np.array_equal(state.placements(), expected)


def test_the_placements_of_one_tile():
    state = GAME.new_state(2)
    first, second = (tile.name for tile in state.areas[state.displays[0].area])
    both = np.concatenate([state.placements(first), state.view(0).placements(second.upper())])
    assert np.array_equal(both, state.placements())
    assert len(state.placements(state.bag[0].name)) == 0
    with pytest.raises(lowlands.LowlandsError, match="no landscape tile 't99'"):
        state.placements("t99")
    with pytest.raises(TypeError, match="str"):
        state.placements(3)


def test_there_are_no_placements_where_there_are_no_moves():
    for position in (
        GAME.new_state().view(1),
        GAME.new_state(chance="explicit"),
        finished(GAME, 0),
    ):
        assert (position.placements().shape, position.placements().dtype) == ((0,), PLACEMENT)


def test_a_bad_placement_changes_nothing():
    state = GAME.new_state()
    before, placements = state.copy(), state.placements()
    placements["moves"][:, 2] = GAME.parse_move("column east 50")
    with pytest.raises(lowlands.IllegalMoveError):
        state.place(placements[0])
    placements["moves"] = lowlands.NO_MOVE
    with pytest.raises(lowlands.IllegalMoveError):
        state.place(placements[0])
    with pytest.raises(TypeError, match="one entry"):
        state.place(placements)
    assert state == before


def test_a_display_in_the_rulebooks_words():
    display = Turn("P2 [P1] [S4]/W M P1").display
    assert display.bounds == (0, -2, 5, 4)
    assert display.largest_rectangle == (0, -2, 3, 4)
    assert display.flocks == ((4, {(0, -2), (1, -2), (0, -1)}), (1, {(2, -1)}))
    assert (display.spaces[2, -2].feature, display.spaces[2, -2].points) == (
        "stone_circle",
        4,
    )
    assert (len(display.surroundings), len(display.unexplored)) == (18, 15)


def test_a_tile_in_hand_shows_its_symbol_where_it_will_lie():
    state = table([Sketch("S1").player] * 2, {"landscape_tiles.t01.diagram": ["M+ G R"]})
    turn = state.child("tile first turned 270").child("row north 4").turn
    assert (turn.tile.name, turn.tile.width, turn.tile.height) == ("t01", 1, 3)
    assert (turn.tile.symbols, turn.turned, turn.flipped, turn.row) == ({(0, 2)}, 270, False, -4)


def test_the_observation_holds_every_space_on_the_grid_or_beyond_it():
    state = table([{"side": "front", "display": WIDE_TOWN}, Sketch("R " * 30).player])
    layout, observation = state.game.observation_layout, state.view(1).observation()
    grid = observation[layout["displays"].slice].reshape(2, 24, 24)[0]
    beyond = observation[layout["beyond"].slice].reshape(2, -1, 3)[0].tolist()
    seen = {(x - 10, y - 10): SPACES[grid[y, x]] for y, x in np.argwhere(grid)}
    assert len(seen) == 9 + 14
    seen |= {(x - 100, y - 100): SPACES[space] for space, y, x in beyond if space}
    assert seen == state.displays[1].spaces


def test_the_text_shows_the_display_under_the_names_of_its_rows_and_columns():
    lines = [line.split() for line in str(Turn("G [D]").state).splitlines()]
    top = lines.index(["w1", "0", "e1", "e2", "e3", "e4", "e5"])
    assert lines[top + 2] == ["n1", ".", "G", "D", ".", ".", ".", "."]


def test_a_label_says_what_a_placement_brings():
    state = Turn("R R [R] [G] D/S1 S1 S1 S1 S1").before.child("tile first").child("row north 2")
    assert state.label("column east 2") == (
        "Place tile t01 at row north 2, column east 2 "
        "(area 12 to 16, whiskey 0 to 3, earns 1 tower)"
    )
    label = Turn("M [G+] [R]/M [P2] .").before.label("tile first turned 180")
    assert label == "Choose tile t01 turned 180: . P2 / R G+"


@pytest.mark.parametrize("case", PERFT, ids=lambda case: "{players}-{seed}".format_map(case))
def test_perft(case):
    towns = [f"h{seat + 1}" for seat in range(case["players"])]
    state = lowlands.load("tipperary", case["players"], hometowns=towns).new_state(case["seed"])
    counts = [lowlands.perft(state, depth) for depth in range(1, len(case["counts"]) + 1)]
    assert counts == case["counts"]
