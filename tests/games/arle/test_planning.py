"""The planner and the bots."""

import os
import signal
import threading
import time

import pytest

import lowlands
from games.arle.tables import play, table
from lowlands import LowlandsError
from support import played

SOLO = lowlands.load("arle", 1, buildings="first-game")


def played_out(state, moves):
    state = played(state, *moves)
    assert state.is_terminal
    return state


def test_a_plan_beats_the_rulebooks_remarkable_score():
    state = SOLO.new_state()
    plan = lowlands.plan(state, width=20)
    assert state == SOLO.new_state()
    assert played_out(state, plan.moves).scores()[0] == plan.score >= 110


def test_threads_do_not_change_the_plan():
    state = lowlands.load("arle", 1).new_state(5)
    assert lowlands.plan(state, 12) == lowlands.plan(state, 12, threads=3)


def test_the_narrowest_beam_reaches_the_end_from_every_kind_of_decision():
    state, prompts = SOLO.new_state(), set()
    for move in lowlands.plan(state, 1).moves:
        if (state.prompt, state.phase) not in prompts:
            prompts.add((state.prompt, state.phase))
            plan = lowlands.plan(state, 1)
            assert played_out(state, plan.moves).scores()[0] == plan.score
        state.apply(move)
    assert len(prompts) >= 8
    assert lowlands.plan(state) == lowlands.Plan((), state.scores()[0], 0)


def best_score(state, known):
    if state.is_terminal:
        return state.scores()[0]
    if state.key() not in known:
        known[state.key()] = max(best_score(state.child(m), known) for m in state.legal_moves())
    return known[state.key()]


@pytest.mark.parametrize(
    "farm",
    [
        {"goods": {"food": 19, "timber": 3, "brick": 3, "peat": 2}},
        {"goods": {"food": 3, "peat": 4, "wool": 5, "hide": 6}, "peat_boats": 1},
        {"goods": {"peat": 2, "wood": 1, "leather": 1}, "vehicles": ["cart"], "moors": 0},
    ],
)
def test_a_last_turn_is_planned_as_well_as_by_trying_everything(farm):
    state = table(farm, half_year=9, turns=3)
    assert lowlands.plan(state, 500).score == best_score(state, {})


def test_changed_components_change_the_plan():
    components = SOLO.components
    components["goods_points"]["woolen"] = 40
    game = lowlands.load("arle", 1, components, buildings="first-game")
    final = played_out(game.new_state(), lowlands.plan(game.new_state(), 2).moves)
    assert final.farms[0].goods["woolen"] >= 8


@pytest.mark.parametrize(
    ("state", "settings", "cause"),
    [
        (lowlands.load("arle").new_state(), {}, "2 seats compete"),
        (lowlands.load("arle", 1).new_state(chance="explicit"), {}, "chance decides next"),
        (SOLO.new_state(), {"width": 0}, "width must be from 1"),
        (SOLO.new_state(), {"width": 2**70}, "width must be from 1"),
        (SOLO.new_state(), {"threads": 0}, "threads"),
        (SOLO.new_state(), {"max_memory": 0}, "max_memory"),
        (SOLO.new_state(), {"max_memory": 2**60}, "this machine"),
        (SOLO.new_state(), {"width": 10**7}, "needs more than the 536870912 bytes"),
        (SOLO.new_state(), {"width": 100, "max_memory": 100_000}, "needs more than"),
    ],
)
def test_refusals(state, settings, cause):
    with pytest.raises(LowlandsError, match=cause):
        lowlands.plan(state, **settings)


@pytest.mark.parametrize("name", [name for name in lowlands.games() if name != "arle"])
def test_the_other_games_are_refused(name):
    with pytest.raises(LowlandsError, match=r"cannot plan.*(compete|chance)"):
        lowlands.plan(lowlands.load(name).new_state())


def test_wrong_types():
    with pytest.raises(TypeError, match="needs a State"):
        lowlands.plan(SOLO.new_state().view(0))
    with pytest.raises(TypeError, match="width"):
        lowlands.plan(SOLO.new_state(), 2.5)


def test_ctrl_c_stops_a_plan():
    def interrupt():
        time.sleep(0.1)
        os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt).start()
        lowlands.plan(SOLO.new_state(), 20_000, threads=2)


def test_the_beam_bot_plays_the_first_move_of_its_plan():
    state = play(SOLO.new_state(), "place woodcutter, end turn")
    assert lowlands.bot("beam:width=3").choose(state.view(0)) == lowlands.plan(state, 3).moves[0]
    with pytest.raises(LowlandsError, match="2 seats compete"):
        lowlands.bot("beam").choose(lowlands.load("arle").new_state().view(0))
    with pytest.raises(LowlandsError, match="beam has no setting"):
        lowlands.bot("beam:iterations=5")


def test_greedy_always_beats_random_and_scores_well():
    results = lowlands.tournament(lowlands.load("arle"), ["greedy", "random"], games=4, seed=0)
    assert results.returns[:, 0].min() == 1
    assert results.scores[:, 0].mean() > 90


@pytest.mark.parametrize("spec", ["greedy", "ismcts:iterations=100"])
def test_a_bot_spends_its_last_turn_on_a_large_building(spec):
    rich = {"goods": {"food": 19, "timber": 3, "brick": 3, "peat": 2}}
    state = table(rich, {"goods": {"brick": 14, "food": 3, "peat": 2}}, half_year=9, turns=6)
    bot = lowlands.bot(spec)
    while not state.is_terminal:
        state.apply(bot.choose(state.view(state.current_player)))
    assert [b.category for b in state.buildings if b.owner == 0] == ["large"]
