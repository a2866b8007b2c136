"""Giving a card that was typed or read wrongly its right name, all through the record."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from advisor.formats.doubt_answers import settled
from advisor.game.assumptions import Doubt
from advisor.game.cards import Card
from advisor.game.checks import check
from advisor.game.errors import AdvisorError, Message, PositionError
from advisor.game.moves import CardMove, Move
from advisor.game.places import swapped
from advisor.game.records import Record, RecordedMove
from advisor.game.stages import Namings
from advisor.game.what_if import with_least_depth
from advisor.session.attempts import jumped
from advisor.session.in_progress import Game

Swaps = Sequence[tuple[Card, Card]]


def with_swaps(game: Game, swaps: Swaps) -> Game:
    """Each wrong card becomes the right one, and the reverse. Moves that this makes illegal are taken back."""
    other = {card: card for swap in swaps for card in swap}
    for wrong, right in swaps:
        other = {card: {wrong: right, right: wrong}.get(now, now) for card, now in other.items()}
    position, wrong = swapped(game.stage.start, other), swaps[0][0]
    if wrong in game.stage.start.unknown_cards or position == game.stage.start:
        raise PositionError(Message("{card} has not been typed in. Give the wrong card first.", card=wrong))
    position, legal = check(position), 0
    for move in (_move(move, other) for move in game.moves):
        if position.objection(move):
            break
        position, legal = position.play(move), legal + 1
    return Game.of(_part(_with_what_came_before(game.back_to(legal).record, other), other))


def with_doubt_settled(game: Game, doubt: Doubt, answer: str) -> Game:
    """The moves so far are kept in one part, unless the answer changes more than a card's name."""
    position = settled(game.position, doubt, answer)
    if game.moves and position != game.position and doubt.card and doubt.other and doubt.pile != "foundations":
        renamed = with_swaps(game, [(doubt.card, doubt.other)])
        game = renamed if renamed.position == position else game
    if game.moves and position == game.position:
        return game.assuming(position.assumptions)
    return jumped(game, with_least_depth(position))


def _with_what_came_before(record: Record, other: dict[Card, Card]) -> Record:
    """An earlier part or attempt that the new names would spoil is kept as it was played."""

    def renamed(earlier: Record) -> Record:
        earlier = _with_what_came_before(earlier, other)
        try:
            part = _part(earlier, other)
            check(deque(part.stages(), 1)[0].start)
        except AdvisorError:
            return earlier
        return part

    parts, attempts = (tuple(map(renamed, records)) for records in (record.earlier, record.earlier_attempts))
    return replace(record, earlier=parts, earlier_attempts=attempts)


def _move(move: Move, other: dict[Card, Card]) -> Move:
    return replace(move, card=other.get(move.card, move.card)) if isinstance(move, CardMove) else move


def _part(part: Record, other: dict[Card, Card]) -> Record:
    def seen(namings: Namings) -> Namings:
        return tuple((place, other.get(card, card)) for place, card in namings)

    def entry(old: RecordedMove) -> RecordedMove:
        shown = tuple(card and other.get(card, card) for card in old.shown)
        return replace(old, move=_move(old.move, other), shown=shown, seen=seen(old.seen))

    assumptions = part.start.assumptions.without_doubts(lambda doubt: doubt.card in other)
    start = replace(swapped(part.start, other), assumptions=assumptions)
    return replace(part, start=start, moves=tuple(map(entry, part.moves)), seen=seen(part.seen))
