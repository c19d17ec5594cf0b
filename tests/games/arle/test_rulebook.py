"""The setup, the Home Board, the Inventorying and the scoring, by the rulebook."""

from collections import Counter

import pytest

import lowlands
from games.arle.tables import changes, holdings, play, table
from support import offered


def test_the_start():
    state = lowlands.load("arle").new_state(3)
    farm = state.farms[1]
    assert dict(farm.goods_track) == dict(food=5, grain=1, hide=2, flax=3, wool=4)
    assert holdings(farm).items() >= dict(wood=4, clay=4, peat=3, horse=1, moor=3, uncut=4).items()
    assert (farm.empty_land, farm.workers_left) == (2, 4)
    assert (state.supply["stall"], state.supply["field"]) == (5, 10)
    assert Counter(building.category for building in state.buildings) == dict(
        small_house=4, minor_craft=2, major_craft=6, inn=3, large=3
    )


def test_the_first_game():
    names = {b.name for b in lowlands.load("arle", buildings="first-game").new_state().buildings}
    assert names >= {"Farmer's House", "Plow Maker's Workshop", "Novice's Hut", "Workshop"}
    assert names >= {"Potter's Inn", "Farmer's Inn", "Junk Dealer's Inn"}


def test_the_buildings_are_drawn_evenly():
    state, choices = lowlands.load("arle").new_state(chance="explicit"), []
    while outcomes := state.chance_outcomes():
        assert {odds for _, odds in outcomes} == {1 / len(outcomes)}
        choices.append(len(outcomes))
        state.apply(outcomes[0][0])
    assert choices == [7, 6, 5, 4, 5, 4, 6, 5, 4]


def test_a_game_has_nine_half_years_of_four_workers():
    state, turns = table(), []
    while not state.is_terminal:
        turns.append((state.half_year, state.season))
        state.apply("pass")
    assert turns == [(n, "summer" if n % 2 else "winter") for n in range(1, 10) for _ in range(4)]


def test_the_first_fourth_and_seventh_dike_gain_land():
    land = [table({"dikes": dikes}).farms[0].empty_land for dikes in range(8)]
    assert land == [2, 5, 5, 5, 8, 8, 8, 11]


def test_the_last_three_dikes_save_a_point_each():
    scores = [table({"dikes": dikes}).scores()[0] for dikes in range(8)]
    assert [score - scores[-1] for score in scores] == [-3, -3, -3, -3, -3, -2, -1, 0]


def test_a_moor_leaves_with_its_last_peat():
    state = play(
        table({"moors": 2, "dehydrated_moors": [1], "boardwalk_peat": 1}), "place peat cutter"
    )
    assert play(state, "cut moor 1").farms[0].empty_land == 2 + 2
    assert play(state, "cut boardwalk").farms[0].empty_land == 2 + 1


def test_the_goods_track_ends_at_fifteen_and_at_thirty_food():
    state = table({"goods": {"hide": 14, "food": 28, "cattle": 1}}, half_year=2)
    assert changes(state, "place butcher, convert cattle") == dict(cattle=-1, hide=1, food=2)


@pytest.mark.parametrize(
    ("tiles", "herd", "fits"),
    [
        ({"flax_field": 5}, (2, 2, 1), True),
        ({"flax_field": 5}, (2, 2, 2), False),
        ({"flax_field": 2, "stall": 1}, (12, 0, 0), True),
        ({"flax_field": 2, "stall": 1}, (13, 0, 0), False),
        ({"stable": 1, "park": 1, "depot": 3}, (6, 4, 3), True),
        ({"stable": 1, "park": 1, "depot": 3}, (5, 4, 4), False),
        ({"double_stall": 1, "flax_field": 4}, (3, 3, 5), True),
        ({"stable": 1, "flax_field": 4}, (3, 3, 5), False),
    ],
)
def test_housing(tiles, herd, fits):
    goods = dict(zip(("sheep", "cattle", "horse"), herd, strict=True))
    assert table({"tiles": tiles, "goods": goods}).farms[0].animals_fit == fits


def newborns(state):
    """Every number of lambs that May can bring."""
    if state.phase not in ("end_of_work", "breeding"):
        return {state.farms[0].animals["sheep"]}
    moves = offered(state) & {"end work", "breed sheep", "done"}
    return set().union(*(newborns(state.child(move)) for move in moves))


@pytest.mark.parametrize(
    ("shed", "sheep", "born"),
    [
        ("stall", 1, {0}),
        ("stall", 7, {0, 1}),
        ("stall", 8, {0}),
        ("stable", 3, {0, 1}),
        ("stable", 9, {0, 1, 2}),
        ("stable", 10, {0, 1}),
        ("stable", 11, {0}),
        ("double_stall", 4, {0, 1, 2}),
        ("park", 4, {0}),
    ],
)
def test_breeding_goes_by_who_is_indoors(shed, sheep, born):
    # Only five sheep can stand on the Dikes.
    farm = {"goods": {"sheep": sheep}, "tiles": {shed: 1, "flax_field": 4}}
    herds = newborns(table(farm, half_year=2, phase="end_of_work"))
    assert {herd - sheep for herd in herds} == born


@pytest.mark.parametrize(
    ("sheep", "cattle", "food"),
    [(1, 0, 0), (2, 0, 1), (4, 1, 2), (5, 2, 3), (6, 3, 4), (7, 4, 5), (9, 5, 6)],
)
def test_milking(sheep, cattle, food):
    farm = {"goods": {"sheep": sheep, "cattle": cattle}, "dikes": 7}
    assert changes(table(farm, phase="end_of_work"), "end work").get("food", 0) == food


def test_the_harvest():
    tiles = {"grain_field": 2, "flax_field": 1, "forest": 1, "park": 1}
    state = table({"goods": {"horse": 1}, "tiles": tiles}, phase="end_of_work")
    assert changes(state, "end work") == dict(grain=2, flax=1, wood=1)


@pytest.mark.parametrize(("sheep", "wool"), [(1, 1), (3, 1), (4, 2), (5, 2), (6, 3), (9, 3)])
def test_shearing(sheep, wool):
    state = table({"goods": {"sheep": sheep}, "tiles": {}}, half_year=2, phase="end_of_work")
    assert changes(state, "end work") == {"wool": wool}


def test_newborn_sheep_are_shorn():
    state = table({"goods": {"sheep": 3}}, half_year=2, phase="end_of_work")
    assert changes(state, "end work, breed sheep") == dict(sheep=1, wool=2)


@pytest.mark.parametrize(
    ("half_year", "goods", "moves", "expected"),
    [
        (1, dict(food=5, grain=5, peat=3, wood=1), "", dict(food=-3, peat=-2)),
        (2, dict(food=5, peat=3), "", dict(food=-3)),
        (2, dict(food=1, grain=5, sheep=1), "", dict(food=-1, grain=-2)),
        (
            2,
            dict(food=1, grain=1, sheep=1, horse=1),
            "pay horse",
            dict(food=-1, grain=-1, horse=-1),
        ),
        (
            1,
            dict(food=3, peat=1, wood=1, timber=1),
            "pay timber",
            dict(food=-3, peat=-1, timber=-1),
        ),
        (1, dict(cattle=1, wood=1), "", dict(cattle=-1, wood=-1, bottlenecks=3)),
    ],
)
def test_sustenance(half_year, goods, moves, expected):
    state = table({"goods": goods}, half_year=half_year, phase="sustenance")
    assert changes(state, f"sustain,{moves}") == expected


@pytest.mark.parametrize(
    ("sheep", "horse", "cattle", "points"), [(6, 5, 4, 13), (0, 5, 4, 4), (3, 3, 3, 9)]
)
def test_the_examples_of_animal_points(sheep, horse, cattle, points):
    state = table({"goods": dict(sheep=sheep, horse=horse, cattle=cattle), "dikes": 7})
    assert state.score_sheet()[0]["animals"] == points


@pytest.mark.parametrize(
    ("food", "points"), [(6, 0), (7, 1), (11, 2), (15, 3), (21, 3), (22, 4), (26, 5), (30, 6)]
)
def test_food_is_split_between_two_indicators(food, points):
    assert table({"goods": {"food": food}}).score_sheet()[0]["goods_track"] == points


def test_a_score_sheet():
    farm = {
        "goods": dict(food=14, grain=15, wool=11, flax=6, timber=3, brick=1, summer_wear=1),
        "tools": {"ovens": 4, "fish_traps": 6},
        "plows": 1,
        "tiles": {"depot": 2, "park": 1},
        "buildings": ["Village Church"],
        "dikes": 5,
        "visited": ["Bremen", "Leer", "Emden", "Hage"],
        "bottlenecks": 2,
    }
    assert table(farm).score_sheet()[0] == {
        "goods": 1.5 + 1 + 2,
        "equipment": 3 - 3,
        "travel": 6,
        "tools": 7 + 3,
        "goods_track": 2 * (2 + 3 + 2),
        "home_board": 15 + 2 * 2 + 6 - 3 * 4 - 1 - 2,
        "animals": 0,
        "bottlenecks": -4,
    }


def test_the_peat_boat_trades_before_the_scoring():
    farm = {"goods": {"peat": 1, "flax": 6}, "peat_boats": 1}
    state = table(farm, half_year=9, phase="before_scoring")
    assert play(state, "trade for flax, finish").scores()[0] == state.scores()[0] + 1


def test_a_tie_goes_to_the_starting_player_of_a_tenth_half_year():
    assert list(table({}, {}, half_year=9, phase="over").returns()) == [0, 1]
    assert list(table({}, {"workers": ["baker"]}, half_year=9, phase="over").returns()) == [1, 0]
    assert list(table({"goods": {"timber": 1}}, {}, half_year=9, phase="over").returns()) == [1, 0]


@pytest.mark.parametrize(("timber", "won"), [(1, 0), (2, 1)])
def test_a_solo_game_is_won_from_110_points(timber, won):
    state = table({"goods": {"brick": 126, "timber": timber}}, half_year=9, phase="over")
    assert (state.scores()[0], state.returns()[0]) == (109 + timber / 2, won)


def test_the_four_values_of_the_printed_set():
    def printed(farm, **position):
        return table(farm, components="printed", **position)

    dressed = {"goods": {"winter_wear": 1, "leather_wear": 1, "summer_wear": 1}}
    assert printed(dressed).score_sheet()[0]["goods"] == 7
    assert printed({}).scores()[0] == table({}).scores()[0] - 2
    assert changes(printed({"goods": {"sheep": 7}}, phase="end_of_work"), "end work")["food"] == 2
    inn = printed({"goods": {"timber": 1, "clay": 1, "food": 9}}, offering=["Sluice Yard Inn"])
    assert changes(inn, "place builder, build sluice yard inn")["fish_traps"] == 2
