"""Each action space, as the rulebook describes it."""

import pytest

from games.arle.tables import SEASON, changes, play, table
from support import offered

HOUSE = {"wood": 1, "grain": 1}


def case(space, moves, expected, goods=None, **farm):
    return pytest.param(space, moves, expected, farm | {"goods": goods or {}}, id=space)


# fmt: off
CASES = [
    case("fisherman", "", dict(sheep=1, fish_traps=1, food=3)),
    case("fisherman", "", dict(sheep=1, food=6), tools={"fish_traps": 6}),
    case("summer_grocer", "take brick", dict(brick=1, grain=1, leather=1)),
    case("woolen_weaver", "convert wool," * 3, dict(wool=-3, woolen=3),
         {"wool": 5}, tools={"weaving_looms": 3}),
    case("colonist", "flip moor, take horse", dict(horse=1, moor=-1, dehydrated_moor=1, uncut=4)),
    case("peat_cutter", "cut boardwalk," * 4 + "cut moor 2",
         dict(peat=5, uncut=-5, small_boardwalk=-1),
         tools={"spades": 5}, moors=2, dehydrated_moors=[2]),
    case("dike_builder", "take cattle, move dikes", dict(cattle=1, dikes=1)),
    case("clay_worker", "", dict(clay=5), tools={"shovels": 5}),
    case("farmer", "build plow, plow flax field, plow grain field",
         dict(wood=-1, cattle=-1, plow=1, flax_field=1, grain_field=1),
         {"wood": 1, "cattle": 1}, plows=1),
    case("forester", "plant forest", dict(food=-1, forest=1), {"food": 1}),
    case("forester", "build workshop", dict(food=-1, wood=-1, grain=-1), HOUSE | {"food": 1}),
    case("woodcutter", "", dict(wood=4), tools={"axes": 4}),
    case("summer_master", "advance spades, advance ovens",
         dict(wood=-1, brick=-1, spades=2, ovens=1), {"wood": 2, "brick": 1}),
    case("summer_carpenter", "build stall", dict(clay=-2, grain=-1, stall=1),
         {"clay": 2, "grain": 1}),
    case("summer_carpenter", "build workshop", dict(wood=-1, grain=-1), HOUSE),
    case("builder", "build workshop", dict(wood=-1, grain=-1), HOUSE),
    case("warden", "flip stall", dict(stall=-1, depot=1)),
    case("summer_laborer", "build cart", dict(food=-2, wood=-5, horse=-1, cart=1),
         {"food": 2, "wood": 5, "horse": 1}),
    case("peat_boatman", "", dict(peat=5), peat_boats=2),
    case("tanner", "convert hide," * 3, dict(hide=-3, leather=3), {"hide": 5}),
    case("linen_weaver", "convert flax," * 2, dict(flax=-2, linen=2), {"flax": 5}),
    case("butcher", "convert cattle, convert horse", dict(cattle=-1, horse=-1, food=7, hide=4),
         {"cattle": 2, "horse": 1}),
    case("cattle_trader", "take horse", dict(grain=2, sheep=1, horse=1)),
    case("winter_grocer", "cut boardwalk, take sheep",
         dict(peat=1, uncut=-1, sheep=1, wood=1, clay=1)),
    case("builders_merchant", "take clay, take timber", dict(hide=2, clay=1, timber=1)),
    case("potter", "convert clay," * 2, dict(clay=-2, food=6, peat=2), {"clay": 3}),
    case("baker", "convert grain", dict(grain=-1, peat=-1, food=6),
         {"grain": 2, "peat": 2, "flax": 1, "wood": 1}),
    case("baker", "convert grain," * 2, dict(grain=-1, peat=-1, flax=-1, wood=-1, food=12),
         {"grain": 1, "peat": 1, "flax": 2, "wood": 2}, tools={"ovens": 2}),
    case("wood_trader", "take wood", dict(food=-1, wood=4), {"food": 1, "grain": 1}),
    case("wood_trader", "build workshop", dict(grain=-2, wood=-1), {"grain": 2, "wood": 1}),
    case("winter_master", "advance weaving looms, advance slaughtering tables",
         dict(wood=-2, clay=-1, weaving_looms=1, slaughtering_tables=1), {"wood": 3, "clay": 2}),
    case("wainwright", "build peat boat, build droshky",
         dict(wood=-7, horse=-2, peat_boat=1, droshky=1), {"wood": 9, "horse": 2}),
    case("winter_carpenter", "build stable", dict(brick=-2, stall=-1, stable=1), {"brick": 2}),
    case("winter_carpenter", "build stall", dict(clay=-2, grain=-1, stall=1),
         {"clay": 2, "grain": 1}),
    case("dike_warden", "flip peat boat", dict(dikes=1, peat_boat=-1, plow=1), peat_boats=1),
    case("winter_laborer", "build workshop", dict(food=-2, wood=-1, grain=-1), HOUSE | {"food": 2}),
]
# fmt: on


@pytest.mark.parametrize(("space", "moves", "expected", "farm"), CASES)
def test_a_space(space, moves, expected, farm):
    state = table(farm, half_year=1 if SEASON[space] == "summer" else 2)
    assert changes(state, f"place {space},{moves}") == expected
    assert play(state, f"place {space},{moves}").action is None


def test_every_space_has_a_case():
    assert {case.id for case in CASES} == set(SEASON)


@pytest.mark.parametrize(("shovels", "dikes"), [(3, 1), (4, 2), (5, 2), (6, 3)])
def test_a_dike_for_each_pair_of_shovels(shovels, dikes):
    state = table({"tools": {"shovels": shovels}})
    assert changes(state, "place dike builder, move dikes") == {"dikes": dikes}


@pytest.mark.parametrize(
    ("vehicle", "wood", "horses"),
    [
        ("handcart", 2, 0),
        ("wagon", 4, 0),
        ("cart", 5, 1),
        ("horse_cart", 7, 1),
        ("carriage", 4, 2),
        ("droshky", 6, 2),
    ],
)
def test_the_cost_of_a_vehicle(vehicle, wood, horses):
    state = table({"goods": {"wood": 9, "horse": 3}}, half_year=2)
    farm = play(state, f"place wainwright, build {vehicle}").farms[0]
    assert (farm.goods["wood"], farm.animals["horse"]) == (9 - wood, 3 - horses)
    assert [built.name for built in farm.vehicles] == [vehicle]


@pytest.mark.parametrize(
    ("front", "back", "points"),
    [
        ("stall", "depot", 0),
        ("stable", "double_stall", 3),
        ("forest", "park", 4),
        ("moor", "dehydrated_moor", 3),
        ("peat_boat", "plow", 2),
        ("handcart", "wagon", 1),
        ("cart", "horse_cart", 1),
        ("carriage", "droshky", 1),
    ],
)
def test_the_eight_flips(front, back, points):
    tiles = {"stall": 1, "stable": 1, "forest": 1}
    state = table({"tiles": tiles, "peat_boats": 1, "vehicles": ["handcart", "cart", "carriage"]})
    moves = f"place warden, flip {front}"
    assert changes(state, moves).items() >= {front: -1, back: 1}.items()
    assert play(state, moves).scores()[0] - state.scores()[0] == points


def test_a_new_workbench_counts_at_once():
    state = table({"goods": {"clay": 2, "wood": 3, "brick": 1}})
    moves = "place summer master, advance workbenches, pay clay, advance axes"
    assert "axes" not in offered(play(state, moves), "advance")
    assert changes(state, f"{moves}, advance ovens") == dict(
        clay=-2, wood=-1, brick=-1, workbenches=1, axes=1, ovens=1
    )
    assert play(state, f"{moves}, advance ovens").action is None
    assert play(state, "place summer master, advance axes, advance ovens").action is None


def test_imitating_the_peat_cutter_uses_your_own_spades():
    theirs = {"tools": {"spades": 7}, "workers": ["peat_cutter"]}
    state = table({"goods": {"food": 2}}, theirs, starting_player=1, turns=1)
    moves = "place summer laborer, imitate peat cutter" + ", cut boardwalk" * 3
    assert changes(state, moves) == dict(food=-2, peat=3, uncut=-3)
    assert play(state, moves).action is None


def test_imitating_your_own_forester_costs_three_food():
    state = table({"goods": {"food": 3}, "workers": ["forester"]}, turns=1)
    moves = "place summer laborer, imitate forester, plant forest"
    assert changes(state, moves) == dict(food=-3, forest=1)


def test_the_laborer_imitates_only_within_the_season():
    mine = {"goods": {"food": 2, "sheep": 1}, "workers": ["woodcutter"]}
    state = table(mine, {"workers": ["peat_boatman"]}, turns=2)
    assert offered(play(state, "place summer laborer"), "imitate") == {"woodcutter"}
    mine["goods"] |= HOUSE
    assert not offered(play(table(mine, {}, turns=2), "place winter laborer"), "imitate")


def test_only_the_wood_trader_takes_grain_for_food():
    spaces = offered(table({"goods": {"grain": 9}}, {}), "place")
    assert "wood trader" in spaces
    assert not spaces & {"forester", "summer laborer", "winter laborer"}


def test_the_special_action_is_taken_once_and_hands_over_the_start():
    state = table({}, {})
    assert state.next_starting_player == 1
    taken = play(state, "pass, place peat boatman")
    assert "tanner" not in offered(taken, "place")
    assert taken.next_starting_player == 0
    assert play(taken, "pass," * 6).starting_player == 0
    assert play(state, "pass," * 8).starting_player == 1


def test_the_solo_game_has_no_special_action():
    farm = {"goods": {"food": 2, "wool": 1, "wood": 2, "grain": 1, "horse": 1}}
    summer = {space.replace("_", " ") for space in SEASON if SEASON[space] == "summer"}
    assert offered(table(farm), "place") == summer


def test_timber_and_bricks_stand_in_by_choice():
    state = table({"goods": {"clay": 1, "brick": 2, "grain": 1}})
    moves = "place summer carpenter, build stall"
    assert changes(state, f"{moves}, pay clay") == dict(clay=-1, brick=-1, grain=-1, stall=1)
    assert changes(state, f"{moves}, pay brick") == dict(brick=-2, grain=-1, stall=1)


def test_a_tile_needs_land_and_a_supply():
    goods = {"food": 1, "sheep": 1}
    full = table({"goods": goods, "tiles": {"flax_field": 5}})
    assert not full.is_legal("place forester")
    taken = table({"goods": goods}, {"tiles": {"forest": 3, "park": 2}})
    assert not taken.is_legal("place forester")
    assert table({"goods": goods}, {}).is_legal("place forester")


@pytest.mark.parametrize(("plows", "carts", "fits"), [(4, 2, True), (4, 3, False), (5, 0, False)])
def test_a_fifth_small_piece_takes_the_place_of_a_large_one(plows, carts, fits):
    farm = {"goods": {"wood": 1}, "plows": plows, "vehicles": ["cart"] * carts}
    state = table(farm, half_year=2)
    assert state.is_legal("place wainwright") == fits
    assert play(state, "return plow, place wainwright").is_legal("build peat boat")
