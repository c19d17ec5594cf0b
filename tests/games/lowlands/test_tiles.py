"""The parts that a tile is made of, as docs/games/lowlands-tiles.md describes them."""

import pytest

import lowlands
from games.lowlands.sets import tile
from games.lowlands.tables import (
    deal,
    end_round,
    last_turn,
    names,
    play,
    position,
    rulebook_set,
)

PASTURE = ["c2 north", "c2 west", "c3 west", "c4 north", "d2 west", "d3 west"]
# The first pasture, and a second of a1 and a2.
TWO_PASTURES = [*PASTURE, "a1 north", "a1 west", "a2 west", "a3 north", "b1 west", "b2 west"]
HOLDS = {"segments": 13, "yard_resource": "wood"}


def gain(kind, amount=None, **parts):
    return {"kind": kind, **({} if amount is None else {"amount": amount}), **parts}


def box(**tiles):
    """The tiles named become free ones with these effects, or with these keys."""
    components = rulebook_set()
    for name, given in tiles.items():
        keys = given if isinstance(given, dict) else {"effects": given}
        tile(components, name).update(
            {"level": 2, "cost": {}, "terrain": "any", "vp": 0, "effects": [], **keys}
        )
    return components


def with_inn(*effects, at=position, farm=(), **table):
    """Seat 0 owns the inn, a building, with these effects."""
    own = {"tiles": {"e4": "inn"}, **dict(farm)}
    return at(own, components=box(inn=list(effects)), **table)


def build(components, name, site, farm=(), **table):
    state = position(dict(farm), components=components, face_up=[name], **table)
    return deal(play(state, "farmer 2 build", f"build {name}", f"site {site}"))


def surge(*effects, farm=(), dike=HOLDS):
    state = with_inn(*effects, at=last_turn, farm=farm, round=6, dike=dike)
    return end_round(state, 5)


def test_coins_are_paid_after_the_fee_and_no_laborer_takes_them_off():
    components = box(bench={"cost": {"coins": 3}})

    def turn(coins):
        first = {"coins": coins, "laborers": ["build"], "placed_farmers": {"build": [4]}}
        others = {"placed_farmers": {"draw": [4]}}
        state = position(first, others, others, components=components, face_up=["bench"])
        return play(state, "farmer 2 build")

    poor, rich = turn(3), turn(4)
    assert poor.why_illegal("build bench").endswith("it costs 3 coins")
    assert play(rich, "build bench").farms[0].coins == 0


def test_no_farmer_builds_if_the_fee_takes_the_last_coin():
    components = rulebook_set()
    for entry in components["tiles"]:
        entry.update(cost={"coins": 1}, level=1)
    placed = {"placed_farmers": {"build": [4]}}
    for coins, able in ((1, False), (2, True)):
        state = position({"coins": coins, **placed}, placed, placed, components=components)
        assert ("farmer 2 build" in names(state)) == able


def test_either_terrain_will_do():
    state = position(components=box(bench={"terrain": ["tree", "lake"]}), face_up=["bench"])
    play(state, "farmer 2 build", "build bench")
    assert names(state) == {f"site {space}" for space in ("a1", "d3", "b4", "e1", "a3")}
    assert state.why_illegal("site c1").endswith("shows tree or lake")


def test_three_effects_happen_as_listed_and_negative_vp_count():
    effects = [
        gain("gain_coins", 2),
        gain("laborer"),
        gain("dike_steps", 1, for_each="coins", per=2),
    ]
    state = build(box(bench={"effects": effects, "vp": -3}), "bench", "a2")
    assert state.to_dict()["position"]["turn"]["effects"] == [{"tile": "bench", "effect": 3}]
    assert play(state, "done").farms[0].dike_steps == (4 + 2) // 2
    assert state.score_sheet()[0]["tiles"] == -3


@pytest.mark.parametrize(
    ("discard", "held", "taken", "left"), [(4, 0, 3, 1), (1, 0, 3, 0), (0, 18, 2, 0)]
)
def test_named_cards_come_from_the_discard_pile_and_then_the_deck(discard, held, taken, left):
    components = box(bench=[gain("gain_resource", 3, resource="wood")])
    farm = {"hand": {"wood": held}}
    state = build(components, "bench", "a2", farm, discard={"wood": discard})
    assert state.view(1).farms[0].known_cards == (taken, 0, 0)
    assert (state.farms[0].hand.wood, state.discard.wood) == (held + taken, left)
    assert state.display.wood == 2


@pytest.mark.parametrize(
    ("when", "coins"), [("dike_action", 7), ("any_action", 7), ("draw_action", 4)]
)
def test_an_action_pays_after_the_call_for_help(when, coins):
    state = with_inn(gain("gain_coins", 3, when=when), farm={"hand": {"wood": 2}})
    play(state, "farmer 2 dike", "contribute 2 wood", "ask opponent 1")
    assert (state.turn.step, state.farms[0].coins) == ("help", 4)
    assert play(state, "done").farms[0].coins == coins
    assert (state.turn.seat, state.turn.step) == (1, "farmer")


def test_a_tile_is_not_set_off_by_its_own_building():
    effects = [gain("gain_coins", 1, when="tile_built"), gain("gain_coins", 1, when="build_action")]
    assert build(box(bench=effects), "bench", "a2").farms[0].coins == 4


def test_a_building_and_its_feature_each_set_off_a_tile():
    components = box(
        shelter=[
            gain("gain_coins", 1, when="tile_built"),
            gain("gain_coins", 10, when="feature_built"),
        ],
        farmhouse=[gain("build_feature", 4)],
        bench=[gain("dike_steps", 1, for_each="coins", per=8)],
    )
    farm = {"tiles": {"e4": "shelter"}}
    state = position(farm, components=components, face_up=["farmhouse", "bench"])
    play(state, "farmer 2 build", "build farmhouse", "site a2", "done")
    assert (state.turn.step, state.farms[0].coins) == ("feature", 5)
    deal(play(state, "build bench", "site b1"))
    assert (state.farms[0].coins, state.farms[0].dike_steps) == (16, 2)


def test_a_follow_up_action_is_played_in_full_without_a_farmer():
    follow_up = gain("take_action", 3, action="dike")
    effects = [follow_up, gain("gain_coins", 9, when="dike_action")]
    farm = {"hand": {"clay": 4}, "laborers": ["dike"]}
    state = build(box(bench=effects), "bench", "a2", farm)
    assert (state.turn.step, state.turn.tile.name) == ("reward", "bench")
    assert state.label("reward 1") == "take the dike action of the bench for 4 action points"
    assert play(state.copy(), "reward 2").turn.seat == 1
    play(state, "reward 1", "contribute 3 clay")
    assert (state.turn.step, state.turn.points) == ("draw", 1)
    play(state, "done", "ask opponent 2", "done")
    farm = state.farms[0]
    assert (farm.dike_steps, farm.coins, farm.free_farmers) == (3, 4, (3, 4))


@pytest.mark.parametrize(
    ("action", "farm", "dike"),
    [
        ("dike", {}, {}),
        ("dike", {"hand": {"clay": 1}}, HOLDS),
        ("build", {}, {}),
        ("fences", {}, {}),
        ("market", {"sheep": 0, "coins": 0}, {}),
    ],
)
def test_an_impossible_follow_up_can_only_be_declined(action, farm, dike):
    components = box(bench=[gain("take_action", 1, action=action)])
    assert names(build(components, "bench", "a2", farm, dike=dike)) == {"reward 2"}


def test_the_upkeep_gives_before_the_flock_breeds():
    farm = {"fences": TWO_PASTURES, "sheep": 1}
    state = with_inn(gain("gain_sheep", 1, when="upkeep"), at=last_turn, farm=farm)
    assert end_round(state, 5).farms[0].sheep == 3


@pytest.mark.parametrize(("dike", "tokens"), [(HOLDS, 2), ({}, 1)])
def test_high_tide_gives_by_its_result(dike, tokens):
    effects = [gain("farmer_token", when=when) for when in ("high_tide", "dike_holds")]
    state = with_inn(*effects, gain("laborer", when="high_tide"), at=last_turn, round=2, dike=dike)
    end_round(state, 5)
    assert (state.phase, state.round, state.turn.step) == ("high_tide", 2, "laborer")
    assert (state.farms[0].farmer_tokens, state.dike.held) == (tokens, (bool(dike),))
    assert deal(play(state, "done")).round == 3


def test_the_surge_gives_cards_first_and_then_scores_all_at_once():
    state = surge(
        gain("gain_coins", 10, when="surge"),
        gain("gain_vp", 1, for_each="stone"),
        gain("gain_resource", 5, resource="stone", when="surge"),
    )
    assert state.score_sheet()[0]["surge"] == state.farms[0].hand.stone >= 5
    state = surge(gain("gain_coins", 10, when="surge"), gain("gain_vp", -2, for_each="coins"))
    assert (state.farms[0].coins, state.score_sheet()[0]["surge"]) == (14, -8)


def test_a_follow_up_at_the_surge_can_save_the_dike():
    farm = {"hand": {"clay": 1}}
    # The flood comes to 25, and the eighth segment brings the dike from 24 to 26.
    dike = {"segments": 7, "yard": 5, "yard_resource": "clay"}
    rival = {"dike_steps": 2}
    components = box(inn=[gain("take_action", 1, action="dike", when="surge")])
    own = {"tiles": {"e4": "inn"}, **farm}
    state = last_turn(own, rival, components=components, round=6, dike=dike)
    end_round(state, 5)
    assert (state.phase, state.dike.flood, state.dike.holds) == ("storm_surge", 25, False)
    assert play(state.copy(), "reward 2").farms[0].sheep == 1
    play(state, "reward 1", "contribute 1 clay", "ask opponent 1", "done")
    assert (state.is_terminal, state.farms[0].sheep) == (True, 2)


COUNTS = {
    "wood": 3, "clay": 2, "stone": 0, "cards": 5, "coins": 7, "sheep": 2, "dike_points": 4,
    "breaches": 6, "farmer_tokens": 1, "laborers": 2, "fences": 14, "pastures": 2,
    "pasture_spaces": 5, "largest_pasture": 3, "spare_room": 2, "tiles": 4, "features": 2,
    "buildings": 2, "sheep_buildings": 1, "action_buildings": 1, "unused_spaces": 12, "bushes": 2,
    "trees": 2, "lakes": 1, "neighbouring_tiles": 2, "empty_neighbours": 1, "segments": 3,
    "tides_held": 1,
}  # fmt: skip


@pytest.mark.parametrize("what", COUNTS)
def test_each_count(what):
    counting = [gain("gain_coins", 1, for_each=what, when="fences_action")]
    components = box(inn=counting, bench=[], shelter=[], pet_shop=[], lake_cabin=[])
    column = ["a1 north", "a1 west", "a2 west", "a3 west", "a4 north", "b1 west", "b2 west"]
    farm = {
        "fences": [*PASTURE, *column, "b3 west"],
        "tiles": {"e3": "inn", "e4": "pet_shop", "d3": "bench", "a3": "shelter"},
        "hand": {"wood": 3, "clay": 2},
        "coins": 7,
        "dike_steps": 9,
        "breaches": 6,
        "farmer_tokens": 1,
        "laborers": ["draw", "dike"],
        "placed_farmers": {"fences": [2]},
    }
    turn = {"step": "laborer", "waiting": [{"tile": "inn", "effect": 1}]}
    dike = {"segments": 3, "yard_resource": "wood", "held": [1]}
    state = position(farm, components=components, round=3, dike=dike, turn=turn)
    assert play(state, "done").farms[0].coins == 7 + COUNTS[what]


def test_a_product_stops_at_20_except_in_the_scoring():
    effect = gain("gain_coins", 9, for_each="fences")
    assert build(box(bench=[effect]), "bench", "a2").farms[0].coins == 4 + 20
    assert surge(effect | {"when": "surge"}).farms[0].coins == 4 + 9 * 6


@pytest.mark.parametrize(("discount", "price"), [(1, 2), (5, 0)])
def test_a_discount_on_buying(discount, price):
    state = with_inn(gain("buy_discount", discount), farm={"sheep": 0})
    assert play(state, "farmer 2 market", "buy 2 row 1").farms[0].coins == 4 - 2 * price


def test_the_discount_holds_at_the_supply():
    farm = {"sheep": 0, "coins": 0, "tiles": {"e4": "inn", "e1": "fodder_silo"}}
    state = with_inn(gain("buy_discount", 1), at=last_turn, farm=farm)
    play(state, "farmer 2 draw", "draw 1", "buy from supply")
    assert (state.farms[0].sheep, state.farms[0].coins) == (1, 0)


@pytest.mark.parametrize(("lambs", "sheep", "bred"), [(1, 1, 1), (1, 2, 4), (5, 2, 4)])
def test_extra_lambs_need_a_pair_and_room(lambs, sheep, bred):
    farm = {"fences": TWO_PASTURES, "sheep": sheep}
    state = with_inn(gain("extra_lambs", lambs), at=last_turn, farm=farm)
    assert end_round(state, 5).farms[0].sheep == bred


def test_a_higher_hand_limit():
    state = with_inn(gain("hand_limit", 3), at=last_turn, farm={"hand": {"wood": 14}}, round=2)
    end_round(state, 5)
    while state.turn.step == "discard":
        state.apply("discard wood")
    assert state.farms[0].hand_size == 8 + 3


@pytest.mark.parametrize(("site", "coins"), [("c2", 6), ("a2", 5)])
@pytest.mark.parametrize("name", ["bench", "inn"])
def test_any_tile_can_ask_to_lie_inside_or_outside(name, site, coins):
    effects = [gain("gain_coins", 2, where="inside"), gain("gain_coins", 1, where="outside")]
    state = build(box(**{name: effects}), name, site, {"sheep": 1})
    # A farm's first building uncovers a laborer icon.
    assert play(state, *["done"] * (name == "inn")).farms[0].coins == coins


def test_a_fence_along_a_building_takes_it_into_a_pasture_and_out_again():
    farm = {"fences": [*PASTURE, "e4 north", "e4 west", "e4 east"], "hand": {"wood": 1}}
    state = with_inn(gain("income", icon="coin", where="inside"), farm=farm)
    before = state.farms[0].income.coin
    assert play(state, "farmer 2 fences", "fence e4 south").farms[0].income.coin == before + 1
    assert play(state, "done", "lift e4 west").farms[0].income.coin == before


def test_a_farmyard_brings_its_own_pasture():
    components = rulebook_set()
    components["farmyards"][1]["pasture"] = ["a1", "b1"]
    state = lowlands.load("lowlands", 2, components).new_state(chance="explicit")
    deal(play(state, "farmyard copse", "farmyard brook"))
    assert [farm.pastures for farm in state.farms] == [({"a1", "b1"},), ({"c2", "c3"},)]
    assert position(components=components).farms[1].pastures == ({"a1", "b1"},)
