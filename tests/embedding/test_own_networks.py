"""Self-play and batched opponents in the Gymnasium environments."""

import pickle

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode

import lowlands
from embedding.vectors import assert_same, compare, legal_actions
from lowlands.adapters.gymnasium import GameVectorEnv
from search.sample_bots import DiceOfMany, FirstOfMany


@pytest.mark.parametrize("mode", AutoresetMode)
def test_self_play_equals_sync_vector_env(game, mode):
    compare(game, mode, games=1, opponents=None, reward="score")


@pytest.mark.parametrize("reward", ["win", "score", "margin"])
def test_self_play_shows_the_mover_and_pays_every_seat(game, reward):
    if reward == "margin" and game.is_cooperative:
        pytest.skip("a team has no margin")
    envs, state = GameVectorEnv(game, 1, opponents=None, reward=reward), game.new_state(4)
    (observations, info), rng, paid = envs.reset(seed=4), np.random.default_rng(0), 0
    while not state.is_terminal:
        seat = state.current_player
        assert info["seat"] == [seat]
        assert np.array_equal(observations[0], state.view(seat).observation())
        actions = legal_actions(info["action_mask"], rng)
        state.apply(actions[0])
        observations, rewards, _, _, info = envs.step(actions)
        assert rewards == info["rewards"][:, seat]
        paid += info["rewards"][0]
    scores = np.array(state.scores())
    margins = [own - np.delete(scores, seat).max() for seat, own in enumerate(scores)]
    assert paid == pytest.approx(
        {"win": state.returns(), "score": scores, "margin": margins}[reward]
    )
    views = map(state.view, range(game.players))
    assert np.array_equal(info["final_observations"][0], [view.observation() for view in views])


def test_batched_opponents_equal_sync_vector_env(game):
    opponents = [FirstOfMany, "random", FirstOfMany][: game.players - 1]
    compare(game, AutoresetMode.NEXT_STEP, games=1, opponents=opponents, seat="rotate")


def test_one_batched_opponent_is_asked_for_all_its_seats_at_once():
    bot = FirstOfMany()
    envs = GameVectorEnv("lowlands", 8, opponents=bot, seat="rotate")
    envs.reset(seed=0)
    assert len(bot.calls[0][1]) == 6


def test_a_seed_repeats_a_batched_opponent_and_a_pickle_goes_on_alike():
    envs = GameVectorEnv("tipperary", 4, opponents=DiceOfMany, seat=1)
    assert_same(envs.reset(seed=1), envs.reset(seed=1))
    twin = pickle.loads(pickle.dumps(envs))
    for _ in range(10):
        actions = envs.action_masks().argmax(axis=1)
        assert_same(envs.step(actions), twin.step(actions))


@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        (lambda masks: masks, lowlands.IllegalMoveError, "a move id for each of its 3 rows"),
        (lambda masks: masks.argmin(axis=1), lowlands.IllegalMoveError, "row 0"),
        (lambda masks: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_batched_opponent_fails_as_a_single_one_does(answer, error, cause):
    class Faulty:
        def choose_many(self, observations, masks):
            return answer(masks)

    envs = GameVectorEnv("lowlands", 3, players=2, opponents=Faulty, seat=1)
    with pytest.raises(error, match=cause):
        envs.reset(seed=0)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0, 0])
