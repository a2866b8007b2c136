"""Where blocks of games run: this machine's cores."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from advisor.advice.limits import within
from advisor.engine import cancel_this_thread_by, one_blas_thread
from advisor.game.errors import has_room, out_of_memory

T = TypeVar("T")
R = TypeVar("R")

MOST_JOBS = 256
THREAD_MEGABYTES = 64  # A thread that starts with no room ends the process.


@dataclass(slots=True)
class Workers:
    executor: Executor
    size: int

    def starter(self, function: Callable[[T], R]) -> Callable[[T], Future[R]]:
        """What sets the function to work on one task."""
        return lambda task: self.executor.submit(function, task)

    def watch(self) -> None:
        """Raises an error if the work can no longer be done."""

    def wait_for(self, future: Future[R]) -> R:
        """The result. On Windows, Ctrl-C cannot break into a wait on a lock, so this waits a moment at a time."""
        while not wait([future], timeout=0.2).done and not future.cancelled():
            self.watch()
        return future.result()

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Results in order. Only a few tasks are ever waiting, so memory does not grow with their number."""
        waiting: deque[Future[R]] = deque()
        if not has_room(THREAD_MEGABYTES):
            raise out_of_memory()
        start = self.starter(function)
        try:
            for task in tasks:
                waiting.append(start(task))
                if len(waiting) > 16 * self.size:
                    yield self.wait_for(waiting.popleft())
            while waiting:
                yield self.wait_for(waiting.popleft())
        finally:
            for future in waiting:
                future.cancel()


@contextmanager
def open_workers(jobs: int | None = None) -> Iterator[Workers]:
    """Threads are enough on one machine, since the engine runs without the interpreter lock."""
    if jobs is not None:
        within("jobs", jobs, 1, MOST_JOBS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    abandoned = threading.Event()
    with (
        one_blas_thread(),
        ThreadPoolExecutor(jobs or cores, initializer=cancel_this_thread_by, initargs=(abandoned,)) as pool,
    ):
        try:
            yield Workers(pool, jobs or cores)
        finally:
            abandoned.set()
            pool.shutdown(cancel_futures=True)
