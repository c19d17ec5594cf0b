"""What the second version of the rules changes, and that the first keeps it as it was."""

from itertools import pairwise

import pytest

import lowlands
from games.lowlands.tables import deal, last_turn, names, play, position, rulebook_set


def odds(state):
    return {state.game.move_name(move): chance for move, chance in state.chance_outcomes()}


def flood(state):
    return state.to_dict()["position"]["flood"]


def until(state, step):
    while state.turn.step != step:
        state.apply(state.drawn_outcome())
    return state


def after_high_tide(*farms, top="high", **settings):
    """The first stage has shown a 1, a 1 and a 4."""
    cards = {"revealed": [1, 1], "sea": ["high"], **({"top": top} if top else {})}
    state = last_turn(*farms, round=2, flood=cards, **settings)
    return play(state, "farmer 2 draw", "draw 1", "flood 4")


@pytest.mark.parametrize(("version", "draws"), [(1, [3, 3, 3]), (2, [4, 3, 3])])
def test_each_stage_draws_its_backs(version, draws):
    state, found = (
        lowlands.load("lowlands", 2, rules_version=version).new_state(3, chance="explicit"),
        [],
    )
    while not state.is_terminal:
        found += [state.stage] * (state.turn.step == "flood_back")
        moves = state.legal_moves()
        state.apply(state.drawn_outcome() if state.current_player < 0 else moves[0])
    assert [found.count(stage) for stage in (1, 2, 3)] == draws


def test_the_top_card_is_one_of_those_left_in_the_deck():
    state = until(lowlands.load("lowlands", 2).new_state(chance="explicit"), "flood_back")
    play(state, *["flood back low"] * 3)
    assert odds(state) == pytest.approx({"flood back low": 3 / 9, "flood back high": 6 / 9})
    assert state.narrate("flood back high") == "a high flood card lies on top of the deck"
    deal(play(state, "flood back high"))
    for seat in (0, 1):
        view = state.view(seat)
        assert flood(view)["top"] == flood(view.sample(seat))["top"] == "high"
        assert list(view.observation()[state.game.observation_layout["sea"].slice]) == [1, 1, 2]


def test_the_top_card_goes_to_sea_after_the_discards():
    state = after_high_tide({"hand": {"wood": 8}})
    assert (state.turn.step, flood(state)["top"], flood(state)["sea"]) == ("discard", "high", [])
    told = state.narrate("discard wood")
    assert told.endswith("; the high flood card on top of the deck is laid at sea")
    play(state, "discard wood")
    assert (flood(state)["top"], flood(state)["sea"]) == (None, ["high"])
    assert odds(state) == pytest.approx({"flood back low": 4 / 8, "flood back high": 4 / 8})


def test_a_top_card_that_was_not_typed_is_drawn_when_it_is_needed():
    state = after_high_tide(top=None)
    assert flood(state)["sea"] == []
    assert odds(state) == pytest.approx({"flood back low": 4 / 9, "flood back high": 5 / 9})
    assert flood(play(state, "flood back low"))["sea"] == ["low"]


def test_the_top_card_is_seen_before_a_discard_in_the_setup():
    components = rulebook_set()
    components["player"]["hand_limit"] = 3
    state = lowlands.load("lowlands", 2, components).new_state()
    assert (state.turn.step, flood(state)["sea"]) == ("discard", [])
    assert flood(state)["top"] in ("low", "high")


def test_an_empty_flood_deck_has_no_top_card():
    components = rulebook_set()
    components["flood"].update(low_cards=[1, 1, 2, 2, 3], high_cards=[4, 4, 5, 6])
    state = lowlands.load("lowlands", 2, components).new_state()
    while not state.is_terminal:
        assert (flood(state)["top"] is None) == (state.stage == 3 and state.turn.step != "discard")
        state.apply(state.legal_moves()[0])
    state.validate()


def test_a_top_card_that_cannot_be_there_is_refused():
    cards = {"revealed": [1, 1, 2, 2], "sea": ["low", "low"], "top": "low"}
    with pytest.raises(lowlands.InvalidStateError, match=r"flood\.top: not so many low cards"):
        position(round=3, flood=cards)
    with pytest.raises(lowlands.InvalidStateError, match=r"flood\.top: version 1"):
        position(round=3, flood=cards, rules_version=1)


def at_income(version):
    """Seat 0 has one sure card, one sure coin and two icons of card or coin."""
    components = rulebook_set()
    components["income"]["base"] = ["card", "coin", "card_or_coin", "card_or_coin"]
    state = last_turn({"coins": 0}, components=components, rules_version=version)
    return until(play(state, "farmer 2 draw", "draw 1"), "income")


def held(state):
    return state.farms[0].hand_size, state.farms[0].coins


def test_each_income_card_is_seen_before_the_next_choice():
    state = at_income(2)
    assert (held(state), state.at_turn_start) == ((1, 1), True)
    play(state, "income card", "card stone")
    assert (held(state), state.at_turn_start) == ((2, 1), False)
    assert names(state) == {"income card", "income coin"}
    assert held(play(state, "income coin")) == (2, 2)
    assert (state.turn.step, state.turn.seat) == ("income_card", 1)


def test_version_1_asks_before_any_income():
    state = at_income(1)
    assert held(state) == held(play(state, "income card")) == (0, 0)
    assert held(until(play(state, "income coin"), "income")) == (2, 2)


def test_each_step_of_the_new_value_track_changes_a_value():
    old, new = (lowlands.load("lowlands", rules_version=version).components for version in (1, 2))
    assert (old["set"]["revision"], new["set"]["revision"]) == (1, 2)
    assert old["value_track"]["sheep"] == [1, 2, 2, 3, 3, 4, 4]
    track = new["value_track"]
    spaces = list(zip(track["dike"], track["sheep"], strict=True))
    assert all(a != b and a[0] >= b[0] and a[1] <= b[1] for a, b in pairwise(spaces))
    assert (spaces[track["start"]], spaces[-1][0]) == ((1, 3), 0)
    sources = {value.path: value.source for value in lowlands.components.values(new)}
    assert sources["value_track.dike"] == sources["value_track.sheep"] == "estimated"
    assert {key for key in new if new[key] != old[key]} == {"set", "value_track", "tiles"}
    repriced = [tile["name"] for tile in new["tiles"] if tile not in old["tiles"]]
    assert repriced == ["lake_cabin", "pet_shop", "fodder_silo", "feeding_trough", "dwelling_mount"]
