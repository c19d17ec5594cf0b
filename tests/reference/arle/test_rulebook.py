"""The rulebook's examples and statements, against the reference."""

import random
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from reference import arle
from reference.arle import Counts, Equipment, Moor, Phase

DATA = Path(__file__).parents[3] / "python" / "lowlands" / "data"
C = tomllib.loads((DATA / "arle.toml").read_text("utf-8"))
PRINTED = arle.with_changes(C, tomllib.loads((DATA / "arle.printed.toml").read_text("utf-8")))
START = arle.starting_farm(C)
RICH = {"timber": 3, "brick": 3, "food": 25}


def farm(tools=None, barn=(), **fields):
    pieces = [Equipment(piece) if isinstance(piece, str) else piece for piece in barn]
    return replace(START, tools={**START.tools, **(tools or {})}, barn=pieces, **fields)


def table(mine=START, theirs=START, **fields):
    return replace(arle.new_game(C, 2, "first-game"), farms=(mine, theirs), **fields)


def farms_after(position, space, c=C):
    return {after.farms[0] for after in arle.worker_actions(c, position, space)}


def goods_after(position, space):
    return {after.goods for after in farms_after(position, space)}


def built(name, mine, c=C):
    return {f for f in farms_after(table(mine, buildings={name}), "builder", c) if f.buildings}


def only(items):
    (item,) = items
    return item


def test_the_start():
    position = table()
    assert len(position.buildings) == 18
    assert arle.empty_land(C, START) == 2
    assert arle.supply_left(C, position.farms, "stall") == 5
    assert arle.supply_left(C, position.farms, "flax_field") == 10
    assert arle.empty_land(C, farm(tiles={}, moors=(), dikes=7)) == 21


def test_the_first_fourth_and_seventh_dike_gain_land():
    assert [arle.empty_land(C, farm(dikes=n)) - 2 for n in range(8)] == [0, 3, 3, 3, 6, 6, 6, 9]


@pytest.mark.parametrize(("shovels", "dikes"), [(3, 1), (4, 2), (5, 2), (6, 3)])
def test_a_dike_for_each_pair_of_shovels(shovels, dikes):
    results = farms_after(table(farm({"shovels": shovels})), "dike_builder")
    assert {f.dikes for f in results} == {0, dikes}


def test_the_fisherman_gets_the_trap_before_the_food():
    assert goods_after(table(farm(goods={})), "fisherman") == {Counts(sheep=1, food=3)}


def test_three_fleshing_beams_tan_up_to_three_hides():
    results = goods_after(table(farm(goods={"hide": 5}), half_year=2), "tanner")
    assert results == {Counts(hide=5 - n, leather=n) for n in (1, 2, 3)}


def test_a_new_workbench_counts_at_once():
    results = farms_after(table(farm(goods={"clay": 2, "wood": 3, "brick": 1})), "summer_master")
    moved = [{tool for tool in f.tools if f.tools[tool] != START.tools[tool]} for f in results]
    assert {"workbenches", "axes", "ovens"} in moved
    assert {"axes", "ovens"} in moved
    assert all(len(tools) <= 2 + ("workbenches" in tools) for tools in moved)
    assert {f.tools["spades"] for f in results} == {3, 5}


def test_imitating_the_peat_cutter_uses_your_own_spades():
    position = table(farm(goods={"food": 2}), farm({"spades": 7}), occupied={"peat_cutter"})
    assert goods_after(position, "summer_laborer") == {Counts(peat=n) for n in (1, 2, 3)}


def test_imitating_the_forester_costs_three_food():
    results = farms_after(table(farm(goods={"food": 3}), occupied={"forester"}), "summer_laborer")
    assert {f.goods for f in results if f.tiles["forest"]} == {Counts()}


def test_the_laborer_imitates_only_within_the_season():
    mine = farm(goods={"food": 2})
    assert not goods_after(table(mine, occupied={"peat_boatman"}), "summer_laborer")
    assert not goods_after(table(mine, occupied={"woodcutter"}), "winter_laborer")


def test_only_the_wood_trader_takes_grain_for_food():
    hungry = table(farm(goods={"grain": 1}))
    assert goods_after(hungry, "wood_trader") == {Counts(wood=4)}
    assert not goods_after(hungry, "forester")
    assert Counts(wood=4, food=1) not in goods_after(
        table(farm(goods={"food": 1, "grain": 1})), "wood_trader"
    )


def test_the_baker_replaces_only_what_has_run_out():
    goods = {"grain": 1, "flax": 2, "peat": 1, "wood": 1, "timber": 1}
    assert goods_after(table(farm({"ovens": 2}, goods=goods)), "baker") == {
        Counts(food=6, flax=2, wood=1, timber=1),
        Counts(food=12, flax=1, timber=1),
        Counts(food=12, flax=1, wood=1),
    }


def test_the_butcher_pays_more_for_cattle():
    results = goods_after(table(farm(goods={"cattle": 1, "sheep": 1})), "butcher")
    assert {goods["food"] for goods in results} == {3, 4, 7}


def test_the_special_action_is_taken_once_and_never_solo():
    taken = next(iter(arle.worker_actions(C, table(starting_player=1), "peat_boatman")))
    assert taken.next_starting_player == 1
    assert table(starting_player=1).next_starting_player == 0
    assert not arle.worker_actions(C, only(arle.decisions(C, taken)), "tanner")
    assert not arle.worker_actions(C, arle.new_game(C, 1, "first-game"), "tanner")


def test_timber_and_bricks_stand_in():
    assert arle.payments(Counts(clay=1, brick=2, grain=1), [{"clay": 2, "grain": 1}]) == {
        Counts(clay=1, brick=1, grain=1),
        Counts(brick=2, grain=1),
    }
    assert not arle.payments(Counts(wood=9), [{"timber": 1}])


def test_an_inn_takes_two_different_materials():
    assert built("Farmer's Inn", farm(goods={"wood": 1, "timber": 1, "food": 9}))
    assert not built("Farmer's Inn", farm(goods={"timber": 2, "food": 9}))


def test_the_waterfront_house():
    after = only(built("Waterfront House", farm({"fish_traps": 4}, goods=RICH)))
    assert (after.goods["food"], after.dikes, after.tools["fish_traps"]) == (10, 2, 6)


@pytest.mark.parametrize(("fields", "food"), [(2, 0), (3, 8), (4, 8), (5, 10), (6, 12)])
def test_the_mill(fields, food):
    mine = farm(goods={"timber": 1, "flax": 8}, tiles={"flax_field": fields}, dikes=1)
    assert only(built("Mill", mine)).goods == Counts(food=food)


def test_the_gulf_house_inn_counts_a_double_stall_twice():
    tiles = {"double_stall": 1, "stable": 1, "depot": 1}
    after = only(built("Gulf House Inn", farm(goods=Counts(wood=1, clay=1, food=9), tiles=tiles)))
    assert after.goods == Counts(timber=2, brick=1)


def test_the_smithy_leaves_a_loaded_handcart():
    loaded = Equipment("handcart", singles=1)
    results = built("Smithy", farm(goods=RICH, barn=[loaded, "peat_boat"]))
    assert {f.barn for f in results} == {(loaded, Equipment(k)) for k in ("peat_boat", "plow")}


def test_the_printed_set():
    mine = farm(goods={"wood": 1, "clay": 1, "food": 9})
    assert only(built("Sluice Yard Inn", mine)).goods == Counts(wood=3)
    assert only(built("Sluice Yard Inn", mine, PRINTED)).goods == Counts(wood=4)
    dressed = farm(goods={"winter_wear": 1})
    assert arle.score(PRINTED, dressed) - arle.score(C, dressed) == 0.5 - 2


def test_the_barn_takes_a_fifth_small_piece_in_place_of_a_large_one():
    def takes_a_boat(barn):
        results = farms_after(table(farm(goods={"wood": 1}, barn=barn)), "wainwright")
        return any(len(f.barn) > len(barn) for f in results)

    assert takes_a_boat(["plow"] * 4 + ["cart"] * 2)
    assert not takes_a_boat(["plow"] * 4 + ["cart"] * 3)
    assert not takes_a_boat(["plow"] * 5)


@pytest.mark.parametrize(
    ("vehicle", "sizes", "fits"),
    [
        ("horse_cart", [1, 2, 1], True),
        ("horse_cart", [2, 2], True),
        ("horse_cart", [4], True),
        ("droshky", [4], True),
        ("droshky", [1, 3], True),
        ("droshky", [1, 1, 2], True),
        ("droshky", [2, 2], False),
        ("droshky", [1, 1, 1], False),
        ("carriage", [3], True),
        ("carriage", [1, 1], False),
        ("cart", [4], False),
        ("wagon", [1, 1], True),
        ("wagon", [2], False),
        ("plow", [1], False),
    ],
)
def test_what_fits_on_a_vehicle(vehicle, sizes, fits):
    pieces = {Equipment(vehicle)}
    for size in sizes:
        pieces = {after for piece in pieces for after in arle.placements(C, piece, size)}
    assert bool(pieces) == fits


def test_winter_wear_and_peat_sell_for_ten_in_emden():
    results = arle.sales(C, farm(goods={"winter_wear": 1, "peat": 2}), "Emden")
    assert {f.goods["food"] for f in results} == {3, 7, 10}


def test_clothing_on_a_vehicle_cannot_be_sold():
    mine = farm(goods={"leather": 1}, barn=["cart", "cart"], destinations={"Emden"})
    loaded = only(arle.loadings(C, mine))
    assert loaded.cargo == Counts(leather_wear=1)
    assert not arle.loadings(C, loaded)


def test_a_brick_takes_a_peat():
    mine = farm(goods={"clay": 2, "peat": 1}, barn=["wagon"], destinations=())
    loaded = only(arle.loadings(C, mine))
    assert (loaded.goods, loaded.cargo) == (Counts(clay=1), Counts(brick=1))
    assert not arle.loadings(C, loaded)


def test_bremen_takes_a_moor_with_its_peat():
    after = only(arle.sales(C, farm(goods={}, moors=[Moor("small_boardwalk", 4)]), "Bremen"))
    assert (after.moors, after.goods) == ((), Counts())


def test_housing():
    # Five Dikes, two pastures and a Stall.
    assert arle.animals_fit(C, farm(goods={"sheep": 12}))
    assert not arle.animals_fit(C, farm(goods={"sheep": 13}))
    full = {"stable": 1, "park": 1, "depot": 3}
    assert arle.animals_fit(C, farm(goods=Counts(sheep=6, cattle=4, horse=3), tiles=full))
    assert not arle.animals_fit(C, farm(goods=Counts(sheep=5, cattle=4, horse=4), tiles=full))


@pytest.mark.parametrize(
    ("sheep", "born"), [(1, {0}), (3, {0, 1}), (9, {0, 1, 2}), (10, {0, 1}), (11, {0})]
)
def test_a_stable_breeds_by_what_must_be_in_it(sheep, born):
    # Five sheep can stand on the Dikes, so all but five are in the Stable, which holds six.
    mine = farm(goods={"sheep": sheep}, tiles={"stable": 1, "depot": 4})
    assert {n["sheep"] for n in arle.births(C, mine)} == born


def test_a_double_stall_breeds_two_kinds():
    mine = farm(goods={"sheep": 2, "horse": 2}, tiles={"double_stall": 1})
    assert Counts(sheep=1, horse=1) in arle.births(C, mine)


def test_november():
    mine = farm(
        goods={"sheep": 5, "cattle": 1},
        tiles={"grain_field": 1, "flax_field": 1, "forest": 1, "park": 1},
        barn=[Equipment("horse_cart", singles=4)],
        cargo={"timber": 1},
        destinations=START.destinations - {"Hage", "Aurich"},
    )
    after = only(arle.decisions(C, table(mine, phase=Phase.END_OF_WORK, player=1))).farm
    assert after.goods == mine.goods + Counts(food=3, grain=1, flax=1, wood=1, timber=1)
    assert (after.travel, after.barn) == (3, (Equipment("horse_cart"),))


def test_newborn_sheep_are_shorn():
    position = table(farm(goods={"sheep": 3}), half_year=2, phase=Phase.BREEDING)
    results = {after.farm.goods for after in arle.steps(C, position)}
    assert results == {Counts(sheep=3, wool=1), Counts(sheep=4, wool=2)}


def test_sustenance_falls_back_and_then_costs_points():
    mine = farm(goods=Counts(food=1, grain=1, sheep=1, horse=1, timber=1))
    results = arle.sustenance(C, mine, november=True)
    assert {f.goods for f in results} == {Counts(sheep=1), Counts(horse=1)}
    assert {arle.score_sheet(C, f)["bottlenecks"] for f in results} == {-2}


def test_the_order_of_starter_houses_matters():
    mine = farm(goods={}, buildings={"Farmer's House", "Workshop"})
    position = only(arle.decisions(C, table(mine, phase=Phase.END_OF_WORK, player=1)))
    wheels = {}
    for first in arle.whole_actions(C, position):
        for second in arle.whole_actions(C, first):
            wheels.setdefault(only(first.houses), set()).add(second.farm.tools["pottery_wheels"])
    assert wheels == {"Workshop": {2, 3}, "Farmer's House": {2}}


@pytest.mark.parametrize(
    ("sheep", "horse", "cattle", "points"), [(6, 5, 4, 13), (0, 5, 4, 4), (3, 3, 3, 9)]
)
def test_animal_points(sheep, horse, cattle, points):
    mine = farm(goods=Counts(sheep=sheep, horse=horse, cattle=cattle))
    assert arle.score_sheet(C, mine)["animals"] == points


def test_a_score_sheet():
    mine = farm(
        {"ovens": 4, "fish_traps": 6},
        ["plow"],
        goods=Counts(food=14, grain=15, wool=11, flax=6, timber=3, brick=1, summer_wear=1),
        tiles={"depot": 2, "park": 1},
        buildings={"Village Church"},
        dikes=5,
        travel=19,
    )
    assert arle.score_sheet(C, mine) == {
        "goods": 1.5 + 1 + 2,
        "equipment": 3 - 3,
        "travel": 10,
        "tools": 7 + 3,
        "goods_track": 2 * (2 + 3 + 2),
        "home_board": 15 + 2 * 2 + 6 - 3 * 4 - 1 - 2,
        "animals": 0,
        "bottlenecks": 0,
    }


def test_a_tie_goes_to_the_next_starting_player():
    over = table(half_year=9, phase=Phase.OVER, player=None)
    assert arle.returns(C, over) == (0, 1)
    assert arle.returns(C, replace(over, special_action=1)) == (1, 0)


def fixed_order(position):
    """A sort key that, unlike the order of a set of strings, is the same in every process."""

    def plain(value):
        return sorted(value) if isinstance(value, frozenset) else value

    records = (position, *position.farms)
    return repr([plain(v) for r in records for k, v in vars(r).items() if k != "farms"])


@pytest.mark.parametrize(
    ("players", "buildings", "seed"), [(2, "random", 1), (1, "first-game", 2), (1, "random", 3)]
)
def test_a_whole_game(players, buildings, seed):
    def draw(deck, earlier, left):
        return random.Random(f"{seed} {deck} {earlier}").choice(sorted(left))

    rng = random.Random(seed)
    position = arle.new_game(C, players, buildings, draw)
    seen, turns = set(), set()
    while position.phase != Phase.OVER:
        assert position not in seen
        seen.add(position)
        if position.phase == Phase.PLACE_WORKER:
            turns.add((position.half_year, position.turns))
        options = arle.decisions(C, position) if rng.random() < 0.8 else None
        position = rng.choice(sorted(options or arle.steps(C, position), key=fixed_order))
        assert all(arle.empty_land(C, f) >= 0 for f in position.farms)
        assert all(arle.supply_left(C, position.farms, t["name"]) >= 0 for t in C["tiles"])
    assert len(turns) == 9 * 4 * players
    assert not arle.steps(C, position)
    assert all(arle.animals_fit(C, f) and not f.cargo for f in position.farms)
    assert sum(arle.returns(C, position)) == players - 1
