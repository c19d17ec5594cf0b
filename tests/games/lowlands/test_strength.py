"""The bots' marks. docs/games/lowlands.md has the figures of the long matches."""

import pytest

import lowlands


def lower_bound(players, bots, games):
    """The low end of the 95% interval of the first bot's share of the wins."""
    results = lowlands.tournament(lowlands.load("lowlands", players), bots, games=games, seed=0)
    return results.standings()[0].wins.low


def test_greedy_beats_three_random_bots():
    assert lower_bound(4, ["greedy", "random", "random", "random"], 160) > 0.85


@pytest.mark.soak
def test_the_search_beats_three_greedy_bots():
    assert lower_bound(4, ["ismcts:iterations=2000", "greedy", "greedy", "greedy"], 400) > 0.5


@pytest.mark.soak
def test_a_longer_search_beats_a_shorter_one():
    assert lower_bound(2, ["ismcts:iterations=4000", "ismcts:iterations=400"], 200) > 0.6


@pytest.mark.soak
def test_looking_ahead_beats_the_first_level():
    assert lower_bound(2, ["expert:level=2", "expert:level=1"], 200) > 0.55
