"""What a typed property of a fresh state costs, `child` included: python benchmarks/properties.py.

Each step plays one move of a random game on a copy and reads the property, so no two states are
alike. The unit is a `clone()` of OpenSpiel's tic-tac-toe state, timed in the same run.
"""

from collections.abc import Callable
from typing import Any

import peers

import lowlands
from lowlands.bench.timing import Workload, measure, repeated, short
from lowlands.bench.workloads import staggered, steps

STEPS = 1024
# For each game a plain field first, and last a field that is made from the position's table.
PROPERTIES = {
    "lowlands": ["farms[0].sheep", "farms[0].hand", "dike.flood", "farms[0].pastures"],
    "rising-tide": ["actions_left", "seats[0].pawn", "water", "question"],
    "tipperary": ["displays[0].barrel", "round", "areas", "displays[0].spaces"],
    "arle": ["farms[0].dikes", "farms[0].goods_track['food']", "phase", "question"],
}


def workload(expression: str, pairs: list[tuple[Any, int]]) -> Workload:
    """The expression is compiled into the loop, so that no call of ours is timed with it."""
    loop = f"def work():\n    for state, move in pairs: {expression}\n    return len(pairs)"
    scope: dict[str, Any] = {"pairs": pairs}
    exec(loop, scope)
    work: Callable[[], int] = scope["work"]
    return Workload(expression, "", repeated(work))


def main() -> None:
    clone = peers.tic_tac_toe_clone()
    print("| game | expression | microseconds | clones |\n| --- | --- | ---: | ---: |")
    for name in lowlands.games():
        pairs = steps(staggered(lowlands.load(name), STEPS))
        reads = [f"state.child(move).{path}" for path in PROPERTIES.get(name, [])]
        unit, *rates = measure([clone, *(workload(one, pairs) for one in reads)], 0.25)
        for rate in rates:
            cost, clones = 1e6 / rate.per_second, unit.per_second / rate.per_second
            print(f"| {name} | `{rate.name}` | {short(cost, 2)} | {short(clones, 2)} |")


if __name__ == "__main__":
    main()
