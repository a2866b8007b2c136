"""From plain positions to the engine's spots, and from the engine's moves back to real ones."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from advisor.board.bits import each
from advisor.board.cardsets import CARD_OF, NUMBER_OF
from advisor.board.deal import Deal
from advisor.board.memory import Rows
from advisor.board.spot import BLIND_DRAW, CARD, DRAW_TO, UNLIMITED, UP, Spot, Table
from advisor.game.cards import DECK, KING, Card
from advisor.game.deals import shuffled_places
from advisor.game.moves import DRAW, CardMove, Move
from advisor.game.position import Position


def cards_in(cards: int) -> tuple[Card, ...]:
    return tuple(CARD_OF[number] for number in each(int(cards)))


def pack(position: Position, table: Table) -> Spot:
    """Fill in the table and return the spot. Of the face-down cards it reads only how many there are."""
    card_in, slot_of, column_of = table.card_in, table.slot_of, table.column_of
    up = anchors = piles = talon_cards = unknown_slots = 0
    for column, (down, run) in enumerate(position.columns):
        piles += len(down) << (4 * column)
        for card in run:
            up |= 1 << NUMBER_OF[card]
        if run and (down or run[0].rank != KING):
            anchors |= 1 << NUMBER_OF[run[0]]
            piles += 1 << (4 * column)
            column_of[NUMBER_OF[run[0]]] = column
    for slot, known in enumerate(position.talon):
        card_in[slot] = NUMBER_OF[known] if known else -1
        if known:
            slot_of[NUMBER_OF[known]] = slot
            talon_cards |= 1 << NUMBER_OF[known]
        else:
            unknown_slots |= 1 << slot
    rules = position.rules
    table.draw, table.takeback, table.guesses_depth = rules.draw, rules.takeback, position.assumptions.waste != "known"
    table.talon_cards, table.unknown_slots = talon_cards, unknown_slots
    home = sum(1 << NUMBER_OF[card] for card in position.home)
    talon, waste = (1 << len(position.talon)) - 1, (1 << len(position.waste)) - 1
    return Spot(up, anchors, home, piles, talon, waste, UNLIMITED if rules.redeals is None else rules.redeals)


def pack_deal(position: Position, deal: Deal) -> None:
    """Fill in the face-down cards, with -1 for an unknown one."""
    dealt = deal.dealt
    for column, (down, up) in enumerate(position.columns):
        for depth, card in enumerate(down + up[:1]):
            dealt[8 * column + depth] = NUMBER_OF[card] if card else -1


def pack_line(position: Position, line: Sequence[Move]) -> list[int]:
    return [packed for step in position.card_moves(line) if (packed := pack_move(*step)) is not None]


def pack_move(position: Position, move: Move) -> int | None:
    """The engine's form of a legal move. Draws, redeals and hops between twins have none."""
    if not isinstance(move, CardMove) or position.is_hop(move):
        return None
    return NUMBER_OF[move.card] | (0 if move.column else UP)


def unpack(position: Position, moves: Sequence[int]) -> tuple[Move, ...]:
    """The real moves of an engine line, each played through the plain rules."""
    line: list[Move] = []

    def make(move: Move) -> None:
        nonlocal position
        position = position.play(move)
        line.append(move)

    for index, move in enumerate(moves):
        if move == BLIND_DRAW:
            while not position.shows_new_card(position.next_click):
                make(position.next_click)
            make(DRAW)
            continue
        card, later = CARD_OF[move & CARD], moves[index + 1 :]
        if card in position.talon:
            for _ in range(2 * len(position.talon)):
                if position.waste_top == card:
                    break
                make(position.next_click)
        if move & DRAW_TO:
            continue
        number = position.column_of(card)
        if move & UP and number and (run := position.columns[number - 1].up)[-1] != card:
            rider = run[run.index(card) + 1]
            make(CardMove(rider, _landing(position, rider, later)))
        make(CardMove(card, None if move & UP else _landing(position, card, later)))
    return tuple(line)


def _landing(position: Position, card: Card, later: Sequence[int]) -> int:
    """The column for a card. Of two twins it covers the one that saves a hop, or else the one that goes up later."""
    seat = _seat_that_saves_a_hop(NUMBER_OF[card], later)

    def turn_to_go_up(number: int) -> tuple[bool, int, int]:
        run = position.columns[number - 1].up
        if not run:
            return False, 0, 0
        going_up = NUMBER_OF[run[-1]] | UP
        height = position.foundations["CDHS".index(run[-1].suit)]
        return NUMBER_OF[run[-1]] == seat, later.index(going_up) if going_up in later else len(later), -height

    return max((n for n, column in enumerate(position.columns, 1) if column.takes(card)), key=turn_to_go_up)


def _seat_that_saves_a_hop(card: int, later: Sequence[int]) -> int | None:
    """When either parent goes up, the card or its twin must be on the other, unless both have left by then."""
    riders = {card}
    for move in later:
        moved = move & CARD
        if move >= BLIND_DRAW or not riders:
            break
        if moved | 1 == card | 1:
            riders = riders - {moved} if move & UP else riders | {moved}
        elif move & UP and moved | 1 == (card + 4) | 1:
            return moved ^ (card in riders)
    return None


@lru_cache(16)  # Tuning plays each block of deals with many sets of weights.
def decks_of(deals: tuple[int, ...]) -> Rows:
    """A row of 52 card numbers for each numbered deal."""
    import numpy as np  # A plain hint needs none.

    decks: Rows = np.array([NUMBER_OF[card] for card in DECK], np.int64)[np.array(list(map(shuffled_places, deals)))]
    return decks
