"""The core against the independent reference, over whole games."""

from collections import Counter

import pytest

import lowlands
from games.rising_tide.lockstep import SORTS, compare_game
from games.rising_tide.sets import EVENTFUL, STANDARD, mixed_game
from lowlands import components


@pytest.mark.parametrize("seed", range(8))
def test_a_game_agrees(seed):
    compare_game(mixed_game(seed), seed, Counter())


def test_chosen_roles_and_objectives_agree():
    game = lowlands.load(
        "rising-tide",
        players=2,
        components=EVENTFUL,
        roles=["Sanitation Engineer", "Pump Operator"],
        objectives=["Watersnood", "Randstad", "Afsluitdijk", "Biesbosch"],
    )
    compare_game(game, 0, Counter())


@pytest.mark.parametrize(
    ("ending", "changes"),
    [
        ("no_player_cards", {"cards.region_cards_per_region": 1}),
        ("population_loss", {"rules.population_loss_limit": 1}),
    ],
)
def test_a_rare_ending_agrees(ending, changes):
    tree = components.changed(STANDARD, {"pieces.water_cubes": 100, **changes})
    objectives = ["Wadlopen", "Randstad", "Farmhands", "Biesbosch"]
    game, met = lowlands.load("rising-tide", 2, tree, objectives=objectives), Counter()
    compare_game(game, 0, met)
    assert met[ending] == 1


@pytest.mark.soak
def test_many_games_agree_on_every_sort_of_move():
    met = Counter()
    for seed in range(8, 72):
        compare_game(mixed_game(seed), seed, met, skill=0.9 if seed >= 64 else 0)
    events = [event["name"] for event in STANDARD["events"]]
    endings = ["won", "no_water_cubes"]
    for name in [*SORTS.values(), *events, *endings, "operate pump", "pass", "end actions"]:
        assert met[name] > 0, name
