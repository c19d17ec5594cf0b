"""The bots' marks. docs/games/lowlands.md has the figures of the long matches."""

import pytest

import lowlands


def lower_bound(players, bots, games):
    """Of the first bot's share of the wins: Wilson's 95% interval."""
    results = lowlands.tournament(lowlands.load("lowlands", players), bots, games=games, seed=0)
    share, z = results.returns[:, 0].mean(), 1.96
    spread = z * (share * (1 - share) / games + z**2 / (4 * games**2)) ** 0.5
    return (share + z**2 / (2 * games) - spread) / (1 + z**2 / games)


def test_greedy_beats_three_random_bots():
    assert lower_bound(4, ["greedy", "random", "random", "random"], 60) > 0.85


@pytest.mark.soak
def test_the_search_beats_three_greedy_bots():
    assert lower_bound(4, ["ismcts:iterations=2000", "greedy", "greedy", "greedy"], 400) > 0.5


@pytest.mark.soak
def test_a_longer_search_beats_a_shorter_one():
    assert lower_bound(2, ["ismcts:iterations=20000", "ismcts:iterations=2000"], 200) > 0.6
