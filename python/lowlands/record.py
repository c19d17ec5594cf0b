"""A game with its history."""

from __future__ import annotations

import operator
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Generic, NamedTuple, SupportsIndex, TypeVar

from lowlands import _checks, _record_file
from lowlands._core import CHANCE, SPECTATOR
from lowlands._files import MAX_FILE_SIZE, StrPath, faults_at, read_table, write_atomically
from lowlands._names import without_controls
from lowlands._saved import shown
from lowlands._words import with_names
from lowlands.errors import LowlandsError, RecordError
from lowlands.game import Game
from lowlands.info import EventInfo
from lowlands.state import Move, State, StateT_co

MAX_NAME_LENGTH = 200

_StateT = TypeVar("_StateT", bound=State[Any])


class RecordedMove(NamedTuple):
    """A seat's move, and the chance outcomes that followed it, as ids."""

    seat: int
    move: int
    chance: tuple[int, ...]


class Event(NamedTuple):
    """A line of the log. Moves are numbered from 1, and the setup is 0."""

    number: int
    text: str


class Record(Generic[StateT_co]):
    """A game from some state on: every move and chance outcome, and who played.

    It plays on its own copy of the state. `len(record)` counts the seats' moves, not chance.
    """

    tags: dict[str, str]
    """Free text that is saved with the game, such as an event or a date."""

    def __init__(
        self,
        state: StateT_co,
        names: Iterable[str] | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        if not isinstance(state, State):
            raise TypeError(f"a record starts from a State, not {type(state).__name__}")
        self._names = _checked_names(names, state.game.players)
        self.tags = _checked_tags(tags or {})
        self._chance = state.chance
        # Both states wait at chance nodes, so that every outcome passes through the record.
        self._state = state.copy(chance="explicit")
        self._start, self._setup = _traced_to_setup(self._state)
        self._moves: list[RecordedMove] = []

    @property
    def game(self) -> Game[StateT_co]:
        """The game, under the rules and components that the record has."""
        return self._state.game

    @property
    def names(self) -> tuple[str, ...]:
        """Each seat's name."""
        return self._names

    @property
    def state(self) -> StateT_co:
        """A copy of the latest state. To play on in the record, use `apply`."""
        return self._state.copy(chance=self._chance)

    @property
    def setup(self) -> tuple[int, ...]:
        """The chance outcomes before the first move."""
        return self._setup

    @property
    def moves(self) -> tuple[RecordedMove, ...]:
        """The seats' moves, each with the chance outcomes that followed it."""
        return tuple(self._moves)

    def __len__(self) -> int:
        return len(self._moves)

    def __bool__(self) -> bool:
        """A record without moves is still a record."""
        return True

    def apply(self, move: Move) -> None:
        """Play and record a move or, under explicit chance, an outcome: an id or a name."""
        seat = self._state.current_player
        self._state.apply(move)
        played = self.game.parse_move(move) if isinstance(move, str) else operator.index(move)
        if seat == CHANCE:
            self._note_chance((played,))
        else:
            drawn = _deal(self._state) if self._chance == "sampled" else ()
            self._moves.append(RecordedMove(seat, played, drawn))

    def _note_chance(self, outcomes: tuple[int, ...]) -> None:
        if self._moves:
            last = self._moves[-1]
            self._moves[-1] = last._replace(chance=last.chance + outcomes)
        else:
            self._setup += outcomes

    def undo(self, moves: SupportsIndex = 1) -> None:
        """Take back the last moves. Played again, they meet the same luck."""
        kept = len(self) - _checks.integer(moves, "the number of moves to undo", 0, len(self))
        self._state = self.state_at(kept).copy(chance="explicit")
        del self._moves[kept:]

    def state_at(self, n: SupportsIndex) -> StateT_co:
        """The state after `n` moves and their chance. Below 0 it counts from the end."""
        count = _checks.integer(n, "the move number", -len(self) - 1, len(self)) % (len(self) + 1)
        state = self._start.copy()
        for step in self._history().steps()[: count + 1]:
            for move in step:
                state.apply(move)
        return state.copy(chance=self._chance)

    def states(self) -> Iterator[StateT_co]:
        """Each of `state_at(0)` to `state_at(len(record))`, in one pass."""
        state = self._start.copy()
        for step in self._history().steps():
            for move in step:
                state.apply(move)
            yield state.copy(chance=self._chance)

    def _history(self) -> _record_file.History:
        return _record_file.History(self._start, self._setup, self._moves, self._state)

    def events(self, seat: SupportsIndex | None = None, *, since: SupportsIndex = 0) -> list[Event]:
        """The lines of `log` from move number `since` on, each with its move's number."""
        return [
            Event(number, with_names(text, self._names))
            for number, state, move in self._watched(seat, since)
            if (text := state.narrate(move, seat))
        ]

    def event_info(
        self, seat: SupportsIndex | None = None, *, since: SupportsIndex = 0
    ) -> list[list[EventInfo]]:
        """The same as data: a list of events for each move number, with its draws."""
        told: list[list[EventInfo]] = [[] for _ in range(len(self) + 1)]
        for number, state, move in self._watched(seat, since):
            told[number] += [
                event._replace(text=with_names(event.text, self._names))
                for event in state.event_info(move, seat)
            ]
        return told[since:]

    def _watched(
        self, seat: SupportsIndex | None, since: SupportsIndex
    ) -> Iterator[tuple[int, StateT_co, int]]:
        """Each step from move number `since` on, with that number and the state before it."""
        if seat is not None and seat != SPECTATOR:
            _checks.integer(seat, "the seat", 0, self.game.players - 1)
        first = _checks.integer(since, "since", 0, len(self) + 1)
        state = self._start.copy()
        for number, step in enumerate(self._history().steps()):
            for move in step:
                if number >= first:
                    yield number, state, move
                state.apply(move)

    def log(self, seat: SupportsIndex | None = None) -> list[str]:
        """What the seat saw happen, in plain words. Without a seat it hides nothing."""
        return [event.text for event in self.events(seat)]

    def to_html(self, seat: SupportsIndex | None = None) -> str:
        """One self-contained page that steps through the game, or through what a seat saw."""
        from lowlands._page import page

        return page(list(self.states()), self.events(seat), self.names, seat)

    def save_html(self, path: StrPath, seat: SupportsIndex | None = None) -> None:
        """Write `to_html(seat)` to a file, whole or not at all."""
        write_atomically(path, self.to_html(seat))

    def to_dict(self) -> dict[str, Any]:
        """The saved form. It holds every hidden card, and the luck to come."""
        tags = _checked_tags(self.tags)
        return _record_file.written(self._history(), self._chance, self._names, tags)

    def save(self, path: StrPath) -> None:
        """Write the record as JSON. A failure leaves an existing file as it was."""
        content = _record_file.as_json(self.to_dict())
        if len(content) > MAX_FILE_SIZE:
            raise RecordError(
                f"{path}: the record takes {len(content):,} bytes, and one of more than "
                f"{MAX_FILE_SIZE // 2**20} MiB could not be loaded again"
            )
        write_atomically(path, content)

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Record[Any]:
        """Replay and check what `to_dict` gave. An unfinished game can be played on."""
        if not isinstance(data, Mapping):
            raise TypeError(f"expected a dict, not {type(data).__name__}")
        try:
            saved = _record_file.read(dict(data))
            record = Record(saved.history.start, saved.names, saved.tags)
        except LowlandsError as error:
            raise RecordError(str(error)) from None
        record._setup += saved.history.setup
        record._moves = [RecordedMove(*move) for move in saved.history.moves]
        record._state, record._chance = saved.history.end, saved.chance
        if saved.chance == "sampled":
            record._note_chance(_deal(record._state))
        return record

    @staticmethod
    def load(path: StrPath) -> Record[Any]:
        """Read, replay and check a file. An unfinished game can be played on."""
        data = read_table(path, RecordError)
        with faults_at(path):
            return Record.from_dict(data)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return self.to_dict() == other.to_dict()

    def __reduce__(self) -> tuple[Any, ...]:
        return Record.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        progress = "finished" if self._state.is_terminal else "unfinished"
        return f"<{self.game.name} Record: {len(self)} move{'s' * (len(self) != 1)}, {progress}>"


def _deal(state: State[Any]) -> tuple[int, ...]:
    """Draw what sampled chance would, and return it."""
    outcomes = []
    while state.current_player == CHANCE:
        outcomes.append(state.drawn_outcome())
        state.apply(outcomes[-1])
    return tuple(outcomes)


def _traced_to_setup(state: _StateT) -> tuple[_StateT, tuple[int, ...]]:
    """Where to start, and the outcomes from there: a game just dealt starts before its setup."""
    undealt: _StateT = state.game.new_state(chance="explicit")
    if state.key() != undealt.key():
        generator = state.to_dict()["generator"] | {"draws": []}
        undealt = state.game.state_from_dict(undealt.to_dict() | {"generator": generator})
        dealt = undealt.copy()
        setup = _deal(dealt)
        if dealt == state:
            return undealt, setup
    return state.copy(), ()


def _checked_names(given: Iterable[str] | None, count: int) -> tuple[str, ...]:
    if given is None:
        return tuple(f"seat {seat}" for seat in range(count))
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise TypeError(f"names must be a list of names, not {type(given).__name__}")
    names = []
    for name in given:
        if not isinstance(name, str):
            raise TypeError(f"a player's name must be a str, not {type(name).__name__}")
        # A control character in a name would reach the terminal. Those that reorder text come
        # along unseen when a name is pasted, so they are dropped and the others refused.
        names.append(without_controls(name).strip())
        if not 0 < len(names[-1]) <= MAX_NAME_LENGTH or any(
            unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name.strip()
        ):
            raise LowlandsError(
                f"a player's name is 1 to {MAX_NAME_LENGTH} characters of plain text on one line, "
                f"not {shown(name)}"
            )
    if len(names) != count:
        raise LowlandsError(f"expected a name for each of {count} seats, found {len(names)}")
    return tuple(names)


def _checked_tags(tags: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(tags, Mapping) or not all(
        isinstance(text, str) for pair in tags.items() for text in pair
    ):
        raise TypeError("tags must be a dict of str to str")
    return dict(tags)
