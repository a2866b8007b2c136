"""Tells the player why the engine is keeping them waiting. The engine reports that through `logging`."""

from __future__ import annotations

import logging
from contextlib import ExitStack
from typing import cast

from advisor.cli.output import err, show
from advisor.cli.views.progress import Update, progress_bar
from advisor.words.language import say


class _Compiling(logging.Handler):
    """A record holds the kernels done and their total. One with neither marks the end."""

    def __init__(self) -> None:
        super().__init__()
        self.display = ExitStack()
        self.update: Update | None = None

    def emit(self, record: logging.LogRecord) -> None:
        if not record.args:
            self.display.close()
            self.update = None
            return
        done, total = cast("tuple[int, int]", record.args)
        if not self.update:
            err.print(
                say("Compiling the engine. It is saved for next time.")
                if record.__dict__["saving"]
                else say("Compiling the engine. To save it for next time, set ADVISOR_CACHE to a writable folder.")
            )
            self.update = self.display.enter_context(progress_bar(say("Compiling"), total))
        self.update(done, say("{done} of {total} parts", done=done, total=total))


class _HandingOver(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        show(say("This position needs a long search, so the compiled engine takes over."), err)


class _NoWorkers(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        (seconds,) = cast("tuple[int]", record.args)
        show(say("The scheduler has no workers. Waiting up to {seconds} seconds for one.", seconds=seconds), err)


def show_waits() -> None:
    for name, handler in {"compiling": _Compiling(), "planning": _HandingOver(), "cluster": _NoWorkers()}.items():
        logger = logging.getLogger(f"advisor.{name}")
        logger.setLevel(logging.INFO)
        logger.handlers = [handler]
