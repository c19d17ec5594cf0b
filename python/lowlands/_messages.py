"""The fields of the line protocol's requests, as they are read, and those of its replies."""

import base64
import binascii
import math
from collections.abc import Mapping
from typing import Any, Final, TypeAlias

from lowlands import _checks, _core
from lowlands._files import parse_json
from lowlands._names import loose
from lowlands._saved import expect, shown
from lowlands._timeline import Known, Timeline
from lowlands.bots import NativeBot, SearchResult
from lowlands.errors import ComponentError, IllegalMoveError, InvalidStateError, LowlandsError
from lowlands.state import View

Message: TypeAlias = dict[str, Any]

MAX_NAME: Final = 256

# The first that fits is the reply's code.
_CODES: Final = (
    (IllegalMoveError, "illegal_move"),
    (InvalidStateError, "invalid_state"),
    (ComponentError, "bad_components"),
    ((LowlandsError, TypeError, RecursionError), "bad_request"),
    (TimeoutError, "timeout"),
    (Exception, "internal_error"),
)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError("a number must be finite")
    return number


def parsed(data: bytes, what: str, limit: int) -> Message:
    if len(data) > limit:
        raise LowlandsError(f"{what} is longer than the limit of {limit:,} bytes")
    try:
        request = parse_json(data.decode("utf-8-sig"), parse_float=_finite, parse_constant=_finite)
    except UnicodeDecodeError:
        raise LowlandsError(f"{what} is not UTF-8") from None
    except ValueError as cause:
        raise LowlandsError(f"{what} is not valid JSON: {str(cause)[:200]}") from None
    except RecursionError:
        raise LowlandsError(f"{what} is nested too deeply") from None
    if not isinstance(request, dict):
        raise LowlandsError('a request is a JSON object, such as {"command": "hello"}')
    return request


def unpacked(saved: object) -> Any:
    try:
        packed = base64.b64decode(expect(saved, str, "saved").strip().encode(), validate=True)
    except (binascii.Error, UnicodeError):
        raise LowlandsError("saved: expected the Base64 text that save gave") from None
    return _core.unpack(packed)


def choice(value: object, field: str, choices: Mapping[str, Any] | tuple[str, ...]) -> Any:
    chosen = loose(expect(value, str, field)).replace(" ", "_")
    if chosen not in choices:
        raise LowlandsError(f"{field}: expected one of {', '.join(choices)}, found {shown(value)}")
    return chosen


def whole_number(value: object) -> Any:
    """Many languages write 3 as 3.0. A larger number has lost digits by then, and stays refused."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value


def required(request: Message, field: str) -> Any:
    if field not in request:
        raise LowlandsError(f"{field} is missing")
    return request[field]


def table_name(request: Message) -> str:
    name: str = expect(request.get("table", "main"), str, "table")
    _checks.integer(len(name), "the length of a table's name", 1, MAX_NAME)
    return name


def flag(request: Message, field: str) -> bool:
    if not isinstance(value := request.get(field, False), bool):
        raise LowlandsError(f"{field}: expected true or false, found {shown(value)}")
    return value


def viewer(seat: Any) -> Any:
    return _core.SPECTATOR if isinstance(seat, str) and loose(seat) == "spectator" else seat


def bot_of(request: Message) -> NativeBot:
    """Only a built-in bot: a request never names code to import."""
    spec = expect(request.get("bot", "expert"), str, "bot")
    if _core.Bot.names_file(spec):
        raise LowlandsError("a request cannot name a weights file")
    return NativeBot(spec, request.get("seed", 0))


def refusal(error: Exception) -> Message:
    code = next(code for kinds, code in _CODES if isinstance(error, kinds))
    return {"ok": False, "error": {"code": code, "message": str(error) or repr(error)}}


def progress(table: Timeline) -> Message:
    state = table.public
    return {
        "current_player": state.current_player,
        "is_terminal": state.is_terminal,
        "scores": state.scores(),
        "returns": state.returns(),
        "at_turn_start": state.at_turn_start,
        "prompt": state.prompt,
        "question": state.question,
        "steps": len(table.steps),
    }


def described(known: Known, move: int) -> Message:
    """A rival's move at a followed table is labelled as the follower would see it happen."""
    name = known.game.move_name(move)
    if isinstance(known, View) and not known.is_legal(move):
        label = known.event_info(move)[0].text or name
    else:
        label = known.label(move)
    return {"move": move, "name": name, "label": label} | known.game.move_info(move)._asdict()


def analysis(view: View[Any], result: SearchResult, most_turns: int) -> Message:
    return {
        "turns": [
            turn._asdict()
            | {"line": list(turn.line), "names": list(map(view.game.move_name, turn.line))}
            for turn in result.turns[:most_turns]
        ],
        "moves": [
            described(view, move) | {"win_chance": value if visits else None, "visits": visits}
            for move, visits, value in result.moves
        ],
        "values": list(result.values),
        "iterations": result.iterations,
    }
