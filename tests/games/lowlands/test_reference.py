"""Whole games against the independent reference: outcomes, views, odds, scores and turns."""

from itertools import product

import pytest

import lowlands
from games.lowlands import played
from games.lowlands.lockstep import Lockstep
from games.lowlands.summaries import ALIASES, DECISIONS

# Follow-up actions come only with the sets of test_reference_parts.py.
KINDS = {*DECISIONS.values(), *ALIASES} - {"follow_up"}


@pytest.mark.parametrize("seed", [0, 1])
def test_the_standard_set_agrees(seed):
    played.standard_lockstep(seed)


def test_scrambled_sets_agree_on_every_kind_of_decision():
    decided = {
        position.pending[0].kind
        for seed in played.SCRAMBLED_SEEDS
        for _, position in played.scrambled_lockstep(seed).history
    }
    assert decided == KINDS


def test_the_longest_fence_actions_agree():
    assert played.longest_fence_actions().most_fences == 9


def compare_turns(lockstep, limit, every=1):
    """Compares the turns of up to `limit` results, and gives the decisions that they start at."""
    kinds = set()
    for node, position in lockstep.history[::every]:
        if played.is_small(node, limit):
            lockstep.compare_turn(node, position)
            kinds.add(position.pending[0].kind)
    return kinds


def test_expand_turn_agrees_from_every_kind_of_decision():
    locksteps = list(map(played.scrambled_lockstep, played.SCRAMBLED_SEEDS))
    kinds = set().union(*(compare_turns(lockstep, limit=30) for lockstep in locksteps))
    # Some kinds never have so few results, so one of the smallest stands for each.
    for limit, lockstep in product([100, 300, 1000, 3000], locksteps):
        for node, position in lockstep.history:
            if (kind := position.pending[0].kind) not in kinds and played.is_small(node, limit):
                lockstep.compare_turn(node, position)
                kinds.add(kind)
    assert kinds == KINDS


@pytest.mark.parametrize(
    ("players", "rules_version", "placed", "farm"),
    [
        (2, 2, [3, 4], {"hand": {"wood": 2}, "dike_steps": 3}),
        (3, 1, [2, 3], {"hand": {}}),
        (4, 2, [3, 4], {"hand": {"stone": 1}, "tiles": {"b2": "inn"}}),
    ],
)
def test_expand_turn_gives_each_result_of_a_whole_turn_once(players, rules_version, placed, farm):
    farm = {**farm, "placed_farmers": {"market": placed}}
    others = [{"placed_farmers": {"draw": [2, 3]}}] * (players - 1)
    lockstep, node, position = played.entered(
        farm, *others, players=players, rules_version=rules_version
    )
    assert any(lockstep.names[move].endswith("fences") for move in node.state.legal_moves())
    ours, theirs = lockstep.compare_turn(node, position)
    assert ours == theirs


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(100, 124))
def test_many_standard_games_agree(seed):
    lockstep = played.standard_lockstep.__wrapped__(seed)
    assert compare_turns(lockstep, 5000, 5)
    # A whole turn seldom has so few results, so one of the game's smallest is compared too.
    whole = [pair for pair in lockstep.history if pair[1].pending[0].kind == "place_farmer"]
    limits = [1000 * 2**doublings for doublings in range(8)]
    small = (pair for limit, pair in product(limits, whole) if played.is_small(pair[0], limit))
    lockstep.compare_turn(*next(small))


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(100, 220))
def test_many_scrambled_games_agree(seed):
    assert compare_turns(played.scrambled_lockstep.__wrapped__(seed), 500, 5)


@pytest.mark.soak
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_first_game_agrees_under_the_newer_rules(players):
    """`played.settings` gives a first game only the older ones."""
    game = lowlands.load("lowlands", players, first_game=True, rules_version=2)
    Lockstep(game, seed=players).run()
