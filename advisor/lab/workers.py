"""Where blocks of games run: on this machine's cores, or on a Dask cluster."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from advisor.advice.limits import within
from advisor.game.errors import Message, OptionError

T = TypeVar("T")
R = TypeVar("R")

MOST_JOBS = 256
CONNECT_SECONDS = 10
_thread = threading.local()


def stop_if_abandoned() -> None:
    """Lets a long task end early once nobody is waiting for it."""
    if (abandoned := getattr(_thread, "abandoned", None)) and abandoned.is_set():
        raise CancelledError


def wait_for(future: Future[R]) -> R:
    """The result. On Windows, Ctrl-C cannot break into a wait on a lock, so this waits a moment at a time."""
    while not wait([future], timeout=0.2).done and not future.cancelled():
        pass
    return future.result()


@dataclass(frozen=True, slots=True)
class Workers:
    executor: Executor
    size: int

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Results in order. Only a few tasks are ever waiting, so memory does not grow with their number."""
        waiting: deque[Future[R]] = deque()
        try:
            for task in tasks:
                waiting.append(self.executor.submit(function, task))
                if len(waiting) > 16 * self.size:
                    yield wait_for(waiting.popleft())
            while waiting:
                yield wait_for(waiting.popleft())
        finally:
            for future in waiting:
                future.cancel()


@contextmanager
def open_workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """Threads are enough on one machine, since the engine runs without the interpreter lock."""
    if jobs is not None:
        within("jobs", jobs, 1, MOST_JOBS)
    if scheduler is not None:
        with _cluster(scheduler) as workers:
            yield workers
        return
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    abandoned = threading.Event()
    with ThreadPoolExecutor(jobs or cores, initializer=setattr, initargs=(_thread, "abandoned", abandoned)) as pool:
        try:
            yield Workers(pool, jobs or cores)
        finally:
            abandoned.set()
            pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise OptionError(
            Message("--scheduler needs Dask. From the project's folder, run: pip install '.[cluster]'")
        ) from None
    try:
        client = Client(address or "?", timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise OptionError(
            Message(
                "no Dask scheduler answers at {address}. Start one with 'dask scheduler', and give the address that "
                "it prints.",
                address=address,
            )
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise OptionError(
                Message("the scheduler has no workers. Start some with 'dask worker {address}'.", address=address)
            ) from None
        yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()))
