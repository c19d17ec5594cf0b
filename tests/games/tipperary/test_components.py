"""Component sets: what is refused, and that what is accepted changes play."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lowlands
from games.tipperary.sets import STANDARD, eventful, load, tiles
from games.tipperary.tables import Turn
from lowlands.components import values

TILE = "landscape_tiles.t23.diagram"
TOWN = "hometowns.h2.back"


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (TILE, ["M . M"], "not connected"),
        (TILE, ["M .", ". M"], "not connected"),
        (TILE, ["M M", "M"], "as many entries as in the first row"),
        (TILE, ["M X"], "'X' is not a space"),
        (TILE, ["MM"], "'MM' is not a space"),
        (TILE, ["M P3"], "'P3' is not a space"),
        (TILE, ["M S0"], "'S0' is not a space"),
        (TILE, ["M H"], "'H' is not a space"),
        (TILE, ["M W"], "'W' is not a space"),
        (TILE, ["M++"], "'M++' is not a space"),
        (TILE, ["M " * 7], "1 to 6 spaces, found 7"),
        (TILE, [". ."], "1 to 6 spaces, found 0"),
        (TILE, [". " * 300 + "M"], "at most 201 entries"),
        (TILE, [], "found 0"),
        (TILE, "M M", "expected a list"),
        (TILE, [7], "expected text"),
        (TOWN, ["H H H", "H H H", "M M M"], "18 surrounding spaces, found 16"),
        (TOWN, ["H H H M M", "H H M M ."], "6 inner spaces (H), found 5"),
        (TOWN, ["H H H M", "H H H M"], "9 spaces, found 8"),
        (TOWN, ["H H H . M", "H H H M ."], "9 spaces, found 8"),
        (TOWN, ["H H H . M", "H H H . M", ". . . . M"], "not connected"),
        (TOWN, ["H H H M M+", "H H H M ."], "'M+' is not a space"),
        (TOWN, [". H H H M M", ". H H H M ."], "first row and column"),
        ("hometowns.h2.wheel_offset", 0, "the same area"),
        ("bonus_tiles.bog.space", "B B", "'B B' is not a space"),
        ("bonus_tiles.bog.count", -1, "found -1"),
        ("river.rounds", [12, 12, 12], "4 entries"),
        ("river.rounds", [13, 12, 12, 10], "the most is 96"),
        ("whiskey_track", [], "found 0"),
        ("landscape_tiles", STANDARD["landscape_tiles"][:31], "2 players need 32 tiles"),
    ],
)
def test_a_bad_value_is_refused_by_name(path, value, cause):
    with pytest.raises(lowlands.ComponentError) as refusal:
        load({path: value})
    assert re.match(f"{re.escape(path)}.*{re.escape(cause)}", str(refusal.value).replace('"', "'"))


def test_every_bad_diagram_is_named_at_once():
    with pytest.raises(lowlands.ComponentError, match=r"h2\.back.*t23\.diagram"):
        load({TILE: ["M . M"], TOWN: ["H"]})


def test_a_diagram_reads_the_same_in_any_case_spacing_and_margin():
    clean = load({TILE: [". P1 D", "R M+ ."], "bonus_tiles.bog.space": "B"})
    typed = load({TILE: [". . . .", " .\t. p1  d", ". r m+ . "], "bonus_tiles.bog.space": " b "})
    assert typed.new_state(chance="explicit").bag == clean.new_state(chance="explicit").bag
    assert np.array_equal(typed.playouts(200).scores, clean.playouts(200).scores)


def test_every_tile_and_hometown_is_marked_as_an_estimate():
    drawn = [one for one in values(STANDARD) if one.path.endswith(("diagram", "front", "back"))]
    assert len(drawn) == 60 + 2 * 5
    assert {one.source for one in drawn} == {"estimated"}


def test_the_stone_circles_have_the_published_range():
    rows = [row for tile in STANDARD["landscape_tiles"] for row in tile["diagram"]]
    rows += [kind["space"] for kind in STANDARD["bonus_tiles"]]
    rows += [row for town in STANDARD["hometowns"] for row in town["front"] + town["back"]]
    assert set(re.findall(r"S\d", " ".join(rows))) == {"S1", "S2", "S3", "S4"}


def test_changed_points_change_the_score():
    assert Turn("G [D]", {"whiskey_track.w1.points": 40}).state.score_sheet()[0]["whiskey"] == 40
    usual, richer = load({}).playouts(50), load({"scoring.largest_flock": 105}).playouts(50)
    assert set((richer.scores - usual.scores).flat) == {0, 100}


def test_changed_rounds_change_the_length():
    plain = {"landscape_tiles": tiles([["S1"]] * 14), "river.rounds": [3, 1, 1, 1]}
    assert set(load(plain).playouts(20).moves) == {2 * 3 * 3}


def test_a_bag_of_the_most_tiles_deals_them_all():
    game = load({"landscape_tiles": tiles([["M"]] * 128)})
    states = [game.new_state(seed) for seed in range(150)]
    assert len({tile.name for state in states for area in state.areas for tile in area}) == 128
    for seed, state in enumerate(states[:10]):
        assert game.new_state(seed, chance="explicit").copy(chance="sampled") == state


@given(st.integers(), st.integers(2, 5))
def test_crowded_sets_play_to_the_end(seed, players):
    game = eventful(seed, players)
    game.soak(2)
    assert game.playouts(20).moves.max() <= game.max_length


def test_a_set_with_nothing_in_supply_plays_to_the_end():
    nothing = {"supply.wooden_sheep": 0, "supply.towers": 0, "bonus_tiles": []}
    game = load(nothing | {"whiskey_track": STANDARD["whiskey_track"][:1]}, players=3)
    game.soak(10)
    assert set(game.playouts(50).moves) == {3 * 12 * 3}
