"""Ratings and the sequential test, on simulated duels whose true odds are known."""

import math

import numpy as np
import pytest

import lowlands
from lowlands.tournaments import Sprt, elo
from lowlands.tournaments.elo import Duels


def chance(lead):
    return 1 / (1 + 10 ** (-lead / 400))


def duels(*rows):
    deals, first, second, ahead = np.array(rows).T
    return Duels(deals.astype(int), first.astype(int), second.astype(int), ahead.astype(float))


def test_odds_of_ten_to_one_are_400_points():
    high, low = elo.ratings(duels(*((deal, 0, 1, deal % 11 > 0) for deal in range(11_000))), 2)
    assert high.mean == pytest.approx(200, abs=0.2)
    assert low.mean == pytest.approx(-200, abs=0.2)
    # The standard error of a binomial's log-odds, of which each rating has half.
    error = math.sqrt(1 / 10_000 + 1 / 1000) * 400 / math.log(10) / 2
    assert high.high - high.mean == pytest.approx(1.96 * error, rel=0.01)


def test_bots_that_never_met_are_rated_through_those_that_did():
    rows = [(deal, deal % 2, deal % 2 + 1, deal // 2 % 4 > 0) for deal in range(8000)]
    means = [rating.mean for rating in elo.ratings(duels(*rows), 3)]
    assert means == pytest.approx(400 * math.log10(3) * np.array([1, 0, -1]), abs=0.5)


def test_a_sweep_has_a_finite_rating_and_a_bot_without_games_a_wide_one():
    winner, loser, idle = elo.ratings(duels(*((deal, 0, 1, 1) for deal in range(50))), 3)
    assert 0 < winner.mean < 1000
    assert loser.mean == pytest.approx(-winner.mean)
    assert idle.low < loser.mean < winner.mean < idle.high


@pytest.mark.parametrize("copies", [1, 3])
def test_the_intervals_cover_the_truth_even_if_a_deal_repeats_its_duel(copies):
    rng, truth, covered = np.random.default_rng(copies), np.array([150, 50, -50, -150]), []
    first, second = (np.tile(side, 40) for side in np.triu_indices(4, 1))
    for _ in range(200):
        ahead = rng.random(len(first)) < chance(truth[first] - truth[second])
        columns = np.arange(len(first)), first, second, ahead.astype(float)
        found = elo.ratings(Duels(*(np.repeat(column, copies) for column in columns)), 4)
        covered += [low <= real <= high for (_, low, high), real in zip(found, truth, strict=True)]
    assert 0.93 <= np.mean(covered) <= 0.975


def pairs(rng, share, luck, count):
    """Of two games. With the chance `luck` the deal decides, and each bot wins one."""
    skill = 0.5 + (share - 0.5) / (1 - luck)
    return np.where(rng.random(count) < luck, 0.5, rng.binomial(2, skill, count) / 2)


@pytest.mark.parametrize("luck", [0, 0.5])
@pytest.mark.parametrize("test", [Sprt(), Sprt(-30, 30, 0.02, 0.1), Sprt(0, 150)], ids=repr)
def test_a_sequential_test_errs_as_seldom_as_it_says(test, luck):
    rng, runs = np.random.default_rng(0), 2000
    for lead, wrong, rate in [(test.elo0, "H1", test.alpha), (test.elo1, "H0", test.beta)]:
        verdicts = [test.judge(pairs(rng, chance(lead), luck, 1500)).accepted for _ in range(runs)]
        assert verdicts.count(None) < runs / 500
        # A short test passes its bound by far, and so errs less often than it may.
        least = rate / 4 if test.elo1 < 100 else 0
        assert least < verdicts.count(wrong) / runs < rate + 2 * math.sqrt(rate / runs)


def test_equal_play_is_h0_and_a_sweep_h1_but_neither_at_once():
    even, sweep = (Sprt().judge(np.full(100, share)) for share in (0.5, 1))
    assert (even.accepted, sweep.accepted) == ("H0", "H1")
    assert min(even.deals, sweep.deals) > 15
    assert (even.lower, even.upper) == pytest.approx((-math.log(19), math.log(19)))
    assert Sprt().judge(np.zeros(0))[:3] == (None, 0, 0)


@pytest.mark.parametrize(
    "settings", [{"elo0": 50}, {"elo1": math.nan}, {"alpha": 0}, {"beta": 0.5}, {"elo0": -1e9}]
)
def test_a_test_that_makes_no_sense_is_refused(settings):
    with pytest.raises(lowlands.LowlandsError, match=next(iter(settings))):
        Sprt(**settings)
