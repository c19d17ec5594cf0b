"""The bots' strength, and what the estimated tiles score in good play."""

import numpy as np
import pytest

import lowlands

GAME = lowlands.load("tipperary")
RULEBOOK_EXAMPLE = {"area": 56, "sheep": 12, "exploration": 5, "whiskey": 10, "stone_circles": 7}


def least_share(bots, games):
    """The low end of the 95% interval of the first bot's share of the wins."""
    return lowlands.tournament(GAME, bots, games=games, seed=1).standings()[0].wins.low


def test_greedy_beats_random():
    assert least_share(["greedy", "random"], 200) > 0.95


@pytest.mark.soak
def test_a_longer_search_beats_a_shorter_one():
    assert least_share(["ismcts", "ismcts:iterations=50"], 200) > 0.5


def test_good_play_scores_like_the_rulebooks_example_in_every_category():
    bot, sheets = lowlands.bot("greedy"), []
    for seed in range(100):
        state = GAME.new_state(seed)
        while not state.is_terminal:
            state.apply(bot.choose(state.view(state.current_player)))
        sheets += state.score_sheet()
    means = {name: np.mean([sheet[name] for sheet in sheets]) for name in RULEBOOK_EXAMPLE}
    assert means == pytest.approx(RULEBOOK_EXAMPLE, rel=0.35)
    assert sum(means.values()) == pytest.approx(90, abs=4)


@pytest.mark.soak
def test_the_expert_beats_greedy():
    assert least_share(["expert", "greedy"], 400) > 0.5
