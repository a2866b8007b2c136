"""Random positions, and a search by the plain rules that prunes nothing."""

import random
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from advisor import Column, Position, Rules, deal, parse_move
from advisor.game.cards import DECK, SUITS
from advisor.game.stages import Stage
from advisor.game.stock_memory import players_view

FIXTURES = Path(__file__).parent / "fixtures"
HOUSE_RULES = [
    Rules(draw, redeals, takeback) for draw in (3, 1) for redeals in (None, 0, 1) for takeback in (True, False)
]
STOCKS = ("known", "learned", "forgotten")
OPENING = "1: KC; 2: ? 8C; 3: ?x2 5S; 4: ?x3 7D; 5: ?x4 KD; 6: ?x5 JH; 7: ?x6 3S"


def random_game(seed, rules, moves):
    """The positions of a numbered deal played at random."""
    generator, position = random.Random(seed), deal(seed, rules)
    for _ in range(moves):
        yield position
        if not (legal := position.legal_moves()):
            return
        position = position.play(generator.choice(legal))


def mid_game(seed, rules, stock="known"):
    """A position after some random moves, with as much of the stock named as this kind of player knows."""
    *_, position = random_game(seed, rules, 1 + seed % 80)
    return replace(players_view(Stage.begin(position), stock), columns=position.columns)


def small_position(seed, rules, cards):
    """A fully known position with this many cards off the foundations, in deep piles, so that many are lost."""
    generator = random.Random(seed)
    heights, pull = dict.fromkeys(SUITS, 13), [generator.random() + 0.3 for _ in SUITS]
    while sum(heights.values()) > 52 - cards:
        suit = generator.choices(SUITS, pull)[0]
        heights[suit] = max(heights[suit] - 1, 0)
    rest = [card for card in DECK if card.rank > heights[card.suit]]
    generator.shuffle(rest)
    columns = [Column()] * 7
    for backs in range(6, -1, -1):
        size = min(generator.randint((backs + 1) // 2, backs + 1), len(rest) - generator.randint(0, cards // 3))
        if size > 0:
            down, up, rest = rest[: size - 1], [rest[size - 1]], rest[size:]
            while generator.random() < 0.3 and (riders := [card for card in rest if card.fits_on(up[-1])]):
                up.append(riders[0])
                rest.remove(riders[0])
            columns[backs] = Column(tuple(down), tuple(up))
    drawn = generator.randint(0, len(rest))
    return Position(tuple(columns), tuple(heights.values()), tuple(rest[:drawn]), tuple(rest[drawn:]), rules)


def can_reach(start, goal):
    """Whether any sequence of legal moves reaches a position that satisfies `goal`."""
    return any(map(goal, reachable(start)))


def reachable(start):
    """Every position that legal moves lead to."""
    stack, seen = [start], set()
    while stack:
        position = stack.pop()
        yield position
        for move in position.legal_moves():
            after = position.play(move)
            name = frozenset(after.columns), after.foundations, after.waste, after.stock, after.rules
            if name not in seen:
                seen.add(name)
                stack.append(after)
    return False


def shuffle_face_down(position, seed):
    cards = [card for column in position.columns for card in column.down]
    random.Random(seed).shuffle(cards)
    columns = tuple(Column(tuple(cards.pop() for _ in down), up) for down, up in position.columns)
    return replace(position, columns=columns)


def play(position, moves):
    for move in moves.split() if isinstance(moves, str) else moves:
        position = position.play(parse_move(str(move), position))
    return position


def names(items):
    return " ".join(str(item) if item else "?" for item in items)


def ticking():
    """Stands in for the `time` module: a second passes each time that the clock is read."""
    return SimpleNamespace(monotonic=count().__next__, sleep=lambda seconds: None)
