"""Whole games against the independent reference: outcomes, positions, odds and scores."""

import pytest

import lowlands
from games.lowlands.lockstep import DECISIONS, Lockstep
from games.lowlands.sets import scrambled_game


@pytest.mark.parametrize(("players", "first_game"), [(2, True), (4, False)])
def test_the_standard_set_agrees(players, first_game):
    Lockstep(
        lowlands.load("lowlands", players, first_game=first_game, rules_version=1), seed=players
    ).run()


def test_scrambled_sets_agree_on_every_kind_of_decision():
    decided = set()
    for seed in range(5):
        lockstep = Lockstep(scrambled_game(seed, 2 + seed % 3, rules_version=1), seed)
        lockstep.run()
        decided |= lockstep.decided
    assert decided == {*DECISIONS.values(), "spare_cards"}


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(100, 124))
def test_many_standard_games_agree(seed):
    Lockstep(
        lowlands.load("lowlands", 2 + seed % 3, first_game=seed % 4 == 0, rules_version=1), seed
    ).run()


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(100, 220))
def test_many_scrambled_games_agree(seed):
    Lockstep(scrambled_game(seed, 2 + seed % 3, rules_version=1), seed).run()
