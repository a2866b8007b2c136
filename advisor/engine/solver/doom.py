"""A quick proof that the dealt piles can never all be dug out.

It plays an easier game, whose only state is how many dealt cards each column still holds. Any talon card
can be had at any time, and all cards already moved may be rearranged at will. An anchor may move if some
arrangement has room for it. Every real win is also a win of the easier game, under any house rules, so a
layout that loses the easier game is lost.
"""

from __future__ import annotations

from typing import Annotated, Protocol

from advisor.board.cardsets import ALL, KINGS, class_sizes, lower_in_suit, suit_of
from advisor.board.deal import Deal
from advisor.board.kernels import kernel, large_kernel
from advisor.board.memory import Ints
from advisor.board.spot import layout, pile_size, piles_left

LAYOUTS = 40320
DEEPEST = 30


class Doom(Protocol):
    """Verdicts on layouts, valid while `talon` holds at least the cards that the real talon does."""

    talon: int
    round: int
    verdict: Annotated[Ints, "i8", LAYOUTS]  # +round if it can be dug out, -round if not.
    piles: Annotated[Ints, "i8", DEEPEST]
    untried: Annotated[Ints, "i8", DEEPEST]


@kernel
def forget(doom: Doom, talon: int) -> None:
    doom.talon = talon
    doom.round += 1


@kernel
def _has_room(anchors: int, stranded: int, free: int, empty: int) -> bool:
    """Whether every stranded card can hang, by a chain of free cards, from an anchor or an empty column."""
    anchors, stranded, free = class_sizes(anchors), class_sizes(stranded), class_sizes(free)
    for chain in range(2):
        needed = 0
        for shift in range(2 * chain, 52, 4):
            needed = max(needed - ((anchors >> shift) & 3), (stranded >> shift) & 3)
            if needed > (free >> shift) & 3:
                return False
        empty -= needed
    return empty >= 0


@kernel
def _movable_columns(deal: Deal, piles: int, talon: int) -> int:
    dealt = anchors = 0
    for column in range(7):
        size = pile_size(piles, column)
        for depth in range(size):
            dealt |= 1 << deal.dealt[8 * column + depth]
        if size:
            anchors |= 1 << deal.dealt[8 * column + size - 1]
    may_be_home = 0
    for ace in range(4):
        blockers = dealt & suit_of(ace)
        may_be_home |= suit_of(ace) & ((blockers & -blockers) - 1)
    free = ALL & ~dealt
    stranded = free & ~may_be_home & ~talon
    empty = 7 - piles_left(piles)
    columns = 0
    for column in range(7):
        size = pile_size(piles, column)
        if size:
            card = deal.dealt[8 * column + size - 1]
            moved, below = 1 << card, lower_in_suit(card)
            goes_up = not below & dealt and _has_room(anchors ^ moved, stranded, free & ~below, empty)
            if goes_up or _has_room(anchors ^ moved, stranded | moved, free | moved, empty):
                columns |= 1 << column
    return columns


@large_kernel
def is_doomed(doom: Doom, deal: Deal, piles: int) -> bool:
    """Whether the easier game is lost from this layout."""
    depth = -1
    while True:
        verdict = doom.verdict[layout(piles)]
        if piles == 0 or verdict == doom.round:
            for level in range(depth + 1):
                doom.verdict[layout(doom.piles[level])] = doom.round
            return False
        if verdict != -doom.round:
            depth += 1
            doom.piles[depth], doom.untried[depth] = piles, _movable_columns(deal, piles, doom.talon)
        while depth >= 0 and not doom.untried[depth]:
            doom.verdict[layout(doom.piles[depth])] = -doom.round
            depth -= 1
        if depth < 0:
            return True
        column = 6
        while not (doom.untried[depth] >> column) & 1:
            column -= 1
        doom.untried[depth] ^= 1 << column
        piles = doom.piles[depth] - (1 << (4 * column))
        if pile_size(piles, column) == 1 and (1 << deal.dealt[8 * column]) & KINGS:
            piles -= 1 << (4 * column)
