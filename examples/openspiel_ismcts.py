"""OpenSpiel's Python ISMCTS plays the opening of a game against a built-in bot."""

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from lowlands.adapters import openspiel

openspiel.register()
game = pyspiel.load_game("lowlands(players=2)")
rng = np.random.RandomState(0)
bots = [
    ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 1.0, 10, random_state=rng),
    openspiel.Bot("ismcts:iterations=100"),
]

state, moves = game.new_initial_state(), 0
while moves < 12:
    if state.is_chance_node():
        outcomes, odds = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(rng.choice(outcomes, p=odds))
        continue
    action = bots[state.current_player()].step(state)
    print(f"Seat {state.current_player()}: {state.action_to_string(action)}")
    state.apply_action(action)
    moves += 1
