"""The commands of `lowlands serve`. docs/protocol.md is their reference."""

from __future__ import annotations

import base64
import binascii
import functools
import json
import secrets
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Final, NoReturn, TypeAlias

import lowlands
from lowlands import _checks, _core, _saved
from lowlands._choices import choices_of, naming_missing
from lowlands._names import loose
from lowlands._saved import expect, shown
from lowlands.errors import IllegalMoveError, InvalidStateError, LowlandsError

Message: TypeAlias = dict[str, Any]

VERSION: Final = 1
MAX_TABLES: Final = 4096
MAX_NAME: Final = 256

_VIEW_FORMATS: Final[dict[str, Callable[[lowlands.View[Any]], object]]] = {
    "dict": lambda view: view.to_dict(),
    "text": str,
    "svg": lambda view: view.to_svg(),
    "observation": lambda view: view.observation().tolist(),
}

# The fields that each command takes beside `command`, `id` and `table`.
_FIELDS: Final = {
    "hello": (),
    "new": (*_saved.IDENTITY, "seed", "index", "chance"),
    "describe": (),
    "status": (),
    "legal_moves": ("seat",),
    "chance_outcomes": (),
    "apply": ("move", "seat"),
    "view": ("seat", "format"),
    "best_move": ("bot", "seed"),
    "save": (),
    "load": ("saved", "state", "components"),
    "close": (),
    "quit": (),
}


class Server:
    """Games in progress, each at a named table. A command that raises has changed nothing."""

    def __init__(
        self,
        default: lowlands.Game[Any],
        seed: int | None,
        time_limit: float,
        rules_version: int | None = None,
    ) -> None:
        """`default`, `seed` and, for other games, `rules_version` fill in what `new` leaves out."""
        self._rules_version = rules_version
        self.has_quit = False
        self._default, self._seed, self._time_limit = default, seed, time_limit
        self._tables: dict[str, lowlands.State[Any]] = {}

    def answer(self, request: Mapping[str, Any]) -> Message:
        """The fields of the reply to a request."""
        named = {loose(key): value for key, value in request.items() if value is not None}
        command = _choice(_required(named, "command"), "command", _FIELDS)
        given = _saved.fields(request, ("command", "id", "table", *_FIELDS[command]), command)
        whole = {key: _whole(value) for key, value in given.items()}
        reply: Message = getattr(self, f"_{command}")(whole)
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
        chance = _choice(request.get("chance", "sampled"), "chance", ("sampled", "explicit"))
        game = self._game({key: request[key] for key in _saved.IDENTITY if key in request})
        return self._seat(request, game.new_state(seed, request.get("index", 0), chance))

    def _describe(self, request: Message) -> Message:
        game = self._state(request).game
        facts = ("title", "is_cooperative", "has_hidden_hands", "has_chance", "max_length")
        sizes = ("num_moves", "num_outcomes", "observation_size")
        return {
            **game.identity(),
            **{name: getattr(game, name) for name in (*facts, *sizes)},
            "observation_layout": game._core.observation_layout(),
            "move_names": list(map(game.move_name, range(game.num_moves + game.num_outcomes))),
        }

    def _status(self, request: Message) -> Message:
        state = self._state(request)
        return _progress(state) | {"score_sheet": state.score_sheet()}

    def _legal_moves(self, request: Message) -> Message:
        state = self._state(request)
        known = state.view(request["seat"]) if "seat" in request else state
        moves = [_described(state, move) for move in known.legal_moves()]
        return {"current_player": state.current_player, "moves": moves}

    def _chance_outcomes(self, request: Message) -> Message:
        state = self._state(request)
        return {
            "outcomes": [
                {"move": outcome, "name": state.game.move_name(outcome), "probability": odds}
                for outcome, odds in state.chance_outcomes()
            ]
        }

    def _apply(self, request: Message) -> Message:
        state, move = self._state(request), _required(request, "move")
        if "seat" in request and (reason := state.view(request["seat"]).why_illegal(move)):
            raise IllegalMoveError(reason)
        state.apply(move)
        return _progress(state)

    def _view(self, request: Message) -> Message:
        form = _choice(request.get("format", "dict"), "format", _VIEW_FORMATS)
        return {"view": _VIEW_FORMATS[form](self._state(request).view(_required(request, "seat")))}

    def _best_move(self, request: Message) -> Message:
        state = self._state(request)
        # Only a built-in bot: a request never names code to import.
        spec = expect(request.get("bot", "expert"), str, "bot")
        if _core.Bot.names_file(spec):
            raise LowlandsError("a request cannot name a weights file")
        bot = lowlands.NativeBot(spec, request.get("seed", 0))
        with _time_limit(self._time_limit):
            move = bot.choose(state.view(max(state.current_player, 0)))
        return _described(state, move)

    def _save(self, request: Message) -> Message:
        return {"saved": base64.b64encode(self._state(request).to_bytes()).decode()}

    def _load(self, request: Message) -> Message:
        if ("saved" in request) == ("state" in request):
            fault = "both are given" if "saved" in request else "both are missing"
            raise LowlandsError(f"load takes either saved or state, and {fault}")
        with _as_invalid_state():
            data = request["state"] if "state" in request else _unpacked(request["saved"])
            known = ("format", "version", *_saved.IDENTITY, "position", "generator")
            header = _saved.fields(data, known, "state")
            own_set = _saved.fields(header.pop("components", {}), ("set", "digest"), "components")
            identity = {key: header[key] for key in _saved.IDENTITY if key in header}
            if "components" in request:
                identity["components"] = request["components"]
            elif own_set.get("set", "custom") != "custom":
                identity["components"] = own_set["set"]
            with naming_missing(header, ("game", "players")):
                state = self._game(identity).state_from_dict(data)
        return self._seat(request, state)

    def _close(self, request: Message) -> Message:
        self._state(request)
        del self._tables[_table(request)]
        return {}

    def _quit(self, request: Message) -> Message:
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

    def _state(self, request: Message) -> lowlands.State[Any]:
        name = _table(request)
        if name not in self._tables:
            raise LowlandsError(f"there is no game at table {shown(name)}: send new or load first")
        return self._tables[name]

    def _seat(self, request: Message, state: lowlands.State[Any]) -> Message:
        name = _table(request)
        if name not in self._tables and len(self._tables) == MAX_TABLES:
            raise LowlandsError(f"the limit is {MAX_TABLES:,} tables: close one first")
        self._tables[name] = state
        identity = state.game.identity()
        return {key: identity[key] for key in ("game", "rules_version", "players")} | _progress(
            state
        )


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
        if type(error) is not LowlandsError:
            raise
        raise InvalidStateError(str(error)) from None


def _unpacked(saved: object) -> Any:
    try:
        packed = base64.b64decode(expect(saved, str, "saved").strip().encode(), validate=True)
    except (binascii.Error, UnicodeError):
        raise LowlandsError("saved: expected the Base64 text that save gave") from None
    return _core.unpack(packed)


def _choice(value: object, field: str, choices: Mapping[str, Any] | tuple[str, ...]) -> Any:
    chosen = loose(expect(value, str, field)).replace(" ", "_")
    if chosen not in choices:
        raise LowlandsError(f"{field}: expected one of {', '.join(choices)}, found {shown(value)}")
    return chosen


def _whole(value: object) -> object:
    """Many languages write 3 as 3.0. A larger number has lost digits by then, and stays refused."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value


def _required(request: Message, field: str) -> Any:
    if field not in request:
        raise LowlandsError(f"{field} is missing")
    return request[field]


def _table(request: Message) -> str:
    name: str = expect(request.get("table", "main"), str, "table")
    _checks.integer(len(name), "the length of a table's name", 1, MAX_NAME)
    return name


def _progress(state: lowlands.State[Any]) -> Message:
    return {
        "current_player": state.current_player,
        "is_terminal": state.is_terminal,
        "scores": state.scores(),
        "returns": state.returns(),
    }


def _described(state: lowlands.State[Any], move: int) -> Message:
    return {"move": move, "name": state.game.move_name(move), "label": state.label(move)}
