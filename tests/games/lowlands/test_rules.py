"""Rules that the rulebook states without an example, and the rulings."""

import pytest

import lowlands
from games.lowlands.sets import tile
from games.lowlands.tables import deal, end_round, last_turn, names, play, position, rulebook_set
from lowlands.tiefland import Cards

FINISHED = {"segments": 13, "yard_resource": "wood"}


def third_turn(own, **table):
    others = {"placed_farmers": {"draw": [2, 3]}}
    return position(own, others, others, **table)


def test_stacking_costs_one_coin_and_then_two():
    assert (
        play(third_turn({"placed_farmers": {"draw": [2], "dike": [3]}}), "farmer 4 draw")
        .farms[0]
        .coins
        == 3
    )
    assert (
        play(third_turn({"placed_farmers": {"draw": [2, 3]}}), "farmer 4 draw").farms[0].coins == 2
    )


def test_a_player_who_can_place_nowhere_passes():
    state = third_turn({"placed_farmers": {"draw": [4], "market": [3]}, "coins": 0})
    assert names(state) == {"pass"}
    assert play(state, "pass").farms[0].free_farmers == ()


def test_a_pair_pays_for_one_resource_even_if_the_right_card_is_held():
    state = position({"hand": {"wood": 2, "clay": 1, "stone": 2}}, face_up=["pet_shop"])
    play(state, "farmer 2 build", "build pet shop")
    assert names(state) == {"pay", "pay 2 stone for wood", "pay 2 stone for clay"}
    assert play(state, "pay 2 stone for clay", "pay").farms[0].hand == Cards(clay=1)


def test_a_laborer_takes_a_resource_of_choice_off_the_cost():
    state = position({"hand": {"wood": 2, "clay": 1}, "laborers": ["build"]}, face_up=["pet_shop"])
    play(state, "farmer 2 build", "build pet shop")
    assert names(state) == {"waive wood", "waive clay"}
    assert play(state, "waive wood", "pay").farms[0].hand == Cards(wood=1)


def test_a_workshop_card_pays_for_two():
    state = position({"hand": {"wood": 2}, "tiles": {"a1": "carpenters_workshop"}})
    own = play(state, "farmer 4 dike", "contribute 3 wood").farms[0]
    assert (own.hand, own.dike_steps) == (Cards(), 3)


def test_sheep_keep_a_tile_off_their_spaces():
    state = position({"hand": {"wood": 2, "clay": 1}}, face_up=["pet_shop"])
    play(state, "farmer 2 build", "build pet shop", "pay")
    assert len(names(state, "site")) == 18
    assert "the sheep need that space" in state.why_illegal("site c2")


@pytest.mark.parametrize(
    ("built", "wanted", "reason"),
    [
        (["inn", "shearer", "tool_shed", "cart_shed"], "pet_shop", "its four buildings"),
        (["estate"], "bank", "its storm surge building"),
    ],
)
def test_the_limits_on_buildings(built, wanted, reason):
    tiles = dict(zip(["a1", "a2", "a3", "a4"], built, strict=False))
    hand = {"wood": 3, "clay": 3, "stone": 3}
    state = play(position({"hand": hand, "tiles": tiles}, face_up=[wanted]), "farmer 4 build")
    assert reason in state.why_illegal(f"build {wanted}")


def test_a_lap_of_the_track_adds_twenty_points_and_meets_the_tokens_again():
    state = position({"hand": {"wood": 4}, "dike_steps": 41})
    play(state, "farmer 4 dike", "contribute 3 wood")
    assert (state.dike.markers[0].space, state.farms[0].dike_points) == (4, 2 + 20)
    assert state.turn.step == "reward"


def test_nobody_contributes_to_a_finished_dike():
    assert not names(position({"hand": {"clay": 4}}, dike=FINISHED), "farmer 4 dike")


def test_the_market_helps_two_players_for_a_coin_and_gives_no_step():
    state = position({"hand": {"wood": 3}}, players=2)
    play(state, "farmer 3 dike", "contribute 3 wood", "ask market")
    play(state, "card wood", "card wood", "card clay")
    assert (state.dike.segments, state.dike.yard, state.dike.yard_resource) == (1, 1, "clay")
    assert (state.farms[0].coins, state.farms[0].dike_steps) == (3, 3)
    assert state.discard == Cards(wood=5, clay=1)


def test_a_card_taken_face_up_stays_known_until_it_could_have_left():
    state = deal(play(position({"hand": {"wood": 3}}), "farmer 2 draw", "take stone", "done"))
    hands = {state.view(1).sample(seed).farms[0].hand for seed in range(60)}
    assert len(hands) > 5
    assert min(hand.stone for hand in hands) == 1

    spender = position({"hand": {"stone": 2}, "known_cards": {"stone": 1}})
    play(spender, "farmer 2 dike", "contribute 1 stone", "done")
    assert deal(spender).view(1).farms[0].known_cards == Cards()


def test_flocks_breed_as_far_as_there_is_room_and_the_leader_goes_first():
    stable = {"tiles": {"a1": "external_stable"}}
    state = end_round(last_turn({**stable, "sheep": 3}, {"dike_steps": 1}, market=[0, 4, 3]), 4)
    assert [farm.sheep for farm in state.farms] == [4, 2, 2]
    assert (state.first_player, [row.sheep for row in state.market]) == (1, [2, 1, 1])


def test_the_turn_of_the_tide_cuts_hands_to_eight():
    state = end_round(last_turn({"hand": {"wood": 9}}, round=2), 4)
    play(state, "discard wood", "discard wood")
    assert (state.farms[0].hand_size, state.current_player) == (8, lowlands.CHANCE)


def storm_surge(*farms, **table):
    return end_round(last_turn(*farms, round=6, **table), 5)


def test_a_broken_dike_takes_sheep_then_coins_then_points():
    state = storm_surge({"breaches": 1}, {"breaches": 3}, {"breaches": 6})
    assert state.sheep_value == 2
    assert [(farm.sheep, farm.coins) for farm in state.farms] == [(1, 4), (0, 3), (0, -3)]
    assert state.score_sheet()[2]["coins"] == -3


def test_a_dike_that_holds_forgives_every_breach():
    assert storm_surge({"breaches": 9}, dike=FINISHED).farms[0].sheep == 2


@pytest.mark.parametrize(("breaches", "sheep"), [(6, 2), (7, 0)])
def test_the_dwelling_mount_forgives_six_breaches_or_none(breaches, sheep):
    own = {"breaches": breaches, "tiles": {"a1": "dwelling_mount"}}
    assert storm_surge(own).farms[0].sheep == sheep


@pytest.mark.parametrize(
    ("own", "vp"),
    [
        ({"tiles": {"a1": "bank"}, "coins": 11}, 2),
        ({"tiles": {"a1": "estate"}}, 3),
        ({"tiles": {"a1": "farmhouse", "a2": "bench", "a4": "shelter"}}, 4),
        ({"tiles": {"a3": "lake_cabin", "a4": "bench"}}, 6),
    ],
)
def test_the_published_surge_tiles(own, vp):
    assert storm_surge(own).score_sheet()[0]["surge"] == vp


@pytest.mark.parametrize(
    ("steps", "order", "winner"), [([0, 1, 0], [1, 0, 2], 1), ([0, 0, 0], [2, 0, 1], 2)]
)
def test_ties_go_to_the_furthest_marker_and_then_the_topmost(steps, order, winner):
    hands = [{"wood": 1}, {"wood": 1}, {}]
    farms = [{"dike_steps": n, "coins": 4, "hand": h} for n, h in zip(steps, hands, strict=True)]
    state = storm_surge(*farms, dike={"order": order})
    assert len(set(state.scores())) == 1
    assert state.returns().index(1) == winner


def test_a_first_game_has_no_flood_card_six():
    def values(**options):
        state = lowlands.load("lowlands", **options).new_state(chance="explicit")
        play(state, *["flood back high"] * 4)
        return [state.game.move_name(outcome) for outcome, _ in state.chance_outcomes()]

    assert values() == ["flood 4", "flood 5", "flood 6"]
    assert values(first_game=True) == ["flood 4", "flood 5"]


def test_changed_components_change_play():
    components = rulebook_set()
    tile(components, "pet_shop").update(
        cost={"stone": 1}, level=4, vp=9, effects=[{"kind": "gain_coins", "amount": 7}]
    )
    components["player"]["farmers"] = [1, 3, 5]
    state = position({"hand": {"stone": 1}}, face_up=["pet_shop"], components=components)
    play(state, "farmer 5 build", "build pet shop", "pay", "site a1", "done")
    assert (state.score_sheet()[0]["tiles"], state.farms[0].coins, state.turn.points) == (9, 11, 1)


def test_a_turn_starts_with_a_farmer_or_an_answer_to_a_call_for_help():
    state = position({"hand": {"wood": 2}}, {"hand": {"clay": 2, "wood": 1}})
    starts = []
    for move in ("farmer 2 dike", "contribute 2 wood", "ask opponent 1", "pay 2 clay for wood"):
        starts.append(state.at_turn_start)
        play(state, move)
    assert [*starts, state.at_turn_start] == [True, False, False, True, False]
    assert play(state, "contribute 1 wood").at_turn_start


def test_a_gap_may_be_named_from_either_side():
    state = play(position({"hand": {"wood": 2}}), "farmer 2 fences")
    assert state.child("fence a1 east") == state.child("fence b1 west")
    assert state.child("Fence A1 south") == state.child("fence a2 north")
