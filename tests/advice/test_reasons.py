"""What each reason claims, confirmed by the plain rules."""

from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from advisor import REDEAL, CardMove, Rules, hint, parse_position
from advisor.advice.hint.points import facts_of
from advisor.game.cards import DECK, KING
from advisor.tips.catalogue import WEIGHTS
from tests.helpers import HOUSE_RULES, STOCKS, mid_game


class Claim:
    """A reason, with the positions that it speaks of."""

    def __init__(self, start, line, reason):
        while not isinstance(line[-1], CardMove):
            line = line[:-1]
        self.start, self.line, self.reason, self.end = start, line, reason, start.after(line)
        self.card, self.others = reason.card, reason.others
        self.played = {move.card for move in line if isinstance(move, CardMove)}
        if reason.move is not None:
            self.move, self.before = line[reason.move], start.after(line[: reason.move])
            self.after = self.before.play(self.move)
            self.from_waste, self.up = self.card == self.before.waste_top, self.move.column is None
            self.source, self.turns = self.before.column_of(self.card), self.before.turns_card(self.move)
            self.takes = [card for card in DECK if card.fits_on(self.card)]
            self.safe = self.card.rank <= 2 or all(map(self.before.is_home, self.takes))
            assert self.move.card == self.card

    def all(self, test):
        return bool(self.others) and all(map(test, self.others))

    def changes(self, holds):
        """Whether the cards have come to hold, or have ceased to, as the reason's sentence says."""
        if self.reason.sense == "plain":
            return self.all(lambda card: holds(self.end, card) and not holds(self.start, card))
        was_played = self.reason.sense == "used"
        return self.all(
            lambda card: holds(self.start, card) and not holds(self.end, card) and (card in self.played) == was_played
        )

    def is_unseen(self, card):
        return card in self.start.unknown_cards

    def heads_a_column(self, card):
        return any(up[:1] == (card,) and (down or card.rank != KING) for down, up in self.before.columns)

    def is_waiting(self, card):
        return self.heads_a_column(card) or card in self.before.talon

    def is_twin(self, card):
        return card != self.card and (card.rank, card.is_red) == (self.card.rank, self.card.is_red)

    def empties(self):
        return self.source == self.reason.column and self.after.columns[self.source - 1] == ((), ())

    def kings_without_a_column(self):
        kings = [card for card in DECK if card.rank == KING and card != self.card]
        waiting = [king for king in kings if self.heads_a_column(king) or king in self.before.in_reach()]
        return waiting if len(waiting) > self.before.columns.count(((), ())) else []

    def redeals_for_it(self):
        earlier = [at for at, move in enumerate(self.line[: self.reason.move]) if isinstance(move, CardMove)]
        return REDEAL in self.line[max(earlier, default=0) : self.reason.move] and self.start.rules.redeals

    def regroups(self):
        return self.from_waste and self.before.rules.draw == 3 and self.before.stock and self.before.rules.redeals != 0


def surfaces(position, card):
    return card in position.in_reach()


def can_turn(position, card):
    """Whether the card can leave its face-down card now, or once the cards on it have hopped aside."""
    hops = [position.play(move) for move in position.legal_moves() if position.is_hop(move)]
    moves = ((at, move) for at in (position, *hops) for move in at.legal_moves() if at.turns_card(move))
    return any(move.card == card for _, move in moves)


def can_turn_after_a_stock_play(position, card):
    drawn = ((position.after(clicks), top) for top, clicks in position.in_reach().items())
    return any(can_turn(at.play(move), card) for at, top in drawn for move in at.places_for(top))


def is_locked_in(position, card):
    if card not in position.talon or surfaces(position, card):
        return False
    earlier = position.talon[: position.talon.index(card)]
    return not any(surfaces(position, one) and position.places_for(one) for one in earlier)


def follows_a_stock_play(position, card):
    drawn = ((position.after(clicks), top) for top, clicks in position.in_reach().items())
    ends = (at.play(move) for at, top in drawn for move in at.places_for(top))
    return any(surfaces(end, card) and end.places_for(card) for end in ends)


def is_displaced(position, card):
    def lies_on_a_card(one):
        return any(one in up[1:] for _, up in position.columns)

    has_place = any(column.takes(card) for column in position.columns)
    return lies_on_a_card(card.twin) and not (lies_on_a_card(card) or position.is_home(card) or has_place)


def comes_in_the_same_threes(position):
    """Whether the next pass has the stock's cards on top that this one has."""
    size, drawn = len(position.talon), len(position.waste)
    return set(range(drawn + 3, size, 3)) == {place for place in range(3, size, 3) if place > drawn}


CLAIMS = {
    "each_move": lambda c: not c.before.is_hop(c.move),
    "redeal": lambda c: c.from_waste and c.redeals_for_it(),
    "last_pass": lambda c: c.from_waste and c.before.rules.redeals == 0,
    "pass_to_come": lambda c: c.from_waste and c.before.rules.redeals == c.reason.redeals > 0,
    "place_now": lambda c: c.from_waste and not c.up,
    "waste_up_now": lambda c: c.from_waste and c.up,
    "column_up_now": lambda c: c.source and c.up,
    "low_from_column": lambda c: c.source and c.up and c.card.rank <= 2,
    "low_from_waste": lambda c: c.from_waste and c.up and c.card.rank <= 2,
    "playable_in_reach": lambda c: c.changes(lambda at, card: surfaces(at, card) and bool(at.places_for(card))),
    "ready_in_reach": lambda c: c.changes(lambda at, card: surfaces(at, card) and at.is_ready(card)),
    "card_in_reach": lambda c: c.changes(surfaces),
    "card_buried": lambda c: c.changes(lambda at, card: card in at.talon and not surfaces(at, card)),
    "locked_in": lambda c: c.changes(is_locked_in),
    "shifted_already": lambda c: c.from_waste and not c.up and not comes_in_the_same_threes(c.before),
    "undoes_shift": lambda c: comes_in_the_same_threes(c.after) and not comes_in_the_same_threes(c.before),
    "follows_on": lambda c: c.changes(follows_a_stock_play),
    "displaced": lambda c: c.changes(is_displaced),
    "twin_far_from_home": lambda c: (
        c.is_unseen(twin := c.card.twin)
        and c.all(lambda card: c.is_unseen(card) and card.suit == twin.suit and card < twin)
    ),
    "high_card_out": lambda c: c.from_waste and c.card.rank > 1,
    "shifts_threes": Claim.regroups,
    "early_in_pass": Claim.regroups,
    "safe_from_column": lambda c: c.source and c.up and c.safe and set(c.others) == set(c.takes),
    "safe_from_waste": lambda c: c.from_waste and c.up and c.safe and set(c.others) == set(c.takes),
    "still_needed": lambda c: c.up and c.all(lambda card: card in c.takes and not c.before.is_home(card)),
    "rank_ahead": lambda c: c.up and c.all(lambda card: card in c.takes and not c.before.is_home(card)),
    "take_back": lambda c: c.before.is_home(c.card),
    "opens_place": lambda c: c.from_waste and not c.up and c.all(lambda card: card in c.takes and c.is_waiting(card)),
    "place_for_unseen": lambda c: c.all(c.is_unseen) and c.changes(lambda at, card: bool(at.places_for(card))),
    "by_shared_place": lambda c: c.turns and not c.up and c.all(c.is_twin),
    "waste_to_column": lambda c: c.from_waste and not c.up,
    "twin_unseen": lambda c: c.from_waste and not c.up and c.all(c.is_twin) and c.all(c.is_unseen),
    "twin_waiting": lambda c: c.from_waste and not c.up and c.all(c.is_twin) and c.all(c.heads_a_column),
    "far_from_home": lambda c: c.all(c.is_unseen) and c.all(lambda card: card.suit == c.card.suit and card < c.card),
    "turn_card": lambda c: c.turns == c.reason.column,
    "by_unsafe_play": lambda c: c.turns and c.up and not c.safe,
    "turn_up_left": lambda c: c.all(lambda card: can_turn(c.end, card)),
    "turn_up_near": lambda c: c.all(lambda card: can_turn_after_a_stock_play(c.end, card)),
    "each_face_down": lambda c: len(c.before.columns[c.turns - 1].down) == c.reason.face_down,
    "clears_for_king": lambda c: c.turns and c.reason.face_down == 1 and c.all(c.kings_without_a_column().count),
    "king_with_queen": lambda c: (
        c.card.rank == KING and c.all(lambda card: c.is_waiting(card) and bool(c.after.places_for(card)))
    ),
    "king_without_queen": lambda c: (
        not any(
            (c.heads_a_column(queen) or surfaces(c.before, queen)) and c.after.columns[c.move.column - 1].takes(queen)
            for queen in c.takes
        )
    ),
    "king_shut_out": lambda c: (
        c.before.columns.count(((), ())) == 1 and c.all(lambda card: c.is_unseen(card) or c.heads_a_column(card))
    ),
    "empty_no_king": lambda c: c.empties() and not c.kings_without_a_column(),
    "empty_for_king": lambda c: c.empties() and c.all(c.kings_without_a_column().count),
}

# 3♥ is safe to go up from the waste, and 9♦ can leave its column with no king in view.
RARER = "foundations: 2C 2H 2S; 1: 9D; 2: ? TC; 3: ?x2 5S; 4: ?x3 7S; 5: ?x4 QD; 6: ?x5 JS; 7: ?x6 5C; waste: 3H"
# Taking 3♥ leaves a waste of three.
UNSHIFTING = "1: 4S; 2: ? 9C; 3: ?x2 JD; 4: ?x3 4C; 5: ?x4 JH; 6: ?x5 KH; 7: ?x6 6D; waste: ?x3 3H; stock: ?x20"


def confirm(position, weights=None):
    """Returns the kinds of reason that were given."""
    view, kinds = position.hide_face_down(), set()
    for suggestion in (
        *hint(view, weights=weights, every_move=True).suggestions,
        *hint(view, weights=weights, top=5).suggestions,
    ):
        for reason in facts_of(suggestion):
            kinds.add(name := reason.weight.name)
            assert CLAIMS[name](Claim(view, suggestion.line, reason)), f"{name}, {reason}, {suggestion.line}, {view}"
    return kinds


@given(seed=st.integers(0, 10**6), rules=st.sampled_from(HOUSE_RULES), stock=st.sampled_from(STOCKS))
def test_every_reason_is_true(seed, rules, stock):
    confirm(mid_game(seed, rules, stock))


def test_every_kind_of_reason_is_met_and_confirmed():
    positions = [
        mid_game(*choice) for choice in product(range(40, 80), (Rules(), Rules(redeals=2), Rules(redeals=9)), STOCKS)
    ]
    kinds = [*map(confirm, positions), *(confirm(position, "textbook") for position in positions[::7])]
    kinds += [confirm(parse_position(text)) for text in (RARER, UNSHIFTING)]
    assert set().union(*kinds) == {weight.name for weight in WEIGHTS}
