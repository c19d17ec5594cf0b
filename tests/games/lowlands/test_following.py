"""A follower of a real table knows how many cards a rival holds, and not which."""

import pytest

import lowlands
from games.lowlands.tables import last_turn, play, position
from lowlands import SPECTATOR, UNSEEN


def possible(view):
    return set(map(view.game.move_name, view.possible_moves()))


def test_a_rival_may_contribute_whatever_two_unseen_cards_could_be():
    view = position({"hand": {"clay": 2}}).view(1).child("farmer 3 dike")
    assert possible(view) == {
        *(f"contribute {count} {kind}" for count in (1, 2) for kind in ("wood", "clay", "stone")),
        *(
            f"pay 2 {paid} for {owed}"
            for paid in ("wood", "clay", "stone")
            for owed in {"wood", "clay", "stone"} - {paid}
        ),
    }
    assert view.child("contribute 2 stone").farms[0].hand_size == 0
    with pytest.raises(lowlands.IllegalMoveError, match="no hand that seat 0 could hold"):
        view.child("contribute 3 clay")


def test_a_rival_cannot_spend_cards_that_the_follower_holds_all_of():
    state = position({"hand": {"clay": 2}}, {"hand": {"stone": 21}})
    assert "contribute 1 stone" not in possible(state.view(1).child("farmer 3 dike"))
    assert "contribute 1 stone" in possible(state.view(2).child("farmer 3 dike"))


def test_a_card_that_was_seen_to_be_taken_is_known():
    state = position({"hand": {"wood": 1}, "known_cards": {"wood": 1}})
    assert possible(state.view(SPECTATOR).child("farmer 3 dike")) == {"contribute 1 wood"}


def test_only_its_drawer_sees_a_card():
    state = play(position(), "farmer 2 draw", "draw 1")
    own, rivals = state.view(0), state.view(1)
    assert possible(own) == {"card wood", "card clay", "card stone"}
    assert own.child("card clay").farms[0].hand.clay == 1
    with pytest.raises(lowlands.IllegalMoveError, match="this one is seen"):
        own.child(UNSEEN)
    assert rivals.possible_moves() == [UNSEEN]
    assert rivals.child(UNSEEN).farms[0].hand_size == 1
    assert rivals.event_info("card clay") == [("card", {"resource": None}, 0, "seat 0 gets a card")]
    assert state.event_info("card clay", SPECTATOR) == rivals.event_info(UNSEEN)


def test_the_last_card_of_the_deck_may_be_any_that_is_not_accounted_for():
    farms = {}, {"hand": {"wood": 2, "clay": 1}}
    state = position(*farms, discard={"wood": 18, "clay": 19, "stone": 21})
    assert possible(play(state, "farmer 2 draw", "draw 1").view(0)) == {"card wood", "card clay"}


def test_a_high_tide_is_told_as_data():
    dike = {"segments": 2, "yard_resource": "wood"}
    state = last_turn({"dike_steps": 6}, {"dike_steps": 2}, round=2, dike=dike)
    play(state, "farmer 2 draw", "draw 1")
    while state.prompt != "flood_value":
        state.apply(state.drawn_outcome())
    coins = [{"seat": 0, "coins": 3}, {"seat": 1, "coins": 1}]
    assert [event[:3] for event in state.event_info("flood 5")] == [
        ("flood", {"value": 5}, None),
        ("high_tide", {"changes": coins, "width": 8, "holds": True}, None),
        ("values", {"sheep": 3, "dike": 1}, None),
    ]


def test_moves_as_data():
    info = lowlands.load().move_info
    assert info("farmer 3+2 dike") == ("farmer", {"action": "dike", "farmer": 3, "token": True})
    assert info("pay 2 wood for stone") == ("substitute", {"paid": "wood", "owed": "stone"})
    assert info("laborer to draw") == ("laborer", {"from": None, "to": "draw"})
    assert info("sell 2 row 1") == ("sell", {"sheep": 2, "row": 1})
    assert info("fence a1 east") == ("fence", {"gap": "b1 west"})
