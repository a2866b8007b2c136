"""Progress on standard error: a bar on a terminal, and a line now and then in a log."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from advisor.cli.output import err

FIRST_LINE_SECONDS, LINE_SECONDS = 2, 15

Update = Callable[..., None]
"""Takes the work done and, optionally, a remark."""


@contextmanager
def progress_bar(title: str, total: float | None = None) -> Iterator[Update]:
    if not err.is_terminal:
        yield _log_lines(title, total)
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    remarks = TextColumn("{task.fields[remark]}", markup=False)
    columns = TextColumn(title, markup=False), BarColumn(20), TaskProgressColumn(), TimeElapsedColumn(), remarks
    with Progress(*columns, console=err, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=total, remark="")
        yield lambda done, remark="": bar.update(task, completed=done, remark=remark)


def _log_lines(title: str, total: float | None) -> Update:
    due = time.monotonic() + FIRST_LINE_SECONDS

    def update(done: float, remark: str = "") -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + LINE_SECONDS
            err.print(" ".join(filter(None, (f"{title}:", f"{done / total:.0%}" if total else "", remark))))

    return update
