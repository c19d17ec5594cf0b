"""What a tournament raises when it cannot go on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lowlands.errors import LowlandsError

if TYPE_CHECKING:
    from lowlands.tournaments.results import Results


class TournamentError(LowlandsError):
    """A tournament stopped early. `results` holds the games that were finished."""

    results: Results


class BotError(TournamentError):
    """A bot raised or played an illegal move.

    `game.new_state(seed, index)` deals the game, and `moves` lead to where the bot failed.
    """

    bot: str
    seat: int
    seed: int
    index: int
    moves: list[int]
