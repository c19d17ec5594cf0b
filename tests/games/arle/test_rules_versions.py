"""What rules version 2 corrects: a placed worker acts, and an animal needs a home at once."""

import pytest

import lowlands
from games.arle.steering import rich_table
from games.arle.tables import changes, holdings, play, table
from support import offered

ANY_TIME = ("load", "travel", "trade", "use", "release", "return")
FULL = {"tiles": {"flax_field": 5}, "goods": {"horse": 5}, "vehicles": ["cart"]}


def with_effects(space, effects, farm):
    changed = {f"spaces.{space}.effects": effects}
    components = {"set": {"game": "arle", "based_on": "standard"}, "changes": changed}
    state = table(farm)
    game = lowlands.load("arle", 1, components, **state.game.options)
    return game.state_from_dict({"position": state.to_dict()["position"]})


def test_a_space_can_be_blocked_only_in_version_1():
    old = table({"goods": {"food": 1}}, {}, rules_version=1)
    assert changes(old, "block forester") == {"food": -1}
    assert changes(old, "block fisherman") == changes(old, "place builder") == {}
    assert "fisherman" not in offered(play(old, "block fisherman"), "place")
    new = table({"goods": {"food": 1}}, {})
    assert not offered(new, "block")
    assert "pass to do nothing" in new.why_illegal("block fisherman")


def test_a_farm_without_goods_can_work_only_where_something_is_free():
    assert offered(table(), "place") == {
        *("fisherman", "summer grocer", "colonist", "peat cutter"),
        *("dike builder", "clay worker", "woodcutter", "warden"),
    }
    assert offered(table(half_year=2), "place") == {
        *("peat boatman", "cattle trader", "winter grocer", "builders merchant", "dike warden")
    }
    assert "cannot convert 1 Wool to 1 Woolen" in table().why_illegal("place woolen weaver")


@pytest.mark.parametrize(("food", "is_open"), [(10, False), (11, True)])
def test_the_fee_is_paid_before_the_building(food, is_open):
    state = table({"goods": {"food": food, "wood": 1, "clay": 1}}, half_year=2)
    assert state.is_legal("place winter laborer") == is_open


def test_the_first_use_is_compulsory_and_has_no_window():
    farm = {"goods": {"sheep": 2, "wood": 1}, "vehicles": ["handcart"]}
    placed = play(table(farm, half_year=2), "place butcher")
    assert offered(placed) == {"convert sheep"}
    assert "or be done" not in placed.question
    assert "must act" in placed.why_illegal("done")
    assert "acts at once" in placed.why_illegal("release sheep")
    assert offered(play(placed, "convert sheep")) == {"convert sheep", "done"}
    old = play(table(farm, half_year=2, rules_version=1), "place butcher")
    assert offered(old) >= {"done", "release sheep", "load wood"}


def test_either_half_of_an_and_or_is_enough():
    for first, second in [("take horse", "flip moor"), ("flip moor", "take horse")]:
        state = play(table({"peat_boats": 1}), f"place colonist, {first}")
        assert offered(state) >= {second, "done", "return peat boat"}


def test_the_laborer_imitates_only_where_it_can_act():
    workers = ["woolen_weaver", "woodcutter", "forester"]
    state = play(table({"goods": {"food": 2}, "workers": workers}, turns=3), "place summer laborer")
    assert offered(state) == {"imitate woodcutter"}
    assert "must act" in state.why_illegal("imitate woolen weaver")
    state = table({"goods": {"food": 3}, "workers": ["forester"]}, turns=1)
    assert offered(play(state, "place summer laborer, imitate forester")) == {"plant forest"}
    state = table({"goods": {"food": 2}, "workers": ["woolen_weaver"]}, turns=1)
    assert not state.is_legal("place summer laborer")


def test_what_changes_nothing_is_not_acting():
    placed = play(table({"dikes": 7}), "place dike builder")
    assert offered(placed) == {"take sheep", "take cattle"}
    assert "would change nothing" in placed.why_illegal("move dikes")
    assert play(placed, "take sheep").is_legal("move dikes")
    assert play(table(half_year=2), "place dike warden").is_legal("done")
    assert not play(table({"dikes": 7}, half_year=2), "place dike warden").is_legal("done")
    assert not table({"dikes": 7, "moors": 0, "tiles": {}}, half_year=2).is_legal(
        "place dike warden"
    )
    merchant = play(table({"goods": {"hide": 15}}, half_year=2), "place builders merchant")
    assert offered(play(merchant, "done")) == {"take timber", "take brick"}


@pytest.mark.parametrize(
    "effects",
    [
        [],
        [{"kind": "gain", "goods": {"food": 1}}],
        [{"kind": "gain", "goods": {"wood": 1}, "per": "plow"}],
        [{"kind": "choose", "options": ["food"]}],
        [{"kind": "advance", "tool": "axes"}],
    ],
)
def test_a_changed_space_that_would_do_nothing_is_closed(effects):
    farm = {"goods": {"food": 30}, "tools": {"axes": 6}}
    assert not with_effects("warden", effects, farm).is_legal("place warden")


def quickest_ends(state):
    """The states in which the worker has just acted."""
    if not state.to_dict()["position"].get("action", {}).get("must_act"):
        return [state]
    assert state.legal_moves()
    assert not any(name.startswith(ANY_TIME) for name in offered(state))
    return [end for move in state.legal_moves() for end in quickest_ends(state.child(move))]


@pytest.mark.parametrize("seed", range(6))
def test_every_placed_worker_changes_the_farm_by_more_than_its_fee(seed):
    position = rich_table(seed).to_dict()["position"]
    for farm in position["farms"]:
        # Room for a new animal, whose release would hide the action.
        farm["goods"] |= dict(sheep=1, cattle=1, horse=2)
    state = rich_table(seed).game.state_from_dict({"position": position})

    def apart_from_fees(state, seat=state.current_player):
        counts = holdings(state.farms[seat]).items()
        return {each for each in counts if each[0] not in ("food", "grain")}, state.buildings

    assert len(offered(state, "place")) >= 8
    for space in offered(state, "place"):
        for end in quickest_ends(state.child(f"place {space}")):
            assert end.prompt == "vehicle" or apart_from_fees(end) != apart_from_fees(state), space


def test_a_position_says_whether_the_worker_has_acted():
    placed = play(table({"goods": {"sheep": 1}}), "place colonist")
    position = placed.to_dict()["position"]
    assert position["action"]["must_act"] is True
    assert placed.game.state_from_dict({"position": position}).key() == placed.key()
    del position["action"]["must_act"]
    assert placed.game.state_from_dict({"position": position}).is_legal("done")
    stuck = {"space": "builder", "parts": [0], "must_act": True}
    with pytest.raises(lowlands.InvalidStateError, match="able to act"):
        table({"workers": ["builder"]}, phase="action", action=stuck)
    with pytest.raises(lowlands.InvalidStateError, match="must_act"):
        table({"workers": ["builder"]}, phase="action", action=stuck, rules_version=1)


def test_an_animal_without_a_home_is_sold_only_in_version_1():
    old = play(table(FULL, rules_version=1), "place fisherman")
    assert changes(old, "travel norden") == dict(sheep=-1, food=4 + 3, fish_traps=1)
    new = play(table(FULL), "place fisherman")
    assert offered(new) == {"release sheep", "release horse"}
    assert new.question == "release the animals that do not fit"
    assert "released first" in new.why_illegal("travel norden")
    assert play(new, "release horse").is_legal("travel norden")


def test_an_animal_without_a_home_is_not_counted():
    goods = {"cattle": 4, "horse": 1, "flax": 3}
    farm = {"tiles": {"flax_field": 4}, "goods": goods, "buildings": ["Litter Storage"]}
    moves = "place colonist, take horse"
    assert play(table(farm, rules_version=1), moves).is_legal("use litter storage")
    assert offered(play(table(farm), moves)) == {"release cattle", "release horse"}


def test_an_animal_without_a_home_cannot_pay_for_the_next_use_of_a_part():
    trades = [
        {"pay": {"flax": 1}, "gain": {"sheep": 1}},
        {"pay": {"sheep": 1}, "gain": {"food": 9}},
    ]
    farm = FULL | {"goods": {"horse": 5, "flax": 1}}
    state = with_effects("warden", [{"kind": "convert", "count": 2, "trades": trades}], farm)
    state = play(state, "place warden, convert flax")
    assert offered(state) == {"release sheep", "release horse"}
    assert offered(play(state, "release horse")) == {"convert sheep", "done"}


def test_a_typed_trip_cannot_sell_an_animal_without_a_home():
    cart = {"name": "cart", "singles_taken": 2}
    farm = FULL | {"goods": {"horse": 6}, "vehicles": [cart], "underway": ["Aurich"]}
    assert table(farm, trip={"destination": "Aurich"}, rules_version=1).is_legal("sell horse")
    with pytest.raises(lowlands.InvalidStateError, match="without a home"):
        table(farm, trip={"destination": "Aurich"})
