"""Errors, and the untranslated messages that they carry."""

from __future__ import annotations

import mmap
import re
import unicodedata
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Self

from advisor.game.cards import Card

if TYPE_CHECKING:
    from advisor.game.position import Position

LONGEST_QUOTE = 60
_BLANK = re.compile("FILLER|PATTERN BLANK|VARIATION SELECTOR|GRAPHEME JOINER")  # Letters and marks that print nothing.


def printable(text: str) -> str:
    """Text with control characters spelled out, so that a terminal shows them instead of obeying them."""
    if text.isprintable():
        return text
    return "".join(char.encode("unicode_escape").decode() if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    overrides_direction = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return overrides_direction or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")


def quoted(text: str) -> str:
    """A short piece of the user's input, to show in a message. A character that cannot be seen is named."""
    return "'" + "".join(map(_visible, text[:LONGEST_QUOTE])) + "…" * (len(text) > LONGEST_QUOTE) + "'"


def _visible(char: str) -> str:
    name = unicodedata.name(char, "")
    if unicodedata.category(char) in ("Cf", "Co", "Cn") or _BLANK.search(name):
        return f"<U+{ord(char):04X} {name}".rstrip() + ">"
    return char


class Message:
    """A sentence as data: an English template, which is also its gettext id, and the values it names."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def phrase(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.template).format_map({name: _spell(v, translate) for name, v in self.values.items()})

    def __str__(self) -> str:
        return self.phrase()

    def __repr__(self) -> str:
        return repr(self.phrase())


def _spell(value: object, translate: Callable[[str], str]) -> str:
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, Message):
        return value.phrase(translate)
    if isinstance(value, list | tuple) and not isinstance(value, Card):
        return " ".join(_spell(item, translate) for item in value)
    return printable(str(value))


class AdvisorError(ValueError):
    """Input that the advisor cannot use. The message names the place, the cause and the fix."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
        self.line: int | None = None
        self.position: Position | None = None

    def __str__(self) -> str:
        return str(self.message)

    def at(self, place: Message | str) -> Self:
        """The same error, with where it happened in front."""
        self.message = Message("{place}: {problem}", place=place, problem=self.message)
        return self

    def showing(self, position: Position) -> Self:
        self.position = position
        return self

    def on_line(self, line: int) -> Self:
        self.line = line
        return self.at(Message("line {number}", number=line))


class PositionError(AdvisorError):
    """A position or deal that cannot be read, or cannot occur."""


class UnknownCardsError(PositionError):
    """The job needs cards that the position does not name."""


class MoveError(AdvisorError):
    """Text that does not name a move."""


class IllegalMoveError(MoveError):
    """A move that the rules forbid in this position."""


class AmbiguousMoveError(MoveError):
    """Text that could mean more than one legal move."""


class RecordError(AdvisorError):
    """A game record that cannot be read or replayed."""


class WeightsError(AdvisorError):
    """A weights file or preset that cannot be used."""


class FileError(AdvisorError):
    """A file that is missing, too large, damaged, or in the way."""


class PictureError(PositionError):
    """A picture in which no Klondike position can be read."""


class OptionError(AdvisorError):
    """An option or argument outside its range."""


class ClusterError(OptionError):
    """A Dask cluster that cannot be reached or used, or that broke down."""


def one_of(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        problem = Message("unknown name {name}. Choose from: {known}.", name=repr(value), known=", ".join(choices))
        raise OptionError(problem).at(name)


def has_room(megabytes: int) -> bool:
    """Whether the system would grant this much more memory. None of it is touched."""
    try:
        mmap.mmap(-1, megabytes << 20).close()
    except (OSError, MemoryError):
        return False
    return True


def out_of_memory() -> OptionError:
    return OptionError(
        Message("there is not enough memory for this. Close other programs, or raise the limit (ulimit -v).")
    )
