"""Getting the picture reader and the engine ready, while the server already answers."""

from __future__ import annotations

import threading
from importlib import import_module

from advisor import engine
from advisor.advice.hint.adviser import warm_up


class Warming:
    def __init__(self) -> None:
        self._done = threading.Event()

    @property
    def is_ready(self) -> bool:
        return self._done.is_set()

    def start(self) -> None:
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        try:
            import_module("advisor.vision.table")
            engine.compile_apart()
            warm_up(think=True)
        finally:  # Whatever failed will fail again in a request, which can tell of it.
            self._done.set()

    def wait(self) -> None:
        while not self._done.wait(0.1):
            engine.stop_if_cancelled()
