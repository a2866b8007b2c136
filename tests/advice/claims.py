"""What each kind of cause claims, checked by small rules of its own that share nothing with the advisor's.

A card is a pair, such as (7, "D"). The advisor's positions and lines are only read, to be copied in.
"""

from collections import deque
from itertools import pairwise
from typing import NamedTuple

DECK = [(rank, suit) for suit in "CDHS" for rank in range(1, 14)]
UP, EMPTY = "up", "empty"


def fits(card, other):
    return other[0] == card[0] + 1 and (card[1] in "DH") != (other[1] in "DH")


class Table(NamedTuple):
    backs: tuple
    runs: tuple
    home: frozenset
    talon: tuple
    drawn: int
    draw: int
    redeals: object
    takeback: bool

    @classmethod
    def of(cls, position):
        home = frozenset(card for card in DECK if card[0] <= position.foundations["CDHS".index(card[1])])
        backs, runs = zip(*((len(down), tuple(map(tuple, up))) for down, up in position.columns), strict=True)
        talon, rules = tuple(card and tuple(card) for card in position.waste + position.stock), position.rules
        return cls(backs, runs, home, talon, len(position.waste), rules.draw, rules.redeals, rules.takeback)

    def unseen(self):
        return {card for card in DECK if card not in {*self.home, *self.talon, *sum(self.runs, ())}}

    def column(self, card):
        return next((n for n, run in enumerate(self.runs) if card in run), None)

    def clicked(self):
        if self.drawn < len(self.talon):
            return self._replace(drawn=min(self.drawn + self.draw, len(self.talon)))
        return None if self.redeals == 0 else self._replace(drawn=0, redeals=self.redeals and self.redeals - 1)

    def tops(self, past_unknown=False):
        """Each card that drawing alone brings on top, with the table then."""
        found, table, passes = {}, self, 0
        while table and passes < 2 and table.talon:
            top = table.talon[table.drawn - 1] if table.drawn else ()
            if top is None and table is not self and not past_unknown:
                break
            found.setdefault(top, table)
            passes += table.drawn == len(table.talon)
            table = table.clicked()
        return {card: table for card, table in found.items() if card}

    def places(self, card):
        """Where the card would fit, each with its column."""
        found = {UP: None} if card[0] == 1 or (card[0] - 1, card[1]) in self.home else {}
        for n, run in enumerate(self.runs):
            if fits(card, run[-1]) if run else card[0] == 13 and not self.backs[n]:
                found[run[-1] if run else EMPTY] = n
        return {} if card in self.home and not self.takeback else found

    def moved(self, card, target):
        runs, home, talon, drawn, cards = list(self.runs), set(self.home) - {card}, self.talon, self.drawn, (card,)
        if (source := self.column(card)) is not None:
            at = runs[source].index(card)
            runs[source], cards = runs[source][:at], runs[source][at:]
        elif card in talon:
            talon, drawn = tuple(one for one in talon if one != card), drawn - 1
        if target is None:
            home.add(card)
        else:
            runs[target] += cards
        return self._replace(runs=tuple(runs), home=frozenset(home), talon=talon, drawn=drawn)

    def is_hop(self, card, target):
        source = self.column(card)
        is_free = source is not None and (self.runs[source][0] != card or (card[0] == 13 and not self.backs[source]))
        return is_free and target is not None

    def moves(self):
        """Each card that can move, after any draws: the card, its place, whether that is a hop, and the new table."""
        loose = dict.fromkeys(sum(self.runs, ()), self) | self.tops()
        loose |= {card: self for card in self.home if (card[0] + 1, card[1]) not in self.home}
        for card, table in loose.items():
            source = self.column(card)
            for place, target in self.places(card).items():
                if place != UP or (card not in self.home and (source is None or self.runs[source][-1] == card)):
                    yield card, place, self.is_hop(card, target), table.moved(card, target)

    def can_turn(self, card):
        source = self.column(card)
        is_on_backs = source is not None and self.backs[source] and self.runs[source][0] == card
        return is_on_backs and any(one == card for one, *_ in self.moves())

    def ever_moves(self, card, most=3000):
        waiting, met = deque([self]), {self}
        while waiting and len(met) < most:
            for one, _, is_hop, after in waiting.popleft().moves():
                if one == card and not is_hop:
                    return True
                if after not in met:
                    met.add(after)
                    waiting.append(after)
        return False


class Side:
    """A line, played out."""

    def __init__(self, position, line):
        self.start = table = Table.of(position)
        self.steps, self.turns, self.draws_first = [], None, "-" not in str(line[0])
        for move in map(str, line):
            if "-" not in move:
                table = table.clicked()
                continue
            card, target = ("A23456789TJQK".index(move[0]) + 1, move[1]), None if move[3] == "F" else int(move[3]) - 1
            place = UP if target is None else table.runs[target][-1] if table.runs[target] else EMPTY
            self.steps.append((card, place, table.is_hop(card, target)))
            source, table = table.column(card), table.moved(card, target)
            self.turns = source + 1 if source is not None and table.backs[source] and not table.runs[source] else None
        self.end, self.moved = table, [card for card, _, is_hop in self.steps if not is_hop]
        self.taken = [card for card in self.moved if card in self.start.talon]

    def puts(self, card, place):
        return (card, place, False) in self.steps

    def depth(self):
        return self.turns, self.start.backs[self.turns - 1]

    def plays_from_stock(self, card):
        return card in self.end.tops() and bool(self.end.places(card))

    def has_place_for(self, card, place):
        return self.puts(card, place) or place in self.end.places(card)

    def strands(self, card):
        return card not in self.moved and not self.end.ever_moves(card)

    def fails_after(self, other):
        """The card at which its moves fail, when they are tried after the other line.

        With it come whether drawing then misses it, and whether it has a place.
        """
        table = other.end
        for card, place, is_hop in self.steps:
            if is_hop or card not in other.moved:
                after = next((after for one, at, _, after in table.moves() if (one, at) == (card, place)), None)
                if not (after or is_hop):
                    return card, card in table.talon and card not in table.tops(), bool(table.places(card))
                table = after or table
        return None


def _twin(card):
    return card[0], {"C": "S", "S": "C", "D": "H", "H": "D"}[card[1]]


def _takes_place(a, b, cause, card, place):
    return b.puts(cause.by, place) and a.has_place_for(card, place) and set(b.end.places(card)) <= {UP}


def _shifts(line, by, card):
    return by in line.taken and line.start.talon.index(by) < line.start.talon.index(card) and line.start.draw == 3


def _is_passed(a, b, card):
    return (
        b.draws_first
        and card not in b.moved
        and card in a.start.tops()
        and a.start.places(card)
        and card not in b.end.tops(True)
    )


def _fails_at(a, b, cause):
    card, is_buried, has_a_place = a.fails_after(b) or (None, None, None)
    return card == cause.by and (
        is_buried and has_a_place and card not in b.end.tops(True) if cause.numbers[0] else not has_a_place
    )


def _is_ladder(a, cards):
    return cards[1:] and all(a.puts(upper, lower) for lower, upper in pairwise(cards))


def _unseen_place(a, b, cause, card, place):
    return (
        card in a.start.unseen()
        and (cause.by not in a.moved or a.puts(cause.by, UP))
        and b.puts(cause.by, place)
        and (set(a.end.places(card)) - {UP} and not set(b.end.places(card)) - {UP})
    )


# Each is given the better line, the other, the cause, and one of its cards.
CLAIMS = {
    "takes_place": lambda a, b, cause, card: (
        _takes_place(a, b, cause, card, cause.on)
        and b.strands(card)
        and (not cause.numbers[0] or a.start.backs[a.start.column(card)])
    ),
    "shares_place": lambda a, b, cause, card: (
        _takes_place(a, b, cause, card, cause.on)
        and (a.start.backs[a.start.column(card)] if cause.numbers[0] else a.puts(card, cause.on))
    ),
    "takes_column": lambda a, b, cause, card: _takes_place(a, b, cause, card, EMPTY) and b.strands(card),
    "covers": lambda a, b, cause, card: b.puts(cause.by, card) and a.puts(card, UP) and card not in b.end.home,
    "sent_up": lambda a, b, cause, card: b.puts(cause.by, UP) and fits(card, cause.by) and b.strands(card),
    "wrong_king": lambda a, b, cause, card: (
        b.puts(cause.by, EMPTY)
        and not fits(card, cause.by)
        and a.has_place_for(card, cause.on)
        and not b.end.can_turn(card)
    ),
    "out_of_reach": lambda a, b, cause, card: (
        _shifts(b, cause.by, card) and card in a.start.tops() and card in b.end.talon and card not in b.end.tops()
    ),
    "frees": lambda a, b, cause, card: (
        all(_shifts(a, by, card) for by in (cause.by, cause.on) if by)
        and card in a.taken[a.taken.index(cause.by) :]
        and card not in {*a.start.tops(), *b.end.tops(), *b.moved}
    ),
    "uncovers": lambda a, b, cause, card: (
        (cause.by, card) in pairwise(a.taken)
        and (card, cause.by) in pairwise(a.start.talon)
        and card not in {*b.end.tops(), *b.moved}
    ),
    "reaches": lambda a, b, cause, card: card in a.end.tops() and card in b.end.talon and card not in b.end.tops(),
    "into_reach": lambda a, b, cause, card: (
        _shifts(a, cause.by, card) and card in a.end.tops() and card not in {*a.start.tops(), *b.end.tops(), *b.moved}
    ),
    "locks": lambda a, b, cause, card: (
        a.plays_from_stock(cause.by)
        and any(card in after.tops() for one, _, _, after in a.end.moves() if one == cause.by)
        and card not in b.end.tops()
        and not any(map(b.plays_from_stock, b.end.talon[: b.end.talon.index(card)]))
    ),
    "passes": lambda a, b, cause, card: _is_passed(a, b, card),
    "buries": lambda a, b, cause, card: (
        card == a.start.talon[a.start.drawn - 1] and b.draws_first and not b.moved and card not in b.end.tops(True)
    ),
    "last_pass": lambda a, b, cause, card: _is_passed(a, b, card) and a.start.redeals == 0,
    "ladder": lambda a, b, cause, card: card in a.taken and _is_ladder(a, cause.cards) and _fails_at(a, b, cause),
    "stock_out": lambda a, b, cause, card: card in a.taken and card not in b.moved and _fails_at(a, b, cause),
    "vanishes": lambda a, b, cause, card: _fails_at(a, b, cause),
    "saves_redeal": lambda a, b, cause, _: (
        a.turns and b.turns and cause.numbers == (a.end.redeals, b.end.redeals) and a.end.redeals > b.end.redeals
    ),
    "comes_again": lambda a, b, cause, card: (
        card in b.moved
        and (a.start.talon.index(card) + 1) % a.start.draw == 0
        and a.start.redeals == cause.numbers[0] > 0
    ),
    "after_the_draw": lambda a, b, cause, card: (
        (not a.moved and b.steps[0][:2] in [move[:2] for move in a.end.moves()] and b.steps[0][0] == cause.by)
        and (card in a.start.unseen() and a.end.places(card) and not b.end.places(card))
    ),
    "turns": lambda a, b, cause, _: a.turns and not b.turns,
    "can_wait": lambda a, b, cause, card: b.steps[-1][0] == card and a.end.can_turn(card) and b.strands(cause.by),
    "next_turn": lambda a, b, cause, card: a.end.can_turn(card) and b.strands(card),
    "turn_ready": lambda a, b, cause, card: a.end.can_turn(card) and not b.end.can_turn(card) and card not in b.moved,
    "deeper": lambda a, b, cause, _: cause.numbers == (*a.depth(), *b.depth()) and a.depth()[1] > b.depth()[1],
    "deeper_first": lambda a, b, cause, card: (
        CLAIMS["deeper"](a, b, cause, card) and b.steps[-1][0] == card and not b.fails_after(a) and card not in a.moved
    ),
    "stock_place": lambda a, b, cause, card: (
        _takes_place(a, b, cause, card, cause.on) and card in a.end.tops() and card in b.end.talon
    ),
    "empties": lambda a, b, cause, card: (
        a.start.runs[cause.numbers[0] - 1][0] == card
        and not (b.end.runs[cause.numbers[0] - 1] or b.end.backs[cause.numbers[0] - 1])
        and not any(
            one[0] == 13 and place == EMPTY and not is_hop and one not in b.end.home
            for one, place, is_hop, _ in b.end.moves()
        )
    ),
    "can_follow": lambda a, b, cause, card: (
        a.turns and card in b.moved and card not in a.moved and not b.fails_after(a)
    ),
    "clears": lambda a, b, cause, card: (
        a.depth() == (*cause.numbers, 1)
        and card[0] == 13
        and not set(a.end.places(card)) - {UP}
        and (card in a.end.tops() or a.end.backs[a.end.column(card)])
    ),
    "unseen_place": lambda a, b, cause, card: _unseen_place(a, b, cause, card, cause.on) and fits(card, cause.on),
    "unseen_column": lambda a, b, cause, card: _unseen_place(a, b, cause, card, EMPTY) and card[0] == 13,
    "unseen_sent_up": lambda a, b, cause, card: (
        card in a.start.unseen()
        and fits(card, cause.by)
        and b.puts(cause.by, UP)
        and cause.by not in a.end.home
        and UP not in b.end.places(card)
    ),
    "unseen": lambda a, b, cause, card: (
        card in a.start.unseen()
        and a.end.places(card)
        and not b.end.places(card)
        and cause.numbers == (len(cause.cards), len(a.start.unseen()))
    ),
    "stock_play": lambda a, b, cause, card: a.plays_from_stock(card) and b.strands(card),
    "in_reserve": lambda a, b, cause, card: (
        card in b.taken
        and a.plays_from_stock(card)
        and (not cause.numbers[0] or cause.on in {*a.end.tops()} & {*b.end.talon} - {*b.end.tops()})
    ),
    "shifts": lambda a, b, cause, card: (
        b.puts(card, UP)
        and card in a.end.tops()
        and UP in a.end.places(card)
        and a.start.redeals != 0
        and a.start.draw == 3
        and card in a.start.talon[:-3]
    ),
    "too_soon": lambda a, b, cause, card: (
        _shifts(b, cause.by, card)
        and cause.by not in a.moved[: a.moved.index(card)]
        and (a.fails_after(b) == (card, True, True) or (card in a.taken and _twin(a.fails_after(b)[0]) in b.taken))
    ),
    "columns_first": lambda a, b, cause, card: a.turns and not a.taken and card in b.taken,
    "keeps_line": lambda a, b, cause, _: a.turns and not a.taken and b.taken and not b.fails_after(a),
    "needless": lambda a, b, cause, card: card in b.moved[:-1] and card not in a.moved,
    "safe_first": lambda a, b, cause, card: card[0] <= 2 and a.steps[0][:2] == (card, UP) and card not in b.moved,
    "free_look": lambda a, b, cause, card: (
        not a.moved
        and b.steps[0][0] == card
        and a.start.redeals is None
        and (a.start.drawn % a.start.draw == 0 or a.start.drawn == len(a.start.talon))
    ),
}
PROOFS = {"dead", "dead_if", "lost_if"}  # These rest on a search, which has tests of its own.


def is_true(position, better, other, cause):
    sides = Side(position, better), Side(position, other)
    return cause.kind in PROOFS or all(CLAIMS[cause.kind](*sides, cause, card) for card in cause.cards or [None])
