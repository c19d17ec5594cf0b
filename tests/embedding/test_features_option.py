"""With `features=True`, an adapter gives features wherever it would give observations."""

import pickle

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.vector import AutoresetMode

import lowlands
from lowlands.adapters import openspiel, pettingzoo
from lowlands.adapters.gymnasium import GameEnv, GameVectorEnv, env_id


def test_one_environment(game):
    env = gymnasium.make(env_id(game.name), features=True, seat=1)
    observation, info = env.reset(seed=3)
    for _ in range(20):
        assert observation in env.observation_space
        assert np.array_equal(observation, env.unwrapped.view().features())
        observation, _, is_over, _, info = env.step(info["action_mask"].argmax())
        if is_over:
            observation, info = env.reset()


def test_the_vector_environment_and_its_final_observations(game):
    settings = {"autoreset_mode": AutoresetMode.SAME_STEP, "max_episode_steps": 4, "seat": "rotate"}
    plain = GameVectorEnv(game, 3, **settings)
    envs = pickle.loads(pickle.dumps(GameVectorEnv(game, 3, features=True, **settings)))
    assert envs.single_observation_space == GameEnv(game, features=True).observation_space
    assert np.array_equal(envs.reset(seed=1)[0], game.features(plain.reset(seed=1)[0]))
    for _ in range(4):
        actions = plain.action_masks().argmax(axis=1)
        (features, *_, info), (observations, *_, other) = envs.step(actions), plain.step(actions)
        assert features in envs.observation_space
        assert np.array_equal(features, game.features(observations))
    assert np.array_equal(np.stack(info["final_obs"]), game.features(np.stack(other["final_obs"])))


def test_each_seats_final_observation_in_self_play():
    game = lowlands.load("arle", 2)
    env, envs = (make(game, opponents=None, features=True) for make in (GameEnv, GameVectorEnv))
    (_, info), is_over = env.reset(seed=5), False
    envs.reset(seed=[5])
    while not is_over:
        action = info["action_mask"].argmax()
        (_, _, is_over, _, info), (*_, infos) = env.step(action), envs.step([action])
    expected = np.stack([env.game_state.view(seat).features() for seat in range(2)])
    assert np.array_equal(info["final_observations"], expected)
    assert np.array_equal(infos["final_observations"], expected[None])


def test_pettingzoo(game):
    env = pettingzoo.env(game, features=True)
    env.reset(seed=2)
    views = [game.new_state(2).view(seat) for seat in range(game.players)]
    for agent, view in zip(env.agents, views, strict=True):
        assert env.observe(agent) in env.observation_space(agent)
        assert np.array_equal(env.observe(agent)["observation"], view.features())
    assert env.state() in env.state_space
    assert np.array_equal(env.state(), np.concatenate([view.features() for view in views]))


def test_openspiel(game):
    openspiel.register()
    loaded = pyspiel.load_game(f"{game.name}(features=True)")
    own = game.new_state(4)
    for twin in (loaded, pickle.loads(pickle.dumps(loaded)), pyspiel.load_game(str(loaded))):
        assert twin.observation_tensor_size() == game.feature_size
        tensor = openspiel.State(twin, own).observation_tensor(1)
        assert np.array_equal(tensor, own.view(1).features())
    assert pyspiel.load_game(game.name).observation_tensor_size() == game.observation_size


@pytest.mark.parametrize("make", [GameEnv, GameVectorEnv, pettingzoo.env])
def test_the_option_is_a_bool(make):
    with pytest.raises(TypeError, match="features must be a bool"):
        make(lowlands.load("arle"), features="no")
