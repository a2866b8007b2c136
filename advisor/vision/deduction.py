"""The readings of all the piles weighed together: no card lies in two places, or is also on its foundation."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from advisor.game.cards import SUITS, Card
from advisor.vision.piles import BLACK_AND_RED, Run

BEAM = 48
SURE = 0.97


class PileReadings(NamedTuple):
    """One pile's readings. A foundation's card stands for all those beneath it too."""

    runs: Sequence[Run]
    is_foundation: bool = False


class PileFinding(NamedTuple):
    """For each card of a pile, the chance of what it may be, the likeliest first. `length` is that of its count."""

    run: Run
    cards: tuple[dict[Card, float], ...]
    length: float


class _Table(NamedTuple):
    score: float
    runs: tuple[Run, ...]
    home: frozenset[Card]
    tops: tuple[Card | None, ...]  # One for each foundation so far.


def deduce(spots: Sequence[PileReadings]) -> tuple[list[PileFinding], float] | None:
    """What each pile holds, and the log chance of that; None if no reading is possible. Foundations come first."""
    tables = [_Table(0, (), frozenset(), ())]
    for spot in spots:
        longer = [next_table for table in tables for next_table in _extended(table, spot)]
        tables = sorted(longer, key=lambda table: -table.score)[:BEAM]
    weighed = sorted(((*_with_suits(table), table) for table in tables), key=lambda entry: -entry[0])
    if not weighed:
        return None
    best, best_cards, best_table = weighed[0]
    total, findings = sum(math.exp(score - best) for score, *_ in weighed), []
    for place, run in enumerate(best_table.runs):
        alike = [
            (math.exp(score - best) / total, cards[place])
            for score, cards, _ in weighed
            if len(cards[place]) == len(run.faces)
        ]
        length, chances = sum(weight for weight, _ in alike), [defaultdict[Card, float](float) for _ in run.faces]
        for weight, cards in alike:
            for summed, choices in zip(chances, cards, strict=True):
                for card, chance in choices.items():
                    summed[card] += chance * weight / length
        # The best table's own card stays first, so that the first choices make one possible table.
        ordered = [
            dict(sorted(summed.items(), key=lambda item: (item[0] != next(iter(first)), -item[1])))
            for summed, first in zip(chances, best_cards[place], strict=True)
        ]
        findings.append(PileFinding(run, tuple(ordered), length))
    return findings, best


def _free(kind: tuple[int, bool], home: frozenset[Card]) -> list[Card]:
    rank, is_red = kind
    return [card for suit in BLACK_AND_RED[is_red] if (card := Card(rank, SUITS[suit])) not in home]


def _share(run: Run, depth: int, card: Card) -> float:
    """The chance of the card's suit, given its colour."""
    suits = run.faces[depth].suits
    return float(suits[SUITS.index(card.suit)] / suits[BLACK_AND_RED[card.is_red]].sum())


def _extended(table: _Table, spot: PileReadings) -> Iterator[_Table]:
    used = [kind for run in table.runs[len(table.tops) :] for kind in run.kinds()]
    for run in spot.runs:
        longer = table._replace(score=table.score + run.score, runs=(*table.runs, run))
        if not spot.is_foundation:
            if all(used.count(kind) < len(_free(kind, table.home)) for kind in run.kinds()):
                yield longer
        elif not run.faces:
            yield longer._replace(tops=(*table.tops, None))
        else:
            for card in _free(run.kinds()[0], table.home):
                if Card(1, card.suit) not in table.home:
                    home = table.home | {Card(rank, card.suit) for rank in range(1, card.rank + 1)}
                    yield _Table(longer.score + math.log(_share(run, 0, card)), longer.runs, home, (*table.tops, card))


def _with_suits(table: _Table) -> tuple[float, list[list[dict[Card, float]]]]:
    """The table's score once its suits are shared out, and the chances of each card's, the best sharing first."""
    cards: list[list[dict[Card, float]]] = [[{top: 1.0}] if top else [] for top in table.tops]
    holders, score = defaultdict(list), table.score
    for run in table.runs[len(table.tops) :]:
        cards.append([defaultdict(float) for _ in run.faces])
        for depth, kind in enumerate(run.kinds()):
            holders[kind].append((run, depth, cards[-1][depth]))
    for kind, twins in holders.items():
        ways = {
            way: math.prod(_share(run, depth, card) for (run, depth, _), card in zip(twins, way, strict=True))
            for way in permutations(_free(kind, table.home), len(twins))
        }
        score += math.log(total := sum(ways.values()))
        for way in sorted(ways, key=lambda way: -ways[way]):
            for (*_, chances), card in zip(twins, way, strict=True):
                chances[card] += ways[way] / total
    return score, cards
