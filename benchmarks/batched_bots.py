"""A network against `greedy`: asked game by game, by `choose_many`, and in a loop over a Batch."""

import argparse
import time
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

import lowlands
from lowlands.bench.timing import short

HIDDEN = (512, 512)


class Network:
    """An untrained perceptron, which costs what a trained one does."""

    def __init__(self, game: lowlands.Game[Any]) -> None:
        rng, sizes = np.random.default_rng(0), (game.observation_size, *HIDDEN, game.num_moves)
        self.layers = [rng.standard_normal(shape, np.float32) for shape in pairwise(sizes)]

    def choose_many(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        values = observations.astype(np.float32)
        for layer in self.layers:
            values = np.tanh(values) @ layer
        return np.where(masks, values, -np.inf).argmax(axis=1)


class OneByOne:
    def __init__(self, network: Network) -> None:
        self.network = network

    def choose(self, view: lowlands.View[Any]) -> int:
        return self.network.choose_many(view.observation()[None], view.legal_mask()[None])[0]


def own_loop(game: lowlands.Game[Any], network: Network, games: int) -> None:
    batch, seats = lowlands.Batch(game, games), np.arange(games) % game.players
    while (running := ~batch.is_terminal).any():
        if (others := running & (batch.current_player != seats)).any():
            batch.apply(batch.bot_moves("greedy", where=others), where=others)
        else:
            moves, asked = np.zeros(games, np.int64), batch[running]
            moves[running] = network.choose_many(asked.observe(), asked.legal_mask())
            batch.apply(moves, where=running)


def milliseconds(work: Callable[[], object], games: int) -> str:
    start = time.process_time()
    work()
    return short(1000 * (time.process_time() - start) / games, 2)


def row(game: lowlands.Game[Any], games: int) -> str:
    network, rivals = Network(game), ["greedy"] * (game.players - 1)
    ways = (
        lambda: lowlands.tournament(game, [OneByOne(network), *rivals], games),
        lambda: lowlands.tournament(game, [network, *rivals], games),
        lambda: own_loop(game, network, games),
    )
    return f"| {game.title} | {' | '.join(milliseconds(way, games) for way in ways)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=lowlands.games(), action="append")
    parser.add_argument("--games", type=int, default=128)
    arguments = parser.parse_args()
    print("| milliseconds a game | choose | choose_many | a loop over a Batch |")
    print("| --- |" + " ---: |" * 3)
    for name in arguments.game or lowlands.games():
        print(row(lowlands.load(name), arguments.games), flush=True)
