"""The searches behind bots, hints and reviews. Each is limited in time, and so is their number."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

import lowlands
from lowlands import _judging
from lowlands._background import set_after
from lowlands._messages import Message
from lowlands.errors import LowlandsError
from lowlands.web import scenes

MOVE_SECONDS: Final = 3
REVIEW_SECONDS: Final = 60
# Far fewer than the threads that answer requests, so one of those is always free.
MAX_SEARCHES: Final = 8
_HINTS: Final = 4
# The best turns are often one plan with small changes.
_HINTS_OF_PLAN: Final = 2

_searches = threading.BoundedSemaphore(MAX_SEARCHES)


@contextmanager
def searching(seconds: float) -> Iterator[threading.Event]:
    """Gives the event that ends the search."""
    if not _searches.acquire(blocking=False):
        raise LowlandsError(f"{MAX_SEARCHES} searches are running already: try again in a moment")
    cancel = threading.Event()
    try:
        with set_after(seconds, cancel):
            yield cancel
    finally:
        _searches.release()


def hints(view: lowlands.View[Any], names: Sequence[str], weights: Path | None) -> Message:
    """The best whole turns, each with the board that it leaves."""
    expert = lowlands.NativeBot("expert" if weights is None else f"expert:weights={weights}")
    with searching(MOVE_SECONDS) as cancel:
        turns = expert.search(view, cancel=cancel).turns
    start = view.sample(chance="explicit")
    found: dict[tuple[str, ...], Message] = {}
    for line, chance, score, _ in turns:
        words = tuple(_judging.told(view, line, names))
        alike = sum(hint["line"][0] == line[0] for hint in found.values())
        if words in found or alike == _HINTS_OF_PLAN:
            continue
        found[words] = {
            "line": line,
            "words": words,
            "chance": chance,
            "score": score,
            "picture": scenes.picture(_judging.after(start, line).view(view.seat), names),
            "marks": scenes.marks(_events(start, line)),
        }
        if len(found) == _HINTS:
            break
    return {"turns": list(found.values())}


def _events(start: lowlands.State[Any], line: Sequence[int]) -> list[list[lowlands.EventInfo]]:
    state, events = start.copy(), []
    for move in line:
        if not state.is_legal(move):
            break
        events.append(state.event_info(move, start.current_player))
        state.apply(move)
    return events
