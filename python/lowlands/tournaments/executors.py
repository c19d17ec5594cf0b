"""Where games are played: in the caller's executor, in new processes or on a Dask cluster."""

import dataclasses
import functools
import itertools
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar
from weakref import WeakSet

import cloudpickle

from lowlands import _checks
from lowlands.bots import resolve, summary
from lowlands.errors import LowlandsError
from lowlands.tournaments.playing import Played, play_games
from lowlands.tournaments.schedule import Schedule

MAX_WORKERS = 256
_CONNECT_SECONDS = 10
_SENDING_SECONDS = 0.2

_T = TypeVar("_T")
_dismissed = threading.Event()


def chosen(
    executor: Executor | None, workers: int, scheduler: str | None
) -> AbstractContextManager[Executor | None]:
    """Checks the choice now and starts it on entry. None stands for this thread."""
    workers = _checks.integer(workers, "workers", 1, MAX_WORKERS)
    if (executor is not None) + (workers > 1) + (scheduler is not None) > 1:
        raise LowlandsError("give only one of workers, a scheduler and an executor")
    if isinstance(executor, Executor):
        return _Borrowed(executor)
    if executor is not None:
        raise TypeError(f"expected a concurrent.futures.Executor, not {type(executor).__name__}")
    if scheduler is None:
        return _processes(workers) if workers > 1 else nullcontext()
    if not isinstance(scheduler, str):
        raise TypeError(f"a scheduler's address must be a str, not {type(scheduler).__name__}")
    if not scheduler.strip():
        raise LowlandsError("the scheduler's address is empty")
    return _dask(scheduler.strip())


def dispatcher(executor: Executor, schedule: Schedule) -> Callable[[list[int]], Future[Played]]:
    """A function that has the executor play the games of these numbers."""
    parcel: Any = _Parcel(schedule)
    if isinstance(executor, _Pool):
        parcel = parcel.packed
    elif isinstance(executor, _Cluster):
        parcel = executor.share(parcel.packed)
    return lambda numbers: executor.submit(_play, parcel, numbers)


class _Parcel:
    """A schedule that is pickled once, and only if it leaves this process. It arrives as bytes."""

    def __init__(self, schedule: Schedule) -> None:
        self.schedule = schedule

    @functools.cached_property
    def packed(self) -> bytes:
        # A worker has a `__main__` of its own, in which it would not find the bot.
        entrants = tuple(
            resolve(each) if isinstance(each, str) and "__main__:" in each else each
            for each in self.schedule.entrants
        )
        with suppress(Exception):
            return _pickled(dataclasses.replace(self.schedule, entrants=entrants))
        for name, entrant in zip(self.schedule.settings["bots"], entrants, strict=True):
            try:
                _pickled(entrant)
            except Exception as error:
                raise LowlandsError(
                    f"the bot {name} cannot be pickled: {summary(error)}"
                ) from error
        return _pickled(self.schedule)

    def __reduce__(self) -> tuple[Any, ...]:
        return bytes, (self.packed,)


def _pickled(value: object) -> bytes:
    """A notebook's class travels whole. A script's goes by name if its globals cannot travel."""
    try:
        return bytes(cloudpickle.dumps(value))
    except Exception:
        if not hasattr(sys.modules["__main__"], "__file__"):
            raise
        return pickle.dumps(value)


def _play(parcel: _Parcel | bytes, numbers: Sequence[int]) -> Played:
    """Each task unpickles bots of its own, so the threads of a Dask worker share none."""
    schedule = pickle.loads(parcel) if isinstance(parcel, bytes) else parcel.schedule
    return play_games(schedule, numbers)


class _Borrowed(Executor):
    """Someone else's executor. Shutting this down withdraws our tasks and leaves it running."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._futures: WeakSet[Future[Any]] = WeakSet()

    def submit(self, task: Callable[..., _T], /, *args: Any, **kwargs: Any) -> Future[_T]:
        future = self._executor.submit(task, *args, **kwargs)
        self._futures.add(future)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for future in list(self._futures):
            future.cancel()


class _Cluster(Executor):
    """Dask's own executor would take tasks in any order, and withdraw them one by one."""

    def __init__(self, client: Any) -> None:
        self._client, self._priorities = client, itertools.count(0, -1)

    def submit(self, task: Callable[..., _T], /, *args: Any, **kwargs: Any) -> Future[_T]:
        # A Dask future has all that a tournament uses of the standard one.
        future: Future[_T] = self._client.submit(
            task, *args, **kwargs, pure=False, priority=next(self._priorities)
        )
        return future

    def share(self, data: bytes) -> Future[bytes]:
        """As a task's result, which Dask makes again if a worker dies. Scattered data is lost."""
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self.submit(bytes, data)


class _Pool(ProcessPoolExecutor):
    def submit(self, task: Callable[..., _T], /, *args: Any, **kwargs: Any) -> Future[_T]:
        return super().submit(_unless_dismissed, task, *args, **kwargs)


def _unless_dismissed(task: Callable[..., _T], /, *args: Any, **kwargs: Any) -> _T:
    """A worker that ended halfway through sending a result would leave the pool waiting."""
    result = task(*args, **kwargs)
    if _dismissed.is_set():
        os._exit(0)
    return result


def _follow(lifeline: Connection) -> None:
    """In a worker: leave Ctrl-C to the parent, and end as soon as it lets go or is killed."""

    def watch() -> None:
        lifeline.poll(None)
        _dismissed.set()
        time.sleep(_SENDING_SECONDS)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _processes(workers: int) -> Iterator[Executor]:
    # Forking would copy locks that Arrow's and the progress bar's threads may hold.
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = _Pool(workers, context, initializer=_follow, initargs=(lifeline,))
    try:
        yield pool
    except BaseException:
        held.close()
        raise
    finally:
        pool.shutdown()
        held.close()
        lifeline.close()


@contextmanager
def _dask(address: str) -> Iterator[Executor]:
    distributed = _checks.require_extra("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise LowlandsError(f"no Dask scheduler answers at {address}: {summary(error)}") from None
    try:
        yield _Cluster(client)
    finally:
        # This withdraws our tasks. If the scheduler has gone, that is already being reported.
        with suppress(OSError, RuntimeError):
            client.close(_CONNECT_SECONDS)
