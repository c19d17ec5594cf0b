"""Each section of the observation holds what its name says."""

import pytest

import lowlands
from support import walk

ACTIONS = ["build", "dike", "fences", "market", "draw"]
RESOURCES = ["wood", "clay", "stone"]
SPACES = [column + row for column in "abcde" for row in "1234"]
BACKS = {None: 0, "low": 1, "high": 2}


def counts(cards):
    return [cards[name] for name in RESOURCES]


def flags(names, chosen):
    return [name in chosen for name in names]


def number(entries, name):
    """0 for none, and otherwise the entry's place from 1."""
    return [None, *(entry["name"] for entry in entries)].index(name)


def farm_sections(game, components, table, seat, gaps):
    farm, derived = table["farms"][seat], table["derived"]["farms"][seat]
    stacks = {tile["name"]: tile["stack"] for tile in components["tiles"]}
    tiles = {at: 2 if stacks[name] == "feature" else 4 for at, name in farm["tiles"].items()}
    grazed = {space for pasture in derived["pastures"] for space in pasture}
    laborers = sorted((ACTIONS.index(action) + 1 for action in farm["laborers"]), reverse=True)
    order = table["dike"]["order"]
    below = [table["farms"][other]["dike_steps"] for other in order[order.index(seat) + 1 :]]
    hand = farm["hand"]
    return {
        "fences": flags(gaps, farm["fences"]),
        "spaces": [tiles.get(space, 0) + (space in grazed) for space in SPACES],
        "placed_farmers": [
            value in farm["placed_farmers"].get(action, ())
            for action in ACTIONS
            for value in (2, 3, 4)
        ],
        "free_farmers": flags((2, 3, 4), derived["free_farmers"]),
        "laborers": [*laborers, 0][:2],
        "known_cards": counts(farm["known_cards"]),
        "hand_sizes": [hand if isinstance(hand, int) else sum(hand.values())],
        "capacities": [derived["capacity"]],
        "coins": [max(farm["coins"], 0)],
        "farmyards": [number(components["farmyards"], farm["farmyard"])],
        "marker_heights": [below.count(farm["dike_steps"])],
        **{key: [farm[key]] for key in ("sheep", "farmer_tokens", "dike_steps", "breaches")},
    }


def expected_sections(view, seat, components, gaps):
    """Without the zeros that fill a section up."""
    game, table = view.game, view.to_dict()["position"]
    turn, dike, flood, derived = (table[key] for key in ("turn", "dike", "flood", "derived"))
    seats = [(seat + place) % game.players for place in range(game.players)]
    farms = [farm_sections(game, components, table, other, gaps) for other in seats]
    built = {
        name: (2 + place, 1 + SPACES.index(at))
        for place, other in enumerate(seats)
        for at, name in table["farms"][other]["tiles"].items()
    } | dict.fromkeys(table["face_up_tiles"], (1, 0))
    places = [built.get(tile["name"], (0, 0)) for tile in components["tiles"]]
    low, high = (
        [
            cards[: index + 1].count(value) + flood["revealed"].count(value) <= cards.count(value)
            for index, value in enumerate(cards)
        ]
        for cards in (components["flood"]["low_cards"], components["flood"]["high_cards"])
    )
    sea = [*flood["sea"], None, None][:2] + (flood["sea"][2:] or [flood["top"]])
    is_begun = dike["yard"] > 0
    return {
        **{key: [value for farm in farms for value in farm[key]] for key in farms[0]},
        "placed_fences": flags(gaps, turn["placed_fences"]),
        "tile_owners": [owner for owner, _ in places],
        "tile_spaces": [space for _, space in places],
        "flood_cards": [*low, 0, 0, *high],
        "hand": counts(table["farms"][seat]["hand"]),
        "display": counts(table["display"]),
        "discard": counts(table["discard"]),
        "market": table["market"],
        "sea": [BACKS[back] for back in sea],
        "yard": [dike["yard"]],
        "yard_resources": [(name == dike["yard_resource"]) == is_begun for name in RESOURCES],
        "progress_tokens": [
            number(components["progress_tokens"], name) for name in dike["progress_tokens"]
        ],
        "cost": counts(turn["market_cards" if turn["step"] == "market_card" else "cost"]),
        "half_paid": flags(RESOURCES, turn["half_paid"]),
        "first_player": [seats.index(table["first_player"])],
        "turn": [seats.index(turn["seat"])],
        "actor": [seats.index(turn["actor"])],
        "helper": [[None, *seats].index(turn["helper"])],
        "tile": [number(components["tiles"], turn["tile"])],
        "effects": [len(turn["effects"]) + turn["dike_after_building"]],
        **{key: [table[key]] for key in ("value_marker", "round")},
        **{key: [derived[key]] for key in ("deck_size", "flood", "dike_width")},
        **{
            key: [turn[key]]
            for key in ("points", "count", "laborer_icons", "token_step", "contributed")
        },
    }


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_sections_agree_with_the_written_position(players):
    game, steps = lowlands.load("lowlands", players), {}
    components, layout = game.components, game.observation_layout
    moves = map(game.move_name, range(game.num_moves))
    gaps = [name.removeprefix("fence ") for name in moves if name.startswith("fence ")]
    for index, (state, _) in enumerate(walk(game, players, "sampled")):
        view = state.view(index % players)
        observation = view.observation().tolist()
        found = {name: observation[section.slice] for name, section in layout.items()}
        step = found.pop("step")[0]
        assert steps.setdefault(step, view.turn.step) == view.turn.step
        expected = expected_sections(view, index % players, components, gaps)
        assert found == {name: (expected[name] + [0] * 200)[: len(found[name])] for name in found}
    assert steps[0] == "farmer"
    assert len(set(steps.values())) == len(steps) > 10
