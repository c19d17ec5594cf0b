"""Our ismcts against OpenSpiel's Python ISMCTS in two-player Lowlands, at equal CPU time.

Each deal is played twice, with the seats swapped. Theirs has a fixed number of simulations for a
decision. Ours has a number of iterations that is adjusted after every game to take as long.
"""

import argparse
import time
from dataclasses import dataclass

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from lowlands.adapters import openspiel
from lowlands.tournaments.estimates import Sample

GAME = "lowlands(players=2,rules_version=1)"
# On returns in [0, 1].
EXPLORATION = 0.7


@dataclass
class Clock:
    seconds: float = 0.0
    decisions: int = 0

    @property
    def mean(self) -> float:
        return self.seconds / self.decisions


def play(
    game: openspiel.Game, seed: int, bots: list[pyspiel.Bot], clocks: list[Clock]
) -> list[float]:
    """A forced move is not a decision."""
    state = openspiel.State(game, game.game.new_state(seed, chance="explicit"))
    while not state.is_terminal():
        if state.is_chance_node():
            action = state.game_state.drawn_outcome()
        elif len(actions := state.legal_actions()) == 1:
            action = actions[0]
        else:
            seat, start = state.current_player(), time.process_time()
            action = bots[seat].step(state)
            clocks[seat].seconds += time.process_time() - start
            clocks[seat].decisions += 1
        state.apply_action(action)
    return state.returns()


def main(games: int, simulations: int) -> None:
    openspiel.register()
    game, rng = pyspiel.load_game(GAME), np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    rival = ismcts.ISMCTSBot(game, evaluator, EXPLORATION, simulations, random_state=rng)
    ours, theirs = Clock(), Clock()
    wins, iterations, iterations_run = np.zeros(games), 200 * simulations, 0
    for number in range(games):
        seat, order, before = number % 2, 1 - 2 * (number % 2), ours.decisions
        bots = [openspiel.Bot(f"ismcts:iterations={iterations}", number), rival]
        wins[number] = play(game, number // 2, bots[::order], [ours, theirs][::order])[seat]
        iterations_run += iterations * (ours.decisions - before)
        iterations = max(1, int(theirs.mean * iterations_run / ours.seconds))
        print(f"{wins.sum():g} of {number + 1}", end="\r", flush=True)
    share = Sample.of(np.arange(games) // 2, wins, is_share=True).estimate()
    print(f"Ours won {wins.sum():g} of {games}: {share}")
    print(
        f"Ours: {iterations_run // ours.decisions} iterations, {ours.mean * 1e3:.1f} ms a decision"
    )
    print(f"Theirs: {simulations} simulations, {theirs.mean * 1e3:.1f} ms a decision")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=24)
    parser.add_argument("--simulations", type=int, default=10)
    main(**vars(parser.parse_args()))
