"""Bad components, options, positions and moves are refused by name."""

import copy
import random

import pytest

import lowlands
import support
from games.lowlands.sets import scrambled_game, standard, tile
from games.lowlands.tables import play, position, typed


def put(tree, path, value):
    *parents, last = path
    for key in parents:
        tree = (
            tile({"tiles": tree}, key)
            if isinstance(tree, list) and isinstance(key, str)
            else tree[key]
        )
    tree[last] = value


def effects(*kinds, **parameters):
    return [{"kind": kind, "amount": 1, **parameters} for kind in kinds]


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("player", "farmers"), [2, 2, 4], r"player.farmers\[1\]: the values must rise"),
        (("player", "sheep"), 3, "player.sheep: the starting pasture has no room"),
        (("player", "pasture"), ["c2", "f9"], "'f9' is unknown"),
        (("resource_cards", "wood"), 43, "resource_cards.wood: expected 0 to 42"),
        (("flood", "low_cards"), [1, 4], "high_cards: a 4 is among the low cards too"),
        (("flood", "high_cards"), [6], "a game needs 9 flood cards"),
        (("flood", "first_game_omits"), 7, "no flood card has this value"),
        (("construction_yard", "two_players"), 0, "two_players: expected 1 to 20"),
        (("construction_yard", "four_players"), 20, "a marker could move"),
        (("dike_track", "token_steps"), [4, 4, 5, 6, 7], "the steps must rise"),
        (("value_track", "sheep"), [1, 2], "value_track.sheep: expected 7 entries"),
        (("income", "base"), ["laborer"], "a laborer is no base income"),
        (("farmyards", 0, "rows", 1), ". . X . .", r"brook.rows\[1\]: expected five spaces"),
        (("progress_tokens", 0, "effects"), effects("dike_steps"), "a token has only"),
        (("tiles", "inn", "cost"), {"wood": 7, "clay": 6}, "inn.cost: expected at most 12"),
        (("tiles", "inn", "colour"), "red", "inn.colour: unknown"),
        (("tiles", "inn", "name"), "Bank", "another entry has this name"),
        (("tiles", "inn", "name"), "nothing", "two moves would be named"),
        (("tiles", "inn", "effects"), effects("gain_coin"), "the nearest is 'gain_coins'"),
        (("tiles", "inn", "effects"), effects("house_sheep", where="inside"), "only a feature"),
        (("tiles", "bench", "effects"), effects("house_sheep", where="outside"), "take room away"),
        (("tiles", "bench", "effects"), effects("fence_discount", where="inside"), "cannot dep"),
        (("tiles", "bench", "effects"), effects("build_feature"), "only a building"),
        (("tiles", "inn", "effects"), effects("upkeep_buy_sheep"), "only once in a set"),
        (("tiles", "inn", "effects"), effects("sale_bonus", amount=16), "the limit is 15"),
        (("tiles", "inn", "effects"), effects("pastures_house", amount=9), "one farm could house"),
    ],
)
def test_bad_components_are_refused(path, value, message):
    components = standard()
    put(components, path, value)
    with pytest.raises(lowlands.ComponentError, match=message):
        lowlands.load("lowlands", 4, components)


def test_a_bad_option_is_refused():
    with pytest.raises(lowlands.LowlandsError, match="first_game: expected true or false"):
        lowlands.load("lowlands", first_game="yes")


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("farms", 0, "sheep"), 3, r"farms\[0\].sheep: the farm has room for 2"),
        (("farms", 0, "coins"), -1, "only the storm surge leaves a debt"),
        (("farms", 0, "fences"), ["c2 up"], "expected a space and a side"),
        (("farms", 0, "fences"), ["c2 south", "c3 north"], "listed twice"),
        (("farms", 0, "fences"), ["c2 north"], "fences: expected 6 to 16, found 1"),
        (("farms", 0, "hand"), {"wood": 21}, "hold 23 wood, and the game has 22"),
        (("farms", 0, "known_cards"), {"clay": 1}, "the hand does not hold them"),
        (("farms", 0, "tiles"), {"a1": "bank"}, "bank is in two places"),
        (("farms", 0, "tiles"), {"a1": "fish_pond"}, "a space that shows lake"),
        (("farms", 0, "laborers"), ["market", "market"], "the market holds only one"),
        (("farms", 0, "placed_farmers"), {"dike": [5]}, "no such farmer"),
        (("farms", 1, "placed_farmers"), {"dike": [4]}, r"farms\[1\].placed_farmers: expected 0"),
        (("farms", 1, "farmyard"), "brook", "seat 0 has it too"),
        (("dike", "segments"), 2, "yard_resource: it is given once the dike is begun"),
        (("dike", "order"), [0, 1, 1], "listed twice"),
        (("dike", "progress_tokens"), ["cards"], "each of the 5 tokens once"),
        (("dike", "held"), [1], "has not come yet"),
        (("flood", "revealed"), [6, 6], "has no further 6"),
        (("flood", "sea"), ["low"], "flood.sea: expected 2 cards in round 1"),
        (("face_up_tiles",), [], "expected 3 of the feature stack"),
        (("market",), [5, 0, 0], r"market\[0\]: expected 0 to 4"),
        (("turn",), {"points": 2}, "turn.points: it has no place at the step farmer"),
        (("turn",), {"step": "marker"}, "the setup cannot have dealt"),
    ],
)
def test_impossible_positions_are_refused(path, value, message):
    game = lowlands.load("lowlands", 3)
    saved = typed(game)
    put(saved["position"], path, value)
    with pytest.raises(lowlands.InvalidStateError, match=message):
        game.state_from_dict(saved)


def test_an_action_that_cannot_be_finished_is_refused():
    state = play(position({"hand": {"wood": 1}}), "farmer 2 dike")
    saved = state.to_dict()
    saved["position"]["farms"][0]["hand"] = {}
    with pytest.raises(lowlands.InvalidStateError, match="seat 0 has no legal move"):
        state.game.state_from_dict(saved)
    saved = state.view(1).to_dict()
    saved["position"]["farms"][0]["hand"] = 0
    with pytest.raises(lowlands.InvalidStateError, match="seat 0 has no legal move"):
        state.game.view_from_dict(saved)


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ([], "farmer 2+2 draw", "no farmer \\+2 token"),
        ([], "fence a1 west", "seat 0 must now place a farmer"),
        (["farmer 4 dike"], "contribute 2 clay", "does not hold the cards"),
        (["farmer 4 dike"], "done", "at least one resource"),
        (["farmer 2 market"], "buy 1 row 1", "room for 0 more"),
        (["farmer 2 fences"], "fence c2 north", "that gap has a fence"),
        (["farmer 2 draw"], "draw 4", "3 points left"),
    ],
)
def test_an_illegal_move_names_the_rule(before, move, reason):
    state = play(position({"hand": {"wood": 2}}), *before)
    with pytest.raises(lowlands.IllegalMoveError, match=reason):
        state.apply(move)


def splice(table, donor, rng):
    """Gives the table a few values of another position, or slightly wrong ones."""
    actor = table["turn"]["actor"]
    for _ in range(rng.randint(1, 3)):
        part = rng.choice(["turn", "turn", "turn", "farms", "dike", "flood"])
        ours, theirs = table[part], donor[part]
        if part == "farms":
            ours, theirs = ours[actor], rng.choice(theirs)
        key = rng.choice(list(ours))
        nudged = type(ours[key]) is int and rng.random() < 0.5
        ours[key] = ours[key] + rng.choice([-1, 1, 2]) if nudged else copy.deepcopy(theirs[key])


def play_spliced_positions(game, seed, count):
    rng = random.Random(seed)
    saved = [state.to_dict() for state, _ in support.walk(game, seed, "explicit")]
    accepted = 0
    for _ in range(count):
        original = rng.choice(saved)
        changed = copy.deepcopy(original)
        splice(changed["position"], rng.choice(saved)["position"], rng)
        try:
            state = game.state_from_dict(changed)
        except lowlands.InvalidStateError:
            continue
        accepted += changed != original
        for _ in range(25):
            if state.is_terminal:
                break
            state.apply(rng.choice(state.legal_moves() or [state.drawn_outcome()]))
            state.validate()
        lowlands.Batch.from_states([state]).playouts(2)
    assert accepted > count / 50


def test_whatever_position_is_accepted_stays_valid():
    play_spliced_positions(scrambled_game(0, 2), seed=0, count=400)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(1, 10))
def test_many_accepted_positions_stay_valid(seed):
    play_spliced_positions(scrambled_game(seed, 2 + seed % 3), seed, count=2500)


@pytest.mark.parametrize("seed", range(12))
def test_scrambled_sets_keep_every_invariant(seed):
    scrambled_game(seed, 2 + seed % 3).soak(20, seed)


def test_a_set_with_next_to_nothing_plays_to_the_end():
    components = standard()
    components.update(tiles=[], progress_tokens=[])
    components["player"].update(pasture=[], sheep=0, coins=0, cards=0)
    components["resource_cards"].update(wood=0, clay=0, stone=0)
    components["dike_track"]["token_steps"] = []
    components["income"].update(fences=0, fence_sections=[])
    game = lowlands.load("lowlands", 2, components)
    game.soak(5)
    assert lowlands.tournament(game, ["ismcts:iterations=20", "greedy"], 2).scores.shape == (2, 2)
