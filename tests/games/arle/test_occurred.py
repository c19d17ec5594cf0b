"""Every space, building, destination and kind of decision of Fields of Arle occurs in play."""

import functools
import random
from typing import get_args

import pytest

import lowlands
from lowlands.arle import Prompt

pytestmark = pytest.mark.skipif("arle" not in lowlands.games(), reason="not built")


# A strong player seldom has these tiles to flip, or more animals than room.
FAVOURITES = {"build stable", "build cart", "build handcart", "place winter carpenter"}
FAVOURITES |= {"place warden", "take sheep", "build smithy"}
# What the dearest buildings cost.
GOALS = {
    "build village church": {"food": 15, "timber": 3, "brick": 3},
    "build lutetsburg castle": {"food": 15, "timber": 3, "brick": 3},
    "build berum castle": {"food": 15, "timber": 3, "brick": 3},
    "build waterfront house": {"food": 25, "brick": 2},
}


def saving_up(state, goal, move):
    """Builds nothing else of the kind until it can pay for the goal, and then goes to build it."""
    farm = state.farms[state.current_player]
    goods = {**farm.goods_track, **farm.goods}
    wanted = [goal]
    if all(goods[good] >= count for good, count in GOALS[goal].items()):
        wanted += ["place builder", "place wood trader"]
    if state.game.move_name(move).endswith((" inn", " castle", " church")):
        wanted += ["done"]
    return next((state.game.parse_move(name) for name in wanted if state.is_legal(name)), move)


@functools.cache
def occurred():
    """The moves and prompts of whole games, played well but with an eye for what is new."""
    seen, prompts, rng, greedy = set(), set(), random.Random(0), lowlands.bot("greedy")
    for seed in range(100):
        game = lowlands.load("arle", 1 + seed % 2, buildings="random" if seed % 5 else "first-game")
        names = [game.move_name(move) for move in range(game.num_moves)]
        unused = [name for name in names if name.startswith("use ") and name not in seen]
        liked = {name.replace("use", "build", 1) for name in unused}
        liked |= FAVOURITES if seed % 4 == 3 else set()
        state = game.new_state(seed)
        while not state.is_terminal:
            new = [m for m in state.legal_moves() if names[m] not in seen or names[m] in liked]
            if new and rng.random() < 0.5:
                move = rng.choice(new)
            else:
                move = greedy.choose(state.view(state.current_player))
            if goals := [goal for goal in GOALS if goal not in seen]:
                move = saving_up(state, goals[0], move)
            if len(prompts) < len(get_args(Prompt)) - 1:
                prompts.add(state.prompt)
            seen.add(names[move])
            state.apply(move)
    return seen, prompts


def missing(verb, entries):
    names = (entry["name"].lower().replace("_", " ").replace("'", "") for entry in entries)
    return {f"{verb} {name}" for name in names} - occurred()[0]


@pytest.mark.parametrize(
    ("verb", "table"),
    [
        ("place", "spaces"),
        ("build", "buildings"),
        ("build", "equipment"),
        ("travel", "destinations"),
        ("advance", "tools"),
        ("load", "loads"),
    ],
)
def test_every_component_is_used(verb, table):
    assert not missing(verb, lowlands.load("arle").components[table])


def test_every_house_is_used():
    buildings = lowlands.load("arle").components["buildings"]
    assert not missing("use", [house for house in buildings if house["timing"] != "immediate"])


def test_every_tile_is_flipped():
    components = lowlands.load("arle").components
    fronts = [tile for tile in components["tiles"] + components["equipment"] if "flips_to" in tile]
    assert not missing("flip", [*fronts, {"name": "moor"}])


def test_every_kind_of_move_and_decision():
    game = lowlands.load("arle")
    verbs = {game.move_name(move).split()[0] for move in range(game.num_moves)}
    moves, prompts = occurred()
    assert {name.split()[0] for name in moves} == verbs - {"block"}
    assert prompts == set(get_args(Prompt)) - {"none"}
