"""One learner against native bots: a single game, then 256 at once."""

import gymnasium
import numpy as np

import lowlands.adapters.gymnasium  # noqa: F401  (registers the ids)

env = gymnasium.make("lowlands/Lowlands-v1", players=3, opponents="greedy", reward="score")
env.action_space.seed(0)
observation, info = env.reset(seed=7)
over = False
while not over:
    action = env.action_space.sample(info["action_mask"])
    observation, reward, over, _, info = env.step(action)
print("Scores against greedy:", info["scores"])

envs = gymnasium.make_vec("lowlands/Lowlands-v1", 256, seat="rotate")
rng = np.random.default_rng(0)
observations, info = envs.reset(seed=7)
games, wins = 0, 0.0
while games < 256:
    masks = info["action_mask"]
    actions = (rng.random(masks.shape, np.float32) + masks).argmax(axis=1)
    observations, rewards, ended, _, info = envs.step(actions)
    games, wins = games + ended.sum(), wins + rewards.sum()
print(f"Random play won {wins / games:.0%} of {games} games")
