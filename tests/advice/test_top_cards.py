"""Apps that show only the waste's top card, so that the covered cards of a draw stay unknown."""

import pytest

from advisor import hint, parse_position
from advisor.advice.hint.adviser import Adviser, HintRequest
from advisor.game.deals import deal
from advisor.game.stages import Stage
from advisor.game.stock_memory import players_view
from tests.helpers import names

UP_AND_DOWN = (
    "draw: 3; foundations: 2C; 1: KH QC JD; 2: 4S 3D 2S; 3: ? ? QD; 4: ? ? ? QH; 5: ? ? ? ? 7H; "
    "6: ? ? ? ? ? 6H 5S 4H 3C; 7: ? ? ? ? ? 2D; waste: ? TD ? ? 9D ? ? KC ? 8D; stock: ? 5H ? TH ? ? 6D"
)


@pytest.mark.parametrize("talon", [UP_AND_DOWN.partition("waste:")[2], " ?x9 8D; stock: ?x7", "; stock: TD 9D ?x15"])
def test_no_card_goes_up_and_down_for_ever(talon):
    position, met = parse_position(UP_AND_DOWN.partition("waste:")[0] + "waste:" + talon), set()
    while position not in met:
        met.add(position)
        move = hint(position, think=True, top=1).suggestions[0].line[0]
        if position.shows_new_card(move) or (position := position.play(move)).waste[-1:] == (None,):
            return
    pytest.fail(f"came back to {position}")


@pytest.mark.parametrize(("think", "deals"), [(False, range(1, 9)), (True, range(1, 4))])
def test_asking_after_every_move_comes_to_an_end(think, deals):
    adviser = Adviser()
    for number in deals:
        stage, tops, met = Stage.begin(deal(number)), set(), set()
        while (
            advice := adviser.hint(view := players_view(stage, "tops", tops), HintRequest(1, think=think))
        ).suggestions:
            assert view not in met, str(view)
            met.add(view)
            line = advice.suggestions[0].line
            assert view.up_to_unknown_draw(line) == line
            tops.add((stage := stage.after(line[0])).position.waste_top)
        assert advice.status in ("won", "dead")


def test_a_plan_counts_on_the_cards_that_have_been_on_top():
    stock = "? ? 2H ? ? 2D ? ? QD ? ? 9C ? ? 9D ? ? 9H ? ? 3H ? ? 3D"
    start = "1: KC; 2: ? 8C; 3: ?x2 5S; 4: ?x3 5C; 5: ?x4 KD; 6: ?x5 JS; 7: ?x6 3S"
    for think in (False, True):
        best, *others = hint(position := parse_position(f"{start}; stock: {stock}"), think=think).suggestions
        assert names(best.line) == names(best.steps[0].moves) == "draw"
        assert str(best.first_card_move.card) in stock and position.after(best.all_moves).waste_top is None
        assert all(other.line != best.line for other in others)
