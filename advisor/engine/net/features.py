"""The facts of a spot: its cards, columns and prospects. `talon_facts` has those of the waste and stock."""

from __future__ import annotations

from advisor.board.bits import count, lowest
from advisor.board.cardsets import ALL, KINGS, has, lower_in_suit, parents, provably_safe, ready, suit_of
from advisor.board.kernels import large_kernel, small_kernel
from advisor.board.spot import (
    UNLIMITED,
    Spot,
    Table,
    cards_under,
    empty_columns,
    exposed,
    in_reach,
    in_talon,
    legal_moves,
    pile_size,
    unseen,
    with_a_place,
)
from advisor.engine.net.facts import (
    AT_BLOCKERS,
    AT_CHAIN,
    AT_CLASS,
    AT_COLUMN,
    AT_COLUMN_PROSPECT,
    AT_COUNTS,
    AT_GAIN,
    AT_KINGS,
    AT_OPTIONS,
    AT_PROSPECT,
    AT_STRANDED,
    AT_SUIT,
    AT_TAKEBACK,
    BLOCKERS,
    CARD,
    CHAIN,
    CLASS,
    COLUMN,
    COLUMN_PROSPECT,
    COUNTS,
    GAIN,
    KINGS_LEFT,
    OPTIONS,
    PROSPECT,
    STRANDED,
    SUIT,
    TAKEBACK,
    Facts,
)
from advisor.engine.net.prospects import Prospects, prospects
from advisor.engine.net.talon_facts import pass_facts, slot_facts


@small_kernel
def _whereabouts(spot: Spot, talon: int, card: int) -> int:
    """0 unseen, 1 in the talon, 2 in a run, 3 an anchor, 4 home."""
    return has(talon, card) + 2 * has(spot.up, card) + has(spot.anchors, card) + 4 * has(spot.home, card)


@small_kernel
def _class_whereabouts(spot: Spot, talon: int, card: int) -> int:
    """The whereabouts of a card and its twin, in either order: one of 15."""
    one, other = _whereabouts(spot, talon, card), _whereabouts(spot, talon, card ^ 1)
    return max(one, other) * (max(one, other) + 1) // 2 + min(one, other)


@large_kernel
def _card_facts(table: Table, spot: Spot, reach: int, facts: Facts) -> None:
    talon, hidden, bare, fits = in_talon(table, spot), unseen(table, spot), exposed(spot), with_a_place(spot)
    for card in range(52):
        facts[card] = facts[AT_BLOCKERS + card] = 0
    cards = ALL & ~spot.home
    while cards:
        card, cards = lowest(cards), cards & (cards - 1)
        where, rank, below = _whereabouts(spot, talon, card), card >> 2, lower_in_suit(card)
        detail = 0
        if where == 1:
            index = count(spot.talon & ((1 << table.slot_of[card]) - 1))
            detail = 1 if has(reach, card) else 2 if index < 3 else 3 + index % 3
        elif where == 2:
            detail = 5 + has(bare, card)
        elif where == 3:
            detail = 7 + min((cards_under(table, spot, card) + 1) // 2, 2)
        distance = min(count(below & ~spot.home), 4)
        facts[card] = CARD + ((rank * 10 + detail) * 5 + distance) * 2 + has(fits, card)
        blockers = (min(count(below & hidden), 3) * 4 + min(count(below & talon), 3)) * 2
        blockers += min(count(below & spot.anchors), 1)
        facts[AT_BLOCKERS + card] = BLOCKERS + (rank * 4 + where) * 32 + blockers


@large_kernel
def _class_facts(table: Table, spot: Spot, facts: Facts) -> None:
    talon = in_talon(table, spot)
    for chain in range(2):
        below, own = 14, _class_whereabouts(spot, talon, 2 * chain)
        for rank in range(13):
            above = _class_whereabouts(spot, talon, 4 * rank + 4 + 2 * chain) if rank < 12 else empty_columns(spot)
            facts[AT_CLASS + 13 * chain + rank] = CLASS + (rank * 15 + own) * 15 + above if own < 14 else 0
            in_middle = own < 14 and 1 < rank < 12
            facts[AT_CHAIN + 13 * chain + rank] = CHAIN + (below * 15 + own) * 15 + above if in_middle else 0
            below, own = own, above


@large_kernel
def _table_facts(table: Table, spot: Spot, reach: int, facts: Facts) -> None:
    hidden = unseen(table, spot)
    placed, lifted = legal_moves(table, spot, reach)
    for column in range(7):
        facts[AT_COLUMN + column] = COLUMN + (pile_size(spot.piles, column) * 14 + 13) * 4
    anchors = spot.anchors
    while anchors:
        anchor = lowest(anchors)
        anchors &= anchors - 1
        column = table.column_of[anchor]
        outlook = 2 if parents(1 << anchor) & placed else 1 if parents(1 << anchor) & reach else 0
        outlook = 3 if has(placed | lifted, anchor) else outlook
        facts[AT_COLUMN + column] = COLUMN + (pile_size(spot.piles, column) * 14 + (anchor >> 2)) * 4 + outlook
    facts[AT_COUNTS] = COUNTS + (count(hidden) - count(spot.talon & table.unknown_slots)) * 25 + count(spot.talon)
    kings = count((hidden | spot.anchors) & KINGS) * 5 + count(in_talon(table, spot) & KINGS)
    facts[AT_KINGS] = KINGS_LEFT + empty_columns(spot) * 25 + kings
    options = min(count((placed | lifted) & spot.anchors), 3) * 6 + min(count((placed | lifted) & reach), 5)
    unseen_moves = count(hidden & (with_a_place(spot) | (ready(spot.home) & provably_safe(spot.home))))
    facts[AT_OPTIONS] = OPTIONS + options * 8 + min(unseen_moves, 7)
    for ace in range(4):
        blockers = hidden & suit_of(ace)
        ceiling = lowest(blockers) >> 2 if blockers else 13
        facts[AT_SUIT + ace] = SUIT + count(spot.home & suit_of(ace)) * 14 + ceiling


@small_kernel
def _when(hopes: Prospects, card: int) -> int:
    """0 in this pass, 1 in the next, 2 in the one after, 3 not by then."""
    return 3 - has(hopes.now, card) - has(hopes.soon, card) - has(hopes.ever, card)


@large_kernel
def _prospect_facts(table: Table, spot: Spot, facts: Facts) -> None:
    hopes, talon, hidden = prospects(table, spot), in_talon(table, spot), unseen(table, spot)
    passes = 3 if spot.redeals == UNLIMITED else min(spot.redeals, 3)
    unknown = count(spot.talon & table.unknown_slots)
    # An unseen card is of one of three more kinds, by how likely it is to be in the talon.
    unseen_kind = 0 if not unknown else 4 if 3 * unknown < count(hidden) else 5
    goes_up = hopes.home | (hidden & ready(hopes.home))
    for card in range(52):
        is_unseen = has(hidden, card)
        kind = _whereabouts(spot, talon, card) + is_unseen * unseen_kind
        when = _when(hopes, card) - is_unseen * has(hopes.places, card)
        row = PROSPECT + (((passes * 13 + (card >> 2)) * 6 + kind) * 4 + when) * 2 + has(goes_up, card)
        facts[AT_PROSPECT + card] = row * (1 - has(spot.home, card))
    for column in range(7):
        facts[AT_COLUMN_PROSPECT + column] = 0
    anchors = spot.anchors
    while anchors:
        anchor, anchors = lowest(anchors), anchors & (anchors - 1)
        column = table.column_of[anchor]
        row = COLUMN_PROSPECT + (passes * 8 + pile_size(spot.piles, column)) * 4 + _when(hopes, anchor)
        facts[AT_COLUMN_PROSPECT + column] = row
    facts[AT_STRANDED] = STRANDED + (passes * 8 + count(spot.anchors & ~hopes.ever)) * 25 + count(talon & ~hopes.ever)
    gain = min(count(hopes.home ^ spot.home), 15)
    facts[AT_GAIN] = GAIN + (passes * 16 + gain) * 8 + (count(hidden) - unknown) // 3
    facts[AT_TAKEBACK] = TAKEBACK + table.takeback * 14 + count(spot.home) // 4


@large_kernel
def describe(table: Table, end: Spot, ending: int, facts: Facts) -> None:
    """List the facts of a line's end."""
    reach = in_reach(table, end)
    _card_facts(table, end, reach, facts)
    _class_facts(table, end, facts)
    _table_facts(table, end, reach, facts)
    _prospect_facts(table, end, facts)
    if end.redeals == UNLIMITED and not end.talon & table.unknown_slots:
        slot_facts(table, end, facts)
    else:
        pass_facts(table, end, ending, facts)
