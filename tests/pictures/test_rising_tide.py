import json
import math
from collections import Counter
from itertools import combinations

import pytest

import lowlands
from lowlands.rising_tide.picture.outlines import OUTLINES
from pictures.reading import contains, read
from support import positions, walk

GAME = lowlands.load("rising-tide", players=5, objectives=6)
CORNERS = {
    name: [tuple(map(int, corner.split(","))) for corner in outline.split()[2:]]
    for name, outline in OUTLINES.items()
}


def spaces_at(point):
    return {name for name, corners in CORNERS.items() if contains(corners, point)}


def check_map(state):
    country = read(state)["map"]
    for name, space in state.spaces.items():
        drawn = country[name]
        assert drawn.icons["water"] == space.water
        assert drawn.icons["population"] == space.population
        assert drawn.icons["port"] == space.has_port
        assert drawn.icons["pumping-station"] == space.has_pumping_station
        assert tuple(drawn.seats) == space.pawns
        for other in space.neighbours:
            found = country.all(f"{name} / {other}") + country.all(f"{other} / {name}")
            counts = [int(one.texts[0][1:]) if one.texts else one.icons["dike"] for one in found]
            assert counts == ([space.dikes[other]] if other in space.dikes else [])
    assert country["Sea level"]["marked"].texts == [str(state.sea_level)]
    return country


def crowded(game=GAME):
    """Every kind of piece and all five pawns in one of the narrowest regions."""
    state = next(state for state, _ in walk(game, 0) if state.prompt == "action")
    data, region = state.to_dict(), "Gelderse Vallei"
    position = data["position"]
    for seat in position["seats"]:
        seat["pawn"] = region
    position["water"] = {"Noordzee": 2, "Zuiderzee": 2, region: 1}
    position["dikes"] = {"Noordzee / Delfland": 5}
    position.update(population={region: 2}, ports=[region], pumping_stations=[region])
    return game.state_from_dict(data)


def test_the_map_shows_every_piece_in_its_region():
    seen = Counter()
    for state in [*positions(GAME, 10), crowded()]:
        country = check_map(state)
        seen += country.icons
        for name in state.spaces:
            assert all(spaces_at(centre) == {name} for _, centre in country[name].placed), name
    assert all(seen[piece] for piece in ("water", "population", "port", "pumping-station"))


def test_outlines_touch_exactly_where_the_board_has_a_border():
    def edges(corners):
        return set(map(frozenset, zip(corners, [*corners[1:], corners[0]], strict=True)))

    for name, space in GAME.new_state().spaces.items():
        touching = {other for other in CORNERS if edges(CORNERS[name]) & edges(CORNERS[other])}
        assert touching - {name} == set(space.neighbours)


def test_a_dike_lies_between_its_two_spaces():
    state = GAME.new_state()
    country = read(state)["map"]
    around = [(7 * math.cos(step), 7 * math.sin(step)) for step in range(6)]
    checked = 0
    for name, space in state.spaces.items():
        for other in space.dikes:
            for dike in country.all(f"{name} / {other}"):
                _, (x, y) = dike.placed[0]
                beside = set.union(*(spaces_at((x + dx, y + dy)) for dx, dy in around))
                assert beside == {name, other}
                checked += 1
    assert checked == 66


def test_hands_objectives_and_decks():
    for state in positions(GAME, 10):
        picture = read(state)
        for index, seat in enumerate(state.seats):
            panel = picture[f"seat {index}"]
            assert set(panel.tips) == set(seat.hand)
            assert panel.texts.count("\u00d72") == len(seat.hand) - len(set(seat.hand))
        goals = picture["Objectives"]
        assert goals.tips == [objective.name for objective in state.objectives]
        assert goals.icons["tick"] == sum(objective.is_met for objective in state.objectives)
        deck = state.player_deck
        assert picture["Player deck"].icons["storm"] == sum(pile.storm for pile in deck.piles)
        assert set(picture["Discarded"].tips) == set(state.dike_failure_discards)


def renamed():
    text = json.dumps(GAME.components).replace("Betuwe", "Be<tu>we & a long way further east")
    return json.loads(text)


def without_a_border():
    components = GAME.components
    components["map"]["borders"].pop()
    return components


def with_a_far_border():
    components = GAME.components
    components["map"]["borders"][-1].update(name="far", between=["Oost-Brabant", "Fryslân"])
    return components


def another_country():
    """Other names in another order, which nothing ties to our outlines."""
    components = json.loads(json.dumps(GAME.components).replace("Betuwe", "Avalon"))
    components["map"]["spaces"].sort(key=lambda space: space["name"])
    return components


@pytest.mark.parametrize(
    ("components", "links", "has_barriers"),
    [
        (renamed, 0, False),
        (without_a_border, 0, True),
        (with_a_far_border, 1, True),
        (another_country, 90, False),
    ],
)
def test_other_maps(components, links, has_barriers):
    state = lowlands.load("rising-tide", components=components()).new_state()
    country = check_map(state)
    assert sum(path.get("d").count("M") for path in country["links"].shapes("path")) == links
    assert bool(country["barriers"].shapes("path")) == has_barriers
    names = [country[name].shapes("text")[0] for name in state.spaces]
    places = [(float(name.get("x")), float(name.get("y"))) for name in names]
    assert min(math.dist(*pair) for pair in combinations(places, 2)) > 55


def test_an_objective_counts_its_pieces():
    names = ["Farmhands", "Textile Manufacturing", "Ports on the Maas", "Wadlopen"]
    state = crowded(lowlands.load("rising-tide", players=5, objectives=names))
    goals = read(state)["Objectives"]
    shown = dict(zip(goals.tips, [text for text in goals.texts if "/" in text], strict=True))
    assert [shown[name] for name in names] == ["2/7", "1/4", "0/4", "0/5"]


def test_a_regions_symbol_is_clear_of_its_name_in_any_font():
    state = GAME.new_state()
    picture = read(state)["map"]
    for space in filter(lambda space: space.colour, state.spaces.values()):
        (_, (x, _)), name = picture[space.name].placed[0], picture[space.name].shapes("text")[0]
        assert x + 5 < float(name.get("x")) - float(name.get("textLength")) / 2, space.name


def test_no_name_is_cut_short_on_a_crowded_table():
    for state in positions(GAME, 20):
        assert not [text for text in read(state).texts if text.endswith("…")]
