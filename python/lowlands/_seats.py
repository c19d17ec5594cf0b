"""Who plays each seat of a saved game. A record's tags say so, for whoever resumes it."""

import random
from collections.abc import Mapping, Sequence

from lowlands import _checks
from lowlands._names import loose

HUMAN = "human"
DEFAULT_BOT = "expert"
SEED_TAG = "seed"


def seat_tag(seat: int) -> str:
    return f"seat {seat}"


def tags_of(seats: Sequence[str]) -> dict[str, str]:
    return {seat_tag(seat): spec for seat, spec in enumerate(seats)}


def saved_seats(tags: Mapping[str, str], players: int, bot: str = DEFAULT_BOT) -> list[str]:
    """Where the tags are silent, a person has the first seat and the bot the others."""
    return [tags.get(seat_tag(seat), bot if seat else HUMAN) for seat in range(players)]


def is_human(spec: str) -> bool:
    return loose(spec.partition(":")[0]) == HUMAN


def name_of(spec: str, seat: int) -> str:
    return (spec.partition(":")[2].strip() or f"seat {seat}") if is_human(spec) else spec


def saved_seed(tags: Mapping[str, str]) -> int:
    text = tags.get(SEED_TAG, "")
    return int(text[:20]) % (_checks.MAX_SEED + 1) if text.isdecimal() else 0


def built_in_seeds(seats: Sequence[str], seed: int) -> dict[int, int]:
    """By seat. They are those of release 1.0.0, so that a saved game plays on alike."""
    seeds = random.Random(seed)
    return {seat: seeds.getrandbits(64) for seat, spec in enumerate(seats) if not is_human(spec)}
