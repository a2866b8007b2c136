"""Beginning a new attempt or a new part of the record, and going back to the one before."""

from __future__ import annotations

from dataclasses import replace

from advisor.game.places import card_at, places_in
from advisor.game.position import Position
from advisor.game.records import MOST_PARTS, Record, too_many_parts
from advisor.game.stages import Namings
from advisor.game.what_if import with_draw
from advisor.session.in_progress import Game


def in_the_columns(seen: Namings) -> Namings:
    """Between parts of a record the stock's order is lost, but a face-down card still lies where it did."""
    return tuple((place, card) for place, card in seen if place.column)


def with_settings_of(game: Game, record: Record) -> Record:
    return replace(record, goal=game.record.goal, sends_up=game.record.sends_up)


def _check_room(record: Record) -> None:
    if len(record.all_parts) >= MOST_PARTS:
        raise too_many_parts()


def _face_down(part: Record) -> int:
    return part.start.face_down


def restarted(game: Game, start: Position | None = None) -> Game:
    """A new attempt, with every card that has been seen. `start` is for a game that was joined after its start."""
    record = game.record
    first, *later = [*map(Game.of, record.earlier), game]
    # A correction may have put a later position in place of this attempt's start.
    dealt = max((old.parts[0] for old in record.earlier_attempts), key=_face_down, default=first.record)
    if _face_down(dealt) > _face_down(first.record):
        first, later = Game.of(dealt), [first, *later]
    has_begun = bool(record.moves or later)
    if not (has_begun or start):
        return game
    _check_room(record)
    seen = first.seen
    if start or first.position.rules.draw != game.position.rules.draw:
        seen = in_the_columns(seen)
    start = start or first.record.start
    start = replace(
        with_draw(start, game.position.rules.draw),
        assumptions=replace(start.assumptions, draw=game.assumptions.draw, redeals=game.assumptions.redeals),
    )
    attempts = record.attempts if has_begun else record.earlier_attempts
    comment = "" if attempts else record.comment
    again = Game.of(
        replace(record, start=start, moves=(), comment=comment, seen=(), earlier=(), earlier_attempts=attempts)
    )
    for more in (seen, *(in_the_columns(part.seen) for part in later)):
        again = again.knowing(more)
    return again


def jumped(game: Game, position: Position) -> Game:
    """The game goes on from a position that no moves lead to. Those so far are kept as a part of the record."""
    record = game.record
    if record.moves:
        _check_room(record)
        record = replace(record, comment="", earlier=record.parts)
    seen = tuple(
        (place, card)
        for place in places_in(position)
        if (card := card_at(position, place)) and card in game.stage.seen
        if (place.depth < len(position.columns[place.column - 1].down) if place.column else not record.stock_known)
    )
    return Game.of(replace(record, start=position, moves=(), seen=tuple(sorted(seen))))


def one_back(game: Game) -> Game | None:
    """Before the last move, or else at the end of the part or the attempt before this one."""
    record, seen = game.record, in_the_columns(game.seen)
    if record.moves:
        return game.back_to(len(record.moves) - 1)
    if record.earlier:
        before = replace(record.earlier[-1], earlier=record.earlier[:-1], earlier_attempts=record.earlier_attempts)
    elif record.earlier_attempts:
        before = replace(record.earlier_attempts[-1], earlier_attempts=record.earlier_attempts[:-1])
        seen = game.seen if before.start == record.start else seen
    else:
        return None
    return Game.of(with_settings_of(game, before)).knowing(seen)
