"""The bots on positions with one clearly best plan, and over whole games."""

import pytest

import lowlands
from games.rising_tide.tables import board

PURPLE = ["Fryslân", "Noorderzijlvest", "Flevoland", "Flevoland"]
OTHERS = ["Deltawerken", "Normaliseringswerken", "Ruimte voor de Rivier"]


def play_to_the_draw(state, spec):
    bot = lowlands.bot(spec)
    while state.current_player >= 0:
        state.apply(bot.choose(state.view(state.current_player)))
    return state


@pytest.mark.parametrize("spec", ["greedy", "ismcts:iterations=300"])
def test_a_win_in_four_actions_is_found(spec):
    hands, roles = [PURPLE, ["Kennemerland"]], ["Pump Operator", "Carpenter"]
    state = board("Kennemerland  @1", hands, roles, structures=OTHERS)
    assert play_to_the_draw(state, spec).ending == "won"


def test_the_dike_that_holds_back_the_sea_is_kept():
    state = board(
        "Walcheren  | -Zeeuws-Vlaanderen",
        step="dikes_fail",
        prompt="dike_failure_card",
        dike_failures_left=2,
        sea_level_space=3,
    )
    state.apply("fail Walcheren")
    assert play_to_the_draw(state, "greedy").spaces["Walcheren"].dikes["Noordzee"] == 1


def test_a_set_that_is_complete_is_not_discarded():
    hand = [*PURPLE, "Markerwaard", "Betuwe", "Walcheren", "West-Brabant"]
    state = board("", [hand, []], step="dikes_fail", prompt="hand_limit", dike_failures_left=2)
    assert set(hand[:5]) <= set(play_to_the_draw(state, "greedy").seats[0].hand)


def win_rate(games):
    game = lowlands.load("rising-tide", players=2, difficulty="Introductory")
    return lowlands.tournament(game, ["greedy"] * 2, games=games, seed=0).returns.mean()


def test_greedy_wins_most_introductory_games():
    assert win_rate(7) > 0.5


@pytest.mark.soak
def test_greedy_wins_well_over_half_of_introductory_games():
    assert win_rate(200) > 0.75
