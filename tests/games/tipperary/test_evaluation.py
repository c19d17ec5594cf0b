"""What the learned evaluation and the bots know for certain, and how they take odd displays."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lowlands
from games.tipperary.tables import AREAS, Sketch, table
from support import mover

PLAIN = Sketch("S1").player
# A tower in the fifth row makes 5 by 5. One in the fourth makes 6 by 4 and encloses the hometown.
RAGGED = {
    "side": "front",
    "display": [
        "M M M  M  M  M  M",
        "M H H  H  S1 S1 M",
        "M H H  H  S1 M  M",
        "M M M  M  M  .  .",
        "M M M  M  .  .  .",
    ],
}


def at_the_towers(player, towers):
    areas = [AREAS[0][:1], AREAS[1][:1], *AREAS[2:]]
    seats = [player | {"towers": towers}, PLAIN]
    return table(seats, round=12, wheel=None, areas=areas, phase="tower", seat=0)


def expected_score(player, changes=()):
    return table([player, PLAIN], changes).evaluate().scores[0]


def test_once_the_tiles_are_placed_the_expected_score_is_that_of_the_best_towers():
    chances, scores = at_the_towers(RAGGED, 1).evaluate()
    # Area, exploration and stone circles.
    assert scores[0] == 24 + 5 + 3
    assert chances[0] > 0.95


@pytest.mark.parametrize("spec", ["greedy", "expert:level=1", "expert:level=2"])
@pytest.mark.parametrize("towers", [1, 2, 3])
def test_a_bot_makes_the_most_of_its_towers(spec, towers):
    state, bot = at_the_towers(RAGGED, towers), lowlands.bot(spec)
    best = max(end.scores()[0] for end in state.expand_turn().states)
    while not state.is_terminal:
        state.apply(bot.choose(mover(state)))
    assert state.scores()[0] == best


def test_a_stone_circle_counts_for_its_points():
    gain = expected_score(Sketch("S4").player) - expected_score(Sketch("S1").player)
    assert gain == pytest.approx(3, abs=1e-3)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (Sketch("P2 P2 P2 G").player, Sketch("P2 G P2 P2").player),
        (Sketch("R R M M").player, Sketch("M M M M").player),
        (Sketch("M M M M").player | {"towers": 2}, Sketch("M M M M").player),
        (Sketch("M M M M").player | {"barrel": 3}, Sketch("M M M M").player),
    ],
    ids=["one flock", "two ruins", "towers", "whiskey"],
)
def test_what_will_bring_points_raises_the_expected_score(better, worse):
    assert expected_score(better) > expected_score(worse)


def test_a_display_is_judged_by_its_own_set_whatever_was_judged_before():
    rich = {"scoring.exploration": 20}
    player = RAGGED | {"towers": 1}
    with ThreadPoolExecutor(1) as fresh:
        alone = fresh.submit(expected_score, player, rich).result()
    assert expected_score(player) + 10 < expected_score(player, rich) == alone


def test_a_display_may_reach_beyond_what_the_bots_look_at():
    state = table([Sketch(" ".join(["P1", "G", "R", "B"] * 6)).player, PLAIN])
    chances, scores = state.evaluate()
    assert np.isfinite(scores).all()
    assert chances.sum() == pytest.approx(1, abs=1e-3)
    assert lowlands.bot("expert").choose(mover(state)) in state.legal_moves()
