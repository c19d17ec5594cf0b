"""What a typed property of a fresh state costs, `child` included: python benchmarks/properties.py.

Each step plays one move of a random game on a copy and reads the property, so no two states are
alike. The unit is a `clone()` of OpenSpiel's tic-tac-toe state, timed in the same run.
"""

import itertools
import random
from collections.abc import Callable
from typing import Any

import pyspiel

import lowlands
from lowlands.bench.timing import Workload, measure, repeated

STEPS = 4096
# For each game a plain field first, and last a field that is made from the position's table.
PROPERTIES = {
    "lowlands": ["farms[0].sheep", "farms[0].hand", "dike.flood", "farms[0].pastures"],
    "rising-tide": ["actions_left", "seats[0].pawn", "water", "question"],
    "tipperary": ["displays[0].barrel", "round", "areas", "displays[0].spaces"],
    "arle": ["farms[0].dikes", "farms[0].goods_track['food']", "phase", "question"],
}


def steps(game: lowlands.Game[Any]) -> list[tuple[lowlands.State[Any], int]]:
    found, choose = [], random.Random(0).choice
    for index in itertools.count():
        state = game.new_state(0, index)
        while not state.is_terminal:
            found.append((state, move := choose(state.legal_moves())))
            state = state.child(move)
        if len(found) >= STEPS:
            break
    return found[:STEPS]


def workload(expression: str, pairs: list[tuple[Any, int]]) -> Workload:
    """The expression is compiled into the loop, so that no call of ours is timed with it."""
    loop = f"def work():\n    for state, move in pairs: {expression}\n    return len(pairs)"
    scope: dict[str, Any] = {"pairs": pairs}
    exec(loop, scope)
    work: Callable[[], int] = scope["work"]
    return Workload(expression, "", repeated(work))


def main() -> None:
    peer = pyspiel.load_game("tic_tac_toe").new_initial_state()
    clone = workload("state.clone()", [(peer, 0)] * STEPS)
    print("| game | expression | microseconds | clones |\n| --- | --- | ---: | ---: |")
    for name in lowlands.games():
        pairs = steps(lowlands.load(name))
        reads = [f"state.child(move).{path}" for path in PROPERTIES.get(name, [])]
        unit, *rates = measure(
            [clone, *(workload(one, pairs) for one in ["state.child(move)", *reads])], 0.25
        )
        for rate in rates:
            cost, clones = 1e6 / rate.per_second, unit.per_second / rate.per_second
            print(f"| {name} | `{rate.name}` | {cost:.1f} | {clones:.1f} |")


if __name__ == "__main__":
    main()
