"""What a tournament raises when it cannot go on."""

from typing import Any

from lowlands.errors import LowlandsError


class TournamentError(LowlandsError):
    """A tournament or a league stopped early."""

    results: Any
    """The games that were finished, as `Results` or as a `League`."""


class BotError(TournamentError):
    """A bot raised or played an illegal move.

    `game.new_state(seed, index)` deals the game, and `moves` lead to where the bot failed.
    """

    bot: str
    seat: int
    seed: int
    index: int
    moves: list[int]
