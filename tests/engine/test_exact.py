"""Exact chances and scores, against a player who tries every move and every draw.

test_agreement holds the compact moves to the plain rules.
"""

import random
from collections import Counter
from functools import cache, reduce
from itertools import permutations
from statistics import fmean

import pytest

from advisor import Column, Position, Rules, parse_position
from advisor.advice.hint.adviser import Adviser
from advisor.board.bits import count, each, lowest
from advisor.board.deal import column_to_turn
from advisor.board.memory import new
from advisor.board.packing import pack
from advisor.board.spot import UP, Table, legal_moves, play, turn_up, unseen, waste_top
from advisor.board.stock import draw_once, name_slot
from advisor.engine import Solver
from advisor.game.cards import DECK, SUITS
from advisor.game.places import Place, with_card


def best_play(view, goal):
    """The expected cards home, or the chance of winning, for a player who learns each card only as it shows."""
    table, most = new(Table), 1 if goal == "win" else 52

    def mean_over_cards(spot, known, place):
        """`place` is a talon slot, or a column below zero."""
        worths = []
        for card in each(unseen(table, spot)):
            saved = table.unknown_slots, table.talon_cards
            after = turn_up(table, spot, ~place, card) if place < 0 else name_slot(table, place, card) or spot
            worths.append(worth(after, known | {(place, card)}))
            table.unknown_slots, table.talon_cards = saved
        return fmean(worths)

    @cache
    def worth(start, known):
        if start.waste & table.unknown_slots:
            return mean_over_cards(start, known, lowest(start.waste & table.unknown_slots))
        best, stack, seen = 0, [start], {start}
        while stack and best < most:
            spot = stack.pop()
            best = max(best, count(spot.home) * most // 52)
            placed, lifted = legal_moves(table, spot, waste_top(table, spot))
            following = []
            if spot.waste != spot.talon:
                following.append(draw_once(table, spot))
            elif spot.redeals:
                following.append(spot._replace(waste=0, redeals=spot.redeals - (spot.redeals > 0)))
            for move in [*each(placed), *(card | UP for card in each(lifted))]:
                if (column := column_to_turn(table, spot, move)) >= 0:
                    best = max(best, mean_over_cards(play(table, spot, move), known, ~column))
                else:
                    following.append(play(table, spot, move))
            for after in following:
                if after.waste & table.unknown_slots or (after not in seen and after.talon != spot.talon):
                    best = max(best, worth(after, known))
                elif after not in seen:
                    stack.append(after)
                seen.add(after)
        return best

    return worth(pack(view, table), frozenset())


def few_unknown(seed, rules):
    """Two to four cards unknown: face down in two columns, or in the stock if redeals are limited."""
    generator = random.Random(seed)
    heights = [generator.choice((8, 9, 9, 10)) for _ in SUITS]
    cards = [card for card in DECK if card.rank > heights[SUITS.index(card.suit)]]
    generator.shuffle(cards)
    backs = [generator.randint(1, 2), generator.randint(0, 2)]
    hidden = 0 if rules.redeals is None else generator.randint(0, 4 - sum(backs))
    columns = [Column((None,) * count, (cards.pop(),)) for count in backs]
    stock = [None] * hidden + cards[sum(backs) + hidden :]
    generator.shuffle(stock)
    drawn = generator.randint(0, [*stock, None].index(None))
    return Position((*[Column()] * 5, *columns), tuple(heights), tuple(stock[:drawn]), tuple(stock[drawn:]), rules)


@pytest.mark.parametrize("rules", [Rules(3, 0, False), Rules(1, 0, False)], ids=str)
@pytest.mark.parametrize("goal", ["win", "score"])
def test_with_four_cards_unknown_the_figure_is_what_the_best_player_gets(rules, goal):
    adviser, checked = Adviser(goal=goal), Counter()
    for view in (few_unknown(seed, rules) for seed in range(80)):
        if len(view.unknown_cards) > 1 and (chances := adviser.think(view)).plan.status == "playable":
            best = chances.best
            assert best.exact, str(view)
            if not checked[best.worth] and checked.total() < 5 and len(view.talon) < 14:
                assert best.worth * (1 if goal == "win" else 52) == pytest.approx(best_play(view, goal)), str(view)
                checked[best.worth] += 1
    assert len(checked) > 1


def test_a_player_does_no_better_than_hindsight_and_at_times_worse():
    adviser, shortfalls = Adviser(), []
    for view in (few_unknown(seed, Rules(3, 0)) for seed in range(150)):
        if (chances := adviser.think(view)).plan.status == "playable" and chances.best.chance < 1:
            places = [Place(n, at) for n, column in enumerate(view.columns, 1) for at in range(len(column.down))]
            places += [Place(0, at) for at, card in enumerate(view.talon) if not card]
            ways = (zip(places, cards, strict=True) for cards in permutations(view.unknown_cards))
            deals = (reduce(lambda deal, named: with_card(deal, *named), way, view) for way in ways)
            hindsight = fmean(Solver().solve(deal, 60, 10**8, with_line=False).verdict == "winnable" for deal in deals)
            shortfalls.append(hindsight - chances.best.chance)
    assert min(shortfalls) == pytest.approx(0) and max(shortfalls) > 0.04


def test_a_move_that_cannot_follow_the_turn_is_made_before_it():
    """8H needs a black nine. Once JC is up, 9C cannot come back, so 8H must take 9S first."""
    view = parse_position(
        "draw: 3; foundations: 8C 7D 4S; 1: KH QS JH TC 9D 8S 7H 6S 5H; 2: KD QC JD; 3: KS QH JS;"
        "4: ? ? ? JC TD 9C 8D 7S 6H 5S; 5: KC; 6:; 7: TH; waste: 4H 8H TS 9S; stock: 3H 2H"
    )
    best = Adviser().think(view).best
    assert best.exact and best.chance == 1
