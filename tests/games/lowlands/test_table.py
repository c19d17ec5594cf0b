"""The typed properties, the text, the observation, and the ids that never change."""

import json
from pathlib import Path

import pytest

import lowlands
from games.lowlands.sets import standard, tile
from games.lowlands.tables import deal, farm, play, position, rulebook_set
from lowlands.tiefland import Cards, Effect, Fence, Marker
from lowlands.tiefland.text import draw_for_mover

DIAGRAM = """
    +   +   +   +   +   +

    +   +   +---+---+   +
            |       |
    +   +   +   +   +   +
            | b   X
    +   +   +---+   +   +

    +   +   +   +   +   +
"""


@pytest.fixture
def state():
    own = {**farm(DIAGRAM, X="pet_shop", b="bench"), "hand": {"wood": 2}, "dike_steps": 3}
    other = {"hand": {"clay": 1, "stone": 2}, "known_cards": {"stone": 1}, "coins": 7}
    return position(own, other, dike={"segments": 1, "yard": 2, "yard_resource": "clay"})


def test_the_properties(state):
    own = state.farms[0]
    assert (own.pastures, own.capacity, own.fence_stock) == (({"c2", "c3", "d2"},), 3, 10)
    assert Fence("c4", "north") in own.fences
    assert own.terrain["d3"] == {"tree"}
    assert own.tiles["d3"].cost == Cards(wood=2, clay=1)
    assert own.tiles["d3"].effects == (Effect("house_sheep", amount=1),)
    assert (state.dike.width, state.dike.flood, state.dike.holds) == (4, 1, True)
    assert state.dike.markers[0] == Marker(seat=0, steps=3, space=3)
    assert (state.stage, state.round, state.phase, state.turn.step) == (1, 1, "work", "farmer")


def test_a_view_hides_hands_and_the_deck(state):
    view = state.view(0)
    assert (view.farms[0].hand, view.farms[1].hand, view.deck) == (Cards(wood=2), None, None)
    assert (view.farms[1].hand_size, view.farms[1].known_cards) == (3, Cards(stone=1))
    assert view.deck_size == state.deck.total == 66 - 4 - 5


def test_the_text_draws_the_farms_and_the_dike(state):
    lines = str(state).splitlines()
    assert "Dike   4  ####........ ............ ............  holds" in lines
    top = next(number for number, line in enumerate(lines) if "Seat 0" in line)
    assert [line[:24].rstrip() for line in lines[top + 3 : top + 8]] == [
        "  +   +   +---+---+   +",
        "2       B |,,, ,,,|",
        "  +   +   +   +   +   +",
        "3   L     |(b) [P]",
        "  +   +   +---+   +   +",
    ]


def test_the_observation_counts_seats_from_the_observer(state):
    observation = state.view(1).observation()
    part = {
        name: observation[section.slice].tolist()
        for name, section in state.game.observation_layout.items()
    }
    assert part["coins"] == [7, 5, 4, 0]
    assert (part["hand"], part["hand_sizes"]) == ([0, 1, 2], [3, 0, 2, 0])
    assert (part["dike_steps"], part["actor"], part["yard_resources"]) == (
        [0, 0, 3, 0],
        [2],
        [0, 1, 0],
    )
    assert part["spaces"][40:60] == [0] * 9 + [1, 3, 0, 0, 1, 4] + [0] * 5
    first = state.game.parse_move("fence a1 west")
    fenced = {state.game.move_name(first + i) for i in range(49) if part["fences"][2 * 49 + i]}
    assert fenced == {f"fence {fence}" for fence in state.farms[0].fences}
    shop = state.game.parse_move("build pet_shop") - state.game.parse_move("build lake_cabin")
    assert (part["tile_owners"][shop], part["tile_spaces"][shop]) == (2 + 2, 14 + 1)


def test_labels_and_narration(state):
    assert state.label("farmer 4 draw") == "place farmer 4 on draw for 5 action points"
    play(state, "farmer 4 draw", "draw 1")
    assert state.narrate("card clay", 0) == "seat 0 gets 1 clay"
    assert state.narrate("card clay", 1) == "seat 0 gets a card"
    play(deal(state), "farmer 2 market")
    assert state.narrate("sell 2 row 1") == "seat 1 sells 2 sheep to row 1 for 6 coins"


def test_components_in_other_spellings_give_the_same_properties():
    def shout(value, key=None):
        if isinstance(value, dict):
            return {
                name.upper().replace("_", " "): shout(item, name) for name, item in value.items()
            }
        if isinstance(value, list):
            return [shout(item) for item in value]
        return value.upper() if isinstance(value, str) and key != "name" else value

    plain = lowlands.load("lowlands").new_state(3)
    loud = lowlands.load("lowlands", components=shout(standard())).new_state(3)
    assert (loud.farms, loud.dike, loud.market) == (plain.farms, plain.dike, plain.market)
    assert loud.face_up_tiles == plain.face_up_tiles


def test_the_state_and_the_id_space_are_small():
    game = lowlands.load("lowlands")
    assert lowlands.Batch(game, 1).states.dtype.itemsize <= 384
    assert game.num_moves <= 512


@pytest.mark.parametrize(
    "case", json.loads(Path(__file__).with_name("perft.json").read_text(encoding="utf-8"))
)
def test_perft_has_not_changed(case):
    state = lowlands.load("lowlands", case["players"], rules_version=1).new_state(case["seed"])
    assert [lowlands.perft(state, depth) for depth in range(1, 7)] == case["paths"]


def test_the_top_flood_card_is_shown_everywhere():
    view = position(flood={"revealed": [1], "sea": ["high", "high"], "top": "low"}).view(1)
    assert view.dike.top == "low"
    assert "high, high; top of the deck: low" in str(view)
    assert "The top card of the flood deck" in view._repr_svg_()
    assert position(rules_version=1).dike.top is None


@pytest.mark.parametrize(("tiles", "owed"), [({}, 3), ({"a4": "fence_makers_shed"}, 2)])
def test_the_lift_prompt_says_how_many_fences_are_owed(tiles, owed):
    components = rulebook_set()
    shed = tile(components, "fence_makers_shed")
    shed.update(terrain="any", effects=[{"kind": "fence_discount", "amount": 1}])
    state = position({"hand": {"wood": 3}, "sheep": 0, "tiles": tiles}, components=components)
    play(state, "farmer 3 fences", "fence a1 north", "fence b1 north", "fence c1 north")
    assert state.label("pay in wood") == f"pay {owed} wood for 3 new fences"
    for shown in (draw_for_mover(state.view(0), mid_turn=True), state._repr_svg_()):
        assert f"{owed} fences owed" in shown
    assert play(state, "lift c2 north").view(1).turn.fences_owed == owed - 1
