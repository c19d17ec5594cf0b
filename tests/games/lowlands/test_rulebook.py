"""Every worked example of the rulebook, played on the core."""

import lowlands
from games.lowlands.tables import deal, end_round, farm, fences, last_turn, names, play, position
from lowlands.tiefland import Cards, Income, MarketRow


def test_setup():
    state = lowlands.load("lowlands", 3).new_state(seed=1)
    assert [farm.coins for farm in state.farms] == [4, 5, 5]
    for own in state.farms:
        assert (own.sheep, own.capacity, own.hand_size) == (2, 2, 4)
        assert (len(own.fences), own.fence_stock, own.free_farmers) == (6, 10, (2, 3, 4))
    stacks = [tile.stack for tile in state.face_up_tiles]
    assert [stacks.count(stack) for stack in ("feature", "sheep", "action", "storm")] == [
        3,
        3,
        3,
        4,
    ]
    assert (state.display.total, state.deck_size) == (4, 66 - 4 - 12)
    assert state.dike.markers[0].seat == state.first_player == state.current_player == 0
    assert (len(state.dike.progress_tokens), len(state.dike.sea)) == (5, 2)


def test_a_flood_card_of_three_adds_three_flood_pieces():
    state = lowlands.load("lowlands", 3).new_state(chance="explicit")
    play(state, "flood back low", "flood back high", "flood back low", "flood back high")
    odds = {state.game.move_name(outcome): p for outcome, p in state.chance_outcomes()}
    assert odds == {"flood 1": 1 / 3, "flood 2": 1 / 3, "flood 3": 1 / 3}
    state.apply("flood 3")
    assert (state.dike.flood, state.dike.sea) == (3, ("high", "low"))


def test_john_builds_the_pet_shop_and_draws_two_cards():
    state = position({"hand": {"wood": 2, "clay": 1}}, face_up=["pet_shop"])
    deal(play(state, "farmer 4 build", "build pet shop", "pay", "site a1"))
    assert state.farms[0].tiles["a1"].name == "pet_shop"
    assert state.farms[0].hand == Cards()
    play(state, "done")  # The first building's icon.
    assert names(state, "draw") == {"draw 1", "draw 2"}
    assert deal(play(state, "draw 2")).farms[0].hand_size == 2


def test_sues_second_building_brings_a_second_card():
    sue = {"tiles": {"a1": "inn"}, "hand": {"wood": 2, "clay": 1}}
    state = position(sue, face_up=["pet_shop"])
    assert state.farms[0].income.card == 1
    play(state, "farmer 2 build", "build pet shop", "pay", "site a2")
    assert state.farms[0].income.card == 2


def sue_contributes():
    return play(
        position(
            {"hand": {"stone": 3, "clay": 1}},
            {"hand": {"clay": 2}, "dike_steps": 3},
            dike={"yard": 3, "yard_resource": "stone"},
        ),
        "farmer 4 dike",
        "contribute 3 stone",
    )


def test_sue_completes_a_segment_and_begins_the_next():
    state = sue_contributes()
    assert (state.dike.segments, state.dike.width, state.dike.yard) == (1, 4, 0)
    assert names(state) == {"contribute 1 clay", "done"}
    play(state, "contribute 1 clay")
    assert (state.dike.yard, state.dike.yard_resource) == (1, "clay")
    assert state.farms[0].dike_steps == 4
    assert names(state) == {"reward 1", "reward 2"}
    assert state.child("reward 1").farms[0].coins == 4 + 3
    assert "laborer to dike" in names(state.child("reward 2"))


def test_john_helps_with_two_clay_and_sue_steps_first():
    state = play(sue_contributes(), "contribute 1 clay", "reward 1", "ask opponent 1")
    assert state.current_player == 1
    play(state, "contribute 2 clay")
    assert [farm.dike_steps for farm in state.farms] == [5, 5, 0]
    assert [marker.seat for marker in state.dike.markers] == [1, 0, 2]
    assert state.dike.yard == 3


def test_john_moves_one_fence_and_builds_two():
    state = position({"hand": {"wood": 2, "clay": 1}})
    play(state, "farmer 3 fences", "fence d2 north", "fence e2 west", "fence d3 north")
    play(state, "lift d2 west")
    assert names(state, "pay in") == {"pay in wood"}
    john = play(state, "pay in wood").farms[0]
    assert set(map(str, john.fences)) == fences("""
        +   +   +   +   +   +

        +   +   +---+---+   +
                |       |
        +   +   +   +---+   +
                |   |
        +   +   +---+   +   +

        +   +   +   +   +   +
    """)
    assert (john.fence_stock, john.hand, john.capacity) == (8, Cards(clay=1), 3)


def test_joe_with_five_fences_and_four_buildings_gets_three_cards_and_a_coin():
    joe = farm(
        """
        +---+---+---+---+---+

        +   +   +---+   +   +
          I     |   |     T
        +   +   +   +   +   +
          S     |   |     C
        +   +   +---+   +   +

        +   +   +   +   +   +
        """,
        I="inn", S="shearer", T="tool_shed", C="cart_shed",
    )  # fmt: skip
    state = last_turn(joe)
    assert state.farms[0].income == Income(card=3, coin=1, card_or_coin=0)
    end_round(state, 4)
    assert (state.farms[0].hand_size, state.farms[0].coins) == (3, 4 + 1)


def test_a_building_closes_a_pasture_and_a_lone_fence_does_not():
    diagram = """
        +   +   +   +   +   +

        +   +   +---+---+   +
            |   |       |
        +   +   +   +   +   +
                |     X
        +   +   +---+   +   +

        +   +   +   +   +   +
    """
    own = position(farm(diagram, X="inn")).farms[0]
    assert (own.pastures, own.capacity) == (({"c2", "c3", "d2"},), 3)
    # The edges of a feature enclose nothing.
    assert position({**farm(diagram, X="bench"), "sheep": 0}).farms[0].pastures == ()


def test_the_sheep_market_of_the_picture():
    diagram = """
        +   +   +   +   +   +

        +   +---+---+---+   +
            |           |
        +   +   +   +   +   +
            |           |
        +   +---+---+---+   +

        +   +   +   +   +   +
    """
    state = play(position({**farm(diagram), "sheep": 3, "coins": 12}), "farmer 4 market")
    assert state.market == (MarketRow(4, 2), MarketRow(4, 1), MarketRow(3, 1))
    assert names(state, "buy") == {"buy 1 row 1", "buy 2 row 1", "buy 1 row 2", "buy 1 row 3"}
    most = {1: 2, 2: 3, 3: 2}
    assert names(state, "sell") == {
        f"sell {sheep} row {row}" for row in most for sheep in range(1, most[row] + 1)
    }
    assert state.child("buy 2 row 1").farms[0].coins == 12 - 2 * 3
    assert state.child("sell 3 row 2").farms[0].coins == 12 + 3 * 3


def high_tide(steps, flood_card):
    """Two segments, eight wide, against three flood pieces and the card."""
    state = last_turn(
        *({"dike_steps": own, "coins": 0} for own in steps),
        round=2,
        flood={"revealed": [1, 2], "sea": ["high"]},
        dike={"segments": 2, "yard_resource": "wood"},
    )
    return end_round(state, flood_card)


def test_a_dike_as_long_as_the_flood_holds():
    state = high_tide([4, 5, 2], flood_card=5)
    assert state.dike.held == (True,)
    assert [farm.coins for farm in state.farms] == [1, 1, 0]
    assert [farm.breaches for farm in state.farms] == [0, 0, 0]
    assert state.value_marker == 4


def test_a_shorter_dike_breaks():
    state = high_tide([6, 4, 3], flood_card=6)
    assert state.dike.held == (False,)
    assert [farm.breaches for farm in state.farms] == [0, 1, 2]
    assert [farm.coins for farm in state.farms] == [0, 0, 0]
    assert state.value_marker == 2
