"""Plan a solo game of Fields of Arle with the printed values: plan_solo.py [WIDTH [RECORD]]"""

import os
import sys
import time

import lowlands


def main(width: str = "200", path: str | None = None) -> None:
    state = lowlands.load("arle", 1, "printed", buildings="first-game").new_state()
    started = time.process_time()
    plan = lowlands.plan(state, int(width), threads=min(os.cpu_count() or 1, 16))
    seconds = time.process_time() - started
    print(f"{plan.score} points from {plan.positions:,} positions in {seconds:.1f} s of CPU time")

    record = lowlands.Record(state, names=["planner"], tags={"beam width": width})
    for move in plan.moves:
        record.apply(move)
    print(record.state.score_sheet()[0])
    if path is not None:
        record.save(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
