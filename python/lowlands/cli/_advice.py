"""The search's opinion of a decision, for `analyse` and for hints."""

from collections.abc import Sequence
from typing import Any

import lowlands
from lowlands._catalog import guide_to
from lowlands.cli import common

_LONGEST_PLAN = 12
_PLANNER = "ismcts:iterations=1000"


def plan(view: lowlands.View[Any], result: lowlands.SearchResult, seed: int) -> list[int]:
    """A turn is several small moves. This is how the best might go on, up to a draw or its end."""
    if result.turns:
        return list(result.turns[0].line)
    guide = guide_to(view.game)
    planner = lowlands.bot(_PLANNER, seed)
    state = view.sample(seed, chance="explicit").child(result.best)
    moves = [result.best]
    while (
        state.current_player == view.seat
        and guide.whose_turn(state) == guide.whose_turn(view)
        and len(moves) < _LONGEST_PLAN
    ):
        moves.append(planner.choose(state.view(view.seat)))
        state.apply(moves[-1])
    return moves


def print_advice(
    view: lowlands.View[Any], moves: Sequence[lowlands.MoveStatistics], best_plan: Sequence[int]
) -> None:
    name = view.game.move_name
    common.print_table(
        ("move", "win chance", "visits", "what it does"),
        (
            (name(move), f"{value:.1%}" if visits else "untried", f"{visits:,}", view.label(move))
            for move, visits, value in moves
        ),
        left=(0, 3),
    )
    if len(best_plan) > 1:
        print(f"\nThe best move might go on: {'; '.join(map(name, best_plan))}")


def print_turns(view: lowlands.View[Any], turns: Sequence[lowlands.TurnStatistics]) -> None:
    if not turns:
        return
    print()
    common.print_table(
        ("win chance", "final score", "the best whole turns"),
        (
            (f"{chance:.1%}", f"{score:.1f}", "; ".join(map(view.game.move_name, line)))
            for line, chance, score, _ in turns
        ),
        left=(2,),
    )
