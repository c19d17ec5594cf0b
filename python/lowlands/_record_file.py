"""The saved form of a record. docs/formats.md describes it."""

import hashlib
import itertools
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from lowlands._component_paths import plain
from lowlands._core import CHANCE
from lowlands._files import faults_at
from lowlands._names import fold, loose, printable
from lowlands._saved import (
    IDENTITY,
    expect,
    fields,
    format_of,
    game_of,
    header_of,
    require_at_most,
    rules_versions,
    shown,
)
from lowlands.errors import LowlandsError
from lowlands.state import ChanceMode, State

FORMAT = "lowlands-record"
VERSION = 1

_HEAD = ("format", "version", *IDENTITY, "names", "tags")
_KEYS = (*_HEAD, "generator", "start", "setup", "moves", "result")
_MOVE_KEYS = ("number", "seat", "move", "chance")
_RESULT_KEYS = ("moves", "finished", "scores", "returns", "checksum")


class History(NamedTuple):
    """A game from `start` to `end`. A move is a seat, an id, and the outcomes that followed."""

    start: State[Any]
    setup: tuple[int, ...]
    moves: Sequence[tuple[int, int, tuple[int, ...]]]
    end: State[Any]

    def steps(self) -> list[tuple[int, ...]]:
        """The setup, and then each move with its outcomes."""
        return [self.setup, *((move, *chance) for _, move, chance in self.moves)]

    def named_steps(self) -> list[list[str]]:
        return [list(map(self.start.game.move_name, step)) for step in self.steps()]


def is_record(table: dict[str, Any]) -> bool:
    return format_of(table) == loose(FORMAT)


def written(
    history: History, chance: ChanceMode, names: Sequence[str], tags: Mapping[str, str]
) -> dict[str, Any]:
    game, start = history.start.game, history.start.to_dict()
    saved = {"format": FORMAT, "version": VERSION, **header_of(game)}
    saved["names"] = list(names)
    if tags:
        saved["tags"] = dict(tags)
    saved["generator"] = start["generator"] | {"chance": chance}
    if history.start.key() != game.new_state(chance="explicit").key():
        saved["start"] = start["position"]
    steps = history.named_steps()
    saved["setup"] = steps[0]
    saved["moves"] = [
        {"number": number, "seat": seat, "move": steps[number][0]}
        | ({"chance": steps[number][1:]} if outcomes else {})
        for number, (seat, _, outcomes) in enumerate(history.moves, 1)
    ]
    checksum = _checksum(saved["options"], saved.get("start"), steps)
    saved["result"] = _result(history) | {"checksum": checksum}
    return saved


def as_json(saved: dict[str, Any]) -> bytes:
    """One line for each field and each move, so that a person or `diff` can read it."""

    def line(value: object) -> str:
        return printable(json.dumps(value, ensure_ascii=False))

    def field(key: str, value: Any) -> str:
        if key == "moves" and value:
            return "[\n" + ",\n".join(f"    {line(move)}" for move in value) + "\n  ]"
        return line(value)

    lines = ",\n".join(f"  {line(key)}: {field(key, value)}" for key, value in saved.items())
    return f"{{\n{lines}\n}}\n".encode()


def _folded(tree: Any) -> Any:
    if isinstance(tree, dict):
        return {fold(key): _folded(item) for key, item in tree.items()}
    if isinstance(tree, list | tuple):
        return [_folded(item) for item in tree]
    return fold(tree) if isinstance(tree, str) else tree


def _checksum(options: object, start: object, steps: list[list[str]]) -> str:
    """It covers only what later releases keep: names, and the file's own words."""
    covered = [_folded(options), _folded(start), steps]
    text = json.dumps(covered, sort_keys=True, separators=(",", ":"), default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _result(history: History) -> dict[str, Any]:
    return {
        "moves": len(history.moves),
        "finished": history.end.is_terminal,
        "scores": history.end.scores(),
        "returns": history.end.returns(),
    }


class Saved(NamedTuple):
    """A record that has been read and replayed. Its states wait at chance nodes."""

    history: History
    chance: ChanceMode
    names: list[str] | None
    tags: dict[str, str]


def read(data: dict[str, Any]) -> Saved:
    """A fault raises LowlandsError."""
    if not all(isinstance(key, str) for key in data) or not is_record(data):
        raise LowlandsError(f'not a game record, which has "format": "{FORMAT}"')
    # A newer version may have keys that this one does not know.
    version = next((value for key, value in data.items() if loose(key) == "version"), None)
    require_at_most(version, VERSION, "version")
    saved = fields(data, _KEYS, "the record")
    names = None
    if "names" in saved:
        names = [expect(name, str, "names") for name in expect(saved["names"], list, "names")]
        saved.setdefault("players", len(names))
    tags = {
        expect(key, str, "tags"): expect(text, str, f"tags: {shown(key)}")
        for key, text in expect(saved.get("tags", {}), dict, "tags").items()
    }
    generator = fields(saved.get("generator", {}), ("chance", "key", "draws"), "generator")
    chance = _chance_mode(generator.get("chance", "sampled"))
    history = _replayed(saved, generator | {"chance": "explicit"})
    if history.end.current_player == CHANCE and "key" not in generator:
        # Only the table at which the game was played knows what came next.
        chance = "explicit"
    return Saved(history, chance, names, tags)


def _replayed(saved: dict[str, Any], generator: dict[str, Any]) -> History:
    """Under the newest rules that fit. Rules under which no draw is lacking fit better."""
    waiting: list[History] = []
    failures: list[tuple[int, LowlandsError]] = []
    for version in rules_versions(saved):
        replay = _Replay(saved | {"rules_version": version})
        try:
            history = replay.run(generator)
        except LowlandsError as error:
            failures.append((len(replay.steps), error))
            continue
        if history.end.current_player != CHANCE:
            return history
        waiting.append(history)
    if waiting:
        return waiting[0]
    # The rules that came furthest are most likely the ones that were meant.
    progress, cause = max(failures, key=lambda failure: failure[0])
    if progress > 0 and "players" not in saved:
        raise LowlandsError(f"{cause} (players is missing, so the game's default was tried)")
    raise cause


class _Replay:
    """One attempt to play a saved record through."""

    def __init__(self, saved: dict[str, Any]) -> None:
        self._saved = saved
        self.steps: list[list[str]] = []
        """The file's own words for the setup and for each move that has been reached."""

    def run(self, generator: dict[str, Any]) -> History:
        game = game_of(self._saved)
        self.steps.append([])
        data = game.new_state(chance="explicit").to_dict() | {"generator": generator}
        start: State[Any] = game.state_from_dict(data)
        if "start" in self._saved:
            with faults_at("start"):
                start = game.state_from_dict(data | {"position": self._saved["start"]})
        state, moves = start.copy(), []
        with faults_at("setup"):
            setup = self._draw(state, self._saved.get("setup", []))
        for number, entry in enumerate(expect(self._saved.get("moves"), list, "moves"), 1):
            if state.current_player == CHANCE:
                place = f"move {number - 1}" if number > 1 else "setup"
                example = game.move_name(state.chance_outcomes()[0][0])
                raise LowlandsError(f"{place}: a chance outcome is missing, such as {example!r}")
            played = fields(entry, _MOVE_KEYS, f"move {number}")
            with faults_at(f"move {number}"):
                moves.append(self._move(state, played, number))
        history = History(start, setup, moves, state)
        if "result" in self._saved:
            self._check_result(history)
        return history

    def _apply(self, state: State[Any], name: str) -> int:
        move = state.game.parse_move(name)
        state.apply(move)
        self.steps[-1].append(name)
        return move

    def _draw(self, state: State[Any], names: object) -> tuple[int, ...]:
        outcomes = []
        for name in expect(names, list, "chance"):
            if state.current_player != CHANCE:
                raise LowlandsError(
                    f"there is no more to draw here, and the record has {shown(name)}"
                )
            outcomes.append(self._apply(state, expect(name, str, "chance")))
        return tuple(outcomes)

    def _move(
        self, state: State[Any], played: dict[str, Any], number: int
    ) -> tuple[int, int, tuple[int, ...]]:
        if expect(played.get("number", number), int, "number") != number:
            raise LowlandsError(
                f"it is numbered {shown(played['number'])}, so a move is missing, repeated or moved"
            )
        mover = state.current_player
        if mover >= 0 and expect(played.get("seat", mover), int, "seat") != mover:
            raise LowlandsError(f"seat {mover} is to move, not seat {shown(played['seat'])}")
        self.steps.append([])
        move = self._apply(state, expect(played.get("move"), str, "move"))
        return mover, move, self._draw(state, played.get("chance", []))

    def _check_result(self, history: History) -> None:
        given = fields(self._saved["result"], _RESULT_KEYS, "result")
        for key, own in _result(history).items():
            if plain(given.get(key, own)) != own:
                raise LowlandsError(
                    f"result.{key}: after move {len(history.moves)} the game gives "
                    f"{json.dumps(own)}, and the record says otherwise"
                )
        if "checksum" not in given:
            return
        if loose(expect(given["checksum"], str, "result.checksum")) not in self._checksums(history):
            raise LowlandsError(
                "result.checksum: the moves, start or options have changed since the record "
                "was saved; if that was meant, remove the result"
            )

    def _checksums(self, history: History) -> Iterator[str]:
        """Each part counts as the file has it or as the game writes it, so spelling is free."""
        start = self._saved.get("start")
        for parts in itertools.product(
            (self._saved.get("options", {}), history.start.game.options),
            (start, start and history.start.to_dict()["position"]),
            (history.named_steps(), self.steps),
        ):
            yield _checksum(*parts)


def _chance_mode(value: object) -> ChanceMode:
    mode = loose(expect(value, str, "generator.chance"))
    if mode not in ("sampled", "explicit"):
        raise LowlandsError(f"generator.chance: expected sampled or explicit, found {shown(value)}")
    return "sampled" if mode == "sampled" else "explicit"
