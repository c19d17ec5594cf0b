"""The reference against the rulebook's worked examples, the rulings and whole games."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from reference import lowlands as ref
from reference.lowlands import Cards, Step, gap, rim
from reference.lowlands.tables import (
    COMPONENTS,
    FARM,
    GAME,
    JOE,
    JOHN,
    START,
    SUE,
    each,
    only,
    table,
    tiles,
)


def with_each(position, **fields):
    for field, values in fields.items():
        for seat, value in enumerate(values):
            position = position.with_farm(seat, **{field: value})
    return position


def dealing(*items):
    """A game whose every deck deals these items in turn."""
    return ref.Game(COMPONENTS, 2, draw=lambda deck, earlier, counts: items[earlier])


def surge(position):
    return ref.settle(GAME, replace(position, stage=3, phase="high_tide").then(Step("next_phase")))


def test_setup():
    assert each(START, "coins") == [4, 5, 5]
    assert [sum(hand) for hand in each(START, "hand")] == [4, 4, 4]
    assert (len(FARM.fences), FARM.fence_stock, ref.capacity(GAME, FARM)) == (6, 10, 2)
    assert (len(START.face_up_tiles), sum(START.display), len(START.sea)) == (13, 4, 2)
    assert 6 not in ref.setup.flood_deck(ref.Game(COMPONENTS, 3, first_game=True))


def test_a_flood_card_of_three_adds_three_pieces():
    position = table(Step("reveal_flood_card"), sea=("low", "high"), flood=0, draws=frozenset())
    after = ref.settle(dealing(3), position)
    assert (after.flood, after.sea) == (3, ("high",))


def test_the_flood_deck_lies_face_down_with_its_top_back_showing():
    old = ref.new_position(ref.Game(COMPONENTS, 3, rules_version=1))
    assert (old.flood_top, dict(old.draws)["flood_backs"]) == (None, 3)
    assert START.flood_top in ("low", "high")
    assert dict(START.draws)["flood_backs"] == 4
    assert START.seen_by(JOE).flood_top == START.flood_top


def test_the_card_that_showed_is_the_next_at_sea():
    position = table(*[Step("lay_flood_card")] * 3, sea=(), flood_top="high", draws=frozenset())
    after = ref.settle(dealing("low", "low", "high"), position)
    assert (after.sea, after.flood_top) == (("high", "low", "low"), "high")
    last = ref.settle(dealing("low", "low"), replace(position, flood_cards=(1, 2, 4)))
    assert (last.sea, last.flood_top) == (("high", "low", "low"), None)


def test_a_seat_sees_its_own_hand_and_counts_the_others():
    seen = START.seen_by(JOHN)
    assert (each(seen, "hand"), seen.deck) == ([4, START.farms[JOHN].hand, 4], 66 - 4 - 3 * 4)


def test_a_card_from_the_display_is_known_until_one_like_it_is_paid():
    position = table(Step("draw", SUE, 1), display=Cards(stone=4))
    taken = only(p for p in ref.outcomes(GAME, position) if p.farms[SUE].known_cards.stone)
    assert taken.seen_by(JOE).farms[SUE].known_cards == Cards(stone=1)
    assert ref.payment.discard(taken, SUE, Cards(stone=1)).farms[SUE].known_cards == Cards()


def at_income(rules_version):
    """Sue has no card and no coin, and icons for one of each and two of either."""
    icons = {**COMPONENTS["income"], "base": ["card", "coin", "card_or_coin", "card_or_coin"]}
    game = ref.Game({**COMPONENTS, "income": icons}, 3, rules_version=rules_version)
    position = table(Step("begin_phase"), phase="upkeep_1").with_farm(SUE, hand=Cards(), coins=0)
    return game, ref.settle(game, position)


def held(position):
    return sum(position.farms[SUE].hand), position.farms[SUE].coins, position.pending[0].seat


def test_sure_income_comes_before_each_choice_of_card_or_coin():
    game, position = at_income(2)
    assert held(position) == (1, 1, SUE)
    assert set(map(held, ref.outcomes(game, position))) == {(2, 1, SUE), (1, 2, SUE)}


def test_version_1_chooses_before_any_income():
    game, position = at_income(1)
    assert held(position) == (0, 0, SUE)
    assert set(map(held, ref.outcomes(game, position))) == {
        (3, 1, JOHN),
        (2, 2, JOHN),
        (1, 3, JOHN),
    }


def test_john_builds_the_pet_shop_and_may_draw_two_cards():
    position = table(Step("build", JOHN, 4), face_up_tiles=frozenset({"pet_shop"}))
    found = ref.outcomes(GAME, position.with_farm(JOHN, hand=Cards(wood=2, clay=1)))
    assert len(found) == 18  # his sheep cannot leave the other two spaces
    assert {after.farms[JOHN].hand for after in found} == {Cards()}
    assert {after.pending[-1] for after in found} == {Step("spare_cards", JOHN, 2)}


def test_sues_second_building_brings_a_second_card():
    farm = replace(FARM, tiles=tiles(a1="inn", a2="shearer"))
    assert ref.phases.income_icons(GAME, farm)["card"] == 2


def test_sue_finishes_a_segment_and_john_helps():
    position = table(Step("dike", SUE, 4), yard_resource="stone", yard_filled=GAME.segment_cost - 3)
    position = with_each(position, hand=[Cards(clay=1, stone=3), Cards(clay=2)])
    paid = only(p for p in ref.outcomes(GAME, position) if p.farms[SUE].dike_steps == 4)
    assert (paid.segments, paid.yard_resource, paid.yard_filled) == (1, "clay", 1)

    rewards = {p.pending[0].kind: p for p in ref.outcomes(GAME, paid)}
    assert set(rewards) == {"laborer", "ask_for_help"}
    assert rewards["ask_for_help"].farms[SUE].coins == 4 + 3

    asked = {p.pending[0]: p for p in ref.outcomes(GAME, rewards["ask_for_help"])}
    answers = ref.outcomes(GAME, asked[Step("help", JOHN, 4, asker=SUE)])
    assert {(*each(p, "dike_steps"), p.yard_filled) for p in answers} == {
        (4, 0, 0, 1),
        (5, 1, 0, 2),
        (5, 2, 0, 3),
    }


def test_the_helper_lands_on_top_of_the_asker():
    position = table(Step("help", JOHN, 1, asker=SUE)).with_farm(JOHN, hand=Cards(wood=1))
    helped = only(p for p in ref.outcomes(GAME, position) if p.yard_filled)
    assert helped.dike_order == (JOHN, SUE, JOE)


def test_a_second_lap_starts_at_one_point_plus_twenty_and_meets_the_tokens_again():
    lapped = ref.settle(GAME, table(Step("dike_steps", SUE, 1)).with_farm(SUE, dike_steps=41))
    assert (ref.dike_points(lapped.farms[SUE]), lapped.pending) == (21, ())
    assert ref.settle(GAME, lapped.then(Step("dike_steps", SUE, 2))).pending[0].kind == "token"


def test_the_market_skips_cards_that_do_not_fit_and_starts_the_next_segment():
    game = dealing("clay", "wood", "wood", "stone")
    position = table(Step("ask_for_help", SUE, 4), farms=START.farms[:2], draws=frozenset())
    position = replace(position, yard_resource="wood", yard_filled=3)
    after = only(p for p in ref.outcomes(game, position) if not p.pending)
    assert (after.segments, after.yard_resource, after.yard_filled) == (1, "stone", 1)
    assert after.discards == Cards(2, 1, 1)
    assert (after.farms[SUE].coins, after.farms[SUE].dike_steps) == (3, 0)
    assert only(ref.outcomes(game, position.with_farm(SUE, coins=0))).pending[0].kind == "help"


def test_john_moves_one_fence_and_builds_two_of_one_resource():
    before = replace(FARM, hand=Cards(wood=2, clay=1))
    after = replace(before, fences=rim({"c1", "c2", "c3"}), hand=Cards(clay=1))
    assert ref.is_fence_action(GAME, before, after, 3)
    assert after.fences in ref.fence_layouts(GAME, before, 3)
    assert not ref.is_fence_action(GAME, before, after, 2)
    assert not ref.is_fence_action(GAME, before, replace(after, hand=Cards(wood=1)), 3)


def test_the_first_pasture_moves_only_with_four_points():
    assert [len(list(ref.fence_layouts(GAME, FARM, k))) for k in (2, 3, 4)] == [0, 0, 8]


def test_layouts_tried_together_equal_layouts_tried_one_by_one():
    farm = replace(
        FARM,
        tiles=tiles(b1="feed_storage", a2="small_stable", c1="thicket"),
        fences=frozenset({gap("a1", "north"), gap("a1", "west"), gap("b2", "south")}),
        hand=Cards(wood=1),
    )
    layouts = [
        farm.fences - set(old) | set(new)
        for placed, moved in [(1, 0), (1, 1), (2, 1), (2, 2)]
        for new in combinations(ref.GAPS - farm.fences, placed)
        for old in combinations(farm.fences, moved)
    ]
    room = {layout: ref.capacity(GAME, replace(farm, fences=layout)) for layout in layouts}
    assert set(room.values()) == {2, 4, 6}
    for sheep in range(2, 8):
        found = set(ref.fence_layouts(GAME, replace(farm, sheep=sheep), 2))
        assert found == {layout for layout in layouts if room[layout] >= sheep}


def lines_end_in(farm, points):
    """The layouts that following `fencing` reaches. It must never lead to a dead end."""
    action, found = ref.fencing(GAME, farm, points), set()
    nothing = frozenset()
    frontier = {(frozenset({first}), nothing) for first in action.next_fences(nothing)}
    while frontier:
        following = set()
        for placed, lifted in frontier:
            steps = {(placed | {new}, lifted) for new in action.next_fences(placed) if not lifted}
            steps |= {(placed, lifted | {old}) for old in action.next_lifts(placed, lifted)}
            if ref.fences.layout_payments(GAME, farm, layout := farm.fences - lifted | placed):
                found.add(layout)
            else:
                assert steps
            following |= steps
        frontier = following
    return found


@pytest.mark.parametrize(
    ("points", "changes"),
    [
        (4, {}),
        (3, {"tiles": tiles(a2="inn", b1="bench")}),
        (2, {"hand": Cards(wood=1)}),
        (2, {"hand": Cards(wood=1), "tiles": tiles(b2="inn", d2="feed_storage"), "sheep": 3}),
    ],
)
def test_fences_followed_one_at_a_time_reach_the_layouts_of_brute_force(points, changes):
    farm = replace(FARM, **changes)
    assert lines_end_in(farm, points) == set(ref.fence_layouts(GAME, farm, points))


def test_joes_five_fences_and_four_buildings_bring_three_cards_and_a_coin():
    buildings = tiles(a1="inn", a2="shearer", a3="tool_shed", a4="pet_shop")
    icons = ref.phases.income_icons(GAME, replace(FARM, tiles=buildings, fence_stock=5))
    assert (icons["card"], icons["coin"], icons["card_or_coin"]) == (3, 1, 0)


def test_a_building_closes_a_pasture_and_a_feature_does_not():
    spaces = frozenset({"c2", "c3", "d3"})
    farm = replace(FARM, fences=rim(spaces) - rim({"d2"}) | {gap("a2", "north")})
    assert ref.pastures(GAME, replace(farm, tiles=tiles(d2="inn"))) == {spaces}
    assert ref.capacity(GAME, replace(farm, tiles=tiles(d2="inn"))) == 3
    assert ref.capacity(GAME, replace(farm, tiles=tiles(d2="bench"))) == 0


def test_housing_tiles_add_up():
    assert ref.capacity(GAME, replace(FARM, tiles=tiles(a1="feeding_trough"))) == 4
    both = tiles(a1="feeding_trough", b2="feed_storage")
    assert ref.capacity(GAME, replace(FARM, tiles=both)) == 5
    assert ref.capacity(GAME, replace(FARM, tiles=tiles(c2="thicket", e4="shade_tree"))) == 3


def test_the_market_rows_limit_buying_and_selling():
    position = table(Step("market", SUE, 4))
    position = position.with_farm(SUE, fences=rim(ref.SPACES[:10]), sheep=4, coins=20)
    found = ref.outcomes(GAME, position)
    bought = {(1, 1, 1), (0, 1, 1), (2, 0, 1), (2, 1, 0)}
    sold = {(3, 1, 1), (4, 1, 1), (2, 2, 1), (2, 3, 1), (2, 4, 1), (2, 1, 2), (2, 1, 3)}
    assert {p.market for p in found} == bought | sold
    assert {p.farms[SUE].coins + 3 * p.farms[SUE].sheep for p in found} == {32}


def test_substitution_and_workshops():
    assert ref.payments(Cards(1, 2, 3), Cards(wood=1)) == {(1, 0, 0), (0, 2, 0), (0, 0, 2)}
    assert ref.payments(Cards(wood=2), Cards(wood=3), {"wood"}) == {(2, 0, 0)}
    assert ref.payments(Cards(wood=1), Cards(clay=1), {"wood"}) == set()


def test_a_player_who_can_pay_no_fee_and_do_nothing_else_passes():
    position = table(Step("place_farmer", SUE), market=(4, 4, 3))
    position = position.with_farm(SUE, hand=Cards(), coins=0, farmers=(2, 3), occupied=("draw",))
    assert only(ref.outcomes(GAME, position)) == replace(
        position.with_farm(SUE, farmers=(3,)), pending=()
    )
    paying = only(ref.outcomes(GAME, position.with_farm(SUE, coins=1, farmers=(3,))))
    assert (paying.pending, paying.farms[SUE].coins) == ((Step("draw", SUE, 4),), 0)


def test_the_dike_holds_at_equal_length():
    position = with_each(table(segments=2, flood=8), dike_steps=[5, 2, 4], coins=[0, 0, 0])
    after = ref.phases.high_tide(GAME, position)
    assert (each(after, "coins"), after.value_marker) == ([1, 0, 1], START.value_marker + 1)


def test_the_dike_breaks():
    position = with_each(table(segments=2, flood=9), dike_steps=[6, 2, 4])
    after = ref.phases.high_tide(GAME, position)
    assert (each(after, "breaches"), after.value_marker) == ([0, 2, 1], START.value_marker - 1)


def test_breaches_cost_sheep_then_coins_then_points():
    position = with_each(table(flood=20), breaches=[1, 3, 5])
    after = surge(position)
    assert (each(after, "sheep"), each(after, "coins")) == ([1, 0, 0], [4, 2, -4])
    assert each(surge(replace(position, segments=6)), "sheep") == [2, 2, 2]


@pytest.mark.parametrize(
    ("tile", "before", "field", "expected"),
    [
        ("bank", {"coins": 11}, "surge_vp", 2),
        ("dike_association", {"dike_steps": 15}, "dike_steps", 19),
        ("estate", {"fences": rim({"c2"}) | rim({"c3"})}, "surge_vp", 6),
        ("dwelling_mount", {"breaches": 6}, "sheep", 2),
        ("dwelling_mount", {"breaches": 7}, "sheep", 0),
        ("breeding_farm", {"fences": rim(ref.SPACES[10:14]), "sheep": 4}, "sheep", 5),
        ("lake_cabin", {"sheep": 2}, "surge_vp", 9),
        ("lake_cabin", {"sheep": 1}, "surge_vp", 12),
    ],
)
def test_surge_tiles(tile, before, field, expected):
    position = table(flood=20).with_farm(SUE, tiles=tiles(b2=tile), **before)
    assert getattr(surge(position).farms[SUE], field) == expected


def test_the_score_sheet_and_ties():
    position = with_each(table(dike_order=(JOE, JOHN, SUE)), coins=[5, 5, 5])
    assert ref.ranking(GAME, position) == [JOE, JOHN, SUE]
    position = position.with_farm(SUE, dike_steps=7, hand=Cards(3, 2), tiles=tiles(a1="inn"))
    assert list(ref.score_sheet(GAME, position, SUE).values()) == [0, 3, 6, 2, 5, 2]
    assert ref.ranking(GAME, position)[0] == SUE


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_whole_game(players):
    game = ref.Game(COMPONENTS, players, first_game=players == 2, draw=ref.seeded_draw(players))
    rng = random.Random(players)
    position = ref.new_position(game)
    turns = 0
    while position.pending:
        for farm in position.farms:
            assert 0 <= farm.sheep <= ref.capacity(game, farm)
            assert min(farm.coins, farm.fence_stock, *farm.hand) >= 0
            assert len(farm.fences) + farm.fence_stock == 16
        turns += position.pending[0].kind == "place_farmer"
        position = ref.random_outcome(game, position, rng)
        piles = [position.deck, position.discards, position.display, *each(position, "hand")]
        assert [sum(counts) for counts in zip(*piles, strict=True)] == [22, 22, 22]
    assert (position.phase, turns) == ("storm_surge", 18 * players)
    assert position.flood + sum(position.flood_cards) == (34 if game.first_game else 40)
