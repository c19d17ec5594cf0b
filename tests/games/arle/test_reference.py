"""The core against the independent reference."""

import random

import pytest

import lowlands
from games.arle.lockstep import compare, is_stop, to_position
from games.arle.steering import Curious, rich_table
from games.arle.tables import play, table
from reference import arle
from support import offered


def compare_along(state, choose, *, stops, share=1.0):
    """Plays on for so many stops, and compares the next steps at a share of them and at the end."""
    c, rng = state.game.components, random.Random(state.key())
    while stops:
        position = to_position(c, state)
        if position is not None and is_stop(c, position):
            stops -= 1
            if state.is_terminal or rng.random() < share:
                compare(c, state, position)
        if state.is_terminal:
            return
        state.apply(choose(state))


def compare_a_game(seed, share):
    rng = random.Random(seed)
    players, buildings = 1 + seed % 2, "first-game" if seed % 3 == 2 else "random"
    game = lowlands.load(
        "arle",
        players,
        ["standard", "printed"][seed // 2 % 2],
        buildings=buildings,
        rules_version=1,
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


@pytest.mark.parametrize("seed", range(4))
def test_whole_games(seed):
    compare_a_game(seed, share=0.1)


@pytest.mark.parametrize("seed", range(12))
def test_rich_positions(seed):
    compare_along(rich_table(seed, 1), Curious(seed).choose, stops=14, share=0.4)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(4, 24))
def test_every_step_of_whole_games(seed):
    compare_a_game(seed, share=1.0)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(12, 162))
def test_every_step_from_rich_positions(seed):
    compare_along(rich_table(seed, 1), Curious(seed).choose, stops=16)


@pytest.mark.parametrize("name", [b["name"] for b in lowlands.load("arle").components["buildings"]])
def test_the_benefit_of_each_building(name):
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
    state = play(table(farm, offering=[name], rules_version=1), "place builder")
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


@pytest.mark.parametrize("seed", range(10))
def test_stables_and_horses_that_come_after_the_work_phase(seed):
    rng = random.Random(seed)
    herd = dict(sheep=rng.randint(0, 5), cattle=rng.randint(0, 3), horse=rng.randint(2, 6))
    farm = {
        "goods": herd | dict(food=20, brick=2, flax=9),
        "tiles": {"stall": 2, rng.choice(["stable", "flax_field", "park"]): 1},
        "buildings": ["Carpenter's Workshop", "Litter Storage"],
    }
    state = table(farm, half_year=2, phase="vehicles_emptied", rules_version=1)
    c = state.game.components
    for _ in range(5):
        compare(c, state, to_position(c, state))
        state.apply(rng.choice(sorted(f"use {house}" for house in offered(state, "use"))))
    compare(c, state, to_position(c, state))
