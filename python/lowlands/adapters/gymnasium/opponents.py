"""The opponents of a vector environment: built-in bots, and bots with `choose_many`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lowlands import _batched, bots
from lowlands.batch import Batch
from lowlands.errors import LowlandsError


def checked(opponents: Sequence[Any]) -> list[Any]:
    """For each, a built-in bot's spec or what makes a batched bot. Equal ones become one."""
    keys = [each if isinstance(each, str) else id(each) for each in opponents]
    found = {key: _checked(each) for key, each in dict(zip(keys, opponents, strict=True)).items()}
    return [found[key] for key in keys]


def _checked(opponent: Any) -> Any:
    source = bots.resolve(opponent) if isinstance(opponent, str) else opponent
    if isinstance(opponent, str) and bots.is_built_in(source) and not source.seed:
        return source.spec
    if bots.can_make_bot(source) and (
        bots.is_batched(source) or bots.is_batched(bots.instantiate(source, 0, "opponent"))
    ):
        return source
    # Any other bot would need a Python loop over the games.
    raise LowlandsError(
        f"opponents must be the specs of built-in bots or have choose_many, not {opponent!r:.80}: "
        'for others, give make_vec vectorization_mode="sync"'
    )


def made(opponents: Sequence[Any], seeds: NDArray[np.uint64]) -> list[Any]:
    """The specs as they are, and one bot from each other source, however many seats it takes."""
    first: dict[int, Any] = {}
    for each, seed in zip(opponents, seeds.tolist(), strict=False):
        if not isinstance(each, str) and id(each) not in first:
            first[id(each)] = bots.instantiate(each, seed, "opponent")
    return [first.get(id(each), each) for each in opponents]


def play(
    batch: Batch[Any], opponents: Sequence[Any], seeds: NDArray[np.uint64], seats: NDArray[np.int64]
) -> None:
    """Play each row until its learner's seat is to move, or no seat is.

    Opponent k sits k + 1 places after the learner. `seeds` has one for each row and seat.
    """
    if all(isinstance(each, str) for each in opponents):
        with batch._storage as storage:
            storage.play_opponents(list(opponents), seeds, seats)
        return
    # The built-in bots go first, which keeps the others' calls large.
    distinct = sorted({id(each): each for each in opponents}.values(), key=_is_batched)
    ranks = [next(rank for rank, bot in enumerate(distinct) if bot is each) for each in opponents]
    rank_of_place, rows = np.array([len(distinct), *ranks]), np.arange(len(batch))
    while True:
        movers = batch.current_player
        due = np.where(movers < 0, len(distinct), rank_of_place[(movers - seats) % len(seeds[0])])
        if due.min() == len(distinct):
            return
        bot, asked = distinct[due.min()], due == due.min()
        if _is_batched(bot):
            moves = np.zeros(len(batch), np.int64)
            moves[asked] = _batched.move_ids(_batched.ask(bot, batch[asked]), int(asked.sum()))
        else:
            moves = batch.bot_moves(bot, seeds[rows, movers], where=asked).astype(np.int64)
        batch.apply(moves, where=asked)


def _is_batched(opponent: object) -> bool:
    return not isinstance(opponent, str)
