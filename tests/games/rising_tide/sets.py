"""Component sets in which the rare rules come up all the time."""

import lowlands
from lowlands import components

STANDARD = components.read("rising-tide")

# Every event is in the deck, structures are cheap, and the water takes longer to run out.
EVENTFUL = components.changed(
    STANDARD,
    {
        "pieces.water_cubes": 60,
        **{f"setup.deals.{players} players.events": 14 for players in range(2, 6)},
        **{f"structures.{index}.cards": 2 for index in range(4)},
    },
)

# The supplies are empty or nearly so, and hands overflow.
SCARCE = components.changed(
    EVENTFUL,
    {
        "pieces.ports": 2,
        "pieces.pumping_stations": 2,
        "pieces.population_cubes": 4,
        "rules.population_loss_limit": 2,
        "rules.hand_limit": 4,
        "setup.degrades": [1],
    },
)

# With no card in hand, four actions have few enough results for the reference to list.
EMPTY_HANDS = components.changed(
    STANDARD, {"setup.deals.2 players.hand": 0, "setup.deals.2 players.events": 0}
)
SHORT_TURNS = components.changed(SCARCE, {"rules.actions": 2, "setup.degrades": [3, 3, 3]})

SETS = {"standard": STANDARD, "eventful": EVENTFUL, "scarce": SCARCE}


def mixed_game(seed):
    """Consecutive seeds go through the sets, numbers of players, Storms and objectives."""
    return lowlands.load(
        "rising-tide",
        players=2 + seed % 4,
        components=[*SETS.values()][seed % 3],
        storms=6 + seed // 4 % 3,
        objectives=(0, 4, 5, 6, 6)[seed % 5],
    )
