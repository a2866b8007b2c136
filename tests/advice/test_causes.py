"""What each cause claims of two lines, confirmed by the plain rules."""

from itertools import chain, permutations, product
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import advisor
from advisor import CardMove, Rules, hint, parse_card, parse_move, parse_position, solve
from advisor.advice.hint.adviser import Adviser
from advisor.advice.hint.causes import confirmed, differences
from advisor.advice.hint.comparing import Contrast
from advisor.advice.hint.endings import Ending
from advisor.advice.hint.narrative import steps_of
from advisor.advice.hint.points import scored
from advisor.advice.hint.subtle_causes import subtle_differences
from advisor.advice.hint.undoing import Undoing
from advisor.game.places import Place, deduce_last_card, with_card
from advisor.tips.reasons import CauseKind
from tests.advice.claims import is_true
from tests.helpers import HOUSE_RULES, STOCKS, can_reach, mid_game, names, small_position

ONE_PLACE = (
    "1: KS; 2: ? 7C; 3: ?x2 9S; 4: ?x3 9C; 5: ?x4 JS; 6: ?x5 JC; 7: ?x6 6H; waste: QD QH 6D; "
    "stock: 2C 3C 4C 2S 3S 4S 2D 3D 4D 2H 3H 4H 5D 5H 7D 7H 9D 9H KC KD KH"
)
TWO_TO_TURN = (
    "takeback: no; foundations: 6C 7D 5H 6S; 1: KH; 2: ? QH JC TH 9C 8D 7S; 3: TD; 4:; 5: 9D 8S; "
    "6: KD QS JH TC 9H 8C 7H; 7: ? QC; waste: 9S KC QD 7C; stock: JD 8H JS 6H"
)


def with_turned(view, line, card):
    end, column = view.after(line), view.after(line[:-1]).turns_card(line[-1])
    return with_card(end, Place(column, len(end.columns[column - 1].down) - 1), card) if column else end


def wins_with(view, line, card):
    return solve(deduce_last_card(with_turned(view, line, card))).verdict == "winnable"


def is_dead(position):
    return not can_reach(position, lambda after: after.won or after.face_down < position.face_down or waits(after))


def waits(position):
    return any(down and not up for down, up in position.columns)


PROOFS = {
    "dead": lambda view, a, b, _: (
        not any(wins_with(view, b, card) for card in view.unknown_cards)
        if waits(view.after(b))
        else is_dead(view.after(b))
    ),
    "dead_if": lambda view, a, b, card: is_dead(with_turned(view, b, card)) and not is_dead(with_turned(view, a, card)),
    "lost_if": lambda view, a, b, card: wins_with(view, a, card) and not wins_with(view, b, card),
}


def confirm(view, better, other, causes):
    causes = list(filter(None, causes))
    for cause in causes:
        assert is_true(view, better, other, cause), (cause, better, other, str(view))
        assert cause.kind not in PROOFS or all(
            PROOFS[cause.kind](view, better, other, c) for c in cause.cards or [None]
        )
    return {cause.kind for cause in causes}


def on_the_board(position, think=False):
    view, kinds = position.hide_face_down(), set()
    hints = (hint(view, every_move=every_move, think=think) for every_move in (True, False))
    lines = {line.all_moves for advice in hints for line in advice.suggestions}
    endings = {line: Ending(view, line) for line in sorted(lines | {line[:1] for line in lines}, key=str)[:6]}
    for better, other in permutations(endings.values(), 2):
        found = chain(*(find(better, other) for find in (differences, subtle_differences)))
        kinds |= confirm(view, better.line, other.line, (confirmed(cause, other) for cause in found))
    return kinds


def by_the_next_card(adviser, position):
    view, kinds = position.hide_face_down(), set()
    chances = adviser.think(view)
    if chances.plan.status != "playable":
        return kinds
    best = chances.best
    for other in (chances.after((move,)) for move in view.legal_moves()):
        if other.chance < best.chance:
            contrast = Contrast(view, *(scored(chances.planner, view, one.line) for one in (best, other)), ("1", "2"))
            kinds |= confirm(view, best.line, other.line, [contrast.by_the_next_card(chances.planner, best, other)])
    return kinds


@settings(max_examples=25)
@given(seed=st.integers(0, 10**6), rules=st.sampled_from(HOUSE_RULES), stock=st.sampled_from(STOCKS))
def test_every_cause_is_true(seed, rules, stock):
    on_the_board(mid_game(seed, rules, stock))


def test_every_kind_of_cause_is_met_and_confirmed():
    adviser = Adviser()
    kinds = [on_the_board(mid_game(seed, Rules(), stock)) for seed, stock in product(range(40, 110), STOCKS[:2])]
    kinds += [on_the_board(mid_game(seed, Rules(1, seed % 3)), think=True) for seed in range(30)]
    for seed in range(150):
        position = small_position(seed, Rules(takeback=False), 9 + seed % 8)
        kinds += [by_the_next_card(adviser, position), on_the_board(position)]
    kinds.append(by_the_next_card(adviser, parse_position(TWO_TO_TURN)))
    assert set().union(*kinds) >= set(get_args(CauseKind)) - {"shares_place"}  # That one is rare.


def test_the_check_of_a_claim_can_fail():
    view = parse_position(ONE_PLACE)
    better, other = (parse_move("6H-7C", view),), (parse_move("6D-7C", view),)
    (cause,) = [
        cause for cause in differences(Ending(view, better), Ending(view, other)) if cause.kind == "takes_place"
    ]
    assert is_true(view, better, other, cause) and not is_true(view, other, better, cause)
    assert not is_true(view, better, other, cause._replace(cards=(parse_card("KS"),)))


def test_a_card_is_not_said_to_have_no_move_if_a_line_moves_it():
    view = parse_position(
        "foundations: 2C 3H 3S; 1: KH QC JD TC 9D 8C; 2: QS; 3: ?x2 JH; 4: ?x3 JC; 5: ?x3 KD; 6: ?x4 7S 6D 5C; "
        "7: ?x3 7D 6C 5D; stock: 3D 5H KC 8H 5S 3C TH 9C TS 9H 8D QD 7H"
    )
    assert not Ending(view, (parse_move("7D-8C", view),)).strands(parse_card("KD"))
    for think in (False, True):
        assert "no move" not in hint(view, think=think).because


def test_a_difference_is_the_cause_only_if_the_gap_goes_with_it():
    view = parse_position(ONE_PLACE)
    better, other = (Ending(view, (parse_move(move, view),)) for move in ("6H-7C", "6D-7C"))
    undoing, found = Undoing(Adviser().think(view), better, other), list(differences(better, other))
    assert undoing.share(next(cause for cause in found if cause.kind == "takes_place")) > 0.5
    # Here too a king waits for the column that the better line clears. But that is not why it is better.
    view = parse_position(
        "foundations: AD; 1: KH QS; 2: ? 4C; 3: ? 9D; 4: ?x3 6H; 5: ?x3 TD; 6: ?x5 KS QH JS TH 9C; 7: ?x4 7D; "
        "waste: 5H KD AC 8S 2H AS 8H 5D; stock: 4D 9S 6D JC KC 3D JD 3H 2C 3S 8C 2S 3C QD"
    )
    chances = Adviser().think(view)
    better, other = Ending(view, chances.best.line), Ending(view, chances.plan.lines[0])
    (clears,) = [cause for cause in differences(better, other) if cause.kind == "clears"]
    assert Undoing(chances, better, other).share(clears) < 0.5


@pytest.mark.parametrize(
    ("position", "move", "kind", "card"),
    [
        # Either red ten takes 9♣. It is the shift of the threes that costs.
        (
            "foundations: AS; 1: TS 9D; 2: ? JS; 3: ?x2 9C 8D; 4: ?x3 QS; 5: ?x4 5S; 6: ?x3 QC; 7: ?x6 2C; "
            "waste: 7H 4S 3H 6S 7D KS KH 9H KC 6H TH; stock: JC 5D 2H AH 4H 2S TC 3C 8H 5H 7S TD",
            "TH-JS", "too_soon", "AH",
        ),
        # 4♥ is lost in the stock too, but only because 8♥ can no longer leave it.
        (
            "foundations: AC AD 2S; 1: KD QC JH; 2:; 3: KS QH JC TH 9C; 4: ?x2 5C; 5: ?x2 2H; 6: ?x3 8D; 7: ?x6 5H; "
            "waste: 3C 5S 5D KC 4H 8H 7D 3H; stock: 6C TC QD AH 9H 8C 9D JS 2D TD KH 6H JD 3S 7H",
            "8D-9C", "takes_place", "8H",
        ),
        # After either, the other can still be played.
        (
            "foundations: AH; 1: KD; 2: ? 2C; 3: ? 8H; 4: ?x3 JC; 5: ?x4 9D; 6: ?x5 TC; 7: ?x6 3C; "
            "stock: JH 6S 3D TD 2D 5S 7S 8S KH 6C QH KS QD 6D 7H 4S 8D 5C 8C 7D 3H AD AC 2H",
            "9D-TC", "can_follow", "9D",
        ),
    ],
)  # fmt: skip
def test_the_cause_is_the_root_of_the_loss(position, move, kind, card):
    view = parse_position(position)
    chances, made = Adviser().think(view), (parse_move(move, view),)
    contrast = Contrast(view, *(advisor.Suggestion(line, "", ()) for line in (chances.best.line, made)), ("1", "2"))
    cause = contrast.real_cause(chances, chances.best, chances.after(made), is_whole=False)
    assert (cause.kind, cause.cards) == (kind, (parse_card(card),))


def test_a_card_that_ended_a_column_already_does_not_make_a_place():
    view = parse_position(
        "foundations: AD; 1: KH QS; 2: JD; 3: 2S; 4: ?x3 8D; 5: ?x4 4D 3S; 6: ?x5 8C 7H 6C 5H 4C; 7: ?x6 QH; "
        "waste: AS 3D TC; stock: JS 5C KD 6S 5D 8S 4H JH 7S 8H TS 2C AH 9C 3C 6D 4S"
    )
    line = CardMove(parse_card("JD"), 1), CardMove(parse_card("TC"), 1)
    assert steps_of(view, line)[0].words == "J♦ on to Q♠."


def test_a_card_that_a_redeal_brings_back_is_not_lost_behind_unknown_cards():
    view = parse_position(
        "draw: 1; 1: 8S; 2: ? 6H; 3: ?x2 KD; 4: ?x3 KH; 5: ?x4 QD; 6: ?x5 QH; 7: ?x6 JD; waste: 7H; stock: ?x23"
    )
    better, other = (Ending(view, (parse_move(move, view),)) for move in ("7H-8S", "draw"))
    assert "passes" not in [cause.kind for cause in differences(better, other)]


def test_a_card_is_not_said_to_be_drawn_past_by_a_line_that_draws_nothing():
    advice = hint(
        "redeals: 1; foundations: 2C AD 5H AS; 1: KD QS JD TC 9D 8S 7H 6C 5D 4S 3D; 2: KH QC; 3: ? 8H; "
        "4: KS QH JC TH 9S 8D 7S 6D 5S; 5: ? 9C; 6: TD; 7: ? 7D; waste: 6S KC QD 3S 3C 9H 2S 6H; "
        "stock: 2D 4C JS JH 7C 8C"
    )
    assert names(advice.suggestions[1].line) == "8H-5" and "drawn past" not in advice.because


def test_of_two_cards_taken_the_one_that_loses_a_third_is_named():
    advice = hint(
        "foundations: AD 3S; 1: 9H 8S; 2: ? QS; 3: KD QC JH; 4: ?x2 8C; 5: ?x4 7C 6H; 6: ?x4 5D; 7: ?x5 KS QD JC; "
        "waste: KC AH 7D 2H TC 5S 9C 2C 2D 7S 9D 4S 5C TH JD 9S; stock: 3D 8H 5H",
        think=True,
        top=1,
    )
    assert "Their line takes 10♣, which shifts the threes and leaves 9♠ out of reach" in advice.notes[0]


def test_a_difference_that_only_counts_in_part_is_left_out_if_it_is_long():
    advice = hint(
        "foundations: 2C 2H AS; 1: 7C 6D; 2: 9S; 3: ? 9C; 4: ?x3 4D; 5: ?x2 9H 8C; 6: ?x3 5H; 7: ?x6 QS JH; "
        "waste: 3C 3H; stock: 9D 3S 6H 6S 4H JC AD 8D JD KS 4S QH JS 6C TS TD KC 4C TH QC"
    )
    assert advice.because.startswith("No one thing") and len(advice.because.split()) <= 40


def test_the_threes_are_not_named_when_they_have_not_shifted():
    advice = hint(
        "foundations: 3C AD 3H 2S; 1: KD; 2: ? 6D; 3: ?x2 KS QD JS TD 9S 8D 7C 6H; 4: ?x2 7H; 5: ?x3 TC; 6: ?x2 8C; "
        "7: ?x3 4C; waste: QS KC 9D TS QC 6S 9H 7S 4S 9C JH 3S TH 7D 4H 2D; stock:",
        why="2D-F",
    )
    taken = scored(Adviser().planner(Rules()), advice.position, (CardMove(parse_card("2D")),))
    assert all("4♥" in tip.reason for tip in taken.tips if tip.lesson == "Mind the order of the stock")


@pytest.mark.parametrize("think", [False, True])
def test_with_draw_1_a_safe_ace_on_the_waste_does_not_wait(think):
    position = (
        "draw: 1; foundations: AH; 1: 9S; 2: ? KD QS; 3: ?x2 2D; 4: ?x2 3H; 5: ?x4 4H; 6: ?x3 6C; 7: ?x5 JS TH 9C; "
        "waste: AD; stock: ?x23"
    )
    assert names(hint(position, think=think).suggestions[0].line) == "AD-F 2D-F"


def test_a_card_is_not_stranded_if_a_card_that_fits_a_column_could_go_up_for_it_instead():
    position = advisor.parse_position(
        "foundations: 2C 5H 2S; 1: QS JH TC; 2: 8C 7D 6C 5D 4C 3D; 3: TS 9D; 4: 3S; 5: ? QD JC TH 9S 8H 7C 6H; "
        "6: ? ? 9H; 7: ? ? ? 9C; waste: KD 6D 8D JS; stock: 4S 6S 5S KC JD QH 5C 2D 4D 7H 7S QC; draw: 1"
    )
    assert not Ending(position, (advisor.parse_move("3S-F", position),)).strands(advisor.Card(2, "D"))
