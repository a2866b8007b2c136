"""Stopping a long search from another thread."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar

_cancel = ContextVar[threading.Event | None]("cancel", default=None)


@contextmanager
def cancelled_by(cancel: threading.Event | None) -> Iterator[None]:
    """Once the event is set, any search in this block raises CancelledError, within a fraction of a second."""
    token = _cancel.set(cancel or _cancel.get())
    try:
        stop_if_cancelled()
        yield
    finally:
        _cancel.reset(token)


def cancel_this_thread_by(cancel: threading.Event) -> None:
    """The same for all that a worker thread will do."""
    _cancel.set(cancel)


def stop_if_cancelled() -> None:
    if (cancel := _cancel.get()) and cancel.is_set():
        raise CancelledError
