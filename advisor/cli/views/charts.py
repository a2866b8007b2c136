"""Small charts made of text."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean

from rich.text import Text

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def buckets(count: int, width: int) -> list[range]:
    """Which of `count` values each column of a chart stands for."""
    columns = min(count, width)
    return [range(column * count // columns, (column + 1) * count // columns) for column in range(columns)]


def area_chart(values: Sequence[float], low: float, high: float, labels: str, height: int = 5, width: int = 68) -> Text:
    """Values from left to right. `labels` is the format of the axis' two figures."""
    means = [fmean(values[index] for index in bucket) for bucket in buckets(len(values), width)]
    levels = [round((mean - low) / ((high - low) or 1) * height * 8) for mean in means]
    rows = []
    for row in reversed(range(height)):
        label = format(high, labels) if row == height - 1 else format(low, labels) if row == 0 else ""
        bars = "".join(_EIGHTHS[min(max(level - 8 * row, 0), 8)] for level in levels)
        rows.append(Text.assemble(f"{label:>6} │", (bars.rstrip(), "cyan")))
    return Text("\n").join(rows)


def interval_bar(value: float, interval: tuple[float, float], low: float, high: float, width: int = 26) -> str:
    """A dot at the value on a line as long as its interval, with a mark at zero."""

    def place(figure: float) -> int:
        return round((figure - low) / ((high - low) or 1) * (width - 1))

    cells = [" "] * width
    cells[place(interval[0]) : place(interval[1]) + 1] = "─" * (place(interval[1]) - place(interval[0]) + 1)
    cells[place(0)] = "│"
    cells[min(max(place(value), 0), width - 1)] = "●"
    return "".join(cells)
