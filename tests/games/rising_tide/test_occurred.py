"""Every kind of move, role, event, structure, objective and ending of Rising Tide really occurs."""

import random
import typing
from collections import Counter

import pytest

import lowlands
from games.rising_tide.sets import EVENTFUL, SCARCE, STANDARD
from lowlands import components
from lowlands.components import fold
from lowlands.rising_tide import Ending, Prompt

# So much water that games last until the cards run out.
UNSINKABLE = components.changed(EVENTFUL, {"pieces.water_cubes": 100})


def names(kind):
    return {card["name"] for card in STANDARD[kind]}


def note_game(game, seed, choose, seen):
    state = game.new_state(seed)
    while not state.is_terminal:
        move = choose(state)
        seen["moves"][game.move_name(move)] += 1
        seen["prompts"][state.prompt] += 1
        seen["tasks"][state.pending and state.pending.task] += 1
        state.apply(move)
    seen["endings"][state.ending] += 1
    seen["roles"].update(seat.role for seat in state.seats)
    seen["built"].update(state.structures)
    seen["met"].update(objective.name for objective in state.objectives if objective.is_met)


def rarest_verb_first(rng, taken):
    def choose(state):
        by_verb = {}
        for move in state.legal_moves():
            by_verb.setdefault(state.game.move_name(move).split()[0], []).append(move)
        verb = min(by_verb, key=taken.__getitem__)
        taken[verb] += 1
        return rng.choice(by_verb[verb])

    return choose


@pytest.fixture(scope="module")
def seen():
    seen = {k: Counter() for k in ("moves", "prompts", "tasks", "endings", "roles", "built", "met")}
    curious, bot = rarest_verb_first(random.Random(0), Counter()), lowlands.bot("greedy")
    for index, tree in enumerate([SCARCE, UNSINKABLE]):
        game = lowlands.load("rising-tide", 3 + index, tree, objectives=6)
        for seed in range(12):
            note_game(game, seed, curious, seen)

    objectives = [card["name"] for card in STANDARD["objectives"]]
    roles = ["Carpenter", "Pump Operator"]
    for four in (objectives[:4], objectives[4:8], objectives[8:]):
        game = lowlands.load("rising-tide", 2, UNSINKABLE, objectives=four, roles=roles)
        for seed in range(8):
            if not seen["met"].keys() >= set(four):
                note_game(game, seed, lambda s: bot.choose(s.view(s.current_player)), seen)
    return seen


def test_every_kind_of_move_was_played(seen):
    game = lowlands.load("rising-tide")
    verbs = {game.move_name(move).split()[0] for move in range(game.num_moves)}
    assert {name.split()[0] for name in seen["moves"]} == verbs


def test_every_question_was_asked(seen):
    unasked = {"none", "objective", "role", "player_card", "dike_failure_card"}
    assert set(seen["prompts"]) == set(typing.get_args(Prompt)) - unasked


def test_every_role_used_its_ability(seen):
    assert set(seen["roles"]) == names("roles")
    assert {"Director", "Hydraulic Engineer", "Pump Operator", "Warehouse Manager"} <= set(
        seen["tasks"]
    )
    assert {"build free port", "build free pumping station", "reclaim"} <= set(seen["moves"])


def test_every_event_was_played(seen):
    assert {f"play {fold(event)}" for event in names("events")} <= set(seen["moves"])


def test_every_structure_was_built_and_every_objective_met(seen):
    assert (set(seen["built"]), set(seen["met"])) == (names("structures"), names("objectives"))


def test_every_ending_came(seen):
    assert set(seen["endings"]) == set(typing.get_args(Ending))
