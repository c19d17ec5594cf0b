import pickle
import warnings

import numpy as np
import pytest
from pettingzoo import test as upstream

import lowlands
from lowlands.adapters import pettingzoo
from support import walk


def test_upstream_api_test_passes(variant):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        # It says this of the agents of any finished game.
        warnings.filterwarnings("ignore", "Action mask numpy array is all zeros")
        upstream.api_test(pettingzoo.env(variant, reward="score"), num_cycles=1000)


def test_upstream_seed_test_passes(game):
    upstream.seed_test(lambda: pettingzoo.env(game.name))


@pytest.mark.parametrize("reward", ["win", "score"])
def test_agents_play_the_game_of_the_seed_and_get_their_own_rewards(game, reward):
    env = pettingzoo.env(game, reward=reward)
    env.reset(seed=4)
    totals = dict.fromkeys(env.agents, 0.0)
    for state, move in walk(game, 4):
        if move is None:
            break
        assert env.agent_selection == f"player_{state.current_player}"
        observation, paid, *_ = env.last()
        totals[env.agent_selection] += paid
        assert np.flatnonzero(observation["action_mask"]).tolist() == state.legal_moves()
        env.step(move)
    for agent in env.agent_iter():
        _, paid, terminated, truncated, info = env.last()
        assert (terminated, truncated, info["scores"].tolist()) == (True, False, state.scores())
        totals[agent] += paid
        env.step(None)
    assert list(totals.values()) == (state.returns() if reward == "win" else state.scores())


def test_each_agent_sees_only_its_own_view(game):
    env, state = pettingzoo.env(game, render_mode="ansi"), game.new_state(2)
    env.reset(seed=2)
    seen = [state.view(seat).observation() for seat in range(game.players)]
    for seat, agent in enumerate(env.agents):
        assert np.array_equal(env.observe(agent)["observation"], seen[seat])
        assert env.observe(agent)["action_mask"].any() == (seat == state.current_player)
    assert np.array_equal(env.state(), np.concatenate(seen))
    assert env.state() in env.state_space
    assert env.render() == str(state.view(state.current_player))


def test_an_illegal_action_raises_or_is_flagged(game):
    strict, lenient = pettingzoo.env(game), pettingzoo.env(game, on_illegal="random")
    strict.reset(seed=0)
    lenient.reset(seed=0)
    agent, illegal = strict.agent_selection, strict.last()[0]["action_mask"].argmin()
    with pytest.raises(lowlands.IllegalMoveError, match="not legal"):
        strict.step(illegal)
    with pytest.raises(TypeError, match="None"):
        strict.step(None)
    assert strict.game_state == game.new_state(0)
    lenient.step(illegal)
    assert lenient.infos[agent]["illegal_move"]
    assert lenient.game_state != game.new_state(0)


def test_a_pickle_keeps_the_game_in_progress_and_the_next_ones(game):
    env = pettingzoo.env(game.name, players=game.player_counts[0])
    env.reset(seed=1)
    env.step(env.last()[0]["action_mask"].argmax())
    twin = pickle.loads(pickle.dumps(env))
    assert (twin.game_state, twin.agent_selection) == (env.game_state, env.agent_selection)
    env.reset()
    twin.reset()
    assert twin.game_state == env.game_state != env.game.new_state(1)


@pytest.mark.parametrize("flags", ["truncations", "terminations"])
@pytest.mark.parametrize(
    "ended", [["player_0"], ["player_2"], ["player_0", "player_1", "player_2"]]
)
def test_an_agent_that_a_wrapper_has_ended_leaves_and_the_others_follow(flags, ended):
    env = pettingzoo.env("tipperary", players=3)
    env.reset(seed=0)
    getattr(env.unwrapped, flags).update(dict.fromkeys(ended, True))
    left = []
    for agent in env.agent_iter(30):
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            assert terminated == (flags == "terminations" and agent in ended)
            left.append(agent)
        env.step(None if terminated or truncated else observation["action_mask"].argmax())
    assert (left[0], sorted(left), env.agents) == (ended[0], env.possible_agents, [])


def test_the_name_has_the_version_of_the_rules():
    for version in (1, 2):
        env = pettingzoo.env("tipperary", rules_version=version)
        assert (str(env), env.game.rules_version) == (f"tipperary_v{version - 1}", version)


def test_an_unknown_option_raises(game):
    with pytest.raises(lowlands.LowlandsError, match="colour"):
        pettingzoo.env(game.name, colour="red")
    with pytest.raises(lowlands.LowlandsError, match="already loaded"):
        pettingzoo.env(game, players=2)
