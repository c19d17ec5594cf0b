"""The commands of `lowlands serve`. docs/protocol.md is their reference."""

from __future__ import annotations

import base64
import functools
import json
import secrets
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Final, NoReturn

import numpy as np

import lowlands
from lowlands import _checks, _core, _messages, _saved
from lowlands._background import Background, set_after
from lowlands._choices import choices_of, naming_missing
from lowlands._messages import Message
from lowlands._names import loose
from lowlands._saved import expect, shown
from lowlands._timeline import Known, Timeline, timeline_of
from lowlands.errors import IllegalMoveError, InvalidStateError, LowlandsError

VERSION: Final = 1
MAX_TABLES: Final = 4096
MAX_LINES: Final = 100_000

_VIEW_FORMATS: Final[dict[str, Callable[[lowlands.View[Any]], object]]] = {
    "dict": lambda view: view.to_dict(),
    "text": str,
    "svg": lambda view: view.to_svg(),
    "observation": lambda view: view.observation().tolist(),
}

# The fields that each command takes beside `command`, `id` and `table`.
_FIELDS: Final = {
    "hello": (),
    "new": (*_saved.IDENTITY, "seed", "index", "chance", "follow"),
    "describe": (),
    "status": (),
    "legal_moves": ("seat",),
    "chance_outcomes": (),
    "apply": ("move", "seat"),
    "view": ("seat", "format"),
    "best_move": ("bot", "seed", "background"),
    "save": (),
    "load": ("saved", "state", "view", "record", "components"),
    "close": (),
    "quit": (),
    "undo": ("steps",),
    "events": ("seat", "since"),
    "record": (),
    "analyse": ("bot", "seed", "turns", "background"),
    "cancel": ("search",),
    "expand_turn": ("moves", "candidates", "chance", "limit"),
}


class Server:
    """Games in progress, each at a named table. A command that raises has changed nothing."""

    def __init__(
        self,
        default: lowlands.Game[Any],
        seed: int | None,
        time_limit: float,
        rules_version: int | None = None,
        send: Callable[[Message], object] = print,
    ) -> None:
        """`default`, `seed` and, for other games, `rules_version` fill in what `new` leaves out.

        `send` takes the reply of a search in the background, on that search's thread.
        """
        self._send, self.searches = send, Background()
        self._rules_version = rules_version
        self.has_quit = False
        self._default, self._seed, self._time_limit = default, seed, time_limit
        self._tables: dict[str, Timeline] = {}

    def answer(self, request: Mapping[str, Any]) -> Message | None:
        """The fields of the reply to a request, or None if that will be sent later."""
        named = {loose(key): value for key, value in request.items() if value is not None}
        command = _messages.choice(_messages.required(named, "command"), "command", _FIELDS)
        given = _saved.fields(request, ("command", "id", "table", *_FIELDS[command]), command)
        whole = {key: _messages.whole_number(value) for key, value in given.items()}
        reply: Message | None = getattr(self, f"_{command}")(whole)
        return reply

    def _hello(self, request: Message) -> Message:
        return {
            "protocol": VERSION,
            "version": lowlands.__version__,
            "games": lowlands.games(),
            "commands": list(_FIELDS),
        }

    def _new(self, request: Message) -> Message:
        seed = request.get("seed", secrets.randbits(64) if self._seed is None else self._seed)
        chance = _messages.choice(
            request.get("chance", "sampled"), "chance", ("sampled", "explicit")
        )
        game = self._game({key: request[key] for key in _saved.IDENTITY if key in request})
        start: Known = game.new_state(seed, request.get("index", 0), chance)
        if "follow" in request:
            start = game.new_state(chance="explicit").view(_messages.viewer(request["follow"]))
        return self._seat(request, timeline_of(start))

    def _describe(self, request: Message) -> Message:
        game = self._table(request).game
        facts = ("title", "is_cooperative", "has_hidden_hands", "has_chance", "max_length")
        sizes = ("num_moves", "num_outcomes", "observation_size")
        ids = range(game.num_moves + game.num_outcomes)
        return {
            **game.identity(),
            **{name: getattr(game, name) for name in (*facts, *sizes)},
            "observation_layout": game._core.observation_layout(),
            "move_names": list(map(game.move_name, ids)),
            "move_info": [game.move_info(move)._asdict() for move in ids],
        }

    def _status(self, request: Message) -> Message:
        table = self._table(request)
        return _messages.progress(table) | {"score_sheet": table.public.score_sheet()}

    def _legal_moves(self, request: Message) -> Message:
        table = self._table(request)
        known = table.view(_messages.viewer(request["seat"])) if "seat" in request else table.now
        is_followed = known is table.now and known.current_player >= 0
        if is_followed and isinstance(known, lowlands.View):
            moves = known.possible_moves()
        else:
            moves = known.legal_moves()
        return {
            "current_player": known.current_player,
            "moves": [_messages.described(known, move) for move in moves],
        }

    def _chance_outcomes(self, request: Message) -> Message:
        table = self._table(request)
        known, outcomes = table.now, list[tuple[int, float | None]]()
        if isinstance(known, lowlands.State):
            outcomes += known.chance_outcomes()
        elif known.current_player == lowlands.CHANCE:
            outcomes += [(outcome, None) for outcome in known.possible_moves()]
        return {
            "outcomes": [
                {"move": outcome, "name": table.name_of(outcome), "probability": odds}
                for outcome, odds in outcomes
            ]
        }

    def _apply(self, request: Message) -> Message:
        table, move = self._table(request), _messages.required(request, "move")
        if "seat" in request and (
            reason := table.view(_messages.viewer(request["seat"])).why_illegal(move)
        ):
            raise IllegalMoveError(reason)
        table.apply(move)
        return _messages.progress(table)

    def _undo(self, request: Message) -> Message:
        table = self._table(request)
        table.undo(request.get("steps", 1))
        return _messages.progress(table)

    def _events(self, request: Message) -> Message:
        table = self._table(request)
        seat = _messages.viewer(request["seat"]) if "seat" in request else None
        told = enumerate(table.events(seat, since := request.get("since", 0)), since)
        return {"events": [{"step": step} | one._asdict() for step, each in told for one in each]}

    def _view(self, request: Message) -> Message:
        form = _messages.choice(request.get("format", "dict"), "format", _VIEW_FORMATS)
        view = self._table(request).view(_messages.viewer(_messages.required(request, "seat")))
        return {"view": _VIEW_FORMATS[form](view)}

    def _best_move(self, request: Message) -> Message | None:
        bot, view = _messages.bot_of(request), self._table(request).movers_view()
        if _messages.flag(request, "background"):
            return self._search(
                request, view, lambda result: _messages.described(view, result.best)
            )
        with _time_limit(self._time_limit):
            return _messages.described(view, bot.choose(view))

    def _analyse(self, request: Message) -> Message | None:
        view = self._table(request).movers_view()
        most = _checks.integer(request.get("turns", 10), "turns", 0, MAX_LINES)
        return self._search(request, view, lambda result: _messages.analysis(view, result, most))

    def _search(
        self,
        request: Message,
        view: lowlands.View[Any],
        report: Callable[[lowlands.SearchResult], Message],
    ) -> Message | None:
        bot = _messages.bot_of(request)

        def search(cancel: threading.Event) -> Message:
            with set_after(self._time_limit, cancel):
                result = bot.search(view, cancel=cancel)
            return report(result) | {"cancelled": cancel.is_set()}

        def in_background(cancel: threading.Event) -> Callable[[], Any]:
            try:
                reply = {"ok": True} | search(cancel)
            except Exception as error:
                reply = _messages.refusal(error)
            return lambda: self._send({"id": request["id"]} | reply)

        if not _messages.flag(request, "background"):
            return search(threading.Event())
        if "id" not in request:
            raise LowlandsError("a search in the background needs an id, for its reply")
        self.searches.start(request["id"], in_background)
        return None

    def _cancel(self, request: Message) -> Message:
        if isinstance(search := _messages.required(request, "search"), dict | list):
            raise LowlandsError(f"search: expected the id of a request, found {shown(search)}")
        return {"cancelled": self.searches.cancel(search)}

    def _expand_turn(self, request: Message) -> Message:
        table = self._table(request)
        game, allowed = table.game, None
        chance = _messages.choice(
            request.get("chance", "explicit"), "chance", ("sampled", "explicit")
        )
        if "moves" in request:
            named = expect(request["moves"], list, "moves")
            ids = [
                game.parse_move(m) if isinstance(m, str) else _messages.whole_number(m)
                for m in named
            ]
            allowed = np.zeros(game.num_moves, bool)
            allowed[[_checks.integer(move, "moves", 0, game.num_moves - 1) for move in ids]] = True
        limit = _checks.integer(request.get("limit", 1000), "limit", 1, MAX_LINES)
        if table.now.current_player >= 0:
            table.movers_view()
        root = table.state if chance == "sampled" else table.public
        with _time_limit(self._time_limit):
            found = root.expand_turn(allowed, _messages.flag(request, "candidates"), chance, limit)
        return {
            "lines": list(map(found.line, range(len(found)))),
            "complete": bool(found.complete[0]),
        }

    def _save(self, request: Message) -> Message:
        return {"saved": base64.b64encode(self._table(request).state.to_bytes()).decode()}

    def _record(self, request: Message) -> Message:
        return {"record": self._table(request).record().to_dict()}

    def _load(self, request: Message) -> Message:
        forms = [form for form in ("saved", "state", "view", "record") if form in request]
        if len(forms) != 1:
            fault = f"{' and '.join(forms)} are given" if forms else "all are missing"
            raise LowlandsError(f"load takes one of saved, state, view and record, and {fault}")
        with _as_invalid_state():
            if "record" in request:
                record = lowlands.Record.from_dict(expect(request["record"], dict, "record"))
                timeline = timeline_of(record)
            else:
                timeline = timeline_of(self._position(request, forms[0]))
        return self._seat(request, timeline)

    def _position(self, request: Message, form: str) -> Known:
        data = _messages.unpacked(request[form]) if form == "saved" else request[form]
        own = "seat" if form == "view" else "generator"
        known = ("format", "version", *_saved.IDENTITY, "position", own)
        header = _saved.fields(data, known, "view" if form == "view" else "state")
        own_set = _saved.fields(header.pop("components", {}), ("set", "digest"), "components")
        identity = {key: header[key] for key in _saved.IDENTITY if key in header}
        if "components" in request:
            identity["components"] = request["components"]
        elif own_set.get("set", "custom") != "custom":
            identity["components"] = own_set["set"]
        with naming_missing(header, ("game", "players")):
            game = self._game(identity)
            return game.view_from_dict(data) if form == "view" else game.state_from_dict(data)

    def _close(self, request: Message) -> Message:
        self._table(request)
        del self._tables[_messages.table_name(request)]
        return {}

    def _quit(self, request: Message) -> Message:
        self.searches.finish(cancels=True)
        self.has_quit = True
        return {}

    def _game(self, settings: Message) -> lowlands.Game[Any]:
        """The default game's settings hold for a request that names it, or names no game."""
        default = self._default
        name = expect(settings.setdefault("game", default.name), str, "game")
        if loose(name) == loose(default.name):
            components, options = choices_of(default)
            settings = {
                "rules_version": default.rules_version,
                "players": default.players,
                "options": options,
                "components": components,
            } | settings
        elif self._rules_version is not None:
            for known in lowlands.games():
                if loose(known) == loose(name):
                    newest = _core.newest_rules(known)
                    settings.setdefault("rules_version", min(self._rules_version, newest))
        if "components" in settings:
            own = settings["components"]
            settings["components"] = {"values" if isinstance(own, dict) else "set": own}
        return _game_of(json.dumps(settings))

    def _table(self, request: Message) -> Timeline:
        name = _messages.table_name(request)
        if name not in self._tables:
            raise LowlandsError(f"there is no game at table {shown(name)}: send new or load first")
        return self._tables[name]

    def _seat(self, request: Message, table: Timeline) -> Message:
        name = _messages.table_name(request)
        if name not in self._tables and len(self._tables) == MAX_TABLES:
            raise LowlandsError(f"the limit is {MAX_TABLES:,} tables: close one first")
        self._tables[name] = table
        identity, keys = table.game.identity(), ("game", "rules_version", "players")
        return {key: identity[key] for key in keys} | _messages.progress(table)


@functools.lru_cache(maxsize=16)
def _game_of(settings: str) -> lowlands.Game[Any]:
    """It takes shipped sets and sets given in full, so a request never leads to a file."""
    return _saved.game_of(json.loads(settings))


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """A search looks for signals, so the alarm stops it as Ctrl-C would."""

    def expire(*_: Any) -> NoReturn:
        raise TimeoutError(f"the search passed the limit of {seconds:g} s: see --time-limit")

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGALRM, expire)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


@contextmanager
def _as_invalid_state() -> Iterator[None]:
    try:
        yield
    except LowlandsError as error:
        if type(error) not in (LowlandsError, lowlands.RecordError):
            raise
        raise InvalidStateError(str(error)) from None
