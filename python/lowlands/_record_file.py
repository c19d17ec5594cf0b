"""The saved form of a record. docs/formats.md describes it."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from lowlands._core import CHANCE
from lowlands._saved import IDENTITY, expect, fields, format_of, game_of, require_at_most, shown
from lowlands.components import fold
from lowlands.errors import LowlandsError

if TYPE_CHECKING:
    from lowlands.game import Game
    from lowlands.record import Record
    from lowlands.state import ChanceMode, State

FORMAT = "lowlands-record"
VERSION = 1

_HEAD = ("format", "version", *IDENTITY, "names", "tags")
_KEYS = (*_HEAD, "generator", "start", "setup", "moves", "result")
_MOVE_KEYS = ("number", "seat", "move", "chance")
_RESULT_KEYS = ("moves", "finished", "scores", "returns", "checksum")


def is_record(table: dict[str, Any]) -> bool:
    return format_of(table) == fold(FORMAT)


def written(record: Record[Any]) -> dict[str, Any]:
    game, start = record.game, record._start.to_dict()
    saved = {"format": FORMAT, "version": VERSION, **game.identity()}
    if game.component_set == "custom":
        saved["components"]["values"] = game.components
    saved["names"] = list(record.names)
    if record.tags:
        saved["tags"] = dict(record.tags)
    saved["generator"] = start["generator"] | {"chance": record.state.chance}
    if record._start.key() != game.new_state(chance="explicit").key():
        saved["start"] = start["position"]
    saved["setup"] = [game.move_name(outcome) for outcome in record.setup]
    saved["moves"] = [
        {"number": number, "seat": seat, "move": game.move_name(move)}
        | ({"chance": [game.move_name(outcome) for outcome in chance]} if chance else {})
        for number, (seat, move, chance) in enumerate(record.moves, 1)
    ]
    saved["result"] = _result(record, saved)
    return saved


def as_json(saved: dict[str, Any]) -> bytes:
    """One line for each field and each move, so that a person or `diff` can read it."""

    def line(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    def field(key: str, value: Any) -> str:
        if key == "moves" and value:
            return "[\n" + ",\n".join(f"    {line(move)}" for move in value) + "\n  ]"
        return line(value)

    lines = ",\n".join(f"  {line(key)}: {field(key, value)}" for key, value in saved.items())
    # Half of a surrogate pair has no UTF-8 form, and its backslash form is valid JSON.
    return f"{{\n{lines}\n}}\n".encode(errors="backslashreplace")


def _folded(tree: Any) -> Any:
    if isinstance(tree, dict):
        return {fold(key): _folded(item) for key, item in tree.items()}
    if isinstance(tree, list | tuple):
        return [_folded(item) for item in tree]
    return fold(tree) if isinstance(tree, str) else tree


def _result(record: Record[Any], saved: dict[str, Any]) -> dict[str, Any]:
    """The checksum covers only what later releases keep: names, and the file's own words."""
    state = record.state
    steps = [[record.game.move_name(move) for move in step] for step in record._steps()]
    covered = [_folded(saved.get("options", {})), _folded(saved.get("start")), steps]
    text = json.dumps(covered, sort_keys=True, separators=(",", ":"), default=str)
    return {
        "moves": len(record),
        "finished": state.is_terminal,
        "scores": state.scores(),
        "returns": state.returns(),
        "checksum": hashlib.sha256(text.encode()).hexdigest()[:16],
    }


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except LowlandsError as error:
        raise LowlandsError(f"{place}: {error}") from None


class Reading:
    """A saved record whose head has been checked. A fault raises LowlandsError."""

    def __init__(self, data: dict[str, Any]) -> None:
        if not all(isinstance(key, str) for key in data) or not is_record(data):
            raise LowlandsError(f'not a game record, which has "format": "{FORMAT}"')
        # A newer version may have keys that this one does not know.
        version = next((value for key, value in data.items() if fold(key) == "version"), None)
        require_at_most(version, VERSION, "version")
        self._saved = saved = fields(data, _KEYS, "the record")
        self._game: Game[State[Any]] = game_of(saved)
        generator = fields(saved.get("generator", {}), ("chance", "key", "draws"), "generator")
        self.chance = _chance_mode(generator.get("chance", "sampled"))
        self.start = self._start(generator | {"chance": "explicit"})
        self.names: list[str] | None = None
        if "names" in saved:
            names = expect(saved["names"], list, "names")
            self.names = [expect(name, str, "names") for name in names]
        self.tags: dict[str, str] = {
            expect(key, str, "tags"): expect(text, str, f"tags: {shown(key)}")
            for key, text in expect(saved.get("tags", {}), dict, "tags").items()
        }

    def _start(self, generator: dict[str, Any]) -> State[Any]:
        data = self._game.new_state(chance="explicit").to_dict() | {"generator": generator}
        state = self._game.state_from_dict(data)
        if "start" not in self._saved:
            return state
        with _at("start"):
            return self._game.state_from_dict(data | {"position": self._saved["start"]})

    def replay(self, record: Record[Any]) -> None:
        """Play the saved moves into a record of `start`, and check the result."""
        with _at("setup"):
            _play_chance(record, self._saved.get("setup", []))
        for number, entry in enumerate(expect(self._saved.get("moves"), list, "moves"), 1):
            if record._state.current_player == CHANCE:
                place = f"move {number - 1}" if number > 1 else "setup"
                example = self._game.move_name(record.state.chance_outcomes()[0][0])
                raise LowlandsError(f"{place}: a chance outcome is missing, such as {example!r}")
            played = fields(entry, _MOVE_KEYS, f"move {number}")
            with _at(f"move {number}"):
                _play_move(record, played, number)
        if "result" in self._saved:
            self._check_result(record)

    def _check_result(self, record: Record[Any]) -> None:
        given = fields(self._saved["result"], _RESULT_KEYS, "result")
        rules = self._game.rules_version
        if self._saved.get("rules_version", rules) < rules:
            # The scoring may have been corrected since.
            given = {key: given[key] for key in given.keys() - {"scores", "returns"}}
        for key, own in _result(record, self._saved).items():
            claimed = given.get(key, own)
            if (fold(claimed) if isinstance(claimed, str) else claimed) == own:
                continue
            if key == "checksum":
                raise LowlandsError(
                    "result.checksum: the moves, start or options have changed since the record "
                    "was saved; if that was meant, remove the result"
                )
            raise LowlandsError(
                f"result.{key}: after move {len(record)} the game gives {json.dumps(own)}, "
                "and the record says otherwise"
            )


def _chance_mode(value: object) -> ChanceMode:
    mode = fold(expect(value, str, "generator.chance"))
    if mode not in ("sampled", "explicit"):
        raise LowlandsError(f"generator.chance: expected sampled or explicit, found {shown(value)}")
    return "sampled" if mode == "sampled" else "explicit"


def _play_move(record: Record[Any], played: dict[str, Any], number: int) -> None:
    if expect(played.get("number", number), int, "number") != number:
        raise LowlandsError(
            f"it is numbered {shown(played['number'])}, so a move is missing, repeated or moved"
        )
    mover = record._state.current_player
    if mover >= 0 and expect(played.get("seat", mover), int, "seat") != mover:
        raise LowlandsError(f"seat {mover} is to move, not seat {shown(played['seat'])}")
    record.apply(expect(played.get("move"), str, "move"))
    _play_chance(record, played.get("chance", []))


def _play_chance(record: Record[Any], outcomes: object) -> None:
    for name in expect(outcomes, list, "chance"):
        if record._state.current_player != CHANCE:
            raise LowlandsError(f"there is no more to draw here, and the record has {shown(name)}")
        record.apply(expect(name, str, "chance"))
