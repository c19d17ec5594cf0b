"""The rulebook's examples and the rulings, against the reference.

The displays are built to fit what each example says, not copied from its picture.
"""

import random
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

import reference.tipperary as ref
from reference.tipperary import Feature, LayBonusTile, LayTile, LayTower, Phase, Player, Stop

DATA = Path(__file__).parents[3] / "python" / "lowlands" / "data" / "tipperary.toml"
STANDARD = tomllib.loads(DATA.read_text(encoding="utf-8"))
DRAW = ref.seeded_draw(0)
TOWNS = [town["name"] for town in STANDARD["hometowns"]]


def diagram(text):
    return ref.parse_display(text.split("/"))


def table(display, players=2, **changes):
    """A first turn, with this display at seat 0."""
    start = ref.new_game(STANDARD, players, DRAW, hometowns=TOWNS[:players])
    return replace(start.with_player(display=diagram(display)), **changes)


def bonus_draws(*names):
    def draw(deck, earlier_draws, counts):
        return names[earlier_draws] if deck == "bonus" else DRAW(deck, earlier_draws, counts)

    return draw


def lay(position, tile, draw=DRAW):
    """The outcomes of laying a tile that is drawn where it is to lie."""
    name = ref.offered_tiles(STANDARD, position)[0]
    tiles = [
        {"name": name, "diagram": tile.split("/")} if entry["name"] == name else entry
        for entry in STANDARD["landscape_tiles"]
    ]
    components = {**STANDARD, "landscape_tiles": tiles}
    choice = LayTile(name, diagram(tile))
    assert choice in ref.choices(components, position)
    return ref.play(components, position, choice, draw)


def play(position, choice, draw=DRAW):
    assert choice in ref.choices(STANDARD, position)
    return ref.play(STANDARD, position, choice, draw)


def sheep_cells(position):
    display = position.players[0].display
    return tuple(sorted(cell for cell, space in display.items() if space.wooden_sheep))


def whiskey_points(position):
    return ref.score_sheet(STANDARD, position)[0]["whiskey"]


def test_the_shipped_set_fits_what_is_known_of_the_box():
    tiles = [ref.landscape_tile(STANDARD, tile["name"]) for tile in STANDARD["landscape_tiles"]]
    assert len(tiles) == 60
    assert max(map(len, tiles)) == 6
    assert sum(kind["count"] for kind in STANDARD["bonus_tiles"]) == 12
    for seat in range(5):
        for side in ("front", "back"):
            town = ref.hometown_display(STANDARD, seat, side)
            around = {(x + i, y + j) for x, y in town for i in (-1, 0, 1) for j in (-1, 0, 1)}
            assert (len(town), len(around - set(town))) == (9, 18)


@pytest.mark.parametrize(
    ("tile", "count"),
    [("M", 4), ("M M", 12), ("M G", 24), ("M M M", 16), ("M M/M M", 8), ("M G/R B", 64)],
)
def test_placements_around_one_space(tile, count):
    assert len(ref.placements(diagram("H"), diagram(tile))) == count


def test_a_tile_fits_an_enclosed_gap():
    ring = diagram("M M M M/M . . M/M M M M")
    assert diagram(". . ./. G R") in ref.placements(ring, diagram("R/G"))


def test_example_two_flocks_join_into_one_of_six():
    position = table("P2 . ./M P1 P2")
    assert ref.flocks(position.player.display) == [3, 2]
    (after,) = lay(position, ". P1 M")
    assert ref.flocks(after.players[0].display) == [6]


def test_a_wooden_sheep_goes_on_any_free_meadow_and_joins_flocks():
    results = lay(table("P1 M P2 W"), ". ./G+ M")
    assert {sheep_cells(after): ref.flocks(after.players[0].display) for after in results} == {
        ((1, 0), (3, 0)): [5],
        ((1, 1), (3, 0)): [3, 1, 1],
    }
    assert {after.sheep_supply for after in results} == {23}


def test_a_wooden_sheep_without_a_meadow_is_lost():
    (after,) = lay(table("P1"), ". G+")
    assert (after.seat, after.sheep_owed, after.sheep_supply) == (1, 0, 24)


def test_example_first_whiskey():
    (after,) = lay(table("G M"), "./D")
    assert whiskey_points(after) == 3


def test_example_second_whiskey_brings_a_wooden_sheep():
    (after,) = lay(table("G M/D .").with_player(barrel=1), ". ./. G")
    assert whiskey_points(after) == 6
    assert sheep_cells(after) == ((1, 0),)


def test_example_two_whiskeys_at_once():
    (after,) = lay(table("G ./M G").with_player(barrel=1), ". D")
    assert after.players[0].barrel == 3
    assert sheep_cells(after) == ((0, 1),)


def test_the_barrel_stops_on_the_last_space():
    (after,) = lay(table("G ./M G").with_player(barrel=7), ". D")
    assert whiskey_points(after) == 30


@pytest.mark.parametrize(
    ("display", "tile", "towers"),
    [
        pytest.param("R R", ". ./M R", 0, id="example bent"),
        pytest.param("R R", ". . R M", 1, id="example straight"),
        pytest.param("R R R", ". . . R R R", 0, id="extended"),
        pytest.param("R R R", "./R/R", 1, id="reused across"),
        pytest.param("R R . R R/M M M M M", ". . R", 1, id="two pairs joined"),
        pytest.param(". R R/R M ./R . .", "R", 2, id="row and column"),
    ],
)
def test_towers(display, tile, towers):
    (after,) = lay(table(display), tile)
    assert (after.players[0].towers, after.tower_supply) == (towers, 12 - towers)


@pytest.mark.parametrize(
    ("before", "after", "sites"),
    [
        pytest.param("B ./M B", "B B/M B", 1, id="example diagonal bogs joined"),
        pytest.param("B B", "B B B", 0, id="extended"),
        pytest.param("B B . B", "B B B B", 0, id="site joined to a lone bog"),
        pytest.param("B M B", "B M B/B M B", 2, id="two at once"),
    ],
)
def test_protected_sites(before, after, sites):
    assert ref.sites_founded(diagram(before), diagram(after)) == sites


def test_example_chain_of_bonus_tiles():
    draw = bonus_draws("bog", "ruin")
    (first,) = lay(table("R M R B/M M G M/B G G G"), ". . . . B", draw)
    assert (first.phase, first.bonus_tile) == (Phase.BONUS_TILE, "bog")

    (second,) = play(first, LayBonusTile((0, 1)), draw)
    assert second.bonus_tile == "ruin"
    (done,) = play(second, LayBonusTile((1, 0)), draw)
    assert (done.players[0].towers, done.seat, done.phase) == (1, 1, Phase.TILE)

    (extended,) = play(first, LayBonusTile((3, 1)), draw)
    assert (extended.seat, extended.bonus_tile) == (1, None)


def test_a_bonus_tile_covers_only_a_bare_meadow():
    display = {**diagram("M W P1"), (3, 0): ref.bonus_space(STANDARD, "meadow")}
    assert ref.bonus_tile_cells(display) & set(display) == {(0, 0)}
    assert ref.free_meadows(display) == {(0, 0), (3, 0)}


def test_a_sheep_comes_before_or_after_the_bonus_tile():
    results = lay(table("M B"), ". . B+")
    assert {(sheep_cells(after), after.sheep_owed) for after in results} == {
        ((), 1),
        (((0, 0),), 0),
    }


def test_a_sheep_waits_for_a_bonus_meadow():
    (drawn,) = lay(table("B"), ". B+", bonus_draws("meadow"))
    (after,) = play(drawn, LayBonusTile((2, 0)))
    assert sheep_cells(after) == ((2, 0),)


def distillery_in_hand(display, **changes):
    """A bonus distillery that earns a sheep at (1, 0), with a bonus meadow still to be drawn."""
    track = STANDARD["whiskey_track"]
    barrel = [space["wooden_sheep"] for space in track].index(True) - 1
    hand = {"phase": Phase.BONUS_TILE, "bonus_tile": "distillery", "bonus_tiles_owed": 1}
    return table(display, bonus_pile={"meadow": 1}, **hand, **changes).with_player(barrel=barrel)


@pytest.mark.parametrize(("version", "sheep"), [(1, ((2, 0),)), (2, ())])
def test_a_bonus_tiles_sheep_without_a_meadow_is_lost(version, sheep):
    position = distillery_in_hand("G", rules_version=version)
    (drawn,) = play(position, LayBonusTile((1, 0)))
    (after,) = play(drawn, LayBonusTile((2, 0)))
    assert sheep_cells(after) == sheep
    assert after.sheep_supply == position.sheep_supply - len(sheep)


@pytest.mark.parametrize(
    ("version", "display", "waiting", "ways"),
    [
        (2, "G/M", 0, {(1, 0)}),
        (1, "G/M", 0, {(1, 0), (0, 1)}),
        (2, "G", 1, {(0, 1)}),
        (1, "G", 1, {(0, 2)}),
        (2, "G/M/M", 1, {(1, 1), (2, 0)}),
        (1, "G/M/M", 1, {(0, 2), (1, 1), (2, 0)}),
    ],
)
def test_only_the_landscape_tiles_sheep_wait(version, display, waiting, ways):
    position = distillery_in_hand(display, sheep_owed=waiting, rules_version=version)
    results = play(position, LayBonusTile((1, 0)))
    assert {(len(sheep_cells(after)), after.sheep_owed) for after in results} == ways


def test_a_waiting_sheep_has_the_last_of_the_supply():
    (drawn,) = play(distillery_in_hand("G", sheep_owed=1, sheep_supply=1), LayBonusTile((1, 0)))
    assert drawn.sheep_owed == 1


def test_each_seat_is_dealt_one_of_the_hometowns_left():
    offers = []

    def draw(deck, earlier_draws, counts):
        if deck == "hometown":
            offers.append(counts)
        return max(counts)

    position = ref.new_game(STANDARD, 5, draw)
    assert offers == [dict.fromkeys(TOWNS[:left], 1) for left in (5, 4, 3, 2, 1)]
    assert [player.hometown for player in position.players] == [4, 3, 2, 1, 0]
    old = ref.new_game(STANDARD, 5, draw, rules_version=1)
    assert [player.hometown for player in old.players] == [0, 1, 2, 3, 4]


def test_the_coat_of_arms_goes_with_the_hometown():
    position = ref.new_game(STANDARD, 2, DRAW, hometowns=[TOWNS[3], TOWNS[0]])
    town = STANDARD["hometowns"][3]
    assert position.player.display == ref.parse_display(town[position.player.side])
    area = (position.wheel + town["wheel_offset"]) % 5
    assert ref.offered_tiles(STANDARD, position) == position.areas[area]


def test_empty_supplies_give_nothing():
    position = table("R R/M B", sheep_supply=0, tower_supply=0, bonus_pile={})
    (after,) = lay(position, ". . R+/. . B")
    assert (after.players[0].towers, sheep_cells(after)) == (0, ())
    assert (after.phase, after.seat) == (Phase.TILE, 1)


@pytest.mark.parametrize(
    ("sizes", "before", "after"),
    [
        pytest.param([5, 6, 4], 0, 1, id="alone"),
        pytest.param([6, 6, 4], None, None, id="tie, nobody holds it"),
        pytest.param([6, 6, 4], 1, 1, id="tie with the holder"),
        pytest.param([5, 6, 6], 0, None, id="example tie without the holder"),
    ],
)
def test_largest_flock_marker(sizes, before, after):
    assert ref.marker_holder(sizes, before) == after


def test_example_three_players_draw_three_tiles_after_a_round():
    start = position = table("P2 P2 P2", players=3)
    for _ in range(3):
        assert position.marker_holder is None
        (position,) = lay(position, beside(position))
    assert (position.round, position.bag_holder, position.seat) == (2, 1, 1)
    assert (len(start.bag), len(position.bag), position.marker_holder) == (50, 47, 0)
    kept = [len(set(old) & set(new)) for old, new in zip(start.areas, position.areas, strict=True)]
    assert kept == [1 if (area - start.wheel) % 5 < 3 else 2 for area in range(5)]


def beside(position):
    """The diagram of one meadow to the right of the deciding player's display."""
    x, y = max(position.player.display)
    return "./" * y + ". " * (x + 1) + "M"


def test_towers_lean_on_towers_and_may_stay_unplaced():
    players = [Player(diagram("M"), towers=1), Player(diagram("M"), towers=3)]
    position = table("M", round=12, bag_holder=1, seat=1, phase=Phase.TOWER)
    position = replace(position, players=players)
    for choice in (LayTower((1, 0)), LayTower((2, 0)), Stop()):
        assert position.seat == 1
        (position,) = play(position, choice)
    (end,) = play(position, LayTower((0, -1)))
    assert (end.phase, ref.scores(STANDARD, end)) == (Phase.OVER, [2, 3])
    assert ref.outcomes(STANDARD, end, DRAW) == set()


def test_example_score_of_ninety():
    picture = [
        "P2 P2 P1 W  P2 P2 P1 P1 .",
        "M  M  M  G  M  M  M  M  S1",
        "M  H  H  H  P1 M  R  M  .",
        "S2 H  H  H  M  M  M  B  .",
        "M  M  M  M  M  .  M  M  .",
        "D  G  D  G  M  M  S4 M  .",
        "M  M  M  M  M  M  M  M  .",
    ]
    display = {(x - 1, y - 1): space for (x, y), space in ref.parse_display(picture).items()}
    position = table("M", round=12, phase=Phase.TOWER, marker_holder=1)
    position = position.with_player(display=display, side="front", barrel=3, towers=1)
    assert ref.score_sheet(STANDARD, position)[0]["exploration"] == 0
    (end,) = play(position, LayTower((4, 3)))
    assert ref.score_sheet(STANDARD, end)[0] == {
        "area": 56,
        "sheep": 12,
        "exploration": 5,
        "whiskey": 10,
        "stone_circles": 7,
    }
    assert ref.scores(STANDARD, end)[0] == 90
    assert ref.scores(STANDARD, replace(end, marker_holder=0))[0] == 95


def test_a_tie_is_a_shared_victory():
    players = [Player(diagram(display)) for display in ("S2", "M M", "M M M")]
    assert ref.winners(STANDARD, replace(table("M"), players=players)) == [0, 2]


def test_outcomes_are_both_tiles_in_every_placement():
    position = table("H", areas=[["t01", "t03"], [], [], [], []], wheel=0)
    sizes = [len(after.players[0].display) for after in ref.outcomes(STANDARD, position, DRAW)]
    # Around one space a domino has 12 positions and a straight tromino 16, each in two directions.
    assert sorted(sizes) == [3] * 24 + [4] * 32


@pytest.mark.parametrize(("players", "rounds"), [(2, 12), (3, 12), (4, 12), (5, 10)])
def test_a_whole_game_loses_no_component(players, rounds):
    rng, draw = random.Random(players), ref.seeded_draw(players)
    position = ref.new_game(STANDARD, players, draw)
    turns, spaces_laid = [], 0
    while options := ref.choices(STANDARD, position):
        choice = rng.choice(options)
        if isinstance(choice, LayTile):
            turns.append(position.seat)
            spaces_laid += len(choice.spaces)
        elif isinstance(choice, LayTower):
            spaces_laid += 1
        elif isinstance(choice, LayBonusTile):
            spaces_laid += choice.cell not in position.player.display
        position = min(ref.play(STANDARD, position, choice, draw), key=every_sheep)

    assert position.phase == Phase.OVER
    assert turns == [(first + i) % players for first in range(rounds) for i in range(players)]
    assert len(position.bag) + sum(map(len, position.areas)) + len(turns) == 60
    spaces = [space for player in position.players for space in player.display.values()]
    assert len(spaces) == 9 * players + spaces_laid
    assert sum(space.wooden_sheep for space in spaces) + position.sheep_supply == 24
    assert sum(space.bonus_tile for space in spaces) + sum(position.bonus_pile.values()) == 12
    placed = sum(space.feature == Feature.TOWER for space in spaces)
    assert placed + sum(player.towers for player in position.players) + position.tower_supply == 12


def every_sheep(position):
    return [
        sorted(cell for cell, space in player.display.items() if space.wooden_sheep)
        for player in position.players
    ]
