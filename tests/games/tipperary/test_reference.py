"""The core against the independent reference."""

from collections import Counter

import numpy as np
import pytest

import lowlands
import reference.tipperary as ref
from games.tipperary.lockstep import Lockstep, greedy, uniform
from games.tipperary.sets import TALL_TOWN, WIDE_TOWN, distilling, eventful, load, tiles

PLAYERS = [2, 3, 4, 5]
both_versions = pytest.mark.parametrize("version", [1, 2])


@both_versions
def test_a_game_of_the_shipped_set_agrees(version):
    Lockstep(lowlands.load("tipperary", rules_version=version), seed=2).play(uniform, others=1)


@both_versions
@pytest.mark.parametrize("players", PLAYERS)
def test_an_eventful_game_agrees(players, version):
    game = eventful(players, players, rules_version=version)
    Lockstep(game, seed=players).play(greedy, others=1)


def test_chosen_hometowns_agree():
    Lockstep(eventful(0, 3, hometowns=["h5", "h1", "h3"]), seed=0).play(uniform)


@both_versions
@pytest.mark.parametrize("seed", range(3))
def test_sheep_that_bonus_tiles_earn_agree(seed, version):
    Lockstep(distilling(seed, rules_version=version), seed).play(greedy, others=3)


def test_every_outcome_of_a_whole_turn_agrees():
    step = Lockstep(lowlands.load("tipperary"), seed=3)
    for _ in range(2):
        step.advance(greedy(step.state, step.rng))
    step.compare_choices()
    for placement in step.state.placements():
        step.compare_outcomes(placement)


@both_versions
def test_expand_turn_gives_the_results_of_the_reference(version):
    """At the first and the last tile, and wherever a bonus tile or a few towers are placed."""
    wanted, results = {("tile", 0), ("bonus_tile", 0), ("tower", 1), ("tower", 2)}, Counter()
    for seed in range(1, 20):
        step = Lockstep(distilling(seed, rules_version=version), seed)
        while not step.state.is_terminal:
            at = step.position
            is_last = at.round == step.state.rounds and at.seat != at.bag_holder
            if at.phase != "tile" or is_last or not results:
                towers = at.player.towers if at.phase == "tower" else 0
                results[at.phase, towers] += step.compare_turn()
            step.advance(greedy(step.state, step.rng))
        if results.keys() == wanted:
            break
    assert results.keys() == wanted


def test_with_sampled_chance_expand_turn_goes_on_through_the_bonus_tile():
    # One kind of bonus tile leaves the core's generator and the reference's draw the same card.
    changes = {
        "landscape_tiles": tiles([["B B"]] * 32),
        "bonus_tiles": [{"name": "distillery", "space": "D", "count": 2}],
        "hometowns.h1.front": ["H H H G", "H H H M", ". . M ."],
        "hometowns.h1.back": ["H H H G", "H H H M", ". . M ."],
        "whiskey_track.1.wooden_sheep": True,
    }
    step = Lockstep(load(changes, hometowns=["h1", "h2"]), seed=0)
    assert step.compare_turn("sampled") > 10 * step.compare_turn("explicit")


@pytest.mark.soak
@both_versions
@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("seed", range(100, 103))
def test_many_games_agree(players, seed, version):
    policy, options = greedy if seed % 3 else uniform, {"rules_version": version}
    Lockstep(lowlands.load("tipperary", players, **options), seed).play(policy, others=6)
    for index in range(3):
        name = f"{seed} {players} {index} {version}"
        Lockstep(eventful(name, players, **options), seed).play(policy, others=3)
        Lockstep(distilling(name, **options), seed).play(greedy, others=3)


def longest_game(town):
    """Each of seat 0's tiles is six spaces long and earns a bonus tile and a tower."""
    changes = {
        "landscape_tiles": tiles([["B B R R R P1"]] * 13 + [["S1"]] * 19),
        "bonus_tiles": [{"name": "pasture", "space": "P2", "count": 12}],
        "hometowns.h1.front": town,
        "hometowns.h1.back": town,
    }

    def draw(deck, earlier, counts):
        # The wheel always gives seat 0 area 0, which is filled first.
        for_seat_0 = earlier < 2 or (earlier >= 10 and earlier % 2 == 0)
        return max(counts) if deck == "bag" and not for_seat_0 else min(counts)

    return Lockstep(load(changes, hometowns=["h1", "h2"]), seed=0, draw=draw)


def stretch(step, heading):
    """Seat 0 always places as far as it can in the direction that `heading(round)` gives."""
    while not step.state.is_terminal:
        placements = step.state.placements()
        if step.state.current_player != 0:
            step.advance(placements[0])
            continue
        step.compare_choices()
        reach = (placements["cells"] @ np.array(heading(step.state.round))).max(axis=1)
        step.advance(placements[reach.argmax()])
        step.compare_scores()
    assert len(step.position.players[0].display) == 9 + 12 * 6 + 12 + 12
    return step.position.players[0].display


@pytest.mark.parametrize(
    ("town", "heading", "furthest"),
    [
        pytest.param(WIDE_TOWN, (1, 0), 100, id="east"),
        pytest.param(WIDE_TOWN, (-1, 0), 96, id="west"),
        pytest.param(TALL_TOWN, (0, 1), 100, id="south"),
        pytest.param(TALL_TOWN, (0, -1), 96, id="north"),
    ],
)
def test_a_display_stretched_as_far_as_any_tiles_allow_agrees(town, heading, furthest):
    display = stretch(longest_game(town), lambda _: heading)
    assert max(np.dot(cell, heading) for cell in display) == furthest


@pytest.mark.parametrize(("first", "then"), [((1, 0), (0, -1)), ((0, 1), (-1, 0))])
def test_a_display_stretched_two_ways_agrees(first, then):
    display = stretch(longest_game(WIDE_TOWN), lambda number: first if number <= 8 else then)
    shorter, longer = sorted(np.ptp(list(display), axis=0) + 1)
    assert shorter > 32
    assert longer > 57
    assert ref.largest_rectangle(display) > 32


@pytest.mark.soak
@pytest.mark.parametrize("heading", [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1)])
def test_the_shipped_tiles_stretched_agree(heading):
    def furthest(state, rng):
        placements = state.placements()
        return placements[(placements["cells"] @ np.array(heading)).max(axis=1).argmax()]

    Lockstep(lowlands.load("tipperary"), seed=1).play(furthest, others=10)
