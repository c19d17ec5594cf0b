"""Tournaments and leagues between bots, and balance studies of a game."""

from lowlands.tournaments.elo import Elo, Sprt, Verdict
from lowlands.tournaments.errors import BotError, TournamentError
from lowlands.tournaments.estimates import Estimate, Share
from lowlands.tournaments.leagues import League, Placing, league
from lowlands.tournaments.results import Difference, Rating, Results, Standing
from lowlands.tournaments.run import tournament
from lowlands.tournaments.study import Balance, balance

__all__ = [
    "Balance",
    "BotError",
    "Difference",
    "Elo",
    "Estimate",
    "League",
    "Placing",
    "Rating",
    "Results",
    "Share",
    "Sprt",
    "Standing",
    "TournamentError",
    "Verdict",
    "balance",
    "league",
    "tournament",
]
