"""The native vector environment against Gymnasium's SyncVectorEnv, on the same games."""

import time
from typing import Any

import gymnasium
import numpy as np

import lowlands
from lowlands.adapters.gymnasium import env_id
from lowlands.bench.timing import short

ENVIRONMENTS = 1024
STEPS = 100


def rates(name: str) -> tuple[float, float]:
    """Learner's steps a second of CPU time, auto-resets included and choosing the actions not."""
    modes = ("vector_entry_point", "sync")
    loaded = lowlands.load(name)
    both = [gymnasium.make_vec(env_id(name), ENVIRONMENTS, mode, game=loaded) for mode in modes]
    seconds, rng = [0.0, 0.0], np.random.default_rng(0)
    results: list[Any] = [envs.reset(seed=list(range(ENVIRONMENTS))) for envs in both]
    for _ in range(STEPS):
        masks = results[0][-1]["action_mask"]
        actions = (rng.random(masks.shape) + masks).argmax(axis=1)
        for side, envs in enumerate(both):
            start = time.process_time()
            results[side] = envs.step(actions)
            seconds[side] += time.process_time() - start
        if not np.array_equal(results[0][0], results[1][0]):
            raise SystemExit(f"{name}: the two played different games")
    return ENVIRONMENTS * STEPS / seconds[0], ENVIRONMENTS * STEPS / seconds[1]


if __name__ == "__main__":
    print("| game | native steps a second | SyncVectorEnv | ratio |\n| --- | ---: | ---: | ---: |")
    for game in lowlands.games():
        native, sync = rates(game)
        cells = (lowlands.load(game).title, short(native, 2), short(sync, 2))
        print("|", " | ".join(cells), f"| {short(native / sync, 2)}x |")
