"""Options, components and positions from outside, and what the engine says of a position."""

import random

import pytest

import lowlands
from games.arle.steering import Curious, rich_table
from games.arle.tables import COMPONENTS, changes, play, table
from lowlands import ComponentError, InvalidStateError, LowlandsError, arle
from support import places


def changed(changes):
    return {"set": {"game": "arle", "based_on": "standard"}, "changes": changes}


@pytest.mark.parametrize(
    ("buildings", "cause"),
    [
        ("second-game", "buildings"),
        (["Smithy"], "expected 4 green houses"),
        (["Vehicle Firm"], "Vehicle Firm"),
        ([*COMPONENTS["first_game"]["buildings"], "Mill"], "Mill is in every game"),
    ],
)
def test_a_bad_setup(buildings, cause):
    with pytest.raises(LowlandsError, match=cause):
        lowlands.load("arle", buildings=buildings)


ENDLESS = [{"kind": "convert", "trades": [{"pay": {"wood": 1}, "gain": {"peat": 1}}]}]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("calendar.half_years", 0, "calendar.half_years"),
        ("goods_points.timber", 0.3, "goods_points.timber"),
        ("supply.stall", 1, "the supply has only 1 of stall"),
        ("start.supply.horse", 13, "do not fit"),
        ("tools.axes.counts", [3, 3, 4, 5], "more than the entry before"),
        ("equipment.droshky.spaces", [2, 2], "Double Space"),
        ("buildings.Wood Trader.effects", ENDLESS, "could loop"),
        ("spaces.builder.effects", [{"kind": "building"}, {"kind": "flip"}], "the last thing"),
        ("spaces.warden.effects", [{"kind": "conjure"}], "conjure"),
        ("spaces.farmer.effects", [{"kind": "choose", "options": []}, {"kind": "dikes"}], "before"),
    ],
)
def test_bad_components(path, value, cause):
    with pytest.raises(ComponentError, match=cause):
        lowlands.load("arle", components=changed({path: value}))


def test_changed_components_change_play():
    edits = {
        "tools.axes.counts": [9, 10, 11, 12],
        "spaces.woodcutter.fee": 4,
        "calendar.workers": 1,
    }
    state = lowlands.load("arle", 1, changed(edits)).new_state()
    assert changes(state, "place woodcutter") == dict(food=-4, wood=9)
    assert play(state, "pass").phase == "end_of_work"


def mutated_game(rng):
    """The standard set with many numbers changed, one at a time, as far as the reader allows."""
    game = lowlands.load("arle", rng.choice([1, 2]))
    components = game.components
    numbers = [
        (t, key) for t, key in places(components) if type(t[key]) is int and key != "revision"
    ]
    for tree, key in rng.sample(numbers, 25):
        before, tree[key] = tree[key], rng.choice([0, 1, 2, 3, 8, 30, 60, 255])
        try:
            game = lowlands.load("arle", game.players, components)
        except ComponentError:
            tree[key] = before
    return game


@pytest.mark.parametrize(
    "seed", [*range(2), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(2, 30))]
)
def test_whatever_the_reader_accepts_can_be_played(seed):
    game = mutated_game(random.Random(seed))
    assert game.component_set == "custom"
    game.soak(20)
    state, bot = game.new_state(), lowlands.bot("greedy")
    while not state.is_terminal:
        view = state.view(state.current_player)
        assert game.state_from_bytes(state.to_bytes()) == state
        state.apply(bot.choose(view))


@pytest.mark.parametrize(
    ("farm", "position", "cause"),
    [
        ({"goods": {"grain": 16}}, {}, "at most 15"),
        ({"goods": {"gold": 1}}, {}, "gold"),
        ({"tools": {"spades": 4}}, {}, "no space for 4"),
        ({"tiles": {"flax_field": 6}}, {}, "more land than there is"),
        ({"tiles": {"stable": 4}}, {}, "the game has 3"),
        ({"plows": 6}, {}, "does not fit in the barn"),
        ({"dehydrated_moors": [4]}, {}, "more moors"),
        ({"cargo": {"timber": 1}}, {}, "0 spaces are taken"),
        ({"workers": ["builder"]}, {}, "more than this player has had turns"),
        ({"workers": ["baker"]}, {"turns": 1}, "Special Action"),
        ({}, {"phase": "breeding"}, "only in May"),
        ({}, {"phase": "over"}, "last half year"),
        ({}, {"phase": "vehicles_emptied"}, "Small House"),
        ({}, {"buildings": ["Mill"]}, "not a setup"),
        ({}, {"debt": {"wood": 1}}, "debt.wood"),
        ({}, {"loading": 1}, "no such vehicle"),
        ({}, {"phase": "action", "action": {"space": "builder", "parts": [0]}}, "no worker"),
    ],
)
def test_an_impossible_position(farm, position, cause):
    with pytest.raises(InvalidStateError, match=cause):
        table(farm, **position)


@pytest.mark.parametrize("seed", range(6))
def test_every_decision_is_saved_explained_and_observed(seed):
    state, player = rich_table(seed), Curious(seed)
    game = state.game
    for _ in range(40):
        if state.is_terminal:
            break
        assert game.state_from_dict(state.to_dict()) == state
        observation = state.view(0).observation()
        assert all(
            observation[at].max() <= high for at, _, high in game.observation_layout.values()
        )
        for move in range(game.num_moves):
            assert state.label(move) if state.is_legal(move) else state.why_illegal(move)
        state.apply(player.choose(state))


@pytest.mark.parametrize(
    ("moves", "move", "cause"),
    [
        ("", "place baker", "solo game has no Special Action"),
        ("", "place forester", "costs 1 Food"),
        ("", "load wood", "no vehicle has room"),
        ("place summer carpenter", "build mill", "1 Timber"),
        ("place summer master, advance axes", "advance axes", "only once"),
    ],
)
def test_why_a_move_is_illegal(moves, move, cause):
    farm = {"goods": {"wood": 2, "grain": 1, "horse": 1}}
    assert cause in play(table(farm), moves).why_illegal(move)


def test_the_typed_properties():
    farm = {"goods": {"clay": 2, "brick": 2, "wood": 1}, "vehicles": ["droshky"], "moors": 1}
    state = play(table(farm, {}), "load wood, place summer master, advance workbenches")
    assert state.action == arle.Action("summer_master", parts=(), under_way=0, left=2)
    assert state.debt == arle.Debt((), wood=0, clay=2, different_materials=0, animals=0)
    assert (state.phase, state.prompt) == ("action", "payment")
    assert state.question == "pay 2 Clay or Brick"
    assert arle.Space("summer_master", "summer", fee=0, worker=0) in state.spaces
    assert state.farms[0].moors == (arle.Moor("moor", 0), arle.Moor("small_boardwalk", 4))
    assert [farm.workers_left for farm in state.farms] == [3, 4]
    assert state.view(1).farms == state.farms
    assert "droshky [x][.][..]" in str(state)
    assert "Seat 0 is to pay 2 Clay or Brick." in str(state)


@pytest.mark.parametrize(
    ("players", "paths"), [(1, [32, 164, 2074, 27677]), (2, [62, 322, 5852, 40024])]
)
def test_perft_of_version_1(players, paths):
    state = lowlands.load("arle", players, buildings="first-game", rules_version=1).new_state()
    assert [lowlands.perft(state, depth) for depth in range(1, 5)] == paths
