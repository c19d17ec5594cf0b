"""An exact, fast rules engine for modern board games."""

import importlib as _importlib
from typing import TYPE_CHECKING as _TYPE_CHECKING

from lowlands import components
from lowlands._batched import BatchedBot
from lowlands._catalog import PACKAGES as _PACKAGES
from lowlands._catalog import games, load
from lowlands._core import CHANCE, NO_MOVE, SPECTATOR, TERMINAL, UNSEEN
from lowlands._schemas import schema
from lowlands._selfplay import Episode, selfplay
from lowlands._version import __version__ as __version__
from lowlands.batch import Batch, Turns
from lowlands.bots import Bot, MoveStatistics, NativeBot, SearchResult, TurnStatistics, bot
from lowlands.errors import (
    ComponentError,
    IllegalMoveError,
    InvalidStateError,
    LowlandsError,
    RecordError,
)
from lowlands.game import Game, Playouts
from lowlands.info import EventInfo, MoveInfo
from lowlands.planning import Plan, plan
from lowlands.puct import Puct
from lowlands.record import Event, Record, RecordedMove
from lowlands.reviewing import Outlook, Review, ReviewedTurn, review
from lowlands.sections import Section
from lowlands.state import ChanceMode, Evaluation, Move, State, View, perft
from lowlands.tournaments import (
    Balance,
    BotError,
    League,
    Results,
    Sprt,
    TournamentError,
    balance,
    league,
    tournament,
)
from lowlands.training import Milestone, Training, train

__all__ = [
    "CHANCE",
    "NO_MOVE",
    "SPECTATOR",
    "TERMINAL",
    "UNSEEN",
    "Balance",
    "Batch",
    "BatchedBot",
    "Bot",
    "BotError",
    "ChanceMode",
    "ComponentError",
    "Episode",
    "Evaluation",
    "Event",
    "EventInfo",
    "Game",
    "IllegalMoveError",
    "InvalidStateError",
    "League",
    "LowlandsError",
    "Milestone",
    "Move",
    "MoveInfo",
    "MoveStatistics",
    "NativeBot",
    "Outlook",
    "Plan",
    "Playouts",
    "Puct",
    "Record",
    "RecordError",
    "RecordedMove",
    "Results",
    "Review",
    "ReviewedTurn",
    "SearchResult",
    "Section",
    "Sprt",
    "State",
    "TournamentError",
    "Training",
    "TurnStatistics",
    "Turns",
    "View",
    "balance",
    "bot",
    "components",
    "games",
    "league",
    "load",
    "perft",
    "plan",
    "review",
    "schema",
    "selfplay",
    "tournament",
    "train",
]

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """A game's subpackage, imported when it is first named."""
        if name in _PACKAGES.values():
            return _importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
