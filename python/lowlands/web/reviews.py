"""The calls of the review page, which also tries variations."""

import copy
from pathlib import Path
from typing import Any, Final, NamedTuple

import lowlands
from lowlands import _checks, _judging, _words
from lowlands._messages import Message, flag, required
from lowlands._saved import expect
from lowlands._timeline import DealtTimeline
from lowlands.errors import LowlandsError
from lowlands.web import advice, scenes
from lowlands.web.calls import Call, steps_of
from lowlands.web.played import Played
from lowlands.web.saves import Saves
from lowlands.web.tables import Table

MAX_VARIATION: Final = 1000
_MISTAKES: Final = 4


class _Subject(NamedTuple):
    """A record under review."""

    record: lowlands.Record[Any]
    seat: int | None
    """The only seat that may be shown, while the others' hands still matter."""
    weights: Path | None

    @property
    def viewer(self) -> int:
        return lowlands.SPECTATOR if self.seat is None else self.seat


class _Variation(Table):
    """In an unfinished game, the hands and the draws that the reader cannot know are dealt anew."""

    def __init__(self, subject: _Subject, request: Message) -> None:
        record = subject.record
        self._seat = subject.seat
        number = _checks.integer(required(request, "number"), "number", 0, len(record))
        start = record.state_at(number)
        if not record.state.is_terminal:
            start = start.view(subject.viewer).sample(number)
        super().__init__(DealtTimeline(lowlands.Record(start, record.names)), record.names)
        self.pauses = flag(request, "pauses")
        choices = expect(request.get("variation", []), list, "variation")
        _checks.integer(len(choices), "the length of a variation", 0, MAX_VARIATION)
        for steps in choices:
            self.play(steps_of(steps))

    @property
    def viewer(self) -> int:
        """A hand that was dealt anew is shown only once the reader has left the game."""
        return super().viewer if self._seat is None or self.timeline.steps else self._seat

    def offered(self) -> list[int]:
        return super().offered() if self.viewer == self.timeline.now.current_player else []


class Reviews:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves

    def calls(self) -> dict[str, Call]:
        return {
            "review/open": self._open,
            "review/judge": self._judge,
            "review/scene": self._scene,
            "review/hint": self._hint,
        }

    def _played(self, request: Message) -> tuple[Played, lowlands.Record[Any], list[int]]:
        """The table, a copy of its record, and the seats of which the reader must choose one."""
        with self._saves.opened(required(request, "name")) as table:
            if not isinstance(table, Played):
                raise LowlandsError("a followed table has unseen cards, so it cannot be reviewed")
            has_secrets = table.game.has_hidden_hands and not table.timeline.now.is_terminal
            record = copy.copy(table.record)
            return table, record, table.people if has_secrets else []

    def _subject(self, request: Message) -> _Subject:
        return self._seated(request, *self._played(request))

    def _seated(
        self, request: Message, table: Played, record: lowlands.Record[Any], seats: list[int]
    ) -> _Subject:
        seat = request.get("seat", seats[0] if len(seats) == 1 else None) if seats else None
        if seats and seat not in seats:
            raise LowlandsError("the game is not over, so it is reviewed from one person's seat")
        return _Subject(record, seat, self._saves.weights(table))

    def _open(self, request: Message) -> Message:
        table, record, seats = self._played(request)
        heading = scenes.heading(table)
        if len(seats) > 1 and "seat" not in request:
            return heading | {"choose": seats}
        subject = self._seated(request, table, record, seats)
        is_over = subject.record.state.is_terminal
        return heading | {"finished": is_over, "turns": _turns(subject)}

    def _judge(self, request: Message) -> Message:
        subject = self._subject(request)
        with advice.searching(advice.REVIEW_SECONDS) as cancel:
            review = lowlands.review(
                subject.record, subject.seat, weights=subject.weights, cancel=cancel
            )
        report = review.to_dict(_MISTAKES)
        better = {
            turn.number: {"line": turn.best_line, "words": review.in_words(turn)[1]}
            for turn in review.mistakes()
        }
        return {
            "complete": review.complete,
            "meanLosses": report["mean_losses"],
            "outlooks": [
                {"number": number, "values": scores if review.measure == "score" else chances}
                for number, chances, scores in review.outlooks
            ],
            "worst": [turn["number"] for turn in report["mistakes"]],
            "pieces": [
                {"number": turn.number, "seat": turn.seat, "loss": turn.loss}
                | better.get(turn.number, {})
                for turn in review.turns
                if not turn.forced
            ],
        }

    def _scene(self, request: Message) -> Message:
        subject = self._subject(request)
        table = _Variation(subject, request)
        steps = table.events()[1:]
        judge = _judging.Judge(1, subject.weights, 0, 1)
        chances, scores = judge.expected(table.timeline.view(subject.viewer), [()])
        return scenes.scene(table) | {
            "words": _words.condensed(text for step in steps for text in scenes.lines(step)),
            "marks": scenes.marks(steps),
            "values": (scores if _judging.plays_for_points(table.game) else chances)[0].tolist(),
        }

    def _hint(self, request: Message) -> Message:
        subject = self._subject(request)
        table = _Variation(subject, request)
        return advice.hints(table.view(), table.names, subject.weights)


def _turns(subject: _Subject) -> list[Message]:
    """The setup and each turn: the number of its last move, its seat, its words and its marks."""
    record, turns = subject.record, []
    is_over = record.state.is_terminal
    events, moves, first = record.event_info(None if is_over else subject.viewer), record.moves, 0
    for number, state in enumerate(record.states()):
        if number in (0, len(moves)) or state.at_turn_start:
            steps = events[first : number + 1]
            words = _words.condensed(text for step in steps for text in scenes.lines(step))
            seat = moves[first - 1].seat if number else None
            marks = scenes.marks(steps) if number else []
            turns.append({"number": number, "seat": seat, "words": words, "marks": marks})
            first = number + 1
    return turns
