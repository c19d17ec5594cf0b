"""Options, components and positions: what is refused, what is inferred, and what changes play."""

import copy
import random
from collections import Counter

import pytest

import lowlands
from games.rising_tide.sets import EVENTFUL, SCARCE, STANDARD
from games.rising_tide.tables import board
from lowlands import ComponentError, InvalidStateError, LowlandsError, components
from support import finish, offered, places, played, walk


def changed(changes, players=2):
    return lowlands.load("rising-tide", players, components.changed(STANDARD, changes))


@pytest.mark.parametrize("rank", [("Apprentice", 4), ("Journeyman", 5), ("Master", 6)])
@pytest.mark.parametrize("level", [("Introductory ", 6), ("", 7), ("Heroic ", 8)])
def test_the_nine_titles(level, rank):
    game = lowlands.load("rising-tide", difficulty=level[0] + rank[0])
    assert game.options == {"storms": level[1], "roles": None, "objectives": rank[1]}
    for seed in range(10):
        colours = Counter(objective.colour for objective in game.new_state(seed).objectives)
        assert (len(colours), colours.total()) == (4, rank[1])
        assert max(colours.values()) <= 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"storms": 5}, "storms.*6 to 8"),
        ({"storms": 9}, "storms.*6 to 8"),
        ({"objectives": 3}, "objectives.*4 to 6"),
        ({"objectives": 7}, "objectives.*4 to 6"),
        ({"objectives": ["Randstad", "Watersnood", "Deltawerken", "Wadlopen"]}, "2 may be orange"),
        ({"objectives": ["Randstat"]}, "Randstad"),
        ({"roles": ["Director"]}, "roles"),
        ({"roles": ["Director", "Director"]}, "roles.*Director"),
        ({"roles": ["Director", "Medic"]}, "roles.*Medic"),
        ({"difficulty": "Legend"}, "difficulty.*Legend"),
        ({"difficulty": "Master", "storms": 7}, "give neither"),
    ],
)
def test_a_bad_option_is_refused_by_name(options, message):
    with pytest.raises(LowlandsError, match=message):
        lowlands.load("rising-tide", 2, **options)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"pieces.dikes": 49}, "start with 50 dikes, and there are 49"),
        ({"pieces.water_cubes": 10}, "start with 11 water cubes"),
        ({"sea_level.track": [3, 2]}, "track.*never falls"),
        ({"setup.start_region": "Noordzee"}, "start_region.*expected a region"),
        ({"map.spaces.Betuwe.colour": "blue"}, "Betuwe.colour"),
        ({"map.borders.Drenthe / Twente.dike_location": True}, "Drenthe / Twente.dike_location"),
        ({"structures.Afsluitdijk.sea": "Betuwe"}, "Afsluitdijk.sea.*expected a sea"),
        ({"events.Delta Plan.count": 9}, "Delta Plan.count"),
        ({"events.New Port.name": "Betuwe"}, "Betuwe.*is taken"),
        ({"events.Engineering Corps.when": "any_time"}, "belongs to the actions step"),
        ({"objectives.Wadlopen.regions": ["Veluwe"]}, "Veluwe is not a low region"),
        ({"setup.deals.2 players.hand": 8}, "2 players.hand"),
    ],
)
def test_a_bad_component_is_refused_by_name(changes, message):
    with pytest.raises(ComponentError, match=message):
        changed(changes)


def test_changed_components_change_play():
    game = changed(
        {
            "rules.actions": 2,
            "structures.Afsluitdijk.cards": 1,
            "structures.Afsluitdijk.sites": ["Delfland"],
            "events.Engineering Corps.count": 5,
            "map.borders.Delfland / Kromme Rijn.between": ["Delfland", "Walcheren"],
        }
    )
    state = board("", [["Fryslân", "Engineering Corps"], []], game=game)
    assert offered(state, "drive") & {"walcheren", "kromme rijn"} == {"walcheren"}
    state = played(state, "construct Afsluitdijk", "play Engineering Corps")
    assert (state.structures, state.actions_left) == (("Afsluitdijk",), 2 - 1 + 5)


@pytest.mark.parametrize(
    ("diagram", "position", "message"),
    [
        ("Betuwe  ~~oo", {}, "Betuwe: a region holds at most 3"),
        ("Veluwe  ~", {}, "water.Veluwe"),
        ("Noordzee  ~~ @0", {}, r"seats\[0\].pawn"),
        ("Noordzee  ~~ port", {}, "ports: they stand only in regions"),
        ("Betuwe  | +Kromme Rijn", {}, "dikes: there are only 50"),
        ("", {"hands": [["Betuwe"] * 2, ["Betuwe"]]}, "no further Player card Betuwe"),
        ("", {"roles": ["Director", "Director"]}, "another seat has it"),
        ("", {"player_deck": {"piles": [{"cards": 3}]}}, "player_deck.piles: they hold 3"),
        ("", {"dike_failure_deck": [["Betuwe"]]}, "must hold all 56"),
        ("", {"actions_left": 5}, "no event has given that many"),
        ("", {"step": "over", "prompt": "none", "ending": "won"}, "objective is not met"),
        ("", {"prompt": "dike", "pending": {"task": "Delta Plan", "left": 3}}, "player_discards"),
        ("", {"prompt": "hand_limit"}, "not over the hand limit"),
    ],
)
def test_an_impossible_position_is_refused_by_name(diagram, position, message):
    with pytest.raises(InvalidStateError, match=message):
        board(diagram, **position)


def test_a_deck_that_is_left_out_is_inferred():
    game, checked = lowlands.load("rising-tide", 3, EVENTFUL, storms=8), set()
    for state, _ in walk(game, 1):
        if state.prompt == "action" and not state.player_deck.revealed:
            saved = state.to_dict()
            del saved["position"]["player_deck"], saved["position"]["derived"]
            assert game.state_from_dict(saved) == state
            checked.add(state.sea_level_space)
    assert len(checked) > 1


def test_what_is_accepted_of_spliced_positions_plays_to_the_end():
    game, rng = lowlands.load("rising-tide", 3, SCARCE, objectives=6), random.Random(0)
    tables = [s.to_dict()["position"] for i in range(3) for s, _ in walk(game, i, "explicit")]
    bot, keys, accepted = lowlands.bot("greedy"), [key for key in tables[0] if key != "derived"], 0
    for _ in range(600):
        donor = rng.choice(tables)
        table = rng.choice(tables) | {key: donor[key] for key in rng.sample(keys, 3)}
        try:
            state = game.state_from_dict({"position": table})
        except InvalidStateError:
            continue
        accepted += 1
        if not state.is_terminal:
            state.apply(bot.choose(state.view(state.current_player)))
        finish(state).validate()
    assert accepted > 50


def test_what_is_accepted_of_altered_numbers_plays_soundly():
    rng, accepted = random.Random(0), 0
    for _ in range(40):
        tree = copy.deepcopy(SCARCE)
        rules = {key: table for key, table in tree.items() if key not in ("map", "set")}
        numbers = [(node, key) for node, key in places(rules) if type(node[key]) is int]
        for node, key in rng.sample(numbers, 4):
            node[key] = rng.choice([1, 1, 2, 3, node[key] + 1, 8])
        try:
            game = lowlands.load("rising-tide", rng.randint(2, 5), tree, objectives=4)
        except LowlandsError:
            continue
        accepted += 1
        game.soak(5)
    assert accepted > 5
