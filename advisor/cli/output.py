"""The two consoles, JSON and batches."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar

from rich.console import Console
from rich.table import Table
from rich.text import Text

from advisor.cli.prose import Prose
from advisor.formats.files import LARGEST_INPUT, decode
from advisor.formats.reading import Loaded, Reading, parse_source
from advisor.game.errors import AdvisorError, printable
from advisor.words.language import phrase, say

# Markup is off throughout, so that users' text stays text. Only the terminal's own red, green and cyan are
# used, since each theme makes those readable on its background.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)


class HasJson(Protocol):
    def to_json(self) -> dict[str, Any]: ...


Result = TypeVar("Result", bound=HasJson)


def print_json(reply: Mapping[str, Any]) -> None:
    print(json.dumps(reply), flush=True)


def report(result: Result, as_json: bool, in_words: Callable[[Result], None]) -> None:
    if as_json:
        print_json(result.to_json())
    else:
        in_words(result)


def print_error(error: AdvisorError | str) -> None:
    words = error if isinstance(error, str) else phrase(error.message)
    err.print(Text.assemble((say("Error: "), "bold red"), words), soft_wrap=True)


def heading(text: str) -> None:
    out.print()
    show(Text(text, "bold"))


class _Columns(Table):
    def add_row(self, *cells: Any, **options: Any) -> None:
        *fixed, last = cells
        super().add_row(*fixed, _wrapping(last), **options)


def _wrapping(renderable: Any) -> Any:
    return Prose(renderable) if isinstance(renderable, str | Text) else renderable


def grid(*justify: str, gap: int = 1) -> Table:
    """A table with no lines, whose columns are justified "left" or "right". Only the last one wraps."""
    table = _Columns.grid(padding=(0, gap))
    for number, side in enumerate(justify, 1):
        wraps = number == len(justify)
        table.add_column(justify="right" if side == "right" else "left", no_wrap=not wraps, overflow="fold")
    return table


def height(renderable: Any) -> int:
    return len(out.render_lines(_wrapping(renderable), pad=False))


def show(renderable: Any, console: Console = out) -> None:
    """Print without the spaces that pad a table's lines, so that piped text stays clean."""
    for line in console.render_lines(_wrapping(renderable), pad=False):
        text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        text.rstrip()
        console.print(text, soft_wrap=True)


def safe(text: str) -> str:
    """A user's text, which may run over several lines, made harmless to the terminal."""
    return "\n".join(map(printable, text.splitlines()))


def answer_batch(reading: Reading, answer: Callable[[Loaded], Mapping[str, Any]]) -> None:
    stream = sys.stdin.buffer
    while line := stream.readline(LARGEST_INPUT + 1):
        try:
            reply = answer(parse_source(decode(line), reading))
        except AdvisorError as error:
            reply = {"error": phrase(error.message)}
        print_json(reply)
        while len(line) > LARGEST_INPUT and not line.endswith(b"\n"):
            line = stream.readline(LARGEST_INPUT + 1)
