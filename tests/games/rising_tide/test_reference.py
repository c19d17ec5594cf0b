"""The core against the independent reference, over whole games."""

from collections import Counter

import pytest

import lowlands
from games.rising_tide.lockstep import SORTS, Lockstep, compare_game
from games.rising_tide.sets import EMPTY_HANDS, EVENTFUL, SHORT_TURNS, STANDARD, mixed_game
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


@pytest.mark.parametrize("actions", [3, pytest.param(4, marks=pytest.mark.soak)])
def test_a_turns_actions_have_the_results_of_the_reference(actions):
    roles = ("Sanitation Engineer", "Carpenter")
    tree = components.changed(EMPTY_HANDS, {"rules.actions": actions})
    pair = Lockstep(lowlands.load("rising-tide", 2, tree, roles=roles), 0)
    while pair.state.prompt != "action":
        pair.play(*next(iter(pair.moves_by_sort().items())))
    found = pair.state.expand_turn()
    assert max(len(found.line(number)) for number in range(len(found))) >= actions
    assert {state.step for state in found.states} == {"draw"}
    pair.compare_turn()


def test_turns_with_events_stations_and_full_hands_have_the_results_of_the_reference():
    pair, met = Lockstep(lowlands.load("rising-tide", 3, SHORT_TURNS), 0), Counter()
    compared = Counter()
    while not pair.state.is_terminal:
        found, prompt = pair.state.expand_turn(limit=80), pair.state.prompt
        if found.complete[0] and compared[prompt] < 6:
            pair.compare_turn()
            compared[prompt] += 1
        sorts = pair.moves_by_sort()
        sort = min(sorts, key=met.__getitem__)
        pair.play(sort, sorts[sort])
        met[sort] += 1
    assert {"action", "event", "hand_limit", "failing_dike"} <= compared.keys()


@pytest.mark.soak
def test_many_games_agree_on_every_sort_of_move():
    met = Counter()
    for seed in range(8, 72):
        compare_game(mixed_game(seed), seed, met, skill=0.9 if seed >= 64 else 0)
    events = [event["name"] for event in STANDARD["events"]]
    endings = ["won", "no_water_cubes"]
    for name in [*SORTS.values(), *events, *endings, "operate pump", "pass", "end actions"]:
        assert met[name] > 0, name
