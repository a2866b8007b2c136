"""Text that wraps well in Japanese too. Rich breaks only at spaces, or else in the middle of anything."""

from __future__ import annotations

import re

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.text import Text

_WIDE = "\u3000-\u9fff\uff00-\uffef"
OPENING, CLOSING = "（「『", "、。，．：；！？）」』ー・ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
# The smallest piece that stays on one line: a word, katakana too, or a wide character, with its punctuation.
_PIECE = re.compile(rf"\s*[{OPENING}]*(?:[^\s{_WIDE}]+|[ァ-ヴー]+\d*|\S)[{CLOSING}).,:;!?]*")


def _breaks(line: str, width: int) -> list[int]:
    breaks, used = [], 0
    for piece in _PIECE.finditer(line):
        if used and used + cell_len(piece[0]) > width:
            breaks.append(piece.end() - len(piece[0].lstrip()))
            used = cell_len(piece[0].lstrip())
        else:
            used += cell_len(piece[0])
    return breaks


class Prose:
    def __init__(self, text: str | Text) -> None:
        self.lines = Text.assemble(text).split(allow_blank=True)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self.lines:
            for part in line.divide(_breaks(line.plain, options.max_width)):
                part.rstrip()
                yield part

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(1, max(line.cell_len for line in self.lines))
