"""The compact position against the plain rules. test_native holds machine code to plain Python."""

from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

import advisor
from advisor import DRAW, REDEAL, CardMove, Position, Rules
from advisor.board.bits import each
from advisor.board.cardsets import CARD_OF, NUMBER_OF, suit_of
from advisor.board.deal import Deal, column_to_turn, reveal
from advisor.board.memory import new
from advisor.board.packing import pack, pack_deal, pack_move, unpack
from advisor.board.spot import UP, Table, in_reach, legal_moves, play
from tests.helpers import HOUSE_RULES, random_game, small_position


def compact_moves(table, spot):
    return legal_moves(table, spot, in_reach(table, spot))


def compact_play(table, deal, spot, move):
    return reveal(table, deal, play(table, spot, move), column_to_turn(table, spot, move))


def plain_moves(position):
    """Every card move that the plain rules allow after any draws, one redeal, or a hop between twins."""
    positions, redealt = [position], False
    while positions[-1].stock or (not redealt and REDEAL in positions[-1].legal_moves()):
        redealt = redealt or not positions[-1].stock
        positions.append(positions[-1].play(DRAW if positions[-1].stock else REDEAL))
    hops = [move for move in position.legal_moves() if isinstance(move, CardMove) and pack_move(position, move) is None]
    positions += [position.play(hop) for hop in hops]
    return {pack_move(place, move) for place in positions for move in place.legal_moves()} - {None}


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=str)
@given(seed=st.integers(0, 10**6))
def test_both_allow_the_same_moves_with_the_same_results(rules, seed):
    table, deal = new(Table), new(Deal)
    for position in [*list(random_game(seed, rules, 90))[::30], small_position(seed, rules, 24)]:
        spot = pack(position, table)
        pack_deal(position, deal)
        placed, lifted = compact_moves(table, spot)
        moves = {*each(placed), *(card | UP for card in each(lifted))}
        assert moves == plain_moves(position)
        for move in moves:
            after, real = compact_play(table, deal, spot, move), position
            for step in unpack(position, [move]):
                real = real.play(step)
            expected = pack(real, new(Table))
            assert (*after[:4], after.redeals) == (*expected[:4], expected.redeals)
            assert (after.talon.bit_count(), after.waste.bit_count()) == (len(real.talon), len(real.waste))


def plain_count(position, depth):
    """How many orders of `depth` card moves the plain rules allow."""
    moves = plain_moves(position)
    if depth == 1:
        return len(moves)
    return sum(plain_count(reduce(Position.play, unpack(position, [move]), position), depth - 1) for move in moves)


def compact_count(table, deal, spot, depth):
    """The same, with no look at a plain position on the way."""
    placed, lifted = compact_moves(table, spot)
    moves = [*each(placed), *(card | UP for card in each(lifted))]
    if depth == 1:
        return len(moves)
    return sum(compact_count(table, deal, compact_play(table, deal, spot, move), depth - 1) for move in moves)


@pytest.mark.parametrize(
    ("position", "depth", "count"),
    [
        (advisor.deal(1), 5, 3866),
        (advisor.deal(2, Rules(draw=1)), 4, 8083),
        (advisor.deal(3, Rules(redeals=1, takeback=False)), 6, 859),
        (small_position(4, Rules(), 24), 5, 1281),
        (small_position(5, Rules(draw=1, redeals=0), 24), 5, 2188),
    ],
)
def test_move_counts_to_a_fixed_depth(position, depth, count):
    table, deal = new(Table), new(Deal)
    pack_deal(position, deal)
    assert (plain_count(position, depth), compact_count(table, deal, pack(position, table), depth)) == (count, count)


def test_suits_as_sets():
    for card, number in NUMBER_OF.items():
        assert [CARD_OF[other] for other in each(suit_of(number))] == [(rank, card.suit) for rank in range(1, 14)]
