import re

import pytest

import lowlands
from pictures.reading import read
from support import positions, walk

GAME = lowlands.load("tipperary", players=3)
CELL = 24
LOOKS = {
    "M": "meadow",
    "W": "wooden-sheep",
    "P1": "pasture",
    "P2": "pasture-of-two",
    "G": "grain-field",
    "D": "distillery",
    "R": "ruin",
    "B": "bog",
    "H": "town",
    "T": "tower",
}


def check_spaces(part, spaces, unexplored=()):
    expected = {cell: LOOKS.get(s.code.rstrip("*"), "stone-circle") for cell, s in spaces.items()}
    drawn = [((x / CELL, y / CELL), name) for name, (x, y) in part.placed if name != "sheep-symbol"]
    assert sorted(drawn) == sorted((expected | dict.fromkeys(unexplored, "unexplored")).items())
    assert part.texts == [str(space.points) for _, space in sorted(spaces.items()) if space.points]


def test_displays_match_space_for_space():
    for state in positions(GAME, 15):
        picture = read(state)
        for seat, display in enumerate(state.displays):
            panel = picture[f"seat {seat}"]
            check_spaces(panel["display"], display.spaces, display.unexplored)
            x, y, width, height = (value / CELL for value in panel["largest rectangle"].box)
            assert (x + 0.5, y + 0.5, width, height) == display.largest_rectangle
            assert panel["whiskey"]["marked"].texts == [str(display.whiskey)]
            assert ("Largest Flock" in panel.texts) == (seat == state.marker_holder)
            assert f"Hometown {display.hometown}" in panel.texts
            assert panel.icons["bag"] == (seat == state.bag_holder)


def test_areas_and_the_piece_in_hand():
    held = 0
    for state in positions(GAME, 15):
        picture = read(state)
        for index, tiles in enumerate(state.areas):
            area = picture[f"Area {index}"]
            assert area.seats == [i for i, one in enumerate(state.displays) if one.area == index]
            assert area.icons["sheep-symbol"] == sum(len(tile.symbols) for tile in tiles)
            for tile in tiles:
                check_spaces(area[f"tile {tile.name}"], tile.spaces)
        if tile := state.turn.tile or state.turn.bonus_tile:
            check_spaces(picture["In hand"][f"tile {tile.name}"], tile.spaces)
            held += 1
        assert len(picture.all("chosen rows")) == (state.turn.row is not None)
    assert held


@pytest.mark.parametrize("end", [0, -1])
def test_a_stretched_display_stays_in_its_panel(end):
    *_, (state, _) = walk(GAME, 0, policy=lambda moves, rng: moves[end])
    assert max(max(display.bounds[2:]) for display in state.displays) > 20
    for seat in range(GAME.players):
        panel = read(state)[f"seat {seat}"]
        left, top, width, height = panel.box
        display = panel["display"]
        x0, y0, scale = map(float, re.findall(r"-?[\d.]+", display.element.get("transform")))
        for _, (x, y) in display.placed:
            assert left < x0 + x * scale < left + width
            assert top < y0 + y * scale < top + height
