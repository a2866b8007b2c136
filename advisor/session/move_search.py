"""The fewest moves that lead from a game to what is now seen of it.

It is a best-first search. A card that is where it was seen never moves, which keeps the search small.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from advisor.game.assumptions import Doubt
from advisor.game.cards import SUITS, Card
from advisor.game.moves import REDEAL, CardMove, Move
from advisor.game.places import Place, with_card
from advisor.game.position import Position
from advisor.game.sightings import Choices, Sighting
from advisor.game.what_if import deepened

MOST_POSITIONS = 600
MOST_UNDONE_THEN_PLAYED = 12  # Further back, only a position that fits as it stands is tried.
MOST_TO_COLUMNS = 8  # With more such moves missed, the order that is found would be fiction.
UNDO, DETOUR, HASTE = 1.4, 2.0, 2.0  # In moves. The last is how much a misplaced card weighs.
HOME = None  # As in a CardMove.

Naming = tuple[Place, Card]


class MovesFound(NamedTuple):
    """Take `back` moves back, count `deeper` more cards under the waste, then make the moves and name the cards."""

    back: int = 0
    deeper: int = 0
    steps: tuple[Move | Naming, ...] = ()

    @property
    def moves(self) -> list[Move]:
        return [step for step in self.steps if isinstance(step, Move)]


class _Trail(NamedTuple):
    position: Position
    so_far: MovesFound
    cost: float
    detours: int = 0


def find_moves(history: Sequence[Position], sighting: Sighting, depth_is_unknown: bool = False) -> MovesFound | None:
    """`history` ends with the present position. Each names every card that is known."""
    search, order = _Matching(sighting, depth_is_unknown), count()
    waiting = [(search.rank(trail), next(order), trail) for trail in search.starts(history)]
    heapq.heapify(waiting)
    met = set[Position]()
    while waiting and len(met) < MOST_POSITIONS:
        *_, trail = heapq.heappop(waiting)
        if trail.position in met:
            continue
        met.add(trail.position)
        if (last_names := search.names_that_fit(trail.position)) is not None:
            return trail.so_far._replace(steps=(*trail.so_far.steps, *last_names))
        if sum(isinstance(move, CardMove) and move.column is not HOME for move in trail.so_far.moves) > MOST_TO_COLUMNS:
            continue
        for longer in search.continued(trail):
            heapq.heappush(waiting, (search.rank(longer), next(order), longer))
    return None


class _Matching:
    def __init__(self, sighting: Sighting, depth_is_unknown: bool) -> None:
        self.sighting, self.is_whole, self.depth_is_unknown = sighting, sighting.is_whole, depth_is_unknown
        self.wanted: list[tuple[Choices, int | None]] = [((card,), HOME) for card in sighting.home]
        self.wanted += [(choices, n) for n, seen in enumerate(sighting.columns, 1) if seen for choices in seen.up]
        self.places = {(card, place) for choices, place in self.wanted for card in choices}
        self.second_choices = {card for choices, _ in self.wanted for card in choices[1:]}
        self.second_choices -= {choices[0] for choices, _ in self.wanted}
        self.seen = {card for card, _ in self.places}

    def starts(self, history: Sequence[Position]) -> Iterator[_Trail]:
        cost = 0.0
        for back, position in enumerate(reversed(history)):
            if back:
                # One pile says little of the others, so it is poor grounds for taking a card move back.
                moved_a_card = (
                    position.columns != history[-back].columns or position.foundations != history[-back].foundations
                )
                cost += UNDO * (back == 1) + (0.1 if self.is_whole else 2 if moved_a_card else 0.9)
            if back > MOST_UNDONE_THEN_PLAYED and not (self.is_whole and self.names_that_fit(position) == []):
                continue
            if self.is_whole and any(card not in self.seen for card in _on_the_table(position)):
                continue
            spare = next((n for n, card in enumerate(reversed(position.stock)) if card), len(position.stock))
            for deeper in range(1 + spare * (self.depth_is_unknown and back <= 1)):
                # How deep the waste is matters only where the sighting bears on it.
                if deeper <= 3 or self.sighting.stock.stop <= len(position.stock) or len(self.sighting.waste or ()) > 3:
                    yield _Trail(deepened(position, deeper), MovesFound(back, deeper), cost + deeper / 100)

    def rank(self, trail: _Trail) -> float:
        position = trail.position
        where: dict[Card, int | None] = {card: n for n, (_, up) in enumerate(position.columns, 1) for card in up}
        where |= dict.fromkeys(position.home, HOME)
        missing = sum(all(where.get(card, 0) != place for card in choices) for choices, place in self.wanted)
        return trail.cost + HASTE * missing

    def names_that_fit(self, position: Position) -> list[Naming] | None:
        """The unknown cards of the waste and the stock that the sighting names; None if it does not fit."""
        seen, depth = self.sighting, len(position.waste)
        fits = (
            (len(position.stock) in seen.stock or Doubt("stock") in seen.unclear)
            and all(height in (None, has) for height, has in zip(seen.foundations, position.foundations, strict=True))
            and all(not column or column.shows(has) for column, has in zip(seen.columns, position.columns, strict=True))
            and (depth >= len(seen.waste) if seen.waste else seen.waste is None or not depth)
        )
        if not fits:
            return None
        names, unknown = list[Naming](), set(position.unknown_cards)
        shown = [*(seen.waste or ()), *((card,) if card else () for card in seen.to_draw)]
        for at, choices in enumerate(shown, depth - len(seen.waste or ())):
            card, free = position.talon[at], [choice for choice in choices if choice in unknown]
            if choices and (card not in choices if card else not free):
                return None
            if not card and free:
                names.append((Place(0, at), free[0]))
                unknown.remove(free[0])
        return names

    def continued(self, trail: _Trail) -> Iterator[_Trail]:
        position = trail.position

        def then(start: Position, *steps: Move | Naming, cost: float = 1, detours: int = 0) -> _Trail:
            so_far = trail.so_far._replace(steps=(*trail.so_far.steps, *steps))
            after = start.after(step for step in steps if isinstance(step, Move))
            return _Trail(after, so_far, trail.cost + cost, trail.detours + detours)

        turned = [Place(n, len(down) - 1) for n, (down, up) in enumerate(position.columns, 1) if down and not up]
        on_top = [Place(0, len(position.waste) - 1)] * (position.waste[-1:] == (None,))
        new = [card for card in position.unknown_cards if card in self.seen] if turned or on_top else []
        for place in turned or on_top:
            for card in new:
                named = with_card(position, place, card)
                if (card, place.column) in self.places:
                    yield then(named, (place, card), cost=0.1 * (card in self.second_choices))
                for onward in named.places_for(card):
                    if (card, onward.column) in self.places:
                        yield then(named, (place, card), onward)
        if turned:
            return  # Play cannot go on, nor be recorded, past a card that has no name.
        for move in position.legal_moves():
            if move == REDEAL and self.depth_is_unknown:
                continue  # Nothing would tell how many draws came before it.
            if not isinstance(move, CardMove):
                if (
                    self.sighting.waste is not None
                    or len(self.sighting.stock) == 1
                    or self._is_wanted_from(position.talon)
                ):
                    yield then(position, move)
            elif (move.card, move.column) in self.places and not self._is_settled(position, move.card):
                yield then(position, move)
            elif trail.detours <= self.is_whole and self._must_leave(position, move.card):
                yield then(position, move, cost=DETOUR, detours=1)

    def _is_wanted_from(self, talon: Sequence[Card | None]) -> bool:
        return any(card in self.seen for card in talon)

    def _is_settled(self, position: Position, card: Card) -> bool:
        if not (number := position.column_of(card)):
            return position.is_home(card) and (card, HOME) in self.places
        up, seen = position.columns[number - 1].up, self.sighting.columns[number - 1]
        if not (seen and seen.is_whole):
            return (card, number) in self.places
        return any(card in choices for choices in seen.up[up.index(card) :][:1])

    def _must_leave(self, position: Position, card: Card) -> bool:
        """Whether the card cannot stay where it is: it was seen elsewhere, or it lies in the way of what was seen."""
        if self._is_settled(position, card):
            return False
        if position.is_home(card):
            return self.sighting.foundations[SUITS.index(card.suit)] is not None
        if not (number := position.column_of(card)):
            return card in self.seen or (self.sighting.waste is not None and not self.is_whole)
        up = position.columns[number - 1].up
        return self.sighting.columns[number - 1] is not None or any(
            under in self.seen for under in up[: up.index(card) + 1]
        )


def _on_the_table(position: Position) -> Iterator[Card]:
    yield from position.foundation_tops
    yield from (card for _, up in position.columns for card in up)
