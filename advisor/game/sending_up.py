"""The cards that an app sends to the foundations by itself."""

from __future__ import annotations

from collections.abc import Collection
from typing import Literal, NamedTuple

from advisor.game.cards import ACE, SUITS, Card
from advisor.game.moves import CardMove, Line, Move
from advisor.game.position import Position

Which = Literal["off", "aces", "safe", "all"]


class SendingUp(NamedTuple):
    """A card is "safe" if it is an ace or a two, or both cards that could lie on it are home."""

    which: Which = "off"
    from_waste: bool = True

    def __str__(self) -> str:
        return self.which + " columns" * (not self.from_waste)

    def move_in(self, position: Position, kept: Collection[Card] = ()) -> CardMove | None:
        """`kept` are cards that the player has taken back down, which apps leave alone."""
        loose = [up[-1] for _, up in position.columns if up] + [position.waste_top] * self.from_waste
        ready = (card for card in loose if card and card not in kept and position.is_ready(card))
        return next((CardMove(card) for card in ready if self._takes(position, card)), None)

    def _takes(self, position: Position, card: Card) -> bool:
        if self.which != "safe":
            return self.which == "all" or (self.which == "aces" and card.rank == ACE)
        below = (Card(card.rank - 1, suit) for suit in SUITS)
        return card.rank <= 2 or all(position.is_home(other) for other in below if other.fits_on(card))

    def next_move(self, position: Position, line: Line, kept: Collection[Card] = ()) -> tuple[Move, Line] | None:
        """The app's move, or else the line's, and what is then left of the line."""
        if move := self.move_in(position, kept):
            at = line.index(move) if move in line else len(line)
            return move, line[:at] + line[at + 1 :]
        return (line[0], line[1:]) if line else None

    def part_that_works(self, position: Position, line: Line, kept: Collection[Card] = ()) -> Line:
        """The whole line, unless a card that the app sends up spoils it: then the moves up to that one."""
        made, rest, first_extra, kept = list[Move](), position.up_to_new_card(line), 0, {*kept}
        while rest and (step := self.next_move(position, rest, kept)):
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
