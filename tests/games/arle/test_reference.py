"""The core against the independent reference."""

import random
from collections import Counter
from itertools import islice

import numpy as np
import pytest

import lowlands
from games.arle.lockstep import compare, compare_turn, is_stop, stops_along, to_position
from games.arle.steering import Curious, rich_table
from games.arle.tables import COMPONENTS, play, table
from reference import arle
from reference.arle.animals import releases
from searching import line_ends
from support import offered

both_versions = pytest.mark.parametrize("version", [1, 2])


def compare_along(state, choose, *, stops, share=1.0):
    """Plays on for so many stops, and compares the next steps at a share of them and at the end."""
    c, rng = state.game.components, random.Random(state.key())
    for at, position in islice(stops_along(state, choose), stops):
        if at.is_terminal or rng.random() < share:
            compare(c, at, position)


def compare_a_game(seed, share, version):
    rng = random.Random(seed)
    players, buildings = 1 + seed % 2, "first-game" if seed % 3 == 2 else "random"
    game = lowlands.load(
        "arle",
        players,
        ["standard", "printed"][seed // 2 % 2],
        buildings=buildings,
        rules_version=version,
    )
    greedy, curious = lowlands.bot("greedy"), Curious(seed)
    skill = [0.9, 0.6, 0.97, 0.0, 0.8][seed % 5]

    def choose(state):
        if rng.random() < skill:
            return greedy.choose(state.view(state.current_player))
        return curious.choose(state)

    state = game.new_state(seed)
    compare_along(state, choose, stops=game.max_length, share=share)
    assert state.is_terminal


@pytest.mark.parametrize(("seed", "version"), [(0, 2), (1, 2), (2, 1), (3, 1)])
def test_whole_games(seed, version):
    compare_a_game(seed, 0.1, version)


@pytest.mark.parametrize("seed", range(12))
def test_rich_positions(seed):
    compare_along(rich_table(seed, 1 + seed % 2), Curious(seed).choose, stops=14, share=0.4)


@pytest.mark.soak
@both_versions
@pytest.mark.parametrize("seed", range(4, 16))
def test_every_step_of_whole_games(seed, version):
    compare_a_game(seed, 1.0, version)


@pytest.mark.soak
@both_versions
@pytest.mark.parametrize("seed", range(12, 100))
def test_every_step_from_rich_positions(seed, version):
    compare_along(rich_table(seed, version), Curious(seed).choose, stops=16)


@both_versions
@pytest.mark.parametrize("name", [b["name"] for b in lowlands.load("arle").components["buildings"]])
def test_the_benefit_of_each_building(name, version):
    goods = dict(
        food=26, grain=9, flax=11, timber=3, brick=3, sheep=4, cattle=2, horse=2, leather=3
    )
    farm = {
        "goods": goods | dict(summer_wear=1, winter_wear=1),
        "tiles": {"grain_field": 2, "flax_field": 1, "forest": 1, "stall": 1, "stable": 1},
        "dikes": 4,
        "peat_boats": 1,
        "plows": 1,
        "vehicles": ["handcart"],
    }
    state = play(table(farm, offering=[name], rules_version=version), "place builder")
    c = state.game.components
    if name == "Village Church":
        compare(c, state, to_position(c, state))
    state.apply("build " + name.replace("'", ""))
    compare_along(state, lambda state: max(state.legal_moves()[:2]), stops=2)


@pytest.mark.parametrize("players", [1, 2])
def test_the_setup_and_its_odds(players):
    game = lowlands.load("arle", players)
    state, rng = game.new_state(chance="explicit"), random.Random(players)

    def draw(deck, earlier, left):
        odds = {game.move_name(outcome): odds for outcome, odds in state.chance_outcomes()}
        names = {name: "draw " + name.lower().replace("'", "") for name in left}
        assert odds == {names[name]: left[name] / sum(left.values()) for name in left}
        drawn = rng.choice(sorted(left))
        state.apply(names[drawn])
        return drawn

    assert arle.new_game(game.components, players, "random", draw) == to_position(
        game.components, state
    )
    first = lowlands.load("arle", players, buildings="first-game").new_state()
    assert arle.new_game(game.components, players, "first-game") == to_position(
        game.components, first
    )


@both_versions
@pytest.mark.parametrize("seed", range(10))
def test_stables_and_horses_that_come_after_the_work_phase(seed, version):
    rng = random.Random(seed)
    herd = dict(sheep=rng.randint(0, 5), cattle=rng.randint(0, 3), horse=rng.randint(2, 6))
    farm = {
        "goods": herd | dict(food=20, brick=2, flax=9),
        "tiles": {"stall": 2, rng.choice(["stable", "flax_field", "park"]): 1},
        "buildings": ["Carpenter's Workshop", "Litter Storage"],
    }
    state = table(farm, half_year=2, phase="vehicles_emptied", rules_version=version)
    c = state.game.components
    for _ in range(5):
        compare(c, state, to_position(c, state))
        state.apply(rng.choice(sorted(f"use {house}" for house in offered(state, "use"))))
    compare(c, state, to_position(c, state))


def gain(**goods):
    return {"kind": "gain", "goods": goods}


BARTER = [
    {"pay": {"wood": 1}, "gain": {"sheep": 9}},
    {"pay": {"sheep": 8}, "gain": {"food": 2}},
    {"pay": {"wool": 2}, "gain": {"sheep": 1}},
]
# Actions for the rulings that no shipped space reaches. The player has 15 Wool and 7 Dikes.
ODD_ACTIONS = {
    "crowding": [gain(sheep=30, clay=1), {"kind": "cut_peat", "per": "sheep"}],
    "nothing to gain": [gain(wool=1), {"kind": "dikes"}, gain(clay=1) | {"per": "plow"}],
    "an empty choice": [{"kind": "choose", "count": 2, "options": ["wool", "flax"]}],
    "an empty choice first": [gain(wool=1) | {"optional": True}, {"kind": "dehydrate"}],
    "two choices": [{"kind": "dehydrate"}, {"kind": "cut_peat"}],
    "a choice and a gift": [{"kind": "cut_peat"}, gain(clay=1)],
    "an impossible choice first": [{"kind": "stable", "cost": [{"brick": 9}]}, {"kind": "flip"}],
    "animals between uses": [{"kind": "convert", "count": 3, "trades": BARTER}],
}


@both_versions
@pytest.mark.parametrize("name", ODD_ACTIONS)
def test_changed_effects(name, version):
    changes = {"spaces.warden.effects": ODD_ACTIONS[name], "dikes.animals": 1}
    components = lowlands.components.changed(COMPONENTS, changes)
    game = lowlands.load("arle", 1, components, buildings="first-game", rules_version=version)
    position = game.new_state().to_dict()["position"]
    tiles = {"depot": 5, "flax_field": 7}
    position["farms"][0] |= {"goods": dict(wool=15, wood=2), "dikes": 7, "tiles": tiles}
    state, c = game.state_from_dict({"position": position}), game.components
    found = compare(c, state, to_position(c, state))
    at_warden = [at for at in found if "warden" in at.occupied]
    assert bool(at_warden) == ((name, version) != ("nothing to gain", 2))
    for at in at_warden:
        compare(c, found[at], at)


@pytest.mark.parametrize(("players", "version"), [(1, 2), (2, 2), (1, 1)])
def test_expand_turn_gives_the_results_of_the_reference(players, version):
    """Through a summer and a winter, at the first few stops of each phase with a short list."""
    game, compared = lowlands.load("arle", players, rules_version=version), Counter()
    for state, position in stops_along(game.new_state(players), Curious(version).choose):
        if position.half_year == 3:
            break
        kind = position.phase, position.half_year
        if compared[kind] < 2 and state.expand_turn(limit=400).complete.all():
            compare_turn(game.components, state, position)
            compared[kind] += 1
    assert {phase for phase, _ in compared} >= {
        "place_worker",
        "action",
        "end_of_work",
        "sustenance",
    }


@both_versions
@pytest.mark.parametrize(
    ("houses", "position"),
    [
        (["Farmer's House", "Plow Maker's Workshop"], dict(half_year=1, phase="end_of_work")),
        (["Litter Storage", "Carpenter's Workshop"], dict(half_year=2, phase="end_of_work")),
        ([], dict(half_year=9, phase="sustenance")),
    ],
)
def test_expand_turn_through_an_inventorying(houses, position, version):
    goods = dict(sheep=7, horse=2, food=4, flax=3, wood=2, timber=1, brick=1)
    farm = {"goods": goods, "buildings": houses, "tiles": {"stall": 1, "flax_field": 1}}
    state = table(farm, turns=4, rules_version=version, **position)
    for at, position in stops_along(state, keeping):
        if at.is_terminal or position.phase == "place_worker":
            break
        compare_turn(state.game.components, at, position)


def keeping(state):
    """The first move that releases no animal, if there is one."""
    return min(state.legal_moves(), key=lambda m: state.game.move_name(m).startswith("release"))


def steps_without_any_time_actions(c, position):
    def steps(at):
        if arle.animals_fit(c, at.farm):
            return arle.decisions(c, at)
        # A mask cannot hold back a release that the core makes for want of another move.
        return arle.steps(c, at) if len(releases(at.farm)) == 1 else ()

    return line_ends(position, steps, lambda at: is_stop(c, at))


@pytest.mark.parametrize("seed", range(4))
def test_expand_turn_gives_the_worker_actions_of_rich_positions(seed):
    state = rich_table(seed)
    c, names = state.game.components, map(state.game.move_name, range(state.game.num_moves))
    any_time = ("load", "travel", "trade", "use", "release", "return")
    mask = np.array([not name.startswith(any_time) for name in names])
    count = compare_turn(c, state, to_position(c, state), steps_without_any_time_actions, mask)
    assert count > 30
