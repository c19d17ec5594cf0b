"""Searches that run beside other work, and end at a time limit or when they are cancelled."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from lowlands.errors import LowlandsError

MAX_SEARCHES = 16


@contextmanager
def set_after(seconds: float, cancel: threading.Event) -> Iterator[None]:
    """0 seconds is no limit."""
    timer = threading.Timer(seconds, cancel.set)
    if seconds:
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


class Background:
    """Jobs by name, each on its own thread. Only one thread may call this."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, tuple[threading.Thread, threading.Event]] = {}
        # A job leaves this before it hands in its result, so its name is free by then.
        self._running: set[Hashable] = set()

    def start(self, name: Hashable, job: Callable[[threading.Event], Callable[[], None]]) -> None:
        """`job` takes the event that cancels it, and gives the call that hands in its result."""
        if name in self._running:
            raise LowlandsError("id: a search with this id is still running")
        if len(self._running) >= MAX_SEARCHES:
            raise LowlandsError(f"the limit is {MAX_SEARCHES} searches at once: cancel one first")
        if name in self._jobs:
            self._jobs[name][0].join()

        def run() -> None:
            hand_in = job(cancel)
            self._running.discard(name)
            hand_in()

        cancel, thread = threading.Event(), threading.Thread(target=run, daemon=True)
        self._jobs = {key: each for key, each in self._jobs.items() if each[0].is_alive()}
        self._jobs[name] = thread, cancel
        self._running.add(name)
        thread.start()

    def cancel(self, name: Hashable) -> bool:
        """Whether it was running. Its result has been handed in when this returns."""
        was_running = name in self._running
        if name in self._jobs:
            thread, cancel = self._jobs[name]
            cancel.set()
            thread.join()
        return was_running

    def finish(self, *, cancels: bool) -> None:
        for _, cancel in self._jobs.values() if cancels else ():
            cancel.set()
        for thread, _ in self._jobs.values():
            thread.join()
