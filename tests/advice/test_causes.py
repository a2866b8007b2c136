"""What each cause claims of two lines, confirmed by the plain rules."""

from dataclasses import replace
from itertools import permutations, product
from typing import get_args

from hypothesis import given
from hypothesis import strategies as st

from advisor import DRAW, CardMove, Rules, hint, parse_card, parse_position, solve
from advisor.advice.hint.adviser import Adviser
from advisor.advice.hint.causes import Ending, differences, spoiled
from advisor.advice.hint.comparing import Contrast
from advisor.advice.hint.points import scored
from advisor.game.cards import KING
from advisor.game.places import Place, deduce_last_card, with_card
from advisor.tips.reasons import CauseKind
from tests.advice.test_reasons import can_turn
from tests.helpers import HOUSE_RULES, STOCKS, can_reach, mid_game, small_position

TWO_TO_TURN = (
    "takeback: no; foundations: 6C 7D 5H 6S; 1: KH; 2: ? QH JC TH 9C 8D 7S; 3: TD; 4:; 5: 9D 8S; "
    "6: KD QS JH TC 9H 8C 7H; 7: ? QC; waste: 9S KC QD 7C; stock: JD 8H JS 6H"
)


class Side:
    def __init__(self, start, line):
        self.start, self.line, self.end = start, line, start.after(line)
        self.moved = [move.card for move in line if isinstance(move, CardMove)]
        self.turns = start.after(line[:-1]).turns_card(line[-1])

    def parents_of(self, card):
        """What the line puts the card on; None for an empty column."""
        moves = [(at, move) for at, move in self.start.card_moves(self.line) if move.card == card and move.column]
        return {next(reversed(at.columns[move.column - 1].up), None) for at, move in moves}

    def surfaces(self, card):
        return card in self.end.in_reach()

    def plays_from_stock(self, card):
        return self.surfaces(card) and bool(self.end.places_for(card))

    def has_a_use_for(self, card):
        return card in self.moved or self.plays_from_stock(card)

    def with_turned(self, card):
        return with_card(self.end, Place(self.turns, len(self.end.columns[self.turns - 1].down) - 1), card)

    def wins_with(self, card):
        return solve(deduce_last_card(self.with_turned(card))).verdict == "winnable"


def is_dead(position):
    return not can_reach(position, lambda after: after.won or after.face_down < position.face_down or waits(after))


def waits(position):
    return any(down and not up for down, up in position.columns)


def depth(side):
    return side.turns, len(side.start.columns[side.turns - 1].down)


# Each is given the better line, the other, the cause, and one of its cards.
CLAIMS = {
    "deeper": lambda a, b, cause, _: cause.numbers == (*depth(a), *depth(b)) and depth(a)[1] > depth(b)[1],
    "turns": lambda a, b, cause, _: a.turns and not b.turns,
    "takes_place": lambda a, b, cause, card: a.parents_of(card) & b.parents_of(cause.by) and not b.end.places_for(card),
    "sent_up": lambda a, b, cause, card: (
        CardMove(cause.by) in b.line and card.fits_on(cause.by) and not b.end.places_for(card)
    ),
    "wrong_king": lambda a, b, cause, card: (
        cause.by.rank == KING
        and cause.by in b.moved
        and not card.fits_on(cause.by)
        and a.parents_of(card) & set(a.moved)
    ),
    "next_turn": lambda a, b, cause, card: can_turn(a.end, card) and not can_turn(b.end, card),
    "can_wait": lambda a, b, cause, card: (
        b.moved[-1] == card and a.moved[-1] == cause.by and can_turn(a.end, card) and not can_turn(b.end, cause.by)
    ),
    "passes": lambda a, b, cause, card: not b.moved and a.start.places_for(card) and not b.surfaces(card),
    "last_pass": lambda a, b, cause, card: (
        not b.moved and a.start.places_for(card) and not b.surfaces(card) and a.start.rules.redeals == 0
    ),
    "saves_redeal": lambda a, b, cause, _: (
        a.turns and b.turns and a.end.rules.redeals > b.end.rules.redeals == cause.numbers[1]
    ),
    "comes_again": lambda a, b, cause, card: (
        (card in b.moved and not a.moved and card in replace(a.start, waste=(), stock=a.start.talon).in_reach())
        and a.start.rules.redeals == cause.numbers[0] > 0
    ),
    "after_the_draw": lambda a, b, cause, card: (
        (not a.moved and b.line[0] in a.end.legal_moves() and b.line[0].card == cause.by)
        and card in a.start.unknown_cards
        and a.end.places_for(card)
        and not b.end.places_for(card)
    ),
    "out_of_reach": lambda a, b, cause, card: (
        cause.by in b.moved and card in a.start.in_reach() and not b.surfaces(card) and a.has_a_use_for(card)
    ),
    "gone": lambda a, b, cause, card: card in a.start.in_reach() and not b.surfaces(card) and a.has_a_use_for(card),
    "spoils": lambda a, b, cause, card: cause.by in b.moved and card in a.moved and card in b.end.talon,
    "into_reach": lambda a, b, cause, card: (
        a.plays_from_stock(card) and not b.surfaces(card) and a.end.talon != a.start.talon
    ),
    "stock_play": lambda a, b, cause, card: a.plays_from_stock(card) and not b.plays_from_stock(card),
    "in_reserve": lambda a, b, cause, card: card in b.moved and a.plays_from_stock(card),
    "unseen": lambda a, b, cause, card: (
        card in a.start.unknown_cards and a.end.places_for(card) and not b.end.places_for(card)
    ),
    "free_look": lambda a, b, cause, card: not a.moved and b.line[0].card == card and a.start.look_is_free,
    "dead": lambda a, b, cause, _: not any(map(b.wins_with, b.start.unknown_cards)) if b.turns else is_dead(b.end),
    "dead_if": lambda a, b, cause, card: is_dead(b.with_turned(card)) and not is_dead(a.with_turned(card)),
    "lost_if": lambda a, b, cause, card: a.wins_with(card) and not b.wins_with(card),
}


def confirm(view, better, other, causes):
    causes = list(filter(None, causes))
    for cause in causes:
        for card in cause.cards or [None]:
            assert CLAIMS[cause.kind](Side(view, better), Side(view, other), cause, card), (
                cause,
                better,
                other,
                str(view),
            )
    return {cause.kind for cause in causes}


def on_the_board(position, think=False):
    view, kinds = position.hide_face_down(), set()
    hints = (hint(view, every_move=every_move, think=think) for every_move in (True, False))
    lines = {line.line for advice in hints for line in advice.suggestions}
    for better, other in permutations(lines | {line[:1] for line in lines}, 2):
        ends = Ending(view, better), Ending(view, other)
        kinds |= confirm(view, better, other, [*differences(*ends), spoiled(*ends)])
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
    assert set().union(*kinds) == set(get_args(CauseKind))


def test_a_card_that_the_better_line_still_reaches_is_not_called_lost():
    start = parse_position(
        "1: 3D; 2: ? 7S; 3: ?x2 7C; 4: ?x3 9C; 5: ?x4 9S; 6: ?x5 JC; 7: ?x6 JS; foundations: AD; waste: 4H 5H 2S; "
        "stock: 6H AS 2D 7H 8H 9H TH JH QH KH 4D 5D 6D 7D 8D 9D TD JD QD KD"
    )
    better, other = (DRAW, *map(CardMove, map(parse_card, ("2D", "AS")))), (CardMove(parse_card("2S"), 1),)
    assert parse_card("AS") not in start.after(other).in_reach()
    causes = differences(Ending(start, better), Ending(start, other))
    assert not [cause for cause in causes if cause.kind in ("out_of_reach", "gone") and parse_card("AS") in cause.cards]
