"""Running blocks of games on a Dask cluster, whose machines may fail or hold other code."""

from __future__ import annotations

import hashlib
import logging
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import advisor
from advisor.game.errors import ClusterError, Message, OptionError
from advisor.lab.workers import R, T, Workers, open_workers

CONNECT_SECONDS = 10
WORKER_SECONDS = 15  # Long enough for Dask to restart a worker that has died.
WATCH_SECONDS = 1

log = logging.getLogger("advisor.cluster")
# Read on import, since an upgrade changes the files under a running worker, and not its code.
_SOURCES = (path.read_text("utf-8") for path in sorted(Path(advisor.__file__).parent.rglob("*.py"), key=Path.as_posix))
_DIGEST = hashlib.sha256("".join(_SOURCES).encode()).hexdigest()


def build() -> str:
    """The version alone would not tell two checkouts apart."""
    return f"{advisor.__version__}+{_DIGEST[:8]}"


def _guard(expected: str) -> Callable[..., tuple[str | None, Any]]:
    """A task that gives the worker's build, and the job's result if that build is ours.

    Dask sends a nested function whole, and the job goes as bytes, so this runs on a machine with any version or none.
    """

    def advisor_block(function: bytes | None = None, task: bytes = b"") -> tuple[str | None, Any]:
        try:
            from advisor.lab.cluster import build
        except ImportError:
            return None, None
        return build(), pickle.loads(function)(pickle.loads(task)) if function and build() == expected else None

    return advisor_block


class Cluster(Workers):
    def __init__(self, client: Any, address: str) -> None:
        super().__init__(client.get_executor(pure=False), 0)
        self._client, self._address, self._task = client, address, _guard(build())
        self._watched_at = time.monotonic()
        self._await_workers()
        with self._asking():
            for their_build, _ in client.run(self._task, callback_timeout=6 * CONNECT_SECONDS).values():
                self._check_build(their_build)

    def starter(self, function: Callable[[T], R]) -> Callable[[T], Future[Any]]:
        # The function may hold a net of 4 MB. As a task's result it goes to each worker once, and outlives any of them.
        with self._asking():
            parcel = self._client.submit(bytes, pickle.dumps(function), pure=False)

        def start(task: T) -> Future[Any]:
            try:
                with self._asking():
                    return self.executor.submit(self._task, parcel, pickle.dumps(task))
            except ClusterError as error:  # It waits its turn, so that the results before it are kept.
                failed: Future[Any] = Future()
                failed.set_exception(error)
                return failed

        return start

    def wait_for(self, future: Future[Any]) -> Any:
        from distributed import KilledWorker

        try:
            their_build, result = super().wait_for(future)
        except CancelledError:  # Dask cancels every task when it loses the scheduler.
            raise self._lost() from None
        except KilledWorker:
            problem = Message("one block of games killed several workers. Check their logs, and their memory limit.")
            raise ClusterError(problem) from None
        self._check_build(their_build)  # A worker may have joined since the start.
        return result

    def watch(self) -> None:
        """Dask itself would wait for ever, for a worker or for a scheduler that has hung."""
        if time.monotonic() > self._watched_at + WATCH_SECONDS:
            self._await_workers()
            self._watched_at = time.monotonic()

    def _threads(self) -> int:
        with self._asking():
            return sum(self._client.nthreads(callback_timeout=CONNECT_SECONDS).values())

    def _await_workers(self) -> None:
        deadline = time.monotonic() + WORKER_SECONDS
        if not (threads := self._threads()):
            log.warning("the scheduler has no workers; waiting up to %d seconds for one", WORKER_SECONDS)
        while not threads:
            if time.monotonic() > deadline:
                raise ClusterError(
                    Message(
                        "the scheduler has no workers. Start some with 'dask worker {address}'.", address=self._address
                    )
                )
            time.sleep(0.2)
            threads = self._threads()
        self.size = threads

    @contextmanager
    def _asking(self) -> Iterator[None]:
        """A client that has lost its scheduler raises errors of many kinds, some of them bare Exceptions."""
        try:
            yield
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise self._lost() from None

    def _lost(self) -> ClusterError:
        return ClusterError(
            Message("the Dask scheduler at {address} stopped answering. Start it again.", address=self._address)
        )

    def _check_build(self, theirs: str | None) -> None:
        if theirs != build():
            raise ClusterError(
                Message(
                    "a worker has another version of the advisor ({theirs}) than this machine ({ours}). Install the "
                    "same one everywhere, and restart the workers.",
                    theirs=theirs or Message("an older one, or none"),
                    ours=build(),
                )
            )


@contextmanager
def open_cluster_or_cores(scheduler: str | None, jobs: int | None) -> Iterator[Workers]:
    if scheduler is None:
        with open_workers(jobs) as workers:
            yield workers
        return
    try:
        from distributed import Client
    except ImportError:
        raise OptionError(
            Message("--scheduler needs Dask. From the project's folder, run: pip install '.[cluster]'")
        ) from None
    try:
        client = Client(scheduler or "?", timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise ClusterError(
            Message(
                "no Dask scheduler answers at {address}. Start one with 'dask scheduler', and give the address that "
                "it prints.",
                address=scheduler,
            )
        ) from None
    try:
        yield Cluster(client, scheduler)
    finally:
        with suppress(TimeoutError):  # A scheduler that has hung does not say goodbye.
            client.close(timeout=2)
