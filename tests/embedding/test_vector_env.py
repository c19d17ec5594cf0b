import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

import lowlands
from embedding.vectors import assert_same, compare, legal_actions
from lowlands.adapters.gymnasium import GameEnv, GameVectorEnv, env_id
from search.sample_bots import Contrary
from support import is_interrupted


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_equals_sync_vector_env(game, mode):
    compare(game, mode, seat="rotate", reward="score")


@pytest.mark.parametrize(
    ("name", "players", "settings"),
    [
        ("lowlands", 3, {"opponents": ["greedy", "random"], "seat": 1, "reward": "margin"}),
        ("tipperary", 3, {"opponents": ["random", "ismcts:iterations=2"], "seat": 2}),
        ("rising-tide", 3, {"opponents": None}),
        ("arle", 1, {}),
    ],
)
def test_it_equals_sync_vector_env_with_other_settings(name, players, settings):
    compare(lowlands.load(name, players), AutoresetMode.SAME_STEP, games=1, **settings)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("limit", [1, np.int64(20)])
def test_a_limit_on_steps_truncates_as_time_limit_does(mode, limit):
    # Some of these games are lost within twenty steps, and some are not.
    game = lowlands.load("rising-tide", 2, storms=8)
    compare(game, mode, games=6, limit=int(limit), reward="score")
    envs = gymnasium.make_vec(env_id("tipperary"), 2, max_episode_steps=limit, autoreset_mode=mode)
    assert envs.max_episode_steps == limit


@pytest.mark.parametrize("opponent", [Contrary(2), "search.sample_bots:First"])
def test_a_bot_in_python_is_refused_and_never_replaced(opponent):
    with pytest.raises(lowlands.LowlandsError, match='vectorization_mode="sync"'):
        GameVectorEnv("tipperary", opponents=opponent)


def test_a_game_that_ends_before_the_learner_moves_is_skipped():
    game = lowlands.load("rising-tide", 5, storms=8)
    envs = GameVectorEnv(game, 200, seat=4)
    observations, _ = envs.reset(seed=list(range(200)))
    assert (envs.batch.current_player == 4).all()
    skipped = np.flatnonzero(envs.batch.origins[:, 1])
    assert len(skipped) > 0
    for seed in skipped[:5]:
        assert np.array_equal(GameEnv(game, seat=4).reset(seed=seed)[0], observations[seed])


def test_make_vec_gives_it_and_wrappers_take_it(game):
    envs = gymnasium.make_vec(env_id(game.name), 4, players=2, reward="score")
    assert isinstance(envs, GameVectorEnv)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    info, rng = envs.reset(seed=0)[1], np.random.default_rng(0)
    while "episode" not in info:
        info = envs.step(legal_actions(info["action_mask"], rng))[4]
    ended = info["_episode"]
    assert info["episode"]["r"][ended].tolist() == info["scores"][ended, 0].tolist()


def test_its_space_is_the_one_that_gymnasium_would_batch(game):
    envs = GameVectorEnv(game, 3)
    ours, theirs = envs.observation_space, batch_space(envs.single_observation_space, 3)
    assert ours == theirs == pickle.loads(pickle.dumps(ours))
    assert np.array_equal(ours.sample(), theirs.sample())
    assert envs.reset(seed=0)[0] in ours


def test_no_two_rows_resets_or_seeds_share_a_game(game):
    keys = []
    for first in (0, 1, None, None):
        envs = GameVectorEnv(game, 4)
        for seed in (first, None):
            envs.reset(seed=seed)
            keys += [state.to_dict()["generator"]["key"] for state in envs.batch]
    assert len(set(keys)) == len(keys)


def test_threads_and_pickling_change_nothing_and_arrays_are_fresh(game):
    one, two = (
        GameVectorEnv(game, 40, seat="rotate"),
        GameVectorEnv(game, 40, seat="rotate", threads=2),
    )
    first = one.reset(seed=3)
    kept, rng = two.reset(seed=3), np.random.default_rng(0)
    two = pickle.loads(pickle.dumps(two))
    for _ in range(20):
        actions = legal_actions(one.action_masks(), rng)
        assert_same(one.step(actions), two.step(actions))
    assert data_equivalence(first, kept, exact=True)


def test_bad_input_steps_no_row(game):
    envs = GameVectorEnv(game, 3, on_illegal="raise")
    with pytest.raises(ResetNeeded):
        envs.step([0, 0, 0])
    masks = envs.reset(seed=0)[1]["action_mask"]
    before, good = list(envs.batch), masks.argmax(axis=1)
    for bad in (masks[2].argmin(), -1, game.num_moves, 2**32 + good[2]):
        with pytest.raises(lowlands.IllegalMoveError, match="row 2"):
            envs.step([*good[:2], bad])
    with pytest.raises(TypeError, match="integers"):
        envs.step(good.astype(float))
    with pytest.raises(lowlands.LowlandsError, match="shape"):
        envs.step(good[:2])
    for wrong in ({"seed": [1, 2]}, {"seed": [1, 2, -3]}, {"options": {"reset_mask": [1, 0, 1]}}):
        with pytest.raises(lowlands.LowlandsError):
            envs.reset(**wrong)
    assert list(envs.batch) == before


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.DISABLED])
def test_the_action_for_a_finished_game(mode):
    envs = GameVectorEnv("tipperary", on_illegal="raise", autoreset_mode=mode)
    envs.reset(seed=0)
    while not envs.step(envs.action_masks().argmax(axis=1))[2][0]:
        pass
    if mode == AutoresetMode.DISABLED:
        with pytest.raises(ResetNeeded, match="row 0"):
            envs.step([-1])
    else:
        assert envs.step([-1])[4]["action_mask"].any()


def test_ctrl_c_stops_a_searching_opponent():
    envs = GameVectorEnv("tipperary", 2, opponents="ismcts:seconds=600", seat=1)
    assert is_interrupted(lambda: envs.reset(seed=0))
    with pytest.raises(ResetNeeded, match="interrupted"):
        envs.step([0, 0])


@pytest.mark.parametrize("call", ["returns", "observe"])
def test_an_interrupted_step_needs_a_reset(call, monkeypatch):
    def press_ctrl_c(*_, **__):
        raise KeyboardInterrupt

    envs = GameVectorEnv("lowlands", 2)
    envs.reset(seed=0)
    # The moves have been played by then, and their rewards not yet paid.
    monkeypatch.setattr(lowlands.Batch, call, press_ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        envs.step(envs.batch.random_moves())
    with pytest.raises(ResetNeeded, match="interrupted"):
        envs.step([0, 0])


def test_a_bad_seed_leaves_the_games_to_be_played_on():
    envs = GameVectorEnv("lowlands", 2)
    envs.reset(seed=0)
    keys = envs.batch.keys()
    with pytest.raises(lowlands.LowlandsError, match="seed"):
        envs.reset(seed=-1)
    assert np.array_equal(envs.batch.keys(), keys)
    envs.step(envs.batch.random_moves())


def test_it_renders_each_learners_view(game):
    envs = GameVectorEnv(game, 2, render_mode="ansi", seat=1)
    envs.reset(seed=0)
    assert envs.render() == tuple(str(state.view(1)) for state in envs.batch)
