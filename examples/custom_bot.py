"""A bot of your own, for any of the games.

Run this file, or from the repository's root:

    lowlands tournament --game tipperary examples.custom_bot:Rollouts random
"""

import random
from typing import Any

import lowlands


class Rollouts:
    """Plays the move after which random games end with its best mean lead over the others."""

    def __init__(self, seed: int = 0, playouts: int = 4) -> None:
        # A tournament makes a new bot for each game, and passes a seed to a class that takes one.
        self.rng = random.Random(seed)
        self.playouts = playouts

    def choose(self, view: lowlands.View[Any]) -> int:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        # A view has no hidden cards, so the look-ahead starts from a guess at them.
        seed = self.rng.getrandbits(64)
        children, _, _ = lowlands.Batch.from_states([view.sample(seed)]).expand()
        scores = children.playouts(self.playouts, seed).scores.mean(axis=1)
        own = scores[:, view.seat]
        others = (scores.sum(axis=1) - own) / max(view.game.players - 1, 1)
        return moves[int((own if view.game.is_cooperative else own - others).argmax())]


if __name__ == "__main__":
    print(lowlands.tournament(lowlands.load("tipperary", players=2), [Rollouts, "random"], 10))
