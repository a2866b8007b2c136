"""What separates two lines, found by playing both through the plain rules and comparing what they leave."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from advisor.game.cards import KING, Card
from advisor.game.moves import CardMove, Line, moves_a_card
from advisor.game.position import Position
from advisor.tips import tip1_look_before_you_draw as tip1
from advisor.tips import tip2_aces_and_twos_go_up as tip2
from advisor.tips import tip4_mobility as tip4
from advisor.tips import tip5_columns_before_waste as tip5
from advisor.tips import tip6_turn_cards_up as tip6
from advisor.tips import tip7_deepest_pile_first as tip7
from advisor.tips import tip8_the_useful_king as tip8
from advisor.tips.reasons import Cause

_STOCK_ORDER = tip2.PLAYABLE_IN_REACH, tip2.READY_IN_REACH, tip2.CARD_IN_REACH, tip2.CARD_BURIED
_KINGS = tip8.KING_WITH_QUEEN, tip8.KING_WITHOUT_QUEEN, tip8.KING_SHUT_OUT


class Ending:
    """What a line does, and what it leaves the player before any new card shows."""

    def __init__(self, start: Position, line: Line) -> None:
        self.start, self.line, self.position = start, line, start.after(line)
        self.turning: int | None = None
        self.placed: dict[Card, Card | None] = {}  # Each card put in a column, and what it lies on.
        self.sent_up: list[Card] = []
        for before, move in start.card_moves(line):
            self.turning = before.turns_card(move)
            if not move.column:
                self.sent_up.append(move.card)
            elif not before.is_hop(move):
                self.placed[move.card] = next(reversed(before.columns[move.column - 1].up), None)
        self.moved = [*self.placed, *self.sent_up]
        self.drawn_out = [move.card for move in line if isinstance(move, CardMove) and move.card in start.talon]

    @cached_property
    def reach(self) -> list[Card]:
        return list(self.position.in_reach())

    @cached_property
    def stock_plays(self) -> list[Card]:
        return list(filter(self.position.places_for, self.reach))

    @cached_property
    def turn_ups(self) -> list[Card]:
        """The cards that could move off a face-down card, after a hop if need be."""
        position = self.position
        return [
            up[0]
            for down, up in position.columns
            if down and up
            if any(move.column or not up[1:] or self.has_a_column(up[1]) for move in position.places_for(up[0]))
        ]

    def can_move(self, card: Card) -> bool:
        return any(not self.position.objection(move) for move in self.position.places_for(card))

    def has_a_column(self, card: Card) -> bool:
        return any(move.column for move in self.position.places_for(card))

    @cached_property
    def unseen_with_move(self) -> list[Card]:
        return sorted(filter(self.position.places_for, self.start.unknown_cards))


def differences(better: Ending, other: Ending) -> Iterator[Cause]:
    """Every difference that favours `better`, the most telling first."""
    yield from harm_done(better, other)
    start = better.start
    if not moves_a_card(better.line) and other.moved and start.look_is_free and start.can_draw_new_card:
        if isinstance(other.line[0], CardMove):
            yield Cause("free_look", (other.line[0].card,), weights=(tip2.CARD_IN_REACH,))
        return
    yield from _in_the_passes(better, other)
    if better.turning and not other.turning:
        yield Cause("turns", weights=(tip6.TURN_CARD, tip7.EACH_FACE_DOWN))
    if better.turning and other.turning:
        own_turns = [card for card in better.turn_ups if better.can_move(card)]
        if cards := [card for card in own_turns if card not in other.turn_ups + other.moved]:
            yield Cause("next_turn", tuple(cards), weights=(tip6.TURN_UP_LEFT,))
        depth, other_depth = (len(start.columns[line - 1].down) for line in (better.turning, other.turning))
        if depth > other_depth:
            numbers = better.turning, depth, other.turning, other_depth
            yield Cause("deeper", numbers=numbers, weights=(tip7.EACH_FACE_DOWN,))
        own, theirs = (start.columns[line - 1].up[0] for line in (better.turning, other.turning))
        if theirs in own_turns and own not in other.turn_ups:
            yield Cause("can_wait", (theirs,), own, weights=(tip6.TURN_UP_LEFT,))
    if all(start.talon):
        yield from _in_the_stock(better, other)
    if cause := unseen_moves(better, other):
        yield cause
    if all(start.talon) and (kept := [card for card in other.drawn_out if card in better.stock_plays]):
        shifts = start.rules.draw > 1 and kept[0] != start.talon[-1]
        yield Cause("in_reserve", tuple(kept[:1]), weights=_STOCK_ORDER, is_by_the_book=shifts)


def harm_done(better: Ending, other: Ending) -> Iterator[Cause]:
    """The ways in which `other` spoils a move that `better` makes, or keeps in hand."""
    start = better.start
    for card, parent in better.placed.items():
        if card in other.moved or other.has_a_column(card) or other.position.is_ready(card):
            continue
        if parent in other.sent_up:
            yield Cause("sent_up", (card,), parent, weights=(tip4.STILL_NEEDED, tip4.RANK_AHEAD, tip6.BY_UNSAFE_PLAY))
        kings = [king for king in other.placed if king.rank == KING and king not in better.placed]
        if parent and parent.rank == KING and parent in better.placed and kings and kings[0].is_red != parent.is_red:
            yield Cause("wrong_king", (card,), kings[0], weights=_KINGS)
        for rival, place in other.placed.items():
            if place == parent and rival not in better.moved and card not in start.talon:
                yield Cause("takes_place", (card,), rival, weights=_weights_for_a_place(start, rival))
    wanted = [card for card in better.drawn_out + better.stock_plays if card in other.position.talon]
    lost = [card for card in wanted if card in start.in_reach() and card not in other.reach]
    if lost := lost and [card for card in lost if card not in _tried_after(better, other)[0]]:
        if not other.drawn_out and start.places_for(lost[0]) and not moves_a_card(other.line):
            weights = tip1.PLACE_NOW, tip1.WASTE_UP_NOW
            if start.rules.redeals == 0:
                yield Cause("last_pass", tuple(lost[:1]), weights=(tip1.LAST_PASS, *weights))
            else:
                yield Cause("passes", tuple(lost[:1]), weights=weights)
        elif other.drawn_out and other.drawn_out[0] not in better.moved and _shifts_out_of_reach(start, other, lost[0]):
            yield Cause("out_of_reach", tuple(lost[:1]), other.drawn_out[0], weights=_STOCK_ORDER)
        elif all(start.talon):
            yield Cause("gone", tuple(lost[:1]), weights=_STOCK_ORDER)


def _in_the_passes(better: Ending, other: Ending) -> Iterator[Cause]:
    """What a limit on redeals makes of the two lines."""
    left, theirs = better.position.rules.redeals, other.position.rules.redeals
    if left is None or theirs is None:
        return
    if left > theirs and better.turning and other.turning:
        yield Cause("saves_redeal", numbers=(left, theirs), weights=(tip1.REDEAL,))
    start, top = better.start, better.start.waste_top
    if (
        top
        and not moves_a_card(better.line)
        and other.drawn_out[:1] == [top]
        and not start.is_ready(top)
        and comes_round_again(start)
    ):
        yield Cause("comes_again", (top,), numbers=(start.rules.redeals or 0,), weights=(tip1.PASS_TO_COME,))
    first = other.line[0]
    if isinstance(first, CardMove) and first.column and start.column_of(first.card) and not moves_a_card(better.line):
        twin = first.card.twin
        if twin in better.unseen_with_move and twin not in other.unseen_with_move:
            yield Cause("after_the_draw", (twin,), first.card, weights=(tip1.EACH_MOVE,))


def comes_round_again(position: Position) -> bool:
    """Whether the waste's top card will be on top in the next pass too, if nothing under it is played first."""
    return position.rules.redeals != 0 and len(position.waste) % position.rules.draw == 0


def spoiled(better: Ending, other: Ending) -> Cause | None:
    """The first stock card of `better` that drawing no longer reaches, if it is tried after `other`."""
    card = _tried_after(better, other)[1]
    return Cause("spoils", (card,), other.drawn_out[0], weights=_STOCK_ORDER) if card else None


def _tried_after(better: Ending, other: Ending) -> tuple[list[Card], Card | None]:
    """The cards of `better` that can still move as it moves them, and the next one if drawing cannot reach it."""
    position, moved = other.position, list[Card]()
    if not other.drawn_out or not all(position.talon):
        return moved, None
    for before, move in better.start.card_moves(better.line):
        parent = before.columns[move.column - 1].up[-1:] if move.column else None
        if move.card in other.moved:
            continue
        if move.card in position.talon:
            if (clicks := position.in_reach().get(move.card)) is None:
                return moved, move.card
            position = position.after(clicks)
        ways = (way for way in position.places_for(move.card) if not position.objection(way))
        same = (way for way in ways if parent == (position.columns[way.column - 1].up[-1:] if way.column else None))
        if not (way := next(same, None)):
            break
        position = position.play(way)
        moved.append(move.card)
    return moved, None


def _shifts_out_of_reach(start: Position, other: Ending, card: Card) -> bool:
    """Whether the one card that the line takes is itself what hides this one, rather than a draw or a limit."""
    if start.rules.draw == 1 or start.rules.redeals is not None or not all(start.talon) or other.drawn_out[1:]:
        return False
    return start.talon.index(other.drawn_out[0]) < start.talon.index(card)


def _weights_for_a_place(start: Position, rival: Card) -> tuple[int, ...]:
    if rival.rank == KING:
        return _KINGS
    return (tip5.TWIN_WAITING, tip5.WASTE_TO_COLUMN) if rival in start.talon else (tip4.BY_SHARED_PLACE,)


def _in_the_stock(better: Ending, other: Ending) -> Iterator[Cause]:
    gained = [card for card in better.stock_plays if card in other.position.talon and card not in other.stock_plays]
    if len(better.stock_plays) <= len(other.stock_plays):
        return  # Then what it gains here, it loses elsewhere in the stock.
    at_start = better.start.in_reach()
    if cards := [card for card in gained if card not in other.reach and card not in at_start]:
        yield Cause("into_reach", tuple(cards), weights=_STOCK_ORDER)
    elif gained:
        yield Cause("stock_play", tuple(gained), weights=_STOCK_ORDER, is_by_the_book=gained[0] not in other.reach)


def unseen_moves(better: Ending, other: Ending, even_if_fewer: bool = False) -> Cause | None:
    """The unseen cards that would have a move only after `better`."""
    cards = tuple(card for card in better.unseen_with_move if card not in other.unseen_with_move)
    if not cards or not (even_if_fewer or len(better.unseen_with_move) > len(other.unseen_with_move)):
        return None
    numbers = len(cards), len(better.start.unknown_cards)
    in_a_column = any(map(better.has_a_column, cards))
    return Cause("unseen", cards, numbers=numbers, weights=(tip4.PLACE_FOR_UNSEEN,), is_by_the_book=in_a_column)
