import re

import pytest

import lowlands
from pictures.reading import read
from support import positions, walk

GAME = lowlands.load("lowlands", players=4)
CELL = 66
SPACES = [column + row for row in "1234" for column in "abcde"]
RESOURCES = ("wood", "clay", "stone")


@pytest.fixture(scope="module")
def drawn():
    """Positions of random games, and of one between bots that keep sheep and build the dike."""
    state, bot, played = GAME.new_state(2), lowlands.bot("greedy", seed=0), []
    while not state.is_terminal:
        state = state.child(bot.choose(state.view(state.current_player)))
        played.append(state)
    fencing = next(one for one, _ in walk(GAME, 0) if one.turn.placed_fences)
    states = [*positions(GAME, 12, "explicit"), *played[::-30], fencing]
    return [(state, read(state)) for state in states]


def farms(drawn):
    return [
        (farm, picture[f"seat {farm.seat}"]) for state, picture in drawn for farm in state.farms
    ]


def cards(part):
    return tuple(part.icons[resource] for resource in RESOURCES)


def rails(part):
    """The middle of each fence, in cells."""
    data = "".join(path.get("d") for path in part.shapes("path")[:1])
    lines = [[float(n) / CELL for n in line.split()] for line in data.split("M")[1:]]
    return {((x0 + x1) / 2, (y0 + y1) / 2) for x0, y0, x1, y1 in lines}


def middle(fence):
    x, y = {"north": (0.5, 0), "south": (0.5, 1), "west": (0, 0.5), "east": (1, 0.5)}[fence.side]
    return "abcde".index(fence.space[0]) + x, int(fence.space[1]) - 1 + y


def test_fences_stand_in_their_gaps(drawn):
    for farm, panel in farms(drawn):
        assert rails(panel["old fences"]) | rails(panel["new fences"]) == set(
            map(middle, farm.fences)
        )
    state, picture = drawn[-1]
    new = picture[f"seat {state.turn.actor}"]["new fences"]
    assert rails(new) == set(map(middle, state.turn.placed_fences))


def test_spaces_show_terrain_tiles_and_pasture(drawn):
    grounds = {True: set(), False: set()}
    for farm, panel in farms(drawn):
        for index, space in enumerate(SPACES):
            cell = panel[space]
            assert cell.box == (index % 5 * CELL, index // 5 * CELL, CELL, CELL)
            is_pasture = any(space in pasture for pasture in farm.pastures)
            grounds[is_pasture].add(cell.shapes("rect")[0].get("fill"))
            if tile := farm.tiles.get(space):
                assert cell[tile.name].icons[f"{tile.stack}-building"] == tile.is_building
            else:
                assert set(cell.icons) - {"sheep"} == farm.terrain.get(space, set())
    assert len(grounds[True]) == len(grounds[False]) == 1
    assert grounds[True] != grounds[False]


def test_every_sheep_is_drawn_where_it_has_room(drawn):
    on_tiles = 0
    for farm, panel in farms(drawn):
        flock = {space: panel[space].icons["sheep"] for space in SPACES}
        assert sum(flock.values()) == farm.sheep
        housed = set(farm.tiles).union(*farm.pastures)
        strays = sum(sheep for space, sheep in flock.items() if space not in housed)
        has_open_ground = len(housed) < len(SPACES)
        assert strays == max(0, farm.sheep - farm.capacity) * has_open_ground
        on_tiles += sum(flock[space] for space in farm.tiles)
    assert on_tiles


def test_belongings_and_farmers(drawn):
    for farm, panel in farms(drawn):
        assert cards(panel["hand"]) == farm.hand
        counts = {
            "coins": farm.coins,
            "dike points": farm.dike_points,
            "breaches": farm.breaches,
            "fence stock": farm.fence_stock,
        }
        for label, count in counts.items():
            assert int(panel[label].texts[0].split()[0].replace("\u2212", "-")) == count
        assert panel["at home"].texts[1:] == list(map(str, farm.free_farmers))
        for action in ("build", "dike", "fences", "market", "draw"):
            assert panel[action].texts[1:] == list(map(str, farm.placed_farmers.get(action, ())))
            assert panel[action].icons["laborer"] == farm.laborers.count(action)


def test_a_view_shows_only_the_cards_that_its_seat_has_seen(drawn):
    known = 0
    for state, _ in drawn[::2]:
        picture = read(state.view(1))
        for farm in state.farms:
            hand, seen = picture[f"seat {farm.seat}"]["hand"], farm.known_cards
            assert cards(hand) == (farm.hand if farm.seat == 1 else seen)
            assert sum(hand.icons.values()) == farm.hand_size
            known += seen.total * (farm.seat != 1)
    assert known


def test_the_flood_against_the_dike(drawn):
    assert {state.dike.holds for state, _ in drawn} == {True, False}
    for state, picture in drawn:
        dike, shore = state.dike, picture["Flood and dike"]
        assert shore.icons["wave"] == min(dike.flood, dike.width)
        assert shore.icons["spill"] == max(0, dike.flood - dike.width)
        assert len(shore.all("segment built")) == dike.segments
        assert shore.icons["tick"] == dike.holds
        top = ["deck", dike.top] if dike.top and len(dike.sea) < 3 else []
        assert picture["Flood cards"].texts[1:-1] == [*dike.sea, *top]
        assert sum(cards(picture["Construction yard"])) == dike.yard


def test_tracks_market_and_offers(drawn):
    for state, picture in drawn:
        track = picture["Dike track"]
        steps = {text.text: float(text.get("x")) for text in reversed(track.shapes("text"))}
        for marker in {marker.space: marker for marker in state.dike.markers}.values():
            ((_, (x, _)),) = track[f"marker {marker.seat}"].placed
            assert x == steps[str(marker.space)]
        assert picture["dike value"]["marked"].texts == [str(state.dike_value)]
        assert picture["sheep value"]["marked"].texts == [str(state.sheep_value)]
        for number, row in enumerate(state.market, 1):
            line = picture[f"row {number}"]
            assert (len(line.shapes("rect")), line.icons["sheep"]) == row
        assert cards(picture["Resource cards"]) == state.display
        assert len(picture["tiles"].tips) == len(state.face_up_tiles)
        for tile in state.face_up_tiles:
            offer = picture["tiles"][tile.name]
            assert (offer.texts[0], cards(offer)) == (str(tile.level), tile.cost)


def test_every_tile_is_put_into_words_and_a_long_name_is_cut_short():
    components = GAME.components
    for tile in components["tiles"]:
        tile["name"] = f"<{tile['name']}> & ".ljust(60, "W")
    game, unseen = lowlands.load(components=components, players=4), len(components["tiles"])
    tips = {}
    for seed in range(200):
        state = game.new_state(seed)
        if new := [tile.name for tile in state.face_up_tiles if tile.name not in tips]:
            offers = read(state)["tiles"]
            tips |= {name: offers[name].tips[0] for name in new}
            assert all(offers[name].texts[1].endswith("…") for name in new)
    assert len(tips) == unseen
    assert not any(re.search(r"None|[{_]", tip) for tip in tips.values())
