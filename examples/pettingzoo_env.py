"""Every seat is an agent. Here the first asks a built-in bot, and the others play at random."""

import lowlands
from lowlands.adapters import pettingzoo

env = pettingzoo.env("lowlands", players=3)
env.reset(seed=7)
for seat, agent in enumerate(env.agents):
    env.action_space(agent).seed(seat)
greedy = lowlands.bot("greedy")

for agent in env.agent_iter():
    observation, reward, terminated, truncated, info = env.last()
    if terminated:
        print(f"{agent} has a reward of {reward:g}")
        env.step(None)
    elif agent == "player_0":
        env.step(greedy.choose(env.view(agent)))
    else:
        env.step(env.action_space(agent).sample(observation["action_mask"]))
