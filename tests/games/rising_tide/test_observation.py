"""Each section of an observation holds what its name says."""

from collections import Counter
from typing import get_args

import numpy as np
import pytest

import lowlands
from games.rising_tide.sets import SCARCE, STANDARD
from lowlands.rising_tide.parts import Ending
from support import walk


def names(tables):
    return [table["name"] for table in tables]


def spaces_of(elevation):
    return names(space for space in STANDARD["map"]["spaces"] if space["elevation"] == elevation)


LOW = spaces_of("low")
BASINS = LOW + spaces_of("sea")
SPACES = BASINS + spaces_of("high")
LOCATIONS = names(border for border in STANDARD["map"]["borders"] if border["dike_location"])
STRUCTURES, EVENTS = names(STANDARD["structures"]), names(STANDARD["events"])
CARDS = LOW + EVENTS
STEPS = ["setup", "actions", "operate_pumps", "draw", "storms", "dikes_fail", "water_flows", "over"]
PROMPTS = [
    *("none", "objective", "role", "player_card", "dike_failure_card", "action", "event"),
    *("hand_limit", "failing_dike", "payment", "dike", "spare_dike", "spare_building", "cube"),
    *("region", "seat", "other_seat", "card", "other_card"),
]
TASKS = [
    *(None, "Build Dike", "Build Port", "Build Pumping Station", "Expand Population"),
    *("Operate Pumps", "Director", "Hydraulic Engineer", "Pump Operator", "Warehouse Manager"),
    *STRUCTURES,
    *EVENTS,
]


def tally(items, order):
    counts = Counter(items)
    return [counts[name] for name in order]


def padded(numbers, size):
    return [*numbers, *[0] * (size - len(numbers))]


def expected_sections(position, observer):
    derived, deck, pending = position["derived"], position["player_deck"], position["pending"]
    players = len(position["seats"])
    order = [(observer + place) % players for place in range(players)]
    seats = [position["seats"][seat] for seat in order]
    objectives = names(STANDARD["objectives"])
    layers = [count for layer in position["dike_failure_deck"] for count in tally(layer, LOW)]
    tallied = {
        "water": BASINS,
        "population": LOW,
        "dikes": LOCATIONS,
        "ports": SPACES,
        "pumping_stations": SPACES,
        "structures": STRUCTURES,
        "objectives": objectives,
        "player_discards": CARDS,
        "dike_failure_discards": LOW,
        "shielded": BASINS,
        "operated": BASINS,
    }
    one_hot = {"active_seat": order, "actor": order, "step": STEPS, "prompt": PROMPTS}
    numbers = ["sea_level_space", "population_lost", "actions_left", "draws_left"]
    numbers += ["storms_pending", "dike_failures_left", "sandbags"]
    return {
        **{key: tally(position[key], among) for key, among in tallied.items()},
        **{key: tally([position[key]], among) for key, among in one_hot.items()},
        **{key: [position[key]] for key in numbers},
        "ending": tally([position["ending"]], [None, *get_args(Ending)]),
        "objectives_met": tally(derived["objectives_met"], objectives),
        "sea_level": [derived["sea_level"]],
        "water_supply": [derived["supply"]["water_cubes"]],
        "dike_supply": [derived["supply"]["dikes"]],
        "pawns": [tally([seat["pawn"]], SPACES) for seat in seats],
        "roles": [tally([seat["role"]], names(STANDARD["roles"])) for seat in seats],
        "hands": [tally(seat["hand"], CARDS) for seat in seats],
        "unseen_cards": tally(derived["unseen_region_cards"] + derived["unseen_events"], CARDS),
        "events_in_deck": [deck["events"]],
        "pile_sizes": padded([pile["cards"] for pile in deck["piles"]], 8),
        "pile_storms": padded([pile["storm"] for pile in deck["piles"]], 8),
        "revealed": padded([[*CARDS, "Storm"].index(card) + 1 for card in deck["revealed"]], 8),
        "dike_failure_layers": padded(layers, 9 * len(LOW)),
        "seat": tally([observer], range(players)),
        "task": tally([pending.get("task")], TASKS),
        "task_left": [pending.get("left", 0)],
        "task_region": tally([pending.get("region")], SPACES),
        "task_location": tally([pending.get("location")], LOCATIONS),
        "task_targets": tally(pending.get("targets", []), LOCATIONS),
        "task_seats": [tally([pending.get(key)], order) for key in ("seat", "other_seat")],
        "task_card": tally([pending.get("card")], CARDS),
    }


@pytest.fixture(scope="module")
def game():
    return lowlands.load("rising-tide", 3, SCARCE, objectives=6)


def states(game):
    for seed in range(8):
        yield from (state for state, _ in walk(game, seed, "explicit"))
    # Random play never comes to these.
    start = game.new_state().to_dict()
    for changes in ({"structures": ["Deltawerken"]}, {"population_lost": 1}):
        yield game.state_from_dict(start | {"position": start["position"] | changes})


def test_every_section_holds_what_the_position_says(game):
    used = set()
    for number, state in enumerate(states(game)):
        view = state.view(number % game.players)
        observation = view.observation()
        found = {name: observation[at.slice] for name, at in game.observation_layout.items()}
        expected = expected_sections(view.to_dict()["position"], number % game.players)
        assert found.keys() == expected.keys()
        for name, values in found.items():
            assert values.tolist() == np.ravel(expected[name]).tolist(), name
        used |= {name for name, values in found.items() if values.any()}
    # Two sections that stayed empty could have swapped names.
    assert len(expected.keys() - used) <= 1, expected.keys() - used
