"""The rulebook's examples and the rulings, on the core.

The displays are built to fit what each example says, not copied from its picture.
"""

import pytest

import lowlands
from games.tipperary.sets import WIDE_TOWN
from games.tipperary.tables import AREAS, Sketch, Turn, place_at, table
from support import finished, walk

PLAIN = Sketch("S1").player


def flocks(state):
    return [flock.sheep for flock in state.displays[0].flocks]


def test_example_a_coat_of_arms_points_to_the_area_with_the_seats_two_tiles():
    state = table([PLAIN, PLAIN], wheel=4)
    assert [display.area for display in state.displays] == [4, 0]
    assert set(state.placements()["tile"]) == {8, 9}
    state.place(state.placements("t10")[0])
    assert [tile.name for tile in state.areas[4]] == ["t09"]
    assert set(state.placements()["tile"]) == {0, 1}


@pytest.mark.parametrize(
    ("tile", "ways"),
    [("M", 1), ("M M", 2), ("M+ M", 2), ("M G", 4), ("M M/M .", 4), ("M G/R B", 8)],
)
def test_a_tile_is_offered_once_in_each_rotation_and_reflection(tile, ways):
    state = table([PLAIN, PLAIN], {"landscape_tiles.t01.diagram": tile.split("/")})
    names = [state.game.move_name(move) for move in state.legal_moves()]
    assert sum(name.startswith("tile first") for name in names) == ways


def test_a_tile_is_flipped_left_to_right_and_then_turned_clockwise():
    state = table([PLAIN, PLAIN], {"landscape_tiles.t01.diagram": ["G R", "B ."]})
    spaces = state.child("tile first flipped turned 90").turn.tile.spaces
    assert {cell: s.code for cell, s in spaces.items()} == {(1, 0): "R", (0, 1): "B", (1, 1): "G"}


@pytest.mark.parametrize("cell", [(0, 0), (-1, 2), (-2, 0)], ids=["overlap", "diagonal", "apart"])
def test_a_tile_must_be_adjacent_and_overlap_nothing(cell):
    state = table([PLAIN, PLAIN], {"landscape_tiles.t01.diagram": ["M"]}).child("tile first")
    with pytest.raises(lowlands.IllegalMoveError, match="adjacent to the display and overlap"):
        place_at(state, *cell)


def test_a_tile_fits_an_enclosed_gap():
    assert Turn("M M M M/M [G] [R] M/M M M M").display.largest_rectangle[2:] == (4, 5)


def test_example_flocks_of_two_and_three_join_into_one_of_six():
    turn = Turn("P2 [P1] [M]/M P1 P2")
    assert flocks(turn.before) == [3, 2]
    assert flocks(turn.state) == [6]


def test_a_wooden_sheep_goes_on_any_free_meadow_and_joins_flocks():
    turn = Turn("[G+] [M] . ./P1 M P2 W")
    assert flocks(turn.state) == [3, 1]
    assert [turn.offers(*cell) for cell in [(1, 0), (1, 1), (3, 1), (0, 0)]] == [1, 1, 0, 0]
    turn.place(1, 1)
    assert flocks(turn.state) == [5]
    assert turn.state.sheep_supply == 22


def test_a_wooden_sheep_without_a_meadow_is_lost():
    turn = Turn("P1 [G+]")
    assert turn.is_over
    assert (turn.state.sheep_supply, turn.state.turn.sheep_owed) == (24, 0)


def test_an_empty_supply_gives_no_wooden_sheep():
    turn = Turn("M [M+] [M+]", {"supply.wooden_sheep": 1})
    turn.place(0, 0)
    assert turn.is_over


def test_example_the_first_whiskey_moves_the_barrel_to_3():
    assert Turn("G [D]").display.whiskey == 3


def test_example_the_second_whiskey_brings_a_wooden_sheep():
    turn = Turn("M G D [G]", barrel=1)
    assert turn.display.whiskey == 6
    turn.place(0, 0)
    assert flocks(turn.state) == [1]
    assert turn.is_over


def test_example_a_distillery_between_two_grain_fields_makes_two_whiskeys():
    turn = Turn("G [D]/M G", barrel=1)
    assert turn.display.barrel == 3
    assert turn.state.turn.sheep_owed == 1


def test_a_pair_within_the_tile_counts_once_and_an_old_pair_not_at_all():
    assert Turn("G D S1 [G] [D]", barrel=2).display.barrel == 3


def test_the_barrel_stops_on_the_last_space():
    assert Turn("G [D]/M G", barrel=7).display.whiskey == 30


@pytest.mark.parametrize(
    ("sketch", "towers"),
    [
        pytest.param("[M] [R]/R R", 0, id="example: bent"),
        pytest.param("R R [R] [M]", 1, id="example: straight"),
        pytest.param("R R R [R] [R] [R]", 0, id="extended"),
        pytest.param("[R] . ./[R] . ./R R R", 1, id="reused across"),
        pytest.param("R R [R] R R/M M M M M", 1, id="two pairs joined"),
        pytest.param("R R R [R] R R/M M M M M M", 0, id="a line joined to a pair"),
        pytest.param("[R] R R/R M ./R . .", 2, id="a row and a column"),
    ],
)
def test_ruins_earn_towers(sketch, towers):
    turn = Turn(sketch)
    assert (turn.display.towers, turn.state.tower_supply) == (towers, 12 - towers)


def test_an_empty_supply_gives_no_tower():
    assert Turn("[R] R R/R M ./R . .", {"supply.towers": 1}).display.towers == 1


@pytest.mark.parametrize(
    ("sketch", "sites"),
    [
        pytest.param("B [B]", 1, id="a pair"),
        pytest.param("B [B]/M B", 1, id="example: three bogs"),
        pytest.param("B B [B]", 0, id="extended"),
        pytest.param("B B [B] B/M M M M", 0, id="a site joined to a bog"),
        pytest.param("[M] [B]/B M", 0, id="diagonal"),
        pytest.param("[B] [M] [B]/B M B", 2, id="two at once"),
    ],
)
def test_protected_sites_earn_bonus_tiles(sketch, sites):
    assert Turn(sketch).state.turn.bonus_tiles_owed == sites


BOG_EXAMPLE = "B [B] . . ./M S1 S1 B ./R R M S1 S1"


def test_example_a_bonus_bog_founds_a_site_and_a_bonus_ruin_earns_a_tower():
    turn = Turn(BOG_EXAMPLE)
    turn.state.apply("bonus bog")
    turn.place(4, 1)
    turn.state.apply("bonus ruin")
    turn.place(2, 2)
    assert turn.display.towers == 1
    assert turn.is_over


def test_example_a_bonus_bog_that_extends_the_site_earns_nothing():
    turn = Turn(BOG_EXAMPLE)
    turn.state.apply("bonus bog")
    turn.place(0, 1)
    assert turn.is_over


def test_a_bonus_tile_covers_no_sheep_and_no_bonus_tile():
    turn = Turn("M M* W P1 B [B]")
    turn.state.apply("bonus ruin")
    assert [turn.offers(x, 0) for x in range(-2, 8)] == [0, 1, 1, 0, 0, 0, 0, 0, 1, 0]


def test_an_owed_sheep_waits_for_a_bonus_meadow():
    turn = Turn("B [B+]")
    turn.state.apply("bonus meadow")
    turn.place(2, 0)
    turn.place(2, 0)
    assert flocks(turn.state) == [1]


def test_the_seat_may_draw_first_and_cover_the_last_meadow():
    turn = Turn("M B [B+]")
    assert turn.offers(0, 0)
    turn.state.apply("take bonus tile")
    turn.state.apply("bonus ruin")
    turn.place(0, 0)
    assert turn.is_over
    assert turn.state.sheep_supply == 24


def after_a_bonus_distillery(sketch, rules_version=2):
    """The tile has founded two sites, and the first bonus tile makes the second whiskey."""
    turn = Turn(sketch, position={"options": {"rules_version": rules_version}}, barrel=1)
    if turn.state.is_legal("take bonus tile"):
        turn.state.apply("take bonus tile")
    turn.state.apply("bonus distillery")
    turn.place(-1, 1)
    return turn


@pytest.mark.parametrize(("rules_version", "owed"), [(2, 0), (1, 1)])
def test_a_bonus_tiles_sheep_without_a_meadow_is_lost(rules_version, owed):
    turn = after_a_bonus_distillery("[B] [B] [S1] [B] [B]/G S1 S1 S1 S1", rules_version)
    assert (turn.display.whiskey, turn.state.turn.sheep_owed) == (6, owed)
    turn.state.apply("bonus meadow")
    turn.place(5, 1)
    assert (turn.is_over, turn.state.sheep_supply) == (owed == 0, 24)


def test_a_bonus_tiles_sheep_is_placed_before_the_next_bonus_tile_is_drawn():
    sketch = "[B] [B] [S1] [B] [B]/G M M S1 S1"
    assert after_a_bonus_distillery(sketch, rules_version=1).state.is_legal("take bonus tile")
    turn = after_a_bonus_distillery(sketch)
    assert "placed at once" in turn.state.why_illegal("take bonus tile")
    assert turn.state.game.state_from_dict(turn.state.to_dict()) == turn.state
    turn.place(1, 1)
    assert (turn.state.phase, turn.state.sheep_supply) == ("bonus_draw", 23)


def test_the_landscape_tiles_sheep_waits_on_after_a_bonus_tiles_is_placed():
    turn = after_a_bonus_distillery("[B] [B] [S1+] [B] [B]/G M M S1 S1")
    assert (turn.state.turn.sheep_owed, turn.state.is_legal("take bonus tile")) == (2, False)
    turn.place(1, 1)
    assert (turn.state.turn.sheep_owed, turn.state.is_legal("take bonus tile")) == (1, True)


def test_the_landscape_tiles_sheep_waits_on_after_a_bonus_tiles_is_lost():
    turn = after_a_bonus_distillery("[B] [B] [S1+] [B] [B]/G S1 S1 S1 S1")
    turn.state.apply("bonus meadow")
    turn.place(5, 1)
    assert turn.state.turn.sheep_owed == 1
    turn.place(5, 1)
    assert (turn.is_over, flocks(turn.state)) == (True, [1])


def test_an_empty_pile_gives_no_bonus_tile():
    assert Turn("B [B]", position={"bonus_pile": {}}).is_over


def test_example_a_stone_circle_is_worth_its_points():
    turn = Turn("M [S2]")
    before, after = (s.score_sheet()[0]["stone_circles"] for s in (turn.before, turn.state))
    assert after - before == 2


def end_of_round(sheep, holder, number=4):
    """Three seats with these flocks, just after the last of them has placed its tile."""
    bare = {"side": "front", "display": WIDE_TOWN}
    players = [Sketch("P1 " * count).player if count else bare for count in sheep]
    last = (number + 1) % 3
    areas = [area[: 2 if seat >= 3 or seat == last else 1] for seat, area in enumerate(AREAS)]
    plain = {f"landscape_tiles.{areas[last][0]}.diagram": ["S1"]}
    state = table(players, plain, round=number, seat=last, areas=areas, marker_holder=holder)
    state.place(state.placements()[0])
    return state


@pytest.mark.parametrize(
    ("sheep", "before", "after"),
    [
        pytest.param([2, 3, 1], None, 1, id="alone: from the supply"),
        pytest.param([2, 3, 1], 0, 1, id="alone: from its holder"),
        pytest.param([3, 3, 1], None, None, id="tie: nobody holds it"),
        pytest.param([3, 3, 1], 1, 1, id="tie: the holder is among them"),
        pytest.param([5, 6, 6], 0, None, id="example: the holder is not among them"),
    ],
)
def test_the_largest_flock_marker(sheep, before, after):
    state = end_of_round(sheep, before)
    assert state.marker_holder == after
    points = [seat["sheep"] for seat in state.score_sheet()]
    assert points == [count + 5 * (seat == after) for seat, count in enumerate(sheep)]


def test_example_after_the_first_round_three_players_add_three_tiles():
    state = end_of_round([0, 0, 0], None, number=1)
    assert (state.round, state.bag_holder, len(state.bag)) == (2, 1, 50)
    state = state.copy(chance="sampled")
    assert (len(state.bag), state.current_player) == (47, 1)
    assert [len(area) for area in state.areas] == [2] * 5
    assert [[tile.name for tile in area] for area in state.areas[3:]] == AREAS[3:]


@pytest.mark.parametrize(("players", "rounds"), [(2, 12), (3, 12), (4, 12), (5, 10)])
def test_each_seat_places_a_tile_in_each_round(players, rounds):
    game = lowlands.load("tipperary", players)
    turns = [s.current_player for s, move in walk(game, 0) if move is not None and move < 16]
    assert turns == [(first + i) % players for first in range(rounds) for i in range(players)]
    assert finished(game, 0).round == rounds


def final_table(players, **position):
    areas = [AREAS[0][:1], AREAS[1][:1], *AREAS[2:]]
    return table(players, round=12, wheel=None, areas=areas, **position)


def test_towers_are_placed_from_the_bag_on_beside_each_other_or_not_at_all():
    state = final_table([PLAIN | {"towers": 1}, PLAIN | {"towers": 3}], phase="tower")
    assert state.current_player == 1
    assert not state.is_legal("row south 3")
    place_at(state, 0, 2)
    place_at(state, 0, 3)
    state.apply("stop")
    assert state.current_player == 0
    place_at(state, 4, 1)
    assert state.is_terminal
    assert [seat["area"] for seat in state.score_sheet()] == [10, 8]


def test_example_the_scoring_of_90():
    display = [
        "M  P2 P2 P1 W  M  M  R  . ",
        "G  M  M  P2 P1 P2 M  R  M ",
        "D  G  M  M  M  P1 M  R  . ",
        "G  H  H  H  M  M  S2 B  . ",
        "M  H  H  H  M  S4 S1 B  . ",
        "P1 M  M  M  M  .  M  M  . ",
        "P2 M  B  M  M  M  M  M  M ",
    ]
    town = ["H H H M M", "H H H M ."]
    winner = {"side": "back", "display": display, "barrel": 3, "towers": 1}
    rival = Sketch("P2 P2 P2 P2 P2 P2 P1").player
    state = final_table(
        [winner, rival], changes={"hometowns.h1.back": town}, phase="tower", seat=0, marker_holder=1
    )
    assert state.score_sheet()[0]["exploration"] == 0
    place_at(state, 4, 2)
    assert state.score_sheet()[0] == {
        "area": 56,
        "sheep": 12,
        "exploration": 5,
        "whiskey": 10,
        "stone_circles": 7,
    }
    assert state.scores()[0] == 90
    assert state.returns() == [1, 0]


def test_a_tie_is_a_shared_victory():
    assert final_table([PLAIN, PLAIN], phase="over").returns() == [0.5, 0.5]
