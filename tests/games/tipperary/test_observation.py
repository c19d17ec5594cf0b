"""Each section of the observation holds what its name says, by the typed properties."""

import typing

import numpy as np
import pytest

from games.tipperary.sets import eventful
from lowlands.tipperary import SPACES, Phase
from support import walk

ONE_SPACE = {"wooden_sheep": "W", "tower": "T"}
NUMBERS = {space.code: number for number, space in enumerate(SPACES) if space}


def one_hot(options, chosen):
    return [option == chosen for option in options]


def padded(parts):
    return [*sorted(parts), *[(0, 0, 0, 0)] * (6 - len(parts))]


def parts_of(tile):
    spaces = tile.spaces.items() if tile else ()
    return padded([(NUMBERS[one.code], y, x, (x, y) in tile.symbols) for (x, y), one in spaces])


def grid_of(display):
    grid = np.zeros((24, 24))
    for (x, y), space in display.spaces.items():
        if -10 <= min(x, y) <= max(x, y) < 14:
            grid[y + 10, x + 10] = NUMBERS[space.code]
    return grid


def beyond(display):
    spaces = display.spaces.items()
    off = [(cell, space) for cell, space in spaces if min(cell) < -10 or max(cell) >= 14]
    entries = sorted((NUMBERS[space.code], y + 100, x + 100) for (x, y), space in off)
    return entries + [(0, 0, 0)] * (96 - len(entries))


def choice_of(state):
    turn = state.turn
    if turn.tile is None:
        return None
    names = [tile.name for tile in state.areas[state.displays[turn.seat].area]]
    return 8 * names.index(turn.tile.name) + 4 * turn.flipped + turn.turned // 90


def sections(state, observer):
    components, turn = state.game.components, state.turn
    seats = np.roll(range(state.game.players), -observer).tolist()
    displays = [state.displays[seat] for seat in seats]
    areas = [state.areas[index] for index in np.roll(range(5), -(displays[0].area or 0))]
    towns = {town["name"]: index for index, town in enumerate(components["hometowns"])}
    in_bag = {tile.name for tile in state.bag}
    piece = parts_of(turn.tile or turn.bonus_tile)
    if state.phase in ONE_SPACE:
        sheep_at_once = state.to_dict()["position"]["turn"].get("sheep_at_once", 0)
        piece = padded([(NUMBERS[ONE_SPACE[state.phase]], 0, 0, sheep_at_once)])
    return {
        "displays": [grid_of(one) for one in displays],
        "beyond": [beyond(one) for one in displays],
        "hometowns": [towns.get(one.hometown, 0) for one in displays],
        "sides": [one.side == "back" for one in displays],
        "barrels": [one.barrel for one in displays],
        "towers": [one.towers for one in displays],
        "largest_flocks": [one.largest_flock for one in displays],
        "marker_holder": one_hot(seats, state.marker_holder),
        "bag_holder": one_hot(seats, state.bag_holder),
        "seat": one_hot(seats, turn.seat),
        "phase": one_hot(typing.get_args(Phase), state.phase),
        "round": state.round,
        "wheel": one_hot(range(5), state.wheel),
        "areas": [parts_of(tile) for area in areas for tile in (*area, None, None)[:2]],
        "piece": piece,
        "choice": one_hot(range(16), choice_of(state)),
        "row": 0 if turn.row is None else turn.row + 101,
        "sheep_owed": turn.sheep_owed,
        "bonus_tiles_owed": turn.bonus_tiles_owed,
        "sheep_supply": state.sheep_supply,
        "tower_supply": state.tower_supply,
        "bonus_pile": list(state.bonus_pile.values()),
        "bag": [tile["name"] in in_bag for tile in components["landscape_tiles"]],
    }


@pytest.mark.parametrize(("seed", "players"), [(1, 2), (2, 3)])
def test_each_section_holds_what_its_name_says(seed, players):
    game = eventful(seed, players)
    for step, (state, _) in enumerate(walk(game, seed, "explicit")):
        observation = state.view(step % players).observation()
        found = {name: observation[s.slice].tolist() for name, s in game.observation_layout.items()}
        expected = sections(state, step % players)
        assert found == {name: np.ravel(value).tolist() for name, value in expected.items()}
