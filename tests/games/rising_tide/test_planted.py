"""The lockstep catches a core that drops or adds a move of any kind."""

import copy
from collections import Counter
from functools import partial

import pytest

import lowlands
from games.rising_tide.lockstep import DECISIONS, Lockstep
from games.rising_tide.sets import mixed_game
from planting import Added, Dropped, Trials, unplanted

VERBS = """drive sail charter return embark pump dike give take construct populate direct send
reclaim play pass discard remove region seat card done"""
KINDS = [f"{verb}( .*)?" for verb in VERBS.split()]
KINDS += [
    f"build {what}" for what in ("port", "pumping station", "free port", "free pumping station")
]
DETAILS = "payment dike cube spare_dike spare_building region seat other_seat card other_card"
PROMPTS = {*DECISIONS, *DETAILS.split()}


def compare(pair, sort, focus, state):
    pair.state = state
    return pair.compare(sort, pair.moves_by_sort()[sort], focus)


@pytest.fixture(scope="module")
def trials():
    """Every move of three games that between them ask every question."""
    trials = Trials(lambda state: str(state.prompt))
    for seed in (5, 20, 23):
        pair, met = Lockstep(mixed_game(seed), seed), Counter()
        while not pair.state.is_terminal:
            sorts = pair.moves_by_sort()
            sort = min(sorts, key=met.__getitem__)
            trial = partial(compare, copy.copy(pair), sort, pair.pick_focus(sort))
            core, reference = trials.add(pair.state, trial)
            chosen = pair.rng.choice(list(core))
            (state, pair.draws), pair.position = core[chosen], reference[chosen]
            pair.state = state.real
            met[sort] += 1
    return trials


def test_the_trials_have_every_kind_of_move_and_every_prompt(trials):
    assert not unplanted(lowlands.load("rising-tide"), KINDS)
    assert trials.stages == PROMPTS


@pytest.mark.parametrize("kind", KINDS)
def test_a_dropped_or_added_move_is_caught_at_every_prompt(trials, kind):
    dropped, added = (trials.require_caught(sort, kind) for sort in (Dropped, Added))
    assert dropped
    assert dropped | added == PROMPTS
