"""A box that is being edited.

Its component file only ever takes changes with which it loads. The others are held in a draft
beside it, and go in as soon as they fit, alone or together.
"""

import hashlib
import json
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from lowlands import _saved
from lowlands._box import Entry
from lowlands._files import faults_at, read_table, write_atomically
from lowlands.errors import LowlandsError
from lowlands.web.boxes import files
from lowlands.web.boxes.checking import Fault, Tree, accepted, faults_of
from lowlands.web.folder import Shelf

NOT_ENTRIES = ("set", "source", "note")
# Each held change costs a few loads at every keystroke.
MOST_HELD = 32
_FORMAT, _VERSION = "lowlands-draft", 1


@dataclass(eq=False)
class Slot:
    """An entry as the file has it and as the owner wants it. None is an entry that is not there."""

    section: str
    saved: Entry | None
    wanted: Entry | None

    @property
    def is_held(self) -> bool:
        # Python takes True for 1, and the core does not.
        return json.dumps(self.saved, sort_keys=True) != json.dumps(self.wanted, sort_keys=True)


class Draft:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._held_path = path.with_suffix(".draft")
        self._data, table = files.table_in(path)
        self.game, self.tree = files.taken_in(path.name, table)
        self.slots = [
            Slot(section, entry, entry)
            for section in self.tree
            if section not in NOT_ENTRIES
            for entry in self._entries(section)
        ]
        if self._held_path.is_file():
            draft = read_table(self._held_path, LowlandsError)
            with faults_at(self._held_path.name):
                _saved.require_at_most(draft.get("version", _VERSION), _VERSION, "version")
            self._take_up(draft.get("held"))

    def _take_up(self, changes: object) -> None:
        """A change is dropped if the file no longer has the entry that it was made to."""
        if not isinstance(changes, list) or len(changes) > MOST_HELD:
            raise LowlandsError(f"{self._held_path.name} is damaged: delete it")
        for change in changes:
            match change:
                case [str(section), None, dict(wanted)] if self.is_list(section):
                    if wanted not in self.tree[section]:
                        self.slots.append(Slot(section, None, wanted))
                case [str(section), dict(saved), dict() | None as wanted]:
                    for slot in self.of(section):
                        if slot.saved == saved and (wanted is not None or self.is_list(section)):
                            slot.wanted = wanted

    def is_list(self, section: str) -> bool:
        return section not in NOT_ENTRIES and isinstance(self.tree.get(section), list)

    def _entries(self, section: str) -> list[Entry]:
        return list(self.tree[section]) if self.is_list(section) else [self.tree[section]]

    def of(self, section: str) -> list[Slot]:
        """Those in the file come first, so a slot's index here is also its index there."""
        return [slot for slot in self.slots if slot.section == section]

    @property
    def held(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.is_held]

    @property
    def version(self) -> str:
        """It differs after any change, so a page that is out of date cannot overwrite one."""
        held = json.dumps([vars(slot) for slot in self.held], sort_keys=True)
        return hashlib.blake2s(self._data + held.encode(), digest_size=8).hexdigest()

    def _present(self, section: str, changed: Collection[Slot]) -> dict[Slot, Entry]:
        entries = {
            slot: slot.wanted if slot in changed else slot.saved for slot in self.of(section)
        }
        return {slot: entry for slot, entry in entries.items() if entry is not None}

    def _with(self, changed: Collection[Slot]) -> Tree:
        tree = dict(self.tree)
        for section in {slot.section for slot in changed}:
            entries = list(self._present(section, changed).values())
            tree[section] = entries if self.is_list(section) else entries[0]
        return tree

    def faults(self, changed: Collection[Slot]) -> list[tuple[Slot | None, Fault]]:
        """What is wrong with these changes. A fault in one entry has the keys within that entry."""
        found: list[tuple[Slot | None, Fault]] = []
        for fault in faults_of(self.game, self._with(changed)) if changed else ():
            match fault.keys:
                case (str(section), int(index), *keys) if self.is_list(section):
                    slot = list(self._present(section, changed))[index]
                    found.append((slot, fault._replace(keys=tuple(keys))))
                case (str(section), *keys) if self.of(section) and not self.is_list(section):
                    found.append((self.of(section)[0], fault._replace(keys=tuple(keys))))
                case _:
                    found.append((None, fault))
        return found

    def is_sound(self, slot: Slot) -> bool:
        """Whether only its name, or the rest of the set, is against the wanted entry."""
        if slot.wanted is None:
            return False
        if not self.is_list(slot.section):
            return all(at is not slot and fault.keys for at, fault in self.faults([slot]))
        # The core's path to an entry with a bad name cannot be followed, so it is tried nameless.
        tree = self.tree | {slot.section: [slot.wanted | {"name": ""}]}
        inside = [fault.keys for fault in faults_of(self.game, tree)]
        return all(
            keys and (keys[:2] != (slot.section, 0) or keys[2:] == ("name",)) for keys in inside
        )

    def _fitting(self, edited: Slot) -> list[Slot]:
        """Held changes with which the file loads: all, or else all that the core does not blame."""
        changes = self.held
        while faults := self.faults(changes):
            blamed = {slot for slot, _ in faults}
            if blamed.isdisjoint(changes):
                # A limit on a whole list blames no entry, so each is left out in turn.
                fewer = ([slot for slot in changes if slot is not out] for out in changes)
                changes = next((some for some in fewer if some and not self.faults(some)), [])
                break
            changes = [slot for slot in changes if slot not in blamed]
        # An entry is also blamed when a held one has taken its name.
        is_alone_worth_trying = not changes and edited.is_held and len(self.held) > 1
        return [edited] if is_alone_worth_trying and not self.faults([edited]) else changes

    def change(self, edited: Slot, wanted: Entry | None) -> None:
        """Want another entry in a slot, which may be a new one, and save all that can be saved."""
        edited.wanted = wanted
        if edited not in self.slots:
            self.slots.append(edited)
        tree = self.tree
        while fitting := self._fitting(edited):
            self.tree = accepted(self.game, self._with(fitting))
            self._settle(fitting)
        self._settle([])
        held = [[slot.section, slot.saved, slot.wanted] for slot in self.held]
        if len(held) > MOST_HELD:
            raise LowlandsError(f"{MOST_HELD} changes do not fit yet: put one of them right first")
        if self.tree != tree:
            self._write(files.as_toml(self.tree), was=files.as_toml(tree))
        # The file goes first. After a kill here, the old draft's saved changes match no entry.
        if held:
            draft = {"format": _FORMAT, "version": _VERSION, "held": held}
            write_atomically(self._held_path, json.dumps(draft))
        else:
            self._held_path.unlink(missing_ok=True)

    def _settle(self, saved: Collection[Slot]) -> None:
        for section in {slot.section for slot in saved}:
            entries = dict(zip(self._present(section, saved), self._entries(section), strict=True))
            for slot in self.of(section):
                if slot in saved:
                    slot.saved = slot.wanted = entries.get(slot)
        kept = (slot for slot in self.slots if (slot.saved, slot.wanted) != (None, None))
        self.slots = sorted(kept, key=lambda slot: slot.saved is None)

    def _write(self, data: bytes, was: bytes) -> None:
        """A file that someone has typed has comments and a layout, which a copy preserves."""
        if self._data != was:
            Shelf(self.path.parent, ".bak", "copy").add(self.path.stem, self._data)
        write_atomically(self.path, data)
        self._data = data
