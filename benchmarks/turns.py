"""How many results a turn has, and how often the short list of candidates holds the best.

The positions are the starts of turns in games of `greedy`. The best result is the one that the
game's evaluation rates highest for the mover, as a mean over deals that are the same for every
result. It is known only where the turn is small enough to list in full.
"""

import argparse
import random
from collections.abc import Iterator
from typing import Any

import numpy as np

import lowlands

# Equal results may differ by rounding.
TOLERANCE = 1e-5


def turn_starts(game: lowlands.Game[Any], seed: int) -> Iterator[lowlands.State[Any]]:
    """About one in five of the turns of game after game that leave a choice."""
    rng, bot = random.Random(seed), lowlands.bot("greedy", seed)
    for index in range(2**32):
        state = game.new_state(seed, index)
        while not state.is_terminal:
            if state.at_turn_start and len(state.legal_moves()) > 1 and rng.random() < 0.2:
                yield state.copy()
            state.apply(bot.choose(state.view(state.current_player)))


def best_of(found: lowlands.Turns[Any], seat: int, deals: int) -> tuple[float, list[int]]:
    values = found.states.evaluate(deals=deals).returns[:, seat]
    return float(values.max()), found.line(values.argmax())


def quantiles(counts: list[int], limit: int) -> str:
    marks = np.quantile(counts, [0.1, 0.5, 0.9], method="nearest")
    return ", ".join(f"{mark:,}" if mark < limit else f"over {limit:,}" for mark in marks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=lowlands.games())
    parser.add_argument("--players", type=int)
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--limit", type=int, default=20_000, help="the largest turn to list")
    parser.add_argument("--deals", type=int, default=4, help="for each result; 0 only counts")
    parser.add_argument("--misses", action="store_true", help="print each best line that is missed")
    arguments = parser.parse_args()
    game, limit = lowlands.load(arguments.game, arguments.players), arguments.limit

    results, candidates, losses = [], [], []
    for _, state in zip(
        range(arguments.positions), turn_starts(game, arguments.seed), strict=False
    ):
        whole, short = (
            state.expand_turn(limit=limit),
            state.expand_turn(candidates=True, limit=limit),
        )
        results.append(len(whole))
        candidates.append(len(short))
        if not whole.complete[0] or not arguments.deals:
            continue
        best, line = best_of(whole, state.current_player, arguments.deals)
        kept, kept_line = best_of(short, state.current_player, arguments.deals)
        losses.append(best - kept)
        if arguments.misses and best - kept > TOLERANCE:
            print(f"lost {best - kept:.4f}:", *map(game.move_name, line), sep=" | ")
            print("       kept:", *map(game.move_name, kept_line), sep=" | ")

    print(f"{game!r}, {len(results)} turns. The 10th, 50th and 90th percentiles:")
    print(f"results     {quantiles(results, limit)}")
    print(f"candidates  {quantiles(candidates, limit)}")
    if losses:
        held = np.mean(np.less_equal(losses, TOLERANCE))
        print(
            f"The candidates hold the best result in {held:.1%} of the {len(losses)} turns", end=""
        )
        print(f" listed in full, and lose {np.mean(losses):.5f} of a win on average.")


if __name__ == "__main__":
    main()
