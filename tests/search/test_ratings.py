import lowlands
from search.sample_bots import First


def test_a_tie_between_new_bots_moves_neither_rating():
    # openskill before 6.2 gets this wrong, so the test holds its floor.
    game = lowlands.load("tipperary", 2, rules_version=1)
    results = lowlands.tournament(game, [First, First], 1)
    assert results.returns.tolist() == [[0.5, 0.5]]
    assert [standing.rating.mu for standing in results.standings()] == [25, 25]
