"""Each building, as the rulebook's index describes it."""

import pytest

from games.arle.tables import CATEGORY, changes, of_category, play, table
from support import offered

MINOR = {"timber": 1, "brick": 1}
INN = {"wood": 1, "clay": 1, "food": 9}
LARGE = {"timber": 3, "brick": 3, "food": 15}
CUT = "cut boardwalk,"


def named(name):
    return name.replace("'", "")


def case(name, cost, points, moves, expected, goods=None, **farm):
    return pytest.param(name, cost, points, moves, expected, goods or {}, farm, id=name)


# fmt: off
IMMEDIATE = [
    case("Turnery", MINOR, 5, CUT * 2, dict(wood=1, peat=2, uncut=-2),
         tiles={"forest": 1, "park": 1}),
    case("Smokehouse", MINOR, 5, CUT * 3, dict(peat=3, uncut=-3), tools={"fish_traps": 3}),
    case("Smithy", MINOR, 3, "exchange peat boat, exchange wagon",
         dict(peat_boat=-1, wagon=-1, plow=2), peat_boats=1, vehicles=["wagon", "cart"]),
    case("Cooperage", MINOR, 4, "take goods", dict(food=2, grain=1, hide=1, flax=1, wool=1),
         {"sheep": 3, "cattle": 2, "horse": 4}),
    case("Cooperage", MINOR, 4, "take goods", dict(food=6, grain=3, hide=3, flax=3, wool=3),
         {"sheep": 9, "cattle": 6}, dikes=4),
    case("Bakehouse", MINOR, 4, "convert grain," * 2, dict(grain=-4, flax=-2, food=16),
         {"grain": 6, "flax": 3}, tools={"ovens": 2}),
    case("Mill", {"timber": 1, "flax": 8}, 6, "", {}),
    case("Mill", {"timber": 1, "grain": 8}, 6, "", dict(food=8), tiles={"flax_field": 3}),
    case("Mill", {"timber": 1, "flax": 8}, 6, "", dict(food=10), tiles={"flax_field": 5}, dikes=1),
    case("Mill", {"timber": 1, "flax": 8}, 6, "", dict(food=12),
         tiles={"flax_field": 3, "grain_field": 3}, dikes=1),
    case("Weaving Mill", {"brick": 2, "wool": 10}, 7, "", dict(winter_wear=1, weaving_looms=2)),
    case("Weaving Mill", {"brick": 2, "flax": 10}, 7, "", dict(winter_wear=1, weaving_looms=1),
         tools={"weaving_looms": 4}),
    case("Textile House", {"brick": 1, "summer_wear": 1, "leather_wear": 1}, 9, "",
         dict(linen=1, woolen=1, leather=1)),
    case("Saddlery", {"timber": 2, "leather": 3}, 8, CUT * 2,
         dict(peat=2, uncut=-2, fleshing_beams=2), {"horse": 2}),
    case("Joinery", {"timber": 2, "grain": 5}, 6, "", dict(peat=4, horse=3),
         peat_boats=2, plows=3),
    case("Waterfront House", {"brick": 2, "food": 25}, 10, "",
         dict(food=10, dikes=2, fish_traps=3)),
    case("Potter's Inn", INN, 5, "take sheep, take horse, take sheep", dict(sheep=2, horse=1),
         tools={"pottery_wheels": 3}),
    case("Farmer's Inn", INN, 3, "replace flax field," * 2 + "replace grain field",
         dict(flax_field=-2, grain_field=-1, forest=3), tiles={"flax_field": 2, "grain_field": 2}),
    case("Junk Dealer's Inn", INN, 4, "take goods, build handcart",
         dict(leather_wear=1, woolen=1, handcart=1)),
    case("Gulf House Inn", INN, 5, "", dict(timber=3, brick=1),
         tiles={"stall": 1, "double_stall": 1, "stable": 1, "depot": 1}),
    case("Milk House Inn", INN, 5, CUT * 3, dict(cattle=1, peat=3, uncut=-3), {"cattle": 2}),
    case("Sluice Yard Inn", INN, 4, "", dict(fish_traps=1, wood=3)),
    case("Village Church", LARGE, 15, "build carriage", dict(carriage=1)),
    case("Lutetsburg Castle", LARGE, 15, "plant forest",
         dict(forest=1, spades=2, pottery_wheels=1, workbenches=1)),
    case("Berum Castle", LARGE, 15, "flip stall",
         dict(ovens=1, weaving_looms=1, stall=-1, depot=1)),
]

STARTER = [
    ("Farmer's House", "cut boardwalk", dict(clay=1, peat=1, uncut=-1)),
    ("Plow Maker's Workshop", "plow flax field", dict(flax_field=1, flax=1)),
    ("Novice's Hut", "", dict(grain=1, dikes=1)),
    ("Workshop", "advance axes", dict(axes=1)),
]

ANY_TIME = [
    ("Weaving Parlor", {"flax": 3}, "cut boardwalk", dict(flax=-3, linen=1, peat=1, uncut=-1)),
    ("Colonist's House", {"wool": 2}, "cut boardwalk", dict(wool=-2, clay=1, peat=1, uncut=-1)),
    ("Carpenter's Workshop", {"food": 4, "brick": 1}, "",
     dict(food=-4, brick=-1, stall=-1, stable=1)),
    ("Schnapps Distillery", {"grain": 1, "peat": 1}, "", dict(grain=-1, peat=-1, food=3)),
    ("Loading Station", {}, "", dict(loaded_peat=1)),
    ("Litter Storage", {"flax": 3, "horse": 2}, "", dict(flax=-3, horse=1)),
    ("Wood Trader", {"timber": 1, "food": 1}, "", dict(timber=-1, food=-1, wood=2)),
]
# fmt: on


def at_the_builder(name, farm, theirs=None):
    return play(table(farm, theirs, offering=[name]), "place builder")


def can_build(name, farm):
    has_work = table(farm, offering=[name]).is_legal("place builder")
    return has_work and at_the_builder(name, farm).is_legal(f"build {named(name)}")


@pytest.mark.parametrize(("name", "cost", "points", "moves", "gained", "goods", "farm"), IMMEDIATE)
def test_a_building_with_an_immediate_benefit(name, cost, points, moves, gained, goods, farm):
    state = at_the_builder(name, farm | {"goods": cost | goods})
    moves = f"build {named(name)},{moves}"
    net = {item: gained.get(item, 0) - cost.get(item, 0) for item in gained | cost}
    assert changes(state, moves) == {item: change for item, change in net.items() if change}
    after = play(state, moves)
    assert after.action is None
    assert (name, CATEGORY[name], points, 0) in after.buildings
    for good in cost:
        short = {"sheep": 1} | goods | cost | {good: cost[good] - 1}
        assert not can_build(name, farm | {"goods": short})


@pytest.mark.parametrize("name", of_category("starter_house", "small_house"))
def test_a_green_house_costs_a_material_and_a_grain(name):
    state = at_the_builder(name, {"goods": {"brick": 1, "wood": 1, "grain": 1}})
    moves = f"build {named(name)}, pay brick"
    assert changes(state, moves) == dict(brick=-1, grain=-1)
    assert play(state, moves).scores()[0] - state.scores()[0] == 1 - 1


@pytest.mark.parametrize(("name", "moves", "expected"), STARTER)
def test_a_starter_house_works_before_november_only(name, moves, expected):
    farm = {"buildings": [name], "goods": {"horse": 1}, "tiles": {}}
    state = table(farm, phase="end_of_work")
    assert changes(state, f"end work, use {named(name)},{moves}") == expected
    assert not offered(play(table(farm, half_year=2, phase="end_of_work"), "end work"), "use")


@pytest.mark.parametrize(("name", "goods", "moves", "expected"), ANY_TIME)
def test_a_small_house_works_at_any_time(name, goods, moves, expected):
    farm = {"buildings": [name], "goods": goods, "vehicles": ["handcart"]}
    moves = f"use {named(name)},{moves}"
    assert changes(table(farm), moves) == expected
    assert not offered(play(table(farm), moves), "use")
    assert bool(offered(table(farm, phase="sustenance"), "use")) == (name != "Loading Station")
    for good in goods:
        assert not offered(table(farm | {"goods": goods | {good: goods[good] - 1}}), "use")


def test_every_building_has_a_case():
    tested = {case.id for case in IMMEDIATE} | {case[0] for case in STARTER + ANY_TIME}
    assert tested == set(CATEGORY)


def test_an_inn_takes_two_different_materials():
    assert can_build("Farmer's Inn", {"goods": {"food": 9, "wood": 1, "timber": 1}})
    assert not can_build("Farmer's Inn", {"goods": {"food": 9, "timber": 2}})


def test_the_village_church_gives_no_carriage_from_an_empty_supply():
    theirs = {"vehicles": ["carriage", "droshky", "droshky"]}
    state = at_the_builder("Village Church", {"goods": LARGE | {"sheep": 1}}, theirs)
    assert not offered(play(state, "build village church"), "build")


def test_the_smithy_leaves_a_loaded_handcart():
    farm = {"goods": MINOR | {"wood": 1}, "vehicles": ["handcart"], "peat_boats": 1}
    state = play(table(farm, offering=["Smithy"]), "load wood, place builder, build smithy")
    assert offered(state, "exchange") == {"peat boat"}


def test_the_player_orders_the_starter_houses():
    farm = {"goods": {"horse": 1}, "buildings": ["Farmer's House", "Workshop"]}
    state = play(table(farm, phase="end_of_work"), "end work")
    assert state.houses == ("Farmer's House", "Workshop")
    assert not play(state, "use workshop").is_legal("advance pottery wheels")
    assert play(state, "use farmers house, done, use workshop").is_legal("advance pottery wheels")


def test_the_distillery_works_between_harvest_and_sustenance():
    farm = {"goods": {"peat": 3}, "buildings": ["Schnapps Distillery"]}
    state = table(farm, phase="end_of_work")
    assert changes(state, "end work, use schnapps distillery")["flax"] == 1
    assert play(state, "end work, use schnapps distillery").farms[0].bottlenecks == 0
    assert play(state, "end work, sustain").farms[0].bottlenecks == 2


def test_a_brick_off_a_vehicle_buys_a_stable_before_the_breeding():
    # Five sheep stand on the Dikes and three in the Stall, where they cannot breed.
    farm = {
        "goods": {"sheep": 8, "food": 7, "clay": 1, "peat": 1},
        "tiles": {"stall": 1, "flax_field": 3},
        "buildings": ["Carpenter's Workshop"],
        "vehicles": ["handcart"],
    }
    state = play(table(farm, half_year=2, phase="end_of_work"), "load clay, end work")
    assert "sheep" not in changes(state, "take stock")
    assert changes(state, "use carpenters workshop, take stock")["sheep"] == 1


def most_born(state, kind):
    state = play(state, "take stock")
    before = state.farms[0].animals[kind]
    while state.is_legal(f"breed {kind}"):
        state.apply(f"breed {kind}")
    return state.farms[0].animals[kind] + state.newborn[kind] - before


def test_no_animal_moves_into_a_stable_that_is_bought_after_the_work_phase():
    farm = {
        "goods": {"horse": 4, "food": 7, "brick": 1, "flax": 3},
        "buildings": ["Carpenter's Workshop", "Litter Storage"],
    }
    state = table(farm, half_year=2, phase="end_of_work")
    assert most_born(play(state, "use carpenters workshop, end work"), "horse") == 2
    late = play(state, "end work, use carpenters workshop")
    assert most_born(late, "horse") == 1
    # A new Horse may join the three that stood in the Stall.
    assert most_born(play(late, "use litter storage"), "horse") == 2
    assert late.game.state_from_dict(late.to_dict()) == late
