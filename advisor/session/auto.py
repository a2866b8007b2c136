"""Lines in an app that sends cards up by itself."""

from __future__ import annotations

from collections.abc import Collection

from advisor.game.cards import Card
from advisor.game.moves import CardMove, Line, Move
from advisor.game.position import Position
from advisor.game.sending_up import SendingUp


def next_move(
    habit: SendingUp, position: Position, line: Line, kept: Collection[Card] = ()
) -> tuple[Move, Line] | None:
    """The app's move, or else the line's, and what is then left of the line."""
    if move := habit.move_in(position, kept):
        at = line.index(move) if move in line else len(line)
        return move, line[:at] + line[at + 1 :]
    return (line[0], line[1:]) if line else None


def part_that_works(habit: SendingUp, position: Position, line: Line, kept: Collection[Card] = ()) -> Line:
    """The whole line, unless a card that the app sends up spoils it: then the moves up to that one."""
    made, rest, first_extra, kept = list[Move](), position.up_to_new_card(line), 0, {*kept}
    while rest and (step := next_move(habit, position, rest, kept)):
        move, left = step
        if position.objection(move):
            return tuple(made[:first_extra])
        made.append(move)
        if not first_extra and (move != rest[0] or left == rest):
            first_extra = len(made)
        if position.shows_new_card(move):
            return line if move == line[-1] or not first_extra else tuple(made)
        if isinstance(move, CardMove) and position.is_home(move.card):
            kept.add(move.card)
        position, rest = position.play(move), left
    return line


def going_up(position: Position) -> Line | None:
    """The win, if it takes only sending each card up as it comes, and drawing."""
    line, idle = list[Move](), 0
    while not position.won:
        move = SendingUp("all").move_in(position) or position.next_click
        idle = 0 if isinstance(move, CardMove) else idle + 1
        if position.unknown_cards or position.objection(move) or idle > 2 * len(position.talon) + 2:
            return None
        line.append(move)
        position = position.play(move)
    return tuple(line)
