"""Tournaments between bots, and balance studies of a game."""

from lowlands.tournaments.errors import BotError, TournamentError
from lowlands.tournaments.estimates import Estimate, Share
from lowlands.tournaments.results import Difference, Rating, Results, Standing
from lowlands.tournaments.run import tournament
from lowlands.tournaments.study import Balance, balance

__all__ = [
    "Balance",
    "BotError",
    "Difference",
    "Estimate",
    "Rating",
    "Results",
    "Share",
    "Standing",
    "TournamentError",
    "balance",
    "tournament",
]
