"""The calls of the page on which a game is played or followed."""

from collections.abc import Callable

import lowlands
from lowlands._messages import Message, flag, required
from lowlands._saved import expect
from lowlands.errors import LowlandsError
from lowlands.web import advice, scenes
from lowlands.web.calls import Call, steps_of
from lowlands.web.played import Played
from lowlands.web.saves import Saved, Saves


def _shown(table: Saved) -> Message:
    mover = table.timeline.now.current_player
    played = table if isinstance(table, Played) else None
    return {
        **scenes.scene(table),
        **scenes.story(table),
        "revision": table.revision,
        "canUndo": table.last_asked() is not None,
        "canHint": mover == table.viewer and bool(table.offered()),
        "thinking": played is not None and mover in played.bots,
        "awaited": None if played is None else played.awaited,
        "isHidden": table.viewer == lowlands.SPECTATOR,
        "followed": played is None,
    }


def _require_current(table: Saved, request: Message) -> None:
    if expect(required(request, "revision"), int, "revision") != table.revision:
        raise LowlandsError("the game has moved on in another window")


class Playing:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves

    def calls(self) -> dict[str, Call]:
        return {
            "table/open": self._open,
            "table/move": self._change(_move),
            "table/undo": self._change(lambda table, request: table.undo()),
            "table/sit": self._change(_hand_over),
            "table/think": self._think,
            "table/hint": self._hint,
        }

    def _open(self, request: Message) -> Message:
        with self._saves.opened(required(request, "name")) as table:
            table.pauses = flag(request, "pauses")
            table.settle()
            if isinstance(table, Played):
                table.hide()
            return scenes.heading(table) | _shown(table)

    def _change(self, change: Callable[[Saved, Message], None]) -> Call:
        def call(request: Message) -> Message:
            with self._saves.opened(required(request, "name")) as table:
                _require_current(table, request)
                table.pauses = flag(request, "pauses")
                change(table, request)
                return _shown(table)

        return call

    def _think(self, request: Message) -> Message:
        """The bots move until a turn begins or a person is asked, or the time is up."""
        name, pauses = required(request, "name"), flag(request, "pauses")
        with advice.searching(advice.MOVE_SECONDS) as cancel:
            move = None
            while True:
                with self._saves.opened(name) as table:
                    _require_current(table, request)
                    if move is not None:
                        table.pauses = pauses
                        table.timeline.apply(move)
                        table.settle()
                    now = table.timeline.now
                    is_done = move is not None and (now.at_turn_start or cancel.is_set())
                    if is_done or not isinstance(table, Played):
                        return _shown(table)
                    if now.current_player not in table.bots:
                        return _shown(table)
                    view, request = table.timeline.movers_view(), {"revision": table.revision}
                move = table.bot_move(view, self._saves.weights(table), cancel)

    def _hint(self, request: Message) -> Message:
        with self._saves.opened(required(request, "name")) as table:
            _require_current(table, request)
            view = table.timeline.view(table.viewer)
        return advice.hints(view, table.names, self._saves.weights(table))


def _move(table: Saved, request: Message) -> None:
    table.play(steps_of(required(request, "line")))


def _hand_over(table: Saved, request: Message) -> None:
    if isinstance(table, Played):
        table.hand_over()
