"""Train MaskablePPO until it beats random play. It needs `pip install sb3-contrib`."""

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import lowlands.adapters.gymnasium  # noqa: F401  (registers the ids)

ID, SETTINGS = "lowlands/Lowlands-v1", {"players": 2, "opponents": "random", "seat": "rotate"}
GAMES, STEPS_A_ROUND, ROUNDS, GOAL = 400, 16_384, 30, 0.9


def training_env() -> gymnasium.Env:
    """Points teach sooner than the win alone. Observations are scaled to [0, 1]."""
    env = gymnasium.make(ID, reward="score", **SETTINGS)
    high = env.observation_space.high.astype(np.float32)
    space = gymnasium.spaces.Box(0, 1, high.shape)
    return gymnasium.wrappers.TransformObservation(env, lambda seen: seen / high, space)


def win_share(model: MaskablePPO, seed: int) -> float:
    """Over one new game in each row of the native vector environment.

    Actions are sampled, so the untrained network plays at random and wins about half.
    """
    envs = gymnasium.make_vec(ID, GAMES, **SETTINGS)
    observations, info = envs.reset(seed=seed)
    wins, playing = 0.0, np.ones(GAMES, bool)
    while playing.any():
        scaled = observations / envs.single_observation_space.high
        actions, _ = model.predict(scaled, action_masks=info["action_mask"])
        observations, rewards, ended, _, info = envs.step(actions)
        wins += rewards[playing].sum()
        playing &= ~ended
    return wins / GAMES


def main() -> None:
    torch.set_num_threads(1)
    envs = VecNormalize(make_vec_env(training_env, n_envs=16, seed=0), norm_obs=False)
    model = MaskablePPO(
        "MlpPolicy", envs, learning_rate=1e-3, n_steps=128, batch_size=256, n_epochs=4, seed=0
    )
    for round_number in range(ROUNDS):
        share = win_share(model, seed=1000 + round_number)
        print(f"After {model.num_timesteps:,} steps it wins {share:.1%} of {GAMES} games")
        if share >= GOAL:
            return
        model.learn(STEPS_A_ROUND, reset_num_timesteps=False)
    raise SystemExit(f"It did not reach {GOAL:.0%}")


if __name__ == "__main__":
    main()
