"""A game record: every attempt at a deal, and when each card became known."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from advisor.game.cards import Pile
from advisor.game.errors import Message, OptionError, RecordError
from advisor.game.goals import Goal
from advisor.game.moves import Move
from advisor.game.position import Position
from advisor.game.sending_up import BY_HAND, SendingUp
from advisor.game.stages import Namings, Stage

MOST_MOVES = 20_000
MOST_PARTS = 200


def too_many_moves() -> RecordError:
    return RecordError(Message("a record may hold {most} moves at most. Check that it is one game.", most=MOST_MOVES))


def too_many_parts() -> RecordError:
    return RecordError(
        Message("a record may hold {most} attempts and corrections at most. Go on in a new one.", most=MOST_PARTS)
    )


@dataclass(frozen=True, slots=True)
class RecordedMove:
    """A move, the cards it showed that the position did not name, and the author's mark and comment.

    `seen` has any other cards that became known before the next move, such as those of moves that were undone.
    """

    move: Move
    shown: Pile = ()
    mark: str = ""
    comment: str = ""
    seen: Namings = ()


class Origin(NamedTuple):
    """What a reader is to be told about a source: the text that was set aside, and the options that it overruled.

    In a picture, `draw_sign` is what points to the draw.
    """

    set_aside: tuple[str, ...] = ()
    overruled: tuple[str, ...] = ()
    draw_sign: Literal["fan", "counter"] | None = None


AS_TYPED = Origin()


@dataclass(frozen=True, slots=True)
class Record:
    """A game. With `stock_known`, the player knew from the start every stock card that `start` names.

    `seen` has the hidden cards that the player had seen before the first move. The assumptions of `start` are those
    still open after the last.

    A restart begins a new attempt, and `earlier_attempts` holds those before this one. Where a position was corrected
    and no moves explain how, a new part of the attempt begins, and `earlier` holds the parts before this one.
    """

    start: Position
    moves: tuple[RecordedMove, ...] = ()
    comment: str = ""
    stock_known: bool = False
    format: str = field(default="position", compare=False)  # What the start was read from.
    name: str = field(default="", compare=False)  # Its file's, sample's or deal's, if it has one.
    origin: Origin = field(default=AS_TYPED, compare=False)
    goal: Goal = "win"
    sends_up: SendingUp = BY_HAND
    seen: Namings = ()
    earlier: tuple[Record, ...] = ()
    earlier_attempts: tuple[Record, ...] = ()
    hinted: bool = False  # Whether the player has been given advice in this attempt, or before it.

    @property
    def parts(self) -> tuple[Record, ...]:
        """Of the last attempt."""
        return (*self.earlier, replace(self, earlier=(), earlier_attempts=()))

    @property
    def attempts(self) -> tuple[Record, ...]:
        return (*self.earlier_attempts, replace(self, earlier_attempts=()))

    @property
    def all_parts(self) -> list[Record]:
        return [part for attempt in self.attempts for part in attempt.parts]

    @property
    def move_count(self) -> int:
        """In all the attempts."""
        return len(self.moves) + sum(other.move_count for other in self.earlier + self.earlier_attempts)

    def attempt_number(self, asked: int | None = None) -> int:
        """From 1: the one asked for, or else the last with a move."""
        attempts = self.attempts
        if asked is None:
            return max((n for n, attempt in enumerate(attempts, 1) if attempt.moves or attempt.earlier), default=1)
        if not 1 <= asked <= len(attempts):
            raise OptionError(
                Message(
                    "this game has {count} attempt(s). Choose one with --attempt 1 to {count}.", count=len(attempts)
                )
            )
        return asked

    def stages(self) -> Iterator[Stage]:
        """The game before any move, and after each. Each names only the cards that were named by then."""
        stage = Stage.begin(self.start).naming(self.seen)
        yield stage
        for entry in self.moves:
            stage = stage.after(entry.move, entry.shown).naming(entry.seen)
            yield stage
