"""What the value net sees of the waste and the stock."""

from __future__ import annotations

from advisor.board.bits import count, lowest
from advisor.board.cardsets import has, other_colour, parents, ready
from advisor.board.kernels import large_kernel, small_kernel
from advisor.board.spot import Spot, Table, in_talon, is_aligned, unseen, with_a_place
from advisor.board.stock import DRAWS_NEW
from advisor.engine.net.facts import (
    AT_NEIGHBOURS,
    AT_NEXT_EVENT,
    AT_PASSES_LEFT,
    AT_SLOT,
    AT_UNKNOWN,
    NEIGHBOURS,
    NEXT_EVENT,
    ORDER,
    PASSES_LEFT,
    SLOT,
    TIMING,
    UNKNOWN,
    Facts,
)

NO_CARD = 4  # In place of a readiness.


@small_kernel
def _grades(table: Table, spot: Spot) -> tuple[int, int, int, int]:
    """The cards that can go up, that fit a column, that may after one more move, and that an anchor is waiting for."""
    talon, goes_up, fits = in_talon(table, spot), ready(spot.home), with_a_place(spot)
    soon = (other_colour(goes_up & (talon | spot.up)) << 4) | (parents(talon & fits) >> 8)
    return goes_up, fits, soon, parents(spot.anchors) | other_colour(spot.anchors >> 4)


@small_kernel
def _readiness(table: Table, slots: int, goes_up: int, fits: int, soon: int) -> int:
    """Of the card in the first of these slots."""
    if not slots & -slots & ~table.unknown_slots:
        return NO_CARD
    card = table.card_in[lowest(slots)]
    return 0 if has(goes_up, card) else 1 if has(fits, card) else 3 - has(soon, card)


@large_kernel
def slot_facts(table: Table, spot: Spot, facts: Facts) -> None:
    """For a known talon and free redeals."""
    goes_up, fits, soon, wanted = _grades(table, spot)
    drawn = -1 if is_aligned(table, spot) else count(spot.waste)
    slots, previous, playable_before = spot.talon, NO_CARD, 0
    following = _readiness(table, slots, goes_up, fits, soon)
    for index in range(24):
        if not slots:
            facts[AT_SLOT + index] = facts[AT_NEIGHBOURS + index] = 0
            continue
        card = table.card_in[lowest(slots)]
        slots &= slots - 1
        readiness, following = following, _readiness(table, slots, goes_up, fits, soon)
        status = 2 * readiness + has(wanted, card)
        phase = 3 if drawn < 0 or index + 1 < drawn else (index + 1 - drawn) % 3
        facts[AT_SLOT + index] = SLOT + ((index * 2 + (slots == 0)) * 4 + phase) * 8 + status
        company = (previous * 5 + following) * 3 + min(playable_before, 2)
        facts[AT_NEIGHBOURS + index] = NEIGHBOURS + ((index % 3) * 8 + status) * 75 + company
        previous = readiness
        playable_before += readiness < 2 and index % 3 == 2
    facts[AT_NEXT_EVENT] = facts[AT_PASSES_LEFT] = facts[AT_UNKNOWN] = 0


@small_kernel
def _in_this_pass(draw: int, ahead: int, is_last: bool) -> int:
    """0 to 3 in the waste, by depth. 4 to 9 in the stock, by how soon it comes and whether on top."""
    if ahead < 0:
        return min(-1 - ahead, 3) if draw == 3 else min(-1 - ahead, 2) + (ahead < -5)
    if draw == 1:
        return 4 + min(ahead, 2) + (ahead > 3) + (ahead > 6) + (ahead > 11)
    return 4 + (2 if is_last else ahead % 3) + 3 * (ahead > 2)


@small_kernel
def _source(cards: int, at_hand: int, sooner: int, hidden: int, later: int) -> int:
    """The best place in which any of these cards lies: one of five."""
    return 0 if cards & at_hand else 1 if cards & sooner else 2 if cards & hidden else 3 if cards & later else 4


@large_kernel
def pass_facts(table: Table, spot: Spot, ending: int, facts: Facts) -> None:
    """Where passes are counted: when each known card comes, and whether the cards that it needs come before it."""
    goes_up, fits, soon, wanted = _grades(table, spot)
    talon, hidden, size, drawn = in_talon(table, spot), unseen(table, spot), count(spot.talon), count(spot.waste)
    redeals = spot.redeals if spot.redeals >= 0 else 24
    passes, slots, sooner = min(redeals, 2), spot.talon, 0
    following = _readiness(table, slots, goes_up, fits, soon)
    for slot in range(24):
        facts[AT_SLOT + slot] = facts[AT_NEIGHBOURS + slot] = 0
    for index in range(size):
        slot, slots = lowest(slots), slots & (slots - 1)
        readiness, following = following, _readiness(table, slots, goes_up, fits, soon)
        if readiness == NO_CARD:
            continue
        card = table.card_in[slot]
        now = _in_this_pass(table.draw, index - drawn, slots == 0)
        then = 0 if not passes else 3 * index // size if table.draw == 1 else index % 3 if slots else 2
        status = 2 * readiness + has(wanted, card)
        facts[AT_SLOT + slot] = TIMING + (((passes * 10 + now) * 3 + then) * 8 + status) * 5 + following
        own = 1 << card
        parent = 0 if own & fits else _source(parents(own), 0, sooner, hidden, talon)
        below = 0 if own & goes_up else _source(other_colour(own >> 4), spot.up, sooner, hidden, talon)
        stage = (now > 1) + (now > 3) + (now > 3 and (now % 3 == 0 if table.draw == 3 else now < 7))
        needs = (parent * 5 + below) * 2 + has(wanted, card)
        facts[AT_NEIGHBOURS + slot] = ORDER + ((passes * 4 + stage) * 4 + min(card // 12, 3)) * 50 + needs
        sooner |= own
    unknown = count(spot.talon & table.unknown_slots)
    face_down, left = count(hidden) - unknown, min(redeals, 4) + (redeals > 5) + (redeals > 8) + (redeals > 12)
    facts[AT_NEXT_EVENT] = NEXT_EVENT + (max(ending - DRAWS_NEW + 1, 0) * 8 + left) * 25 + size - drawn
    facts[AT_PASSES_LEFT] = PASSES_LEFT + (face_down * 8 + left) * 5 + drawn // 5
    facts[AT_UNKNOWN] = UNKNOWN + face_down * 25 + unknown
