"""One sitting of `lowlands play`: the loop of turns, and the commands at the prompt."""

import contextlib
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import lowlands
from lowlands import _words, bots
from lowlands._catalog import guide_to
from lowlands._names import loose
from lowlands.cli import _advice, _look, _terminal, _typed, common
from lowlands.cli._save_file import SaveFile
from lowlands.cli.replay import print_result
from lowlands.position import Position

with contextlib.suppress(ImportError):
    # Importing it gives `input` line editing and a history.
    import readline

COMMANDS = {
    "rules": "Explain the goal, a turn, the scoring and the board in brief.",
    "moves": "List every legal move with what it does.",
    "board": "Show the whole board.",
    "look": "look NAME: what a tile, card, region or other component is and does.",
    "scores": "Show the scorepad as things stand.",
    "log": "Tell all that you have seen happen.",
    "hint": "Ask the search for the best moves.",
    "repeat": "repeat MOVE: play it now, and again while it is legal for you in this turn.",
    "undo": "Take back the last move that a person chose.",
    "save": "save FILE: go on saving the game under this name.",
    "quit": "Save and stop. So do Ctrl-C and Ctrl-D.",
    "help": "Show this. So do h and a question mark.",
}
_ALIASES = {"?": "help", "h": "help", "": "moves", "exit": "quit", "q": "quit"}
_HINTER = "expert"
_HINTS = 5
# How many moves a resumed game tells again.
_RECAP = 10


class Sitting:
    """People and bots around a record, which is saved before every question."""

    def __init__(
        self, record: lowlands.Record[Any], seated: Mapping[int, lowlands.Bot], file: SaveFile
    ) -> None:
        self.record = record
        self._file = file
        self._bots = seated
        self._names = _words.distinct_names(record.names)
        self._people = [seat for seat in range(record.game.players) if seat not in seated]
        self._keeps_secrets = record.game.has_hidden_hands and len(self._people) > 1
        self._console = _terminal.Console()
        self._guide = guide_to(record.game)
        self._at_keyboard: int | None = None
        # The seat that was last asked, and the turn that this was in.
        self._last_asked: object = None
        # For each seat, the number of the first move that it has not been told of.
        self._untold = dict.fromkeys(self._people, max(len(record) - _RECAP + 1, 1))
        # The moves that seats have asked to repeat, and the turn that this is for.
        self._repeated: dict[int, int] = {}
        self._turn: object = None

    def play(self) -> None:
        """Until the game is over. Raises EOFError when the people stop."""
        while not (state := self.record.state).is_terminal:
            seat = state.current_player
            if self._guide.whose_turn(state) != self._turn:
                self._turn, self._repeated = self._guide.whose_turn(state), {}
            if seat == lowlands.CHANCE:
                self.record.apply(state.drawn_outcome())
            elif seat in self._bots:
                self._let_bot_move(state.view(seat))
            elif state.is_legal(self._repeated.get(seat, lowlands.NO_MOVE)):
                self.record.apply(self._repeated[seat])
            elif self._is_asked(state):
                self._repeated.pop(seat, None)
                self._take_turn(state.view(seat))
            else:
                self.record.apply(state.legal_moves()[0])
        # The scorepad follows, with the winner by name.
        self._print_board(state, str(state).removesuffix(_words.result(state)).rstrip())
        if self._at_keyboard is not None:
            self._tell_news(self._at_keyboard)
        print_result(self.record)

    def _is_asked(self, state: lowlands.State[Any]) -> bool:
        """A forced move plays itself, unless that would tell someone else that it was forced."""
        is_person = state.current_player in self._people
        return is_person and (self._keeps_secrets or len(state.legal_moves()) > 1)

    def _let_bot_move(self, view: lowlands.View[Any]) -> None:
        bot = f"the bot {self._names[view.seat]}"
        with (
            _terminal.lent_to_bots(keeps_stdout=False),
            self._console.status(f"Seat {view.seat} is thinking"),
        ):
            try:
                move = self._bots[view.seat].choose(view)
            except (KeyboardInterrupt, BrokenPipeError):
                raise
            except BaseException as error:
                raise lowlands.LowlandsError(f"{bot} {bots.what_it_raised(error)}") from error
        try:
            reason = view.why_illegal(move)
        except (TypeError, lowlands.LowlandsError) as error:
            reason = str(error)
        if reason:
            raise lowlands.IllegalMoveError(f"{bot} erred: {reason}")
        self.record.apply(move)
        if not self._people:
            self._tell(None, len(self.record))

    def _take_turn(self, view: lowlands.View[Any]) -> None:
        """Returns once the record has changed."""
        try:
            self.record.save(self._file.path)
        except OSError as error:
            self._complain(f"Not saved: {error.filename}: {error.strerror}. Try save FILE.")
        self._hand_over(view.seat)
        self._set_scene(view)
        self._list(view, view.legal_moves(), brief=True)
        length = len(self.record)
        while len(self.record) == length:
            try:
                self._obey(view, self._ask(f"{self._names[view.seat]}> "))
            except lowlands.LowlandsError as error:
                self._complain(str(error))

    def _set_scene(self, view: lowlands.View[Any]) -> None:
        """What is needed most is printed last: the news after a whole board, or a summary."""
        asked = view.seat, self._guide.whose_turn(view)
        summary = self._guide.summary(view, again=asked == self._last_asked)
        self._last_asked = asked
        self._console.rule()
        if summary is None:
            self._print_board(view, str(view))
        self._tell_news(view.seat)
        if summary is not None:
            self._print_board(view, summary)

    def _hand_over(self, seat: int) -> None:
        if self._keeps_secrets and seat != self._at_keyboard:
            if self._at_keyboard is not None:
                self._console.clear_with_scrollback()
            if "readline" in sys.modules:
                readline.clear_history()
            reply = self._ask(f"\nPass the keyboard to {self._names[seat]}, and press Enter. ")
            if loose(reply) == "quit":
                raise EOFError
        self._at_keyboard = seat

    def _ask(self, prompt: str) -> str:
        # On a terminal, `input` writes its prompt past `sys.stdout`.
        line = input(_terminal.plain(prompt)).strip().removeprefix("\ufeff")
        if not sys.stdin.isatty():
            # No terminal has echoed it.
            print(line[:200])
        return line

    def _obey(self, view: lowlands.View[Any], line: str) -> None:
        word, argument = [*line.split(maxsplit=1), "", ""][:2]
        word = _ALIASES.get(loose(word), loose(word))
        is_command = word in ("look", "repeat", "save") or (word in COMMANDS and not argument)
        if is_command and not view.is_legal(line):
            self._command(view, word, argument.strip())
        elif (move := self._one_move(view, line)) is not None:
            self.record.apply(move)

    def _one_move(self, view: lowlands.View[Any], text: str) -> int | None:
        """The move that the text means. If it could mean more, the moves are listed instead."""
        meant = _typed.moves_meant(view, text)
        if not meant:
            raise lowlands.IllegalMoveError(_typed.objection(view, text, COMMANDS))
        could_be_command = any(command.startswith(loose(text)) for command in COMMANDS)
        if len(meant) == 1 and (view.is_legal(text) or not could_be_command):
            return meant[0]
        self._list(view, meant)
        return None

    def _repeat(self, view: lowlands.View[Any], text: str) -> None:
        if not text:
            raise lowlands.LowlandsError("Repeat what? Type repeat and a move.")
        if (move := self._one_move(view, text)) is not None:
            self._repeated[view.seat] = move
            self.record.apply(move)

    def _command(self, view: lowlands.View[Any], word: str, argument: str) -> None:
        if word == "quit":
            raise EOFError
        commands: dict[str, Callable[[], None]] = {
            "rules": lambda: self._rules(view),
            "moves": lambda: self._list(view, view.legal_moves()),
            "board": lambda: self._show_board(view),
            "look": lambda: self._look(view, argument),
            "scores": lambda: print_result(self.record),
            "log": lambda: self._tell(view.seat, 0),
            "hint": lambda: self._hint(view),
            "repeat": lambda: self._repeat(view, argument),
            "undo": self._undo,
            "save": lambda: self._save_as(argument),
            "help": self._help,
        }
        commands[word]()

    def _show_board(self, view: lowlands.View[Any]) -> None:
        self._console.rule()
        self._print_board(view, str(view))

    def _print_board(self, position: Position, board: str) -> None:
        common.print_board(position, _words.beside_seats(board, self.record.names))

    def _tell(self, seat: int | None, first: int) -> None:
        for line in _words.condensed(text for _, text in self.record.events(seat, since=first)):
            common.print_wrapped(f"  - {line}", indent=4)

    def _tell_news(self, seat: int) -> None:
        if self.record.events(seat, since=self._untold[seat]):
            self._console.print("What happened", style="bold")
            self._tell(seat, self._untold[seat])
            print()
        self._untold[seat] = len(self.record) + 1

    def _list(self, view: lowlands.View[Any], moves: list[int], *, brief: bool = False) -> None:
        rows = _typed.menu(view, moves, brief=brief)
        named = ((*row, _words.with_names(label, self.record.names)) for *row, label in rows)
        common.print_table(("", "move", "what it does"), named, left=(1, 2))
        advice = "Type a number or a move; or rules, board, hint, undo, quit, help."
        if len(rows) < len(moves):
            advice += " A first word alone tells what those moves do."
        self._console.print(advice, style="dim")

    def _complain(self, message: str) -> None:
        self._console.print(message, style="yellow", soft_wrap=True)

    def _help(self) -> None:
        print("Play a move by its number, its name, or some of its words or their first letters.")
        print("If several moves fit, they are listed.\n")
        common.print_table(("command", ""), COMMANDS.items(), left=(0, 1))

    def _rules(self, view: lowlands.View[Any]) -> None:
        primer = self._guide.primer(view)
        if not primer:
            raise lowlands.LowlandsError(f"{view.game.title} comes with no outline of its rules.")
        for topic, text in primer.items():
            common.print_wrapped(f"{topic:9}{text}", indent=9)
        print("\nThis is only an outline: the publisher's rulebook has the rules in full.")

    def _look(self, view: lowlands.View[Any], name: str) -> None:
        if not loose(name):
            raise lowlands.LowlandsError("Look at what? Type look and a component's name.")
        _look.print_components(view, name)

    def _hint(self, view: lowlands.View[Any]) -> None:
        with self._console.status("Thinking"):
            result = lowlands.NativeBot(_HINTER).search(view)
            plan = _advice.plan(view, result, 0)
        _advice.print_advice(view, result.moves[:_HINTS], plan)
        _advice.print_turns(view, result.turns[:_HINTS])

    def _undo(self) -> None:
        earlier = list(self.record.states())[:-1]
        asked = [number for number, state in enumerate(earlier) if self._is_asked(state)]
        if not asked:
            raise lowlands.LowlandsError("There is no move to take back.")
        self.record.undo(len(self.record) - asked[-1])
        self._untold = {seat: min(first, asked[-1] + 1) for seat, first in self._untold.items()}
        self._repeated = {}
        print("The move is taken back.")

    def _save_as(self, name: str) -> None:
        try:
            path = Path(name.strip("\"'")).expanduser() if name else self._file.path
            self._file.save_as(self.record, path)
        except (OSError, ValueError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise lowlands.LowlandsError(f"Not saved: {cause}.") from None
        print(f"Saved as {path}")
