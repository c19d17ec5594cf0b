"""The learning curve: how self-play goes, and how the new weights do against the shipped ones."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from lowlands import _core
from lowlands.game import Game

_QUICKEST = "expert:level=1"


class Milestone(NamedTuple):
    """A point of the learning curve. Its figures cover the games since the point before."""

    games: int
    """The games of self-play so far."""
    seconds: float
    score: float
    """A seat's mean score in self-play."""
    error: float
    """The root mean square gap between the network's win chances and their targets."""
    trials: int
    """The games that were played to measure the next two, at level 1."""
    wins: float
    """The new weights' share of the wins, with the shipped weights in any rival's seat."""
    lead: float
    """Their mean lead in points over the rivals or, without rivals, their mean score."""


def trial(
    games: Sequence[Game[Any]], weights: bytes, count: int, seed: int, threads: int
) -> tuple[float, float]:
    """The share of wins and the lead of the weights. They take each seat of a deal in turn."""

    def play(number: int) -> tuple[float, float]:
        turn, form = divmod(number, len(games))
        game = games[form]
        rivals = 0 if game.is_cooperative else game.players - 1
        index, seat = divmod(turn, rivals + 1)
        bots = [
            _core.Bot(_QUICKEST, number, weights if other == seat or not rivals else None)
            for other in range(game.players)
        ]
        end, _ = _core.play_game(game.new_state(seed, index), bots)
        scores = end.scores()
        behind = (sum(scores) - scores[seat]) / rivals if rivals else 0
        return end.returns()[seat], scores[seat] - behind

    with ThreadPoolExecutor(threads) as pool:
        wins, lead = np.mean(list(pool.map(play, range(count))), axis=0)
    return float(wins), float(lead)
