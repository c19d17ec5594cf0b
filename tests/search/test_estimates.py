import math

import numpy as np
import pytest

from lowlands.tournaments.estimates import Estimate, Sample, Share


def alone(values, **how):
    return Sample.of(np.arange(len(values)), np.array(values, float), **how)


@pytest.mark.parametrize(
    ("count", "student"), [(2, 12.706), (5, 2.776), (6, 2.571), (11, 2.228), (121, 1.980)]
)
def test_unpaired_games_get_students_interval(count, student):
    values = np.arange(count) ** 2
    mean, low, high = alone(values).estimate()
    margin = student * values.std(ddof=1) / math.sqrt(count)
    assert mean == pytest.approx(values.mean())
    assert (mean - low, high - mean) == pytest.approx((margin, margin), rel=1e-3)


def test_unpaired_wins_get_wilsons_interval():
    # Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263.
    share = alone([1] * 81 + [0] * 182, is_share=True).estimate()
    assert share == pytest.approx((81 / 263, 0.2553, 0.3662), abs=5e-4)


@pytest.mark.parametrize("is_share", [False, True])
def test_repeating_each_deal_adds_no_confidence(is_share):
    values = np.array([1, 0, 0, 1, 1, 0, 1, 1.0])
    repeated = Sample.of(np.arange(32) // 4, values.repeat(4), is_share=is_share)
    assert repeated.estimate() == pytest.approx(alone(values, is_share=is_share).estimate())


def test_luck_that_cancels_within_a_deal_narrows_the_interval_but_not_to_nothing():
    wins = np.tile([1.0, 0.0], 100)
    paired = Sample.of(np.arange(200) // 2, wins, is_share=True).estimate()
    assert 0.51 < paired.high < 0.53 < alone(wins, is_share=True).estimate().high
    assert 0.95 < alone([1] * 100, is_share=True).estimate().low < 0.97


@pytest.mark.parametrize("deal_matters", [0.0, 0.7])
@pytest.mark.parametrize("truth", [0.1, 0.5])
def test_intervals_cover_the_truth_19_times_in_20(truth, deal_matters):
    rng, deals = np.random.default_rng(1), np.arange(240) // 4
    covered = np.zeros(3)
    for _ in range(400):
        shared = rng.random(60)[deals]
        first, second = np.where(rng.random((2, 240)) < deal_matters, shared, rng.random((2, 240)))
        wins = Sample.of(deals, first < truth, is_share=True)
        better = Sample.of(deals, second < truth + 0.1, is_share=True)
        found = wins.estimate(), better.minus(wins), Sample.of(deals, first).estimate()
        covered += [e.low <= x <= e.high for e, x in zip(found, (truth, 0.1, 0.5), strict=True)]
    assert ((covered / 400 > 0.92) & (covered / 400 < 0.985)).all(), covered / 400


def test_a_paired_difference_drops_the_luck_of_the_deal():
    luck = np.array([10.0, 90, 40, 70])
    assert alone(luck + 3).minus(alone(luck)) == pytest.approx((3, 3, 3))


def test_one_deal_bounds_nothing():
    assert alone([4]).estimate().to_dict() == {"mean": 4, "low": None, "high": None}
    assert alone([1], is_share=True).estimate() == (1, 0, 1)
    assert str(alone([4]).estimate()) == "4.00"


def test_estimates_print_in_their_unit():
    assert str(Share(0.5, 0.25, 0.756)) == "50.0% [25.0%, 75.6%]"
    assert Estimate(1, -1e-9, 2).text("+") == "+1.00 [+0.00, +2.00]"
