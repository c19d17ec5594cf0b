from collections import Counter
from itertools import combinations

import lowlands
from pictures.reading import read
from support import positions

GAME = lowlands.load("arle", players=2)


def label(name):
    return name.replace("_", " ").capitalize()


def with_a_load():
    state = GAME.new_state()
    data = state.to_dict()
    data["position"]["farms"][0]["vehicles"] = [
        {"name": name, "singles_taken": 0, "doubles_taken": 0} for name in ("wagon", "droshky")
    ]
    state = GAME.state_from_dict(data)
    state.apply(next(m for m in state.legal_moves() if GAME.move_name(m).startswith("load")))
    while not any(one.is_loaded for one in state.farms[0].vehicles):
        state.apply(state.legal_moves()[0])
    return state


def farms():
    for state in [*positions(GAME, 12), with_a_load()]:
        picture = read(state)
        for seat, farm in enumerate(state.farms):
            yield farm, picture[f"seat {seat}"]


def overlap(one, other):
    return all(
        one[axis] < other[axis] + other[axis + 2] and other[axis] < one[axis] + one[axis + 2]
        for axis in (0, 1)
    )


def test_the_home_board_holds_every_tile_and_no_two_overlap():
    for farm, panel in farms():
        board = panel["home board"]
        flats = 9 - [0, 3, 3, 3, 6, 6, 6, 9][farm.dikes]
        expected = Counter({"empty land": farm.empty_land, "tidal flat": flats})
        expected.update({label(name): count for name, count in farm.tiles.items()})
        expected.update([*farm.buildings, *(label(moor.kind) for moor in farm.moors)])
        assert {name: len(board.all(name)) for name in expected} == expected
        assert board.icons["peat"] == sum(moor.peat for moor in farm.moors)
        boxes = [part.box for name in expected for part in board.all(name)]
        assert not any(overlap(*pair) for pair in combinations(boxes, 2))


def test_goods_tools_and_animals():
    for farm, panel in farms():
        for name, count in {**farm.goods_track, **farm.goods, **farm.tools}.items():
            assert str(count) in panel[name].texts
        animals = panel["animals"]
        assert [name for name, _ in animals.placed] == list(farm.animals)
        assert animals.texts[:3] == [str(count) for count in farm.animals.values()]


def test_the_barn_and_travels():
    loaded = 0
    for farm, panel in farms():
        barn = panel["barn"]
        spaces = barn.shapes("rect")
        taken = sum(space.get("fill") == space.get("stroke") for space in spaces)
        assert barn.icons["vehicle"] == len(farm.vehicles)
        assert len(spaces) == sum(one.singles + one.doubles for one in farm.vehicles)
        assert taken == sum(one.singles_taken + one.doubles_taken for one in farm.vehicles)
        assert {part.texts[0] for part in panel.all("visited")} == set(farm.visited)
        assert {part.texts[0] for part in panel.all("underway")} == set(farm.underway)
        loaded += taken
    assert loaded


def test_workers_and_buildings_on_the_game_board():
    for state in positions(GAME, 20):
        picture = read(state)
        for space in state.spaces:
            drawn = picture[label(space.season)][space.name]
            assert drawn.seats == ([] if space.worker is None else [space.worker])
        for building in state.buildings:
            drawn = picture["Buildings"][building.name]
            assert drawn.seats == ([] if building.owner is None else [building.owner])
            assert float(drawn.texts[-1]) == building.points


def test_a_moor_that_is_taller_than_its_column_is_drawn():
    changes = {
        "moors.small_boardwalk.land": 4,
        "dikes.land": [0] * len(GAME.components["dikes"]["land"]),
    }
    state = lowlands.load(
        "arle", 1, lowlands.components.changed(GAME.components, changes)
    ).new_state()
    board, farm = read(state)["home board"], state.farms[0]
    assert len(board.all("Small boardwalk")) == 1
    assert len(board.all("empty land")) == farm.empty_land
