"""The calls of the box editor."""

import json
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Final

from lowlands._box import Entry
from lowlands._component_paths import plain
from lowlands._messages import Message, flag, required
from lowlands._names import loose
from lowlands._saved import expect, shown
from lowlands.errors import LowlandsError
from lowlands.web.boxes import files, views
from lowlands.web.boxes.draft import Draft, Slot
from lowlands.web.boxes.sources import ESTIMATED, Sources, shipped_estimates
from lowlands.web.calls import Call, uploaded
from lowlands.web.folder import Folder

MAX_ENTRY: Final = 100_000

# It says which slot is to hold what.
_Edit = Callable[[Draft, Message], tuple[Slot, Entry | None]]


class Boxes:
    """Nothing is kept between calls, so the files are the whole truth."""

    def __init__(self, folder: Folder) -> None:
        self._shelf = folder.boxes
        self._editing = threading.Lock()

    def calls(self) -> dict[str, Call]:
        edits = {"set": _set, "check": _check, "add": _add, "remove": _remove, "drop": _drop}
        return {
            "box/list": self._list,
            "box/new": self._new,
            "box/upload": self._upload,
            "box/open": self._open,
            **{f"box/{name}": self._editor(edit) for name, edit in edits.items()},
        }

    def _list(self, request: Message) -> Message:
        return {
            "boxes": [_listed(name, path) for name, path in self._shelf.paths().items()],
            "games": [game for game in files.games() if shipped_estimates(game)],
        }

    def _new(self, request: Message) -> Message:
        game = files.game_called(required(request, "game"))
        return {"name": self._shelf.add(f"my {game}", files.as_toml(files.fresh(game)))}

    def _upload(self, request: Message) -> Message:
        name, table = uploaded(request)
        _, tree = files.taken_in(name, table)
        return {"name": self._shelf.add(name.rpartition(".")[0] or name, files.as_toml(tree))}

    def _open(self, request: Message) -> Message:
        with self._editing:
            draft = Draft(self._shelf.path(required(request, "name")))
        return views.frame(draft) | views.contents(draft)

    def _editor(self, edit: _Edit) -> Call:
        def call(request: Message) -> Message:
            with self._editing:
                draft = Draft(self._shelf.path(required(request, "name")))
                if required(request, "version") != draft.version:
                    raise LowlandsError("this box has been changed elsewhere: reload the page")
                slot, wanted = edit(draft, request)
                draft.change(slot, wanted)
            return views.contents(draft) | {"at": views.address(draft, slot)}

        return call


def _listed(name: str, path: Path) -> Message:
    listed: Message = {"name": name, "game": None}
    try:
        _, table = files.table_in(path)
        game = listed["game"] = files.game_of(table)
        return listed | Sources(game, files.whole(game, table)).progress
    except (LowlandsError, TypeError) as error:
        return listed | {"error": str(error)}


def _slot(draft: Draft, request: Message) -> tuple[Slot, int]:
    section = expect(required(request, "section"), str, "section")
    slots, index = draft.of(section), expect(required(request, "index"), int, "index")
    if not 0 <= index < len(slots):
        raise LowlandsError(f"there is no entry {shown(index)} in {shown(section)}")
    return slots[index], index


def _value(request: Message) -> Entry:
    """An entry without its source, which only `check` changes."""
    value = plain(expect(required(request, "value"), dict, "value"))
    if len(json.dumps(value)) > MAX_ENTRY:
        raise LowlandsError(f"value: longer than the limit of {MAX_ENTRY:,} bytes")
    files.as_toml(value)
    return {key: item for key, item in value.items() if loose(key) != "source"}


def _require_list(draft: Draft, section: str) -> None:
    if not draft.is_list(section):
        raise LowlandsError(f"{shown(section)} is not a list, so its entries are fixed")


def _set(draft: Draft, request: Message) -> tuple[Slot, Entry]:
    slot, _ = _slot(draft, request)
    before = slot.saved or slot.wanted or {}
    return slot, _value(request) | {key: before[key] for key in before if key == "source"}


def _check(draft: Draft, request: Message) -> tuple[Slot, Entry]:
    slot, index = _slot(draft, request)
    required(request, "checked")
    if slot.is_held or slot.saved is None:
        raise LowlandsError("this entry does not fit the set yet, so it cannot be checked")
    sources, is_checked = Sources(draft.game, draft.tree), flag(request, "checked")
    return slot, sources.marked(slot.section, index, slot.saved, is_checked=is_checked)


def _add(draft: Draft, request: Message) -> tuple[Slot, Entry]:
    """A new entry starts with values that nobody has held against the box."""
    section = expect(required(request, "section"), str, "section")
    _require_list(draft, section)
    return Slot(section, None, None), _value(request) | {"source": ESTIMATED}


def _remove(draft: Draft, request: Message) -> tuple[Slot, None]:
    slot, _ = _slot(draft, request)
    _require_list(draft, slot.section)
    return slot, None


def _drop(draft: Draft, request: Message) -> tuple[Slot, Entry | None]:
    slot, _ = _slot(draft, request)
    return slot, slot.saved
