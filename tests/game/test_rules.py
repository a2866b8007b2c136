import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor import DRAW, REDEAL, CardMove, IllegalMoveError, PositionError, Rules, deal, parse_card, parse_position
from advisor.game.cards import DECK
from advisor.game.checks import check
from tests.helpers import HOUSE_RULES, OPENING, names, play, random_game

LATE = "foundations: TC TD 9H JS; 1:; 2:; 3:; 4:; 5:; 6: [KD KC QD JC] QC; 7: [KS KH QH JD TH] QS JH"


def test_a_numbered_deal_never_changes():
    assert str(deal(1)) == (
        "draw: 3; foundations:; 1: 4D; 2: [8S] TC; 3: [AC JH] TD; 4: [QD 9H AH] JC; 5: [6C JD 5D 7D] 7S; "
        "6: [3D 5S 2C QS 9C] 9D; 7: [TH 8C 5H 7H JS 6S] AS; waste:; "
        "stock: 2D KH 3C 8D 4H 7C 4C 8H TS 9S 6D 2S QH 6H 5C AD 3S KS KD 4S KC 3H QC 2H"
    )


@pytest.mark.parametrize("number", [-1, 10**18 + 1])
def test_deal_numbers_have_a_range(number):
    with pytest.raises(PositionError):
        deal(number)


def test_part_of_a_run_moves_and_a_card_comes_back():
    position = parse_position(LATE)
    assert names(position.legal_moves()) == "JH-6 TC-7"
    position = play(position, "JH-6 QS-F")
    assert names(position.columns[6].up) == "TH"
    assert names(play(position, "TC-6").columns[5].up) == "QC JH TC"


def test_draws_and_redeals_keep_the_order():
    start = deal(1, Rules(redeals=1))
    assert names(start.play(DRAW).waste) == "2D KH 3C"
    again = play(start, [DRAW] * 8 + [REDEAL])
    assert (again.stock, again.rules.redeals) == (start.stock, 0)
    with pytest.raises(IllegalMoveError, match="no redeal is left"):
        play(again, [DRAW] * 8 + [REDEAL])


def test_an_unnamed_card_waits_to_be_named_and_takes_nothing():
    column = play(parse_position(OPENING), "7D-2").columns[3]
    assert column == ((None,) * 3, ())
    assert not column.takes(parse_card("KD"))


@given(st.integers(0, 10**6), st.sampled_from(HOUSE_RULES))
def test_listed_moves_are_exactly_the_legal_ones(seed, rules):
    *_, position = random_game(seed, rules, 60)
    every = [DRAW, REDEAL, *(CardMove(card, column) for card in DECK for column in (None, *range(1, 8)))]
    assert {move for move in every if not position.objection(move)} == set(position.legal_moves())
    assert not check(position).unknown_cards
