"""The compiled rules against the plain ones."""

import numba
import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor import DRAW, REDEAL, CardMove
from advisor.engine.bits import each
from advisor.engine.cardsets import CARD_OF, NUMBER_OF, suit_of
from advisor.engine.deal import Deal, column_to_turn, reveal
from advisor.engine.packing import pack, pack_deal, pack_move, unpack
from advisor.engine.records import new
from advisor.engine.spot import UP, Table, in_reach, legal_moves, play
from tests.helpers import HOUSE_RULES, random_game, small_position


@numba.njit
def compiled_moves(table, spot):
    return legal_moves(table, spot, in_reach(table, spot))


@numba.njit
def compiled_play(table, deal, spot, move):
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
        placed, lifted = compiled_moves(table, spot)
        moves = {*each(placed), *(card | UP for card in each(lifted))}
        assert moves == plain_moves(position)
        for move in moves:
            after, real = compiled_play(table, deal, spot, move), position
            for step in unpack(position, [move]):
                real = real.play(step)
            expected = pack(real, new(Table))
            assert (*after[:4], after.redeals) == (*expected[:4], expected.redeals)
            assert (after.talon.bit_count(), after.waste.bit_count()) == (len(real.talon), len(real.waste))


def test_suits_as_sets():
    for card, number in NUMBER_OF.items():
        assert [CARD_OF[other] for other in each(suit_of(number))] == [(rank, card.suit) for rank in range(1, 14)]
