"""The games and positions on which the core and the reference are compared in every run."""

from functools import cache

import lowlands
from games.lowlands.lockstep import Lockstep
from games.lowlands.parts import COMBINATIONS, parts_game
from games.lowlands.sets import scrambled_game
from games.lowlands.tables import typed

SCRAMBLED_SEEDS = range(6)
PARTS_SEEDS = range(8)
# All that adds to a fence action in the standard set. With the 4, it has nine points.
FENCER = {"laborers": ["fences", "fences"], "farmer_tokens": 1, "tiles": {"e1": "tool_shed"}}
FENCERS_HANDS = [{"wood": 9}, {"wood": 3, "clay": 4}, {"stone": 1}, {}]


def settings(seed):
    return {"players": 2 + seed % 3, "rules_version": 1 + seed % 2, "first_game": seed % 4 == 0}


@cache
def standard_lockstep(seed):
    return Lockstep(lowlands.load("lowlands", **settings(seed)), seed).run()


@cache
def scrambled_lockstep(seed):
    return Lockstep(scrambled_game(seed, **settings(seed)), seed).run()


def lockstep_with(seed, wanted):
    return Lockstep(parts_game(seed, wanted=wanted, **settings(seed)), seed, building=0.4).run()


@cache
def parts_lockstep(seed):
    return lockstep_with(seed, COMBINATIONS)


def is_small(node, limit):
    return node.state.expand_turn(limit=limit).complete.all()


def entered(*farms, players=2, rules_version=2, components=None, **table):
    """(lockstep, node, position) for a typed position."""
    game = lowlands.load("lowlands", players, components, rules_version=rules_version)
    lockstep = Lockstep(game, seed=0)
    state = game.state_from_dict(typed(game, *farms, **table)).copy(chance="explicit")
    return lockstep, *lockstep.enter(state)


def after_placing(move, farm):
    lockstep, node, position = entered(farm)
    start, _ = lockstep.play(node, lockstep.game.parse_move(move))
    return next(pair for pair in lockstep.all_outcomes(node, position) if pair[0] == start)


@cache
def longest_fence_actions():
    """A lockstep whose history is fence actions of nine points, with fewer and fewer cards."""
    lockstep = entered()[0]
    for hand in FENCERS_HANDS * 2:
        lockstep.decide(*after_placing("farmer 4+2 fences", {**FENCER, "hand": hand}))
    return lockstep


@cache
def rare_decisions():
    """A lockstep whose history is a forced pass, and a fence that costs nothing."""
    stuck = {"coins": 0, "placed_farmers": {"draw": [3], "market": [4]}}
    lockstep, node, position = entered(stuck, {"placed_farmers": {"draw": [3, 4]}})
    lockstep.decide(node, position)
    lockstep.decide(
        *after_placing("farmer 2 fences", {"tiles": {"a1": "fence_makers_shed"}, "sheep": 0})
    )
    return lockstep
