"""Chance, which the caller supplies."""

import random
from collections.abc import Callable, Mapping
from typing import Any

Draw = Callable[[str, int, dict[Any, int]], Any]


def take(
    draw: Draw, deck: str, full: Mapping[str, int], left: Mapping[str, int]
) -> tuple[str, dict[str, int]]:
    """Draw from what is `left` of a `full` deck; return the item and what then remains."""
    counts = {item: count for item, count in left.items() if count}
    item = draw(deck, sum(full.values()) - sum(counts.values()), dict(counts))
    counts[item] -= 1
    return item, counts


def seeded_draw(seed: int) -> Draw:
    def draw(deck: str, earlier_draws: int, counts: dict[Any, int]) -> Any:
        items = [item for item in sorted(counts) for _ in range(counts[item])]
        return random.Random(f"{seed} {deck} {earlier_draws}").choice(items)

    return draw
