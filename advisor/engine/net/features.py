"""What the value net sees of a spot: one row of its first layer for each small fact.

No fact names a suit or a colour, so the net treats alike all positions that differ by a swap of suits.
Each fact has its own place in the list, which lets the net update only what changed. Row 0 is "nothing".
"""

from __future__ import annotations

from typing import Annotated

from advisor.board.bits import count, lowest
from advisor.board.cardsets import KINGS, lower_in_suit, other_colour, parents, provably_safe, ready, suit_of
from advisor.board.kernels import large_kernel, small_kernel
from advisor.board.memory import Ints
from advisor.board.spot import (
    Spot,
    Table,
    cards_under,
    empty_columns,
    exposed,
    in_reach,
    in_talon,
    is_aligned,
    legal_moves,
    pile_size,
    unseen,
    with_a_place,
)

# Where each kind of fact starts among the rows; the products are how many values it takes.
_CARD = 1
_BLOCKERS = _CARD + 13 * 10 * 5 * 2
_CLASS = _BLOCKERS + 13 * 4 * 4 * 4 * 2
_CHAIN = _CLASS + 13 * 15 * 15
_SLOT = _CHAIN + 15 * 15 * 15
_NEIGHBOURS = _SLOT + 24 * 2 * 4 * 8
_COLUMN = _NEIGHBOURS + 3 * 8 * 5 * 5 * 3
_COUNTS = _COLUMN + 8 * 14 * 4
_KINGS = _COUNTS + 22 * 25
_SUIT = _KINGS + 8 * 5 * 5
_OPTIONS = _SUIT + 14 * 14
ROWS = _OPTIONS + 4 * 6 * 8

# And where it starts in the list of facts.
_AT_BLOCKERS, _AT_CLASS, _AT_CHAIN, _AT_SLOT, _AT_NEIGHBOURS, _AT_COLUMN = 52, 104, 130, 156, 180, 204
_AT_COUNTS, _AT_KINGS, _AT_OPTIONS, _AT_SUIT = 211, 212, 213, 214
FACTS = 218
Facts = Annotated[Ints, "i2", FACTS]


@small_kernel
def _has(cards: int, card: int) -> int:
    return (cards >> card) & 1


@small_kernel
def _whereabouts(spot: Spot, talon: int, card: int) -> int:
    """0 unseen, 1 in the talon, 2 in a run, 3 an anchor, 4 home."""
    return _has(talon, card) + 2 * _has(spot.up, card) + _has(spot.anchors, card) + 4 * _has(spot.home, card)


@small_kernel
def _class_whereabouts(spot: Spot, talon: int, card: int) -> int:
    """The whereabouts of a card and its twin, in either order: one of 15."""
    one, other = _whereabouts(spot, talon, card), _whereabouts(spot, talon, card ^ 1)
    return max(one, other) * (max(one, other) + 1) // 2 + min(one, other)


@large_kernel
def _card_facts(table: Table, spot: Spot, reach: int, facts: Facts) -> None:
    talon, hidden, bare, fits = in_talon(table, spot), unseen(table, spot), exposed(spot), with_a_place(spot)
    for card in range(52):
        where, rank, below = _whereabouts(spot, talon, card), card >> 2, lower_in_suit(card)
        if where == 4:
            facts[card] = facts[_AT_BLOCKERS + card] = 0
            continue
        detail = 0
        if where == 1:
            index = count(spot.talon & ((1 << table.slot_of[card]) - 1))
            detail = 1 if _has(reach, card) else 2 if index < 3 else 3 + index % 3
        elif where == 2:
            detail = 5 + _has(bare, card)
        elif where == 3:
            detail = 7 + min((cards_under(table, spot, card) + 1) // 2, 2)
        distance = min(count(below & ~spot.home), 4)
        facts[card] = _CARD + ((rank * 10 + detail) * 5 + distance) * 2 + _has(fits, card)
        blockers = (min(count(below & hidden), 3) * 4 + min(count(below & talon), 3)) * 2
        blockers += min(count(below & spot.anchors), 1)
        facts[_AT_BLOCKERS + card] = _BLOCKERS + (rank * 4 + where) * 32 + blockers


@large_kernel
def _class_facts(table: Table, spot: Spot, facts: Facts) -> None:
    talon = in_talon(table, spot)
    for chain in range(2):
        below, own = 14, _class_whereabouts(spot, talon, 2 * chain)
        for rank in range(13):
            above = _class_whereabouts(spot, talon, 4 * rank + 4 + 2 * chain) if rank < 12 else empty_columns(spot)
            facts[_AT_CLASS + 13 * chain + rank] = _CLASS + (rank * 15 + own) * 15 + above if own < 14 else 0
            in_middle = own < 14 and 1 < rank < 12
            facts[_AT_CHAIN + 13 * chain + rank] = _CHAIN + (below * 15 + own) * 15 + above if in_middle else 0
            below, own = own, above


@small_kernel
def _readiness(goes_up: int, fits: int, soon: int, card: int) -> int:
    return 0 if _has(goes_up, card) else 1 if _has(fits, card) else 3 - _has(soon, card)


@large_kernel
def _talon_facts(table: Table, spot: Spot, facts: Facts) -> None:
    talon, goes_up, fits = in_talon(table, spot), ready(spot.home), with_a_place(spot)
    placeable = talon & fits
    soon = (other_colour(goes_up & (talon | spot.up)) << 4) | (parents(placeable) >> 8)
    wanted = parents(spot.anchors) | other_colour(spot.anchors >> 4)
    drawn = -1 if is_aligned(table, spot) else count(spot.waste)
    slots, previous, playable_before = spot.talon, 4, 0
    for index in range(24):
        if not slots:
            facts[_AT_SLOT + index] = facts[_AT_NEIGHBOURS + index] = 0
            continue
        card = table.card_in[lowest(slots)]
        slots &= slots - 1
        readiness = _readiness(goes_up, fits, soon, card)
        following = _readiness(goes_up, fits, soon, table.card_in[lowest(slots)]) if slots else 4
        status = 2 * readiness + _has(wanted, card)
        phase = 3 if drawn < 0 or index + 1 < drawn else (index + 1 - drawn) % 3
        facts[_AT_SLOT + index] = _SLOT + ((index * 2 + (slots == 0)) * 4 + phase) * 8 + status
        company = (previous * 5 + following) * 3 + min(playable_before, 2)
        facts[_AT_NEIGHBOURS + index] = _NEIGHBOURS + ((index % 3) * 8 + status) * 75 + company
        previous = readiness
        playable_before += readiness < 2 and index % 3 == 2


@large_kernel
def _table_facts(table: Table, spot: Spot, reach: int, facts: Facts) -> None:
    hidden = unseen(table, spot)
    placed, lifted = legal_moves(table, spot, reach)
    for column in range(7):
        facts[_AT_COLUMN + column] = _COLUMN + (pile_size(spot.piles, column) * 14 + 13) * 4
    anchors = spot.anchors
    while anchors:
        anchor = lowest(anchors)
        anchors &= anchors - 1
        column = table.column_of[anchor]
        outlook = 2 if parents(1 << anchor) & placed else 1 if parents(1 << anchor) & reach else 0
        outlook = 3 if _has(placed | lifted, anchor) else outlook
        facts[_AT_COLUMN + column] = _COLUMN + (pile_size(spot.piles, column) * 14 + (anchor >> 2)) * 4 + outlook
    facts[_AT_COUNTS] = _COUNTS + count(hidden) * 25 + count(spot.talon)
    kings = count((hidden | spot.anchors) & KINGS) * 5 + count(in_talon(table, spot) & KINGS)
    facts[_AT_KINGS] = _KINGS + empty_columns(spot) * 25 + kings
    options = min(count((placed | lifted) & spot.anchors), 3) * 6 + min(count((placed | lifted) & reach), 5)
    unseen_moves = count(hidden & (with_a_place(spot) | (ready(spot.home) & provably_safe(spot.home))))
    facts[_AT_OPTIONS] = _OPTIONS + options * 8 + min(unseen_moves, 7)
    for ace in range(4):
        blockers = hidden & suit_of(ace)
        ceiling = lowest(blockers) >> 2 if blockers else 13
        facts[_AT_SUIT + ace] = _SUIT + count(spot.home & suit_of(ace)) * 14 + ceiling


@large_kernel
def describe(table: Table, spot: Spot, facts: Facts) -> None:
    """List the facts of a spot whose talon is known."""
    reach = in_reach(table, spot)
    _card_facts(table, spot, reach, facts)
    _class_facts(table, spot, facts)
    _talon_facts(table, spot, facts)
    _table_facts(table, spot, reach, facts)
