"""Expectimax over the last round of a game of Tipperary, with one batch for each depth."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import lowlands

Leaves = Callable[[lowlands.Batch[Any]], NDArray[np.bool_]]


def lead(batch: lowlands.Batch[Any], is_leaf: Leaves) -> NDArray[np.float64]:
    """By row, the expected lead of seat 0 over seat 1 when both play their best candidates."""
    scores, mover = batch.scores(), batch.current_player
    values = (scores[:, 0] - scores[:, 1]).astype(np.float64)
    goes_on = ~(is_leaf(batch) | batch.is_terminal)

    if (draws := goes_on & (mover == lowlands.CHANCE)).any():
        children, parents, _, odds = batch.expand(where=draws, odds=True)
        values[draws] = np.bincount(parents, odds * lead(children, is_leaf), len(batch))[draws]
    if (turns := goes_on & (mover >= 0)).any():
        found = batch[turns].expand_turn(candidates=True)
        sign = np.where(mover[turns] == 0, 1, -1)
        best = np.full(len(sign), -np.inf)
        np.maximum.at(best, found.parents, sign[found.parents] * lead(found.states, is_leaf))
        values[turns] = sign * best
    return values


def round_is_over(batch: lowlands.Batch[Any]) -> NDArray[np.bool_]:
    """The towers are placed after the last round, and this search leaves them out."""
    starts = np.flatnonzero(batch.at_turn_start)
    flags = np.zeros(len(batch), np.bool_)
    flags[starts] = [batch[row].phase == "tower" for row in starts]
    return flags


def main() -> None:
    game, bot = lowlands.load("tipperary", players=2), lowlands.bot("greedy")
    state = game.new_state(seed=3)
    while state.round < state.rounds:
        state.apply(bot.choose(state.view(state.current_player)))

    found = state.expand_turn(candidates=True)
    values = lead(found.states, round_is_over) * (1 if state.current_player == 0 else -1)
    for result in np.argsort(-values, kind="stable")[:3]:
        print(f"{values[result]:+.2f} points:", ", ".join(map(game.move_name, found.line(result))))


if __name__ == "__main__":
    main()
