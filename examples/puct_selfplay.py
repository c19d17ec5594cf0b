"""The loop of AlphaZero in small: play by PUCT, fit a model to the games, and play again.

The model is linear and in NumPy, and the run is far too short for it to play well. A neural
network takes its place with no other change.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import lowlands

Floats = NDArray[np.floating[Any]]


class LinearModel:
    def __init__(self, game: lowlands.Game[Any]) -> None:
        self.policy = np.zeros((game.feature_size, game.num_moves), np.float32)
        self.value = np.zeros((game.feature_size, game.players), np.float32)

    def __call__(self, features: Floats, masks: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        """The evaluator: a probability for each move, and a return for each seat from the mover."""
        logits = np.where(masks, features @ self.policy, -np.inf)
        weights = np.exp(logits - logits.max(axis=1, keepdims=True))
        values = 1 / (1 + np.exp(-features @ self.value))
        return weights / weights.sum(axis=1, keepdims=True), values

    def learn(self, episode: lowlands.Episode, rate: float = 0.02) -> float:
        """One step of gradient descent. Gives the mean squared error of the values before it."""
        priors, values = self(episode.observations, episode.masks)
        step = rate / len(values) * episode.observations.T
        self.policy -= step @ (priors - episode.visit_shares)
        self.value -= step @ (values - episode.returns)
        return float(np.square(values - episode.returns).mean())


def main() -> None:
    game = lowlands.load("arle", players=2)
    model = LinearModel(game)
    for generation in range(2):
        episodes = list(lowlands.selfplay(game, model, 4, generation, iterations=4, features=True))
        error = np.mean([model.learn(episode) for episode in episodes])
        rows = sum(len(episode.observations) for episode in episodes)
        print(f"generation {generation}: {rows:,} decisions, value error {error:.3f}")

    # A search is a bot like any other.
    bot = lowlands.Puct(model, iterations=4, features=True)
    print(lowlands.tournament(game, [bot, "random"], games=2))


if __name__ == "__main__":
    main()
