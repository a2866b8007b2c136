"""What a line does and what it leaves, by the plain rules."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import takewhile

from advisor.game.cards import KING, Card
from advisor.game.moves import CardMove, Line, Move
from advisor.game.position import Position

MOST_POSITIONS = 120  # Looked at to show that a card has no move. Past these, nothing is claimed.
SOON = 2  # Moves.


class Ending:
    """What a line does, and what it leaves the player before any new card shows."""

    def __init__(self, start: Position, line: Line) -> None:
        self.start, self.line, self.position = start, line, start.after(line)
        self.turning: int | None = None
        self.placed: dict[Card, Card | None] = {}  # Each card put in a column, and what it lies on.
        self.sent_up: list[Card] = []
        self.moved: list[Card] = []
        for before, move in start.card_moves(line):
            self.turning = before.turns_card(move)
            if not move.column:
                self.sent_up.append(move.card)
            elif before.is_hop(move):
                continue
            else:
                self.placed[move.card] = _parent(before, move)
            self.moved += [move.card] * (move.card not in self.moved)
        self.drawn_out = [card for card in self.moved if card in start.talon]
        self.turner = start.columns[self.turning - 1].up[0] if self.turning else None
        self._search, self._met = _cards_that_move(self.position), set[Card | None]()

    @cached_property
    def reach(self) -> list[Card]:
        return list(self.position.in_reach())

    @cached_property
    def stock_plays(self) -> list[Card]:
        return list(filter(self.position.places_for, self.reach))

    @cached_property
    def locked(self) -> list[Card]:
        """The stock cards out of reach that come before any that can be played."""
        before = takewhile(lambda card: card not in self.stock_plays, self.position.talon)
        return [card for card in before if card and card not in self.reach]

    @cached_property
    def turn_ups(self) -> list[Card]:
        """The cards that can move off a face-down card at once."""
        return [up[0] for down, up in self.position.columns if down and up and self.can_move(up[0])]

    @cached_property
    def unseen_with_move(self) -> list[Card]:
        return sorted(filter(self.position.places_for, self.start.unknown_cards))

    def can_move(self, card: Card) -> bool:
        return any(not self.position.objection(move) for move in self.position.places_for(card))

    def has_a_column(self, card: Card) -> bool:
        return any(move.column for move in self.position.places_for(card))

    def buries(self, card: Card) -> bool:
        """Whether the card is left in the waste, where no amount of drawing will bring it on top."""
        position = self.position
        if card not in position.waste[:-1]:
            return False
        depth = position.talon.index(card) + 1
        return position.rules.redeals == 0 or depth % position.rules.draw != 0

    def strands(self, card: Card) -> bool:
        """Whether the line leaves the card where it was, and no moves with the cards in view can shift it."""
        if card in self.moved or card in self._met:
            return False
        if card not in self._may_move:
            return True
        for found in self._search:
            self._met.add(found)
            if found == card:
                return False
        return None not in self._met

    def soon_gets_at(self, card: Card, to_move: bool = False) -> bool:
        """Whether two more moves or fewer give the card a move. Unless `to_move`, a buried one need only show."""
        is_buried, layer = not to_move and card in self.position.talon and card not in self.reach, [self.position]
        for made in range(SOON + 1):
            ways = [way for position in layer for way in _ways(position)] if made < SOON or not is_buried else []
            if any(card in position.in_reach() for position in layer) if is_buried else card in dict(ways):
                return True
            layer = list({_key(after): after for _, after in ways}.values())[: MOST_POSITIONS // 3]
        return False

    @cached_property
    def _may_move(self) -> set[Card]:
        """Every card that can ever move, and some more: it is as if no move took a place away."""
        position = self.position
        on_show = {card for _, up in position.columns for card in up}
        loose, home, moving = {*on_show, *self.reach}, set(position.home), set[Card]()
        loose |= home if position.rules.takeback else set()
        bases = [up[0] for down, up in position.columns if up and not down]
        has_room = any(not (down or up) for down, up in position.columns)
        while True:
            ready = {card for card in loose if card.rank == 1 or Card(card.rank - 1, card.suit) in home}
            places = {(card.rank - 1, not card.is_red) for card in on_show}
            places |= {(KING, True), (KING, False)} if has_room or moving.intersection(bases) else set()
            fitting = {card for card in loose if (card.rank, card.is_red) in places}
            if ready | fitting <= moving and ready <= home and fitting <= on_show:
                return moving
            moving, home, on_show = ready | fitting, home | ready, on_show | fitting
            loose |= set(filter(None, position.talon)) if moving.intersection(position.talon) else set()

    def without(self, cards: Collection[Card]) -> Ending | None:
        """The same line with these cards left where they are, if it still does the rest."""
        line, stuck = self.made_again(self.start, cards)
        return None if stuck else Ending(self.start, line)

    def leaves_open(self, other: Ending) -> bool:
        """Whether the other line's moves can all still be made after this one."""
        return not other.made_again(self.position, self.moved)[1]

    def caught_up(self, other: Ending) -> Ending:
        """As many of its moves as can still be made after the other line."""
        left_out = list(other.moved)
        while True:
            line, stuck = self.made_again(other.position, left_out)
            if not stuck:
                return Ending(other.position, line)
            left_out.append(stuck)

    def made_again(self, position: Position, left_out: Collection[Card] = ()) -> tuple[Line, Card | None]:
        """Its card moves, made from another position with whatever draws they need, and the card at which they fail."""
        line = list[Move]()
        for before, move in self.start.card_moves(self.line):
            if move.card in left_out and not before.is_hop(move):
                continue
            if way := way_to(position, move.card, bool(move.column), _parent(before, move)):
                position, line = position.after(way), [*line, *way]
            elif not before.is_hop(move):
                return tuple(line), move.card
        return tuple(line), None


def _parent(position: Position, move: CardMove) -> Card | None:
    return next(reversed(position.columns[move.column - 1].up), None) if move.column else None


def way_to(position: Position, card: Card, to_a_column: bool, parent: Card | None) -> Line | None:
    """The draws, if any, and the move that put this card up, on this parent, or in an empty column."""
    clicks = position.in_reach().get(card) if card in position.talon else ()
    if clicks is None:
        return None
    position = position.after(clicks)
    for move in position.places_for(card):
        if bool(move.column) == to_a_column and _parent(position, move) == parent and not position.objection(move):
            return (*clicks, move)
    return None


def _ways(position: Position) -> Iterator[tuple[Card | None, Position]]:
    """Each card that can move after any draws, or None for a hop, and where that leads."""
    for move in position.legal_moves():
        if isinstance(move, CardMove):
            yield None if position.is_hop(move) else move.card, position.play(move)
    for card, clicks in position.in_reach().items():
        for move in position.places_for(card) if clicks else ():
            yield card, position.after((*clicks, move))


def _cards_that_move(start: Position) -> Iterator[Card | None]:
    """Each card that some line moves, other than by a hop. None ends the list if the search is cut short."""
    waiting, met = deque([start]), {_key(start)}
    for _ in range(MOST_POSITIONS):
        if not waiting:
            return
        for card, after in _ways(waiting.popleft()):
            yield from [card] * bool(card)
            if (key := _key(after)) not in met:
                met.add(key)
                waiting.append(after)
    yield from [None] * bool(waiting)


def _key(position: Position) -> object:
    drawn = 0 if position.look_is_free and all(position.talon) else len(position.waste)
    return frozenset(position.columns), position.foundations, position.talon, drawn, position.rules.redeals
