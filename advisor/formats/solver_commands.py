"""A pasted command line of Klondike-Solver, KSolve or MinimalKlondike."""

from __future__ import annotations

import re

from advisor.formats.margins import Margin
from advisor.game.errors import Message, PositionError, quoted

_DASH = r"(?<!\S)(?:/|--?)"
_PROGRAM = r"(?:\.exe|klondike[\w-]{0,20}|ksolve\w{0,20})\"?(?= )"
_COMMAND = re.compile(rf"(?i){_DASH}(?:D|DECK|DC|DRAW)[ =]+\"?[0-9]|{_PROGRAM}.{{0,200}}[0-9]{{12}}")
_UP_TO_THE_PROGRAM = re.compile(rf"(?i)^[$>] |^.{{0,300}}{_PROGRAM}")
_FLAG = re.compile(rf"(?i){_DASH}([A-Z]+)(?![^\s=])(?:[ =]+([0-9]{{1,10}}|\"[^\"0-9]*\")(?!\S))?")


def is_command(line: str) -> bool:
    return bool(_COMMAND.search(line))


def without_command(line: str, margin: Margin) -> str:
    """What is left of a line of the command once its program and its flags have been read: the deck, if anything."""

    def read(flag: re.Match[str]) -> str:
        name, value = flag[1].upper(), flag[2] or ""
        # -D is MinimalKlondike's draw, and the others' deck.
        if name in ("DC", "DRAW") or (name == "D" and 0 < len(value) < 3):
            margin.state("draw", value)
        elif name in ("D", "DECK"):
            return value
        elif name == "M" and value.startswith('"'):
            raise PositionError(
                Message("{flag} plays moves first. Give them to 'advisor replay' with --moves.", flag=quoted(flag[0]))
            )
        else:
            margin.marks.append(flag[0])
        return ""

    line = _UP_TO_THE_PROGRAM.sub("", line)
    if (first := _FLAG.search(line)) and not re.search("[0-9]{12}", lead := line[: first.start()]):
        margin.read_title(lead)  # A program that has been renamed.
        line = line[first.start() :]
    return _FLAG.sub(read, line).strip(" =\"'")
