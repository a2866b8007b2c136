"""Progress on standard error: a bar on a terminal, and a line now and then in a log."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from advisor.cli.output import err

if TYPE_CHECKING:
    from rich.progress import Progress

FIRST_LINE_SECONDS, LINE_SECONDS = 2, 15

Update = Callable[..., None]
"""Takes the work done and, optionally, a remark."""


@contextmanager
def progress_bar(title: str, total: float | None = None) -> Iterator[Update]:
    if not err.is_terminal:
        yield _log_lines(title, total)
        return
    bars = _bars()
    task = bars.add_task(title, total=total, remark="")
    bars.start()
    try:
        yield lambda done, remark="": bars.update(task, completed=done, remark=remark)
    finally:
        if len(bars.tasks) == 1:
            bars.stop()
        bars.remove_task(task)


@cache
def _bars() -> Progress:
    """One display for all, since compiling may begin in the middle of other work."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    title, remark = (TextColumn(text, markup=False) for text in ("{task.description}", "{task.fields[remark]}"))
    columns = title, BarColumn(20), TaskProgressColumn(), TimeElapsedColumn(), remark
    return Progress(*columns, console=err, transient=True, redirect_stdout=False)


def _log_lines(title: str, total: float | None) -> Update:
    due = time.monotonic() + FIRST_LINE_SECONDS

    def update(done: float, remark: str = "") -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + LINE_SECONDS
            err.print(" ".join(filter(None, (f"{title}:", f"{done / total:.0%}" if total else "", remark))))

    return update
