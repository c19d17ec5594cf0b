"""The reference against docs/games/lowlands-tiles.md, with results worked out from that page."""

from dataclasses import replace

import pytest

from reference import lowlands as ref
from reference.lowlands import Cards, Step, rim
from reference.lowlands.counts import counts
from reference.lowlands.tables import COMPONENTS, JOE, JOHN, SUE, each, only, table, tiles


def tile(name, *effects, stack="feature", **printed):
    plain = {"level": 0, "cost": {}, "terrain": "any", "vp": 0}
    return {"name": name, "stack": stack, "effects": list(effects), **plain, **printed}


def effect(kind, amount=1, **parts):
    return {"kind": kind, "amount": amount, **parts}


def game_with(*tiles):
    return ref.Game({**COMPONENTS, "tiles": list(tiles)}, 3)


def bare_table(*steps, face_up=(), **sue):
    position = table(*steps, face_up_tiles=frozenset(face_up), face_down_tiles=frozenset())
    return position.with_farm(SUE, **{"farmyard": "brook", "hand": Cards(), **sue})


def built_on(game, position, space):
    return only(p for p in ref.outcomes(game, position) if space in dict(p.farms[SUE].tiles))


def in_phase(game, position, phase, stage=1):
    position = replace(position, phase=phase, stage=stage)
    return ref.settle(game, position.then(Step("begin_phase")))


def test_a_tile_costs_its_coins_whatever_the_laborers_and_takes_either_terrain():
    game = game_with(tile("well", cost={"coins": 3}, terrain=["tree", "lake"], vp=-2))
    position = bare_table(Step("build", SUE), face_up=["well"], laborers=("build", "build"))
    farms = [after.farms[SUE] for after in ref.outcomes(game, position)]
    assert {space for farm in farms for space, _ in farm.tiles} == {"a1", "e1", "a3", "d3", "b4"}
    assert {farm.coins for farm in farms} == {1}
    assert ref.score_sheet(game, built_on(game, position, "a1"), SUE)["tiles"] == -2
    assert ref.outcomes(game, position.with_farm(SUE, coins=2)) == set()


def test_a_named_resource_comes_from_the_discards_and_then_the_deck():
    position = bare_table(Step("gain_resource", SUE, 4, "clay"))
    after = ref.settle(game_with(), replace(position, discards=Cards(5, 1), deck=Cards(0, 2, 1)))
    assert (after.discards, after.deck) == (Cards(wood=5), Cards(stone=1))
    assert after.farms[SUE].hand == after.farms[SUE].known_cards == Cards(clay=3)


def test_other_tiles_gain_in_the_sets_order_before_the_new_tile_does():
    doubling = effect("gain_coins", for_each="coins", when="tile_built")
    game = game_with(
        tile("new", effect("gain_coins", 2, for_each="coins"), doubling),
        tile("first", effect("gain_coins", when="feature_built")),
        tile("second", doubling, effect("gain_coins", 9, when="building_built")),
    )
    owned = tiles(a1="second", a2="first")
    position = bare_table(Step("build", SUE), face_up=["new"], tiles=owned, coins=1)
    assert built_on(game, position, "e4").farms[SUE].coins == (1 + 1) * 2 * 3


def test_an_actions_gain_comes_last_and_not_for_the_action_that_builds_it():
    game = game_with(
        tile("old", effect("gain_coins", for_each="features", when="build_action")),
        tile("new", effect("gain_coins", 9, when="any_action")),
    )
    steps = Step("place_farmer", SUE), Step("end_turn", SUE)
    position = bare_table(*steps, face_up=["new"], tiles=tiles(a1="old"), farmers=(0,))
    placed = only(p for p in ref.outcomes(game, position) if p.pending[0].kind == "build")
    assert (placed.waiting, placed.farms[SUE].coins) == ({("old", 0)}, 4)
    assert built_on(game, placed, "e4").farms[SUE].coins == 4 + 2


def test_a_follow_up_action_waits_for_the_spare_points_and_stops_at_ten():
    game = game_with(tile("cart", effect("take_action", 10, action="draw")))
    position = bare_table(Step("build", SUE, 1), Step("end_turn", SUE), face_up=["cart"])
    built = built_on(game, position, "a1")
    assert (built.pending[0].kind, built.waiting) == ("spare_cards", {("cart", 0)})
    asked = only(p for p in ref.outcomes(game, built) if not any(p.farms[SUE].hand))
    answers = ref.outcomes(game, asked)
    assert {p.pending[:1] for p in answers} == {(), (Step("draw", SUE, 10),)}
    assert {p.waiting for p in answers} == {frozenset()}


def test_a_follow_up_action_that_cannot_be_carried_out_can_only_be_declined():
    game = game_with(tile("cart", effect("take_action", 2, action="dike", when="upkeep")))
    asked = in_phase(game, bare_table(tiles=tiles(a1="cart")), "upkeep_1")
    assert asked.pending[0].kind == "follow_up"
    assert only(ref.outcomes(game, asked)).phase == "work_2"


def test_upkeep_gains_come_before_breeding():
    game = game_with(tile("barn", effect("house_sheep", 9), effect("gain_sheep", 2, when="upkeep")))
    assert in_phase(game, bare_table(tiles=tiles(a1="barn")), "upkeep_1").farms[SUE].sheep == 6


@pytest.mark.parametrize(("segments", "coins"), [(0, 2 + 4), (5, 1 + 4 + 8)])
def test_high_tide_gains_go_by_the_check_and_count_it(segments, coins):
    amounts = {"dike_holds": 1, "dike_breaks": 2, "high_tide": 4}
    game = game_with(
        tile("post", *(effect("gain_coins", n, when=when) for when, n in amounts.items())),
        tile("mark", effect("gain_coins", 8, when="high_tide", for_each="tides_held")),
    )
    position = bare_table(tiles=tiles(a1="post", a2="mark"), coins=0)
    after = in_phase(game, replace(position, segments=segments), "high_tide")
    assert after.farms[SUE].coins == coins


def test_a_product_stops_at_twenty_except_in_the_scoring_where_none_feeds_another():
    game = game_with(
        tile("mint", effect("gain_coins", 3, for_each="coins", when="high_tide")),
        tile("vault", effect("gain_coins", for_each="coins", when="surge")),
        tile("tax", effect("gain_vp", -1, for_each="coins", per=4), effect("vp_per_feature")),
        tile("store", effect("draw_cards", 3, when="surge"), effect("gain_vp", for_each="cards")),
    )
    owned = tiles(a1="mint", a2="vault", a3="tax", a4="store")
    farm = in_phase(game, bare_table(tiles=owned, coins=10), "high_tide", stage=3).farms[SUE]
    assert (farm.coins, farm.surge_vp) == (2 * (10 + 20), -(30 // 4) + 4 + 3)


def test_a_marker_stops_at_255_and_then_keeps_its_height():
    position = bare_table(Step("dike_steps", SUE, 9), dike_steps=254).with_farm(JOE, dike_steps=255)
    moved = ref.settle(game_with(), replace(position, dike_order=(JOE, SUE, JOHN)))
    assert (moved.farms[SUE].dike_steps, moved.dike_order) == (255, (SUE, JOE, JOHN))
    assert ref.settle(game_with(), moved.then(Step("dike_steps", JOE, 1))) == moved


def test_a_building_is_inside_where_a_feature_would_be():
    gains = [effect("gain_coins", 1, where="inside"), effect("gain_coins", 5, where="outside")]
    game = game_with(tile("hall", *gains, stack="action"))
    position = bare_table(Step("build", SUE), face_up=["hall"], sheep=0, coins=0)
    coins = {
        space: after.farms[SUE].coins
        for first in ref.outcomes(game, position)
        for after in ref.outcomes(game, first)
        for space, _ in after.farms[SUE].tiles
    }
    assert coins == dict.fromkeys(ref.SPACES, 5) | {"c2": 1, "c3": 1}


def test_every_count():
    game = game_with(tile("f"), tile("s", stack="sheep"), tile("a", stack="action"))
    position = bare_table(
        tiles=tiles(b2="f", a1="s", b1="a"),
        fences=rim({"b2", "c2", "c3"}) | rim({"e4"}),
        hand=Cards(1, 2, 4),
        dike_steps=11,
        breaches=6,
        farmer_tokens=8,
    )
    assert counts(game, replace(position, segments=9, held=(1, 2)), SUE, "b2") == {
        "coins": 4, "sheep": 2, "dike_points": 5, "breaches": 6, "farmer_tokens": 8,
        "cards": 7, "wood": 1, "clay": 2, "stone": 4, "laborers": 1, "fences": 12,
        "pastures": 2, "pasture_spaces": 4, "largest_pasture": 3, "spare_room": 1,
        "tiles": 3, "features": 1, "buildings": 2, "sheep_buildings": 1, "action_buildings": 1,
        "unused_spaces": 14, "bushes": 2, "trees": 2, "lakes": 2,
        "neighbouring_tiles": 1, "empty_neighbours": 3, "segments": 9, "tides_held": 2,
    }  # fmt: skip


def test_a_discount_on_buying_stops_at_nothing():
    game = game_with(tile("fair", effect("buy_discount", 2)))
    position = bare_table(Step("market", SUE, 1), tiles=tiles(a1="fair"), sheep=0)
    assert only({p.farms[SUE].coins for p in ref.outcomes(game, position)}) == 4 - (3 - 2)
    offer = replace(position, pending=(Step("upkeep_buy_sheep", SUE, 1),))
    assert {(p.farms[SUE].sheep, p.farms[SUE].coins) for p in ref.outcomes(game, offer)} == {
        (0, 4),
        (1, 4),
    }


@pytest.mark.parametrize(("before", "after"), [(1, 1), (2, 5), (5, 8)])
def test_extra_lambs_need_a_pair_and_room(before, after):
    game = game_with(tile("pen", effect("extra_lambs", 2), effect("house_sheep", 6)))
    position = bare_table(Step("breed", SUE), tiles=tiles(a1="pen"), sheep=before)
    assert ref.settle(game, position).farms[SUE].sheep == after


def test_a_higher_hand_limit_is_its_owners_alone():
    game = game_with(tile("loft", effect("hand_limit", 2)))
    position = bare_table(tiles=tiles(a1="loft"), hand=Cards(11)).with_farm(JOE, hand=Cards(0, 11))
    pending = in_phase(game, position, "turn_of_the_tide").pending
    assert pending[:2] == (Step("discard", SUE, 1), Step("discard", JOE, 3))


def test_a_farmyard_brings_its_own_pasture():
    yards = [{**yard, "pasture": ["a1", "b1"]} for yard in COMPONENTS["farmyards"]]
    position = ref.new_position(ref.Game({**COMPONENTS, "farmyards": yards}, 3))
    assert each(position, "fences")[JOHN] == rim({"a1", "b1"})
