"""A box as the page gets it."""

import functools
import json
import shlex
from contextlib import suppress
from typing import Any

import lowlands
from lowlands._box import Entry
from lowlands._catalog import box_guide_to
from lowlands._messages import Message
from lowlands.web.boxes.draft import Draft, Slot
from lowlands.web.boxes.sources import Sources


def frame(draft: Draft) -> Message:
    """What no change alters."""
    guide, path = box_guide_to(draft.game), draft.path.absolute()
    weights = str(path.with_suffix(".weights"))
    train = ["lowlands", "train", weights, "--game", draft.game, "--components", str(path)]
    return {
        "game": draft.game,
        "title": lowlands.load(draft.game).title,
        "file": str(path),
        "train": shlex.join(train),
        "schema": lowlands.schema(f"{draft.game}/components"),
        "words": {key: word._asdict() for key, word in guide.words().items()},
        "grids": {
            key: grid._asdict() | {"brushes": [brush._asdict() for brush in grid.brushes]}
            for key, grid in guide.grids().items()
        },
    }


def contents(draft: Draft) -> Message:
    """The counts and the sources are those of the file, without what is held."""
    sources, faults = Sources(draft.game, draft.tree), draft.faults(draft.held)
    sections = dict.fromkeys(slot.section for slot in draft.slots)
    return sources.progress | {
        "version": draft.version,
        "unplayed": lowlands.components.unplayed(draft.tree),
        "entries": [
            _entry(draft, sources, slot, index)
            for section in sections
            for index, slot in enumerate(draft.of(section))
        ],
        "faults": [
            {
                "at": address(draft, slot) if slot else None,
                "field": ".".join(map(str, fault.keys)),
                "cause": fault.cause,
                "text": fault.text,
            }
            for slot, fault in faults
        ],
    }


def address(draft: Draft, slot: Slot) -> list[Any] | None:
    slots = draft.of(slot.section)
    return [slot.section, slots.index(slot)] if slot in slots else None


def _entry(draft: Draft, sources: Sources, slot: Slot, index: int) -> Message:
    is_held = slot.is_held
    shown = _held_look(draft, slot) if is_held else None
    return {
        "at": [slot.section, index],
        "value": slot.saved if slot.wanted is None else slot.wanted,
        "status": "held" if is_held else sources.status(slot.section, index),
        "is_removed": slot.wanted is None,
        "sources": sources.by_key(slot.section, index),
        "is_stale": is_held and shown is None,
        **(shown or _look(draft.game, slot.section, slot.saved)),
    }


def _held_look(draft: Draft, slot: Slot) -> Message | None:
    if not draft.is_sound(slot):
        return None
    # Only a set that loads is respelled, so this entry may be in words that the guide lacks.
    with suppress(LookupError, TypeError, ValueError, AttributeError):
        return _look(draft.game, slot.section, slot.wanted)
    return None


def _look(game: str, section: str, entry: Entry | None) -> Message:
    if entry is None:
        return {"picture": None, "brief": "", "sentences": {}}
    return _drawn(game, section, json.dumps(entry))


@functools.lru_cache(maxsize=512)
def _drawn(game: str, section: str, entry_as_json: str) -> Message:
    guide, entry = box_guide_to(game), json.loads(entry_as_json)
    return {
        "picture": guide.picture(section, entry),
        "brief": guide.brief(section, entry),
        "sentences": guide.sentences(section, entry),
    }
