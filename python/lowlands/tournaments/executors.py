"""Where games are played: in the caller's executor, in new processes or on a Dask cluster."""

from __future__ import annotations

import itertools
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar
from weakref import WeakSet

from lowlands import _checks
from lowlands.bots import summary
from lowlands.errors import LowlandsError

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
