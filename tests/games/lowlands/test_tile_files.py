"""A box full of unusual tiles: what is refused, how it is shown, and that nothing breaks it."""

import copy
import json
import random
import re
import tomllib
from pathlib import Path

import pytest

import lowlands
import support
from conformance.test_raw_rows import check_damage
from games.lowlands.sets import standard, tile
from games.lowlands.tables import play
from games.lowlands.test_tiles import COUNTS, box, gain, with_inn
from lowlands import components

PAGE = Path(__file__).parents[3] / "docs/games/lowlands-tiles.md"
ACTIONS = ["build", "dike", "fences", "market", "draw"]
WHENS = [
    *(f"{action}_action" for action in [*ACTIONS, "any"]),
    *(f"{what}_built" for what in ("feature", "building", "tile")),
    *("at_once", "upkeep", "high_tide", "dike_holds", "dike_breaks", "surge"),
]


def any_gain(rng):
    counted = {"for_each": rng.choice(sorted(COUNTS.keys() - {"empty_neighbours"})), "per": 2}
    kind = rng.choice(["gain_coins", "draw_cards", "gain_sheep", "dike_steps", "free_fences"])
    effect = rng.choice(
        [
            gain(kind, 1),
            gain(kind, 1, **counted),
            gain("gain_resource", 2, resource="clay"),
            gain(rng.choice(["laborer", "farmer_token"])),
            *[gain("take_action", rng.choice([1, 3, 10]), action=rng.choice(ACTIONS))] * 2,
        ]
    )
    where = rng.choice([{}, {}, {}, {"where": "inside"}, {"where": "outside"}])
    return effect | {"when": rng.choice(WHENS)} | where


def wild_game(seed):
    rng = random.Random(seed)
    tree = standard()
    for entry in rng.sample(tree["tiles"], 30):
        last = rng.choice(
            [
                gain("gain_vp", -1, for_each="cards"),
                gain(rng.choice(["extra_lambs", "hand_limit"]), 1, where="inside"),
                gain("laborer" if entry["stack"] == "feature" else "draw_cards")
                | ({} if entry["stack"] == "feature" else {"amount": 1}),
                gain("gain_coins" if entry["stack"] == "feature" else "build_feature", 3),
            ]
        )
        effects = [any_gain(rng), any_gain(rng), last]
        entry.update(level=1, cost={"coins": rng.randrange(2)}, effects=effects)
    tree["progress_tokens"][0]["effects"] = [gain("gain_resource", 2, resource="wood")]
    return lowlands.load("lowlands", 2 + seed % 3, tree)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"vp": -101}, "expected -100 to 100"),
        ({"cost": {"coins": 21}}, "cost.coins: expected 0 to 20"),
        ({"terrain": ["tree", "tree"]}, "two of bushes, tree and lake"),
        ({"terrain": ["any", "tree"]}, "two of bushes, tree and lake"),
        ({"terrain": ["tree"]}, "expected 2 entries"),
        ([gain("laborer")] * 4, "expected 0 to 3 entries"),
        ([gain("laborer", when="upkep")], "the nearest is 'upkeep'"),
        ([gain("laborer", for_each="sheep")], "laborer cannot be multiplied"),
        ([gain("gain_coins", 1, per=2)], "per: it needs for_each"),
        ([gain("gain_vp", 0)], "other than 0"),
        ([gain("gain_vp", 1, when="upkeep")], "expected surge for gain_vp"),
        ([gain("build_feature", 1, when="upkeep")], "expected at_once for build_feature"),
        ([gain("sale_bonus", 1, when="upkeep")], "when: unknown"),
        ([gain("gain_vp", 1, for_each="empty_neighbours")], "counted only once"),
        ([gain("buy_discount", 16)], "the limit is 15"),
        ([gain("note", text="two\nlines")], "on one line"),
    ],
)
def test_a_bad_tile_is_refused(keys, message):
    with pytest.raises(lowlands.ComponentError, match=message):
        lowlands.load("lowlands", components=box(inn=keys))


@pytest.mark.parametrize("part", [{"when": "upkeep"}, {"for_each": "sheep"}, {"where": "inside"}])
def test_a_token_has_only_plain_gains(part):
    tree = standard()
    tree["progress_tokens"][0]["effects"] = [gain("gain_coins", 1, **part)]
    with pytest.raises(lowlands.ComponentError, match="only plain gains"):
        lowlands.load("lowlands", components=tree)


def test_64_gains_can_wait_and_no_more():
    tree = standard()
    for entry in tree["tiles"][:32]:
        entry["effects"] = [gain("gain_coins", 1, when="any_action")] * 2
    lowlands.load("lowlands", 2, tree).soak(3)
    tree["tiles"][32]["effects"] = [gain("laborer", when="upkeep")]
    with pytest.raises(lowlands.ComponentError, match="65 gains can wait"):
        lowlands.load("lowlands", 2, tree)


def test_a_farmyards_pasture_takes_the_usual_fences():
    tree = standard()
    tree["farmyards"][0]["pasture"] = ["a1", "a2", "a3"]
    with pytest.raises(lowlands.ComponentError, match=r"8 fences, and player\.pasture takes 6"):
        lowlands.load("lowlands", components=tree)


def test_the_pages_tile_is_shown_whole_and_leaves_the_set_incomplete(cli, tmp_path):
    [example] = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE.read_text(), re.S)[1])["tiles"]
    tree = standard()
    assert components.unplayed(tree) == {}
    tile(tree, "inn").update(example)
    note = {"tiles.weigh house.effects.2": "Once a game, swap two of your tiles."}
    assert components.unplayed(tree) == note
    path = tmp_path / "box.json"
    path.write_text(json.dumps(tree))
    assert "incomplete, with 1 effect not played" in cli("components", path).out
    assert json.loads(cli("components", path, "--json").out)["unplayed"] == note

    game = lowlands.load("lowlands", components=tree)
    states = (game.new_state(seed=seed) for seed in range(100))
    state = next(state for state in states if "weigh house" in str(state))
    effects = (
        "after market: 1 clay; surge: 1 VP per 3 sheep, if it lies outside a pasture; "
        "not played: Once a game, swap two of your tiles."
    )
    assert f"-1 VP, 2 wood, 1 stone, 2 coins on tree or lake): {effects}" in str(state)
    assert effects.lower() in state.to_svg().lower()


def test_the_log_names_the_tile_that_gives():
    effects = gain("gain_coins", 2), gain("gain_resource", 1, resource="clay")
    state = with_inn(*(effect | {"when": "market_action"} for effect in effects))
    assert play(state, "farmer 2 market").narrate("sell 2 row 2") == (
        "seat 0 sells 2 sheep to row 2 for 6 coins; the inn takes effect: seat 0 gains 2 coins; "
        "the inn takes effect; seat 0 takes 1 clay"
    )


@pytest.mark.parametrize(
    ("turn", "message"),
    [
        ({"waiting": [{"tile": "inn", "effect": 2}]}, "no gain that can wait"),
        ({"waiting": [{"tile": "inn", "effect": 1}]}, "waiting: it has no place at the step"),
        ({"step": "laborer", "waiting": [{"tile": "inn", "effect": 1}]}, "nothing can have set"),
        ({"step": "laborer", "occasion": "high_tide"}, "high tide follows rounds 2"),
        ({"step": "reward", "tile": "inn"}, "must be the first gain that waits"),
    ],
)
def test_an_impossible_wait_is_refused(turn, message):
    with pytest.raises(lowlands.InvalidStateError, match=message):
        with_inn(gain("laborer", when="upkeep"), turn=turn)


@pytest.mark.parametrize("seed", range(6))
def test_wild_sets_keep_every_invariant_and_the_bots_play_them(seed):
    game = wild_game(seed)
    game.soak(6, seed)
    bots = ["ismcts:iterations=10", "greedy", "greedy", "random"][: game.players]
    assert len(lowlands.tournament(game, bots, game.players).scores) == game.players


def test_damaged_rows_of_a_wild_set_are_refused_or_play_on():
    check_damage(wild_game(0), 30, 30)


def waiting_states(game):
    states = (state.copy() for seed in range(2) for state, _ in support.walk(game, seed))
    return [one for one in states if {"waiting", "occasion"} & {*one.to_dict()["position"]["turn"]}]


def play_on(state, rng):
    for _ in range(20):
        if not state.is_terminal:
            state.apply(rng.choice(state.legal_moves() or [state.drawn_outcome()]))
            state.validate()


@pytest.mark.parametrize("seed", range(3))
def test_whatever_waits_is_saved_shown_and_checked(seed):
    game, rng = wild_game(seed), random.Random(seed)
    states = waiting_states(game)
    assert len({state.phase for state in states}) > 1
    for state in rng.sample(states, 20):
        assert game.state_from_dict(state.to_dict()) == state
        assert state.phase.replace("_", " ") in str(state)
        assert state.phase.replace("_", " ") in state.to_svg().lower()
    accepted = 0
    for _ in range(300):
        saved, donor = copy.deepcopy(rng.choice(states).to_dict()), rng.choice(states).to_dict()
        for key in rng.sample(["waiting", "occasion", "step", "tile", "effects", "points"], 2):
            saved["position"]["turn"][key] = donor["position"]["turn"].get(key)
        try:
            state = game.state_from_dict(saved)
        except lowlands.InvalidStateError:
            continue
        accepted += 1
        play_on(state, rng)
    assert 10 < accepted < 300
