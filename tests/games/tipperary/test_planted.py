"""The lockstep catches a core that drops or adds a move of any kind, or plays the other version."""

import copy
from dataclasses import replace
from functools import partial

import pytest

import lowlands
from games.tipperary.lockstep import Lockstep, greedy, moves_of, stepwise
from games.tipperary.sets import distilling
from planting import Added, Dropped, Planted, Trials, unplanted

PIECES = ("tile", "wooden_sheep", "bonus_tile", "tower")
# Each kind of move, with the stages at which it can be legal.
KINDS = {
    "tile .*": {"tile"},
    "take bonus tile": {"wooden_sheep"},
    "stop": {"tower"},
    "row .*": {"tile, chosen", *PIECES[1:]},
    "column .*": {f"{piece}, in a row" for piece in PIECES},
}


class PlantedEverywhere(Planted):
    """The array of placements lacks a dropped move too, so only the reference can tell."""

    def placements(self):
        placements, offered = self.real.placements(), set(stepwise(self))
        return placements[[moves in offered for moves in moves_of(placements)]]


def stage(state):
    if state.turn.row is not None:
        return f"{state.phase}, in a row"
    return "tile, chosen" if state.turn.tile else str(state.phase)


def compare(step, placement, state):
    step.state = state
    step.compare_choices()
    step.compare_outcomes(placement)


@pytest.fixture(scope="module")
def trials():
    trials = Trials(stage, PlantedEverywhere)
    for seed in range(4):
        step = Lockstep(distilling(seed), seed)
        while not step.state.is_terminal:
            placement = greedy(step.state, step.rng)
            trials.add(step.state, partial(compare, copy.copy(step), placement))
            step.advance(placement)
    return trials


def test_the_kinds_are_all_the_moves():
    assert not unplanted(lowlands.load("tipperary"), KINDS)


@pytest.mark.parametrize("kind", KINDS)
def test_a_dropped_move_is_caught(trials, kind):
    assert trials.require_caught(Dropped, kind) == KINDS[kind]


@pytest.mark.parametrize("kind", KINDS)
def test_an_added_move_is_caught(trials, kind):
    always_legal = {"tower"} if kind == "stop" else set()
    assert trials.require_caught(Added, kind) == set().union(*KINDS.values()) - always_legal


@pytest.mark.parametrize(("core", "reference"), [(1, 2), (2, 1)])
def test_the_other_versions_sheep_are_caught(core, reference):
    step = Lockstep(distilling(1, rules_version=core), seed=1)
    step.position = replace(step.position, rules_version=reference)
    with pytest.raises(AssertionError):
        step.play(greedy, others=3)
    assert step.position.phase == "bonus_tile"
