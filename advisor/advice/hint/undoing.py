"""Whether a cause explains the engine's gap: take the difference away, and value the position again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from advisor.advice.hint.endings import Ending, way_to
from advisor.game.cards import KING, SUITS, Card
from advisor.game.moves import Line
from advisor.game.places import swapped
from advisor.game.position import Column, Position
from advisor.tips.reasons import Cause

if TYPE_CHECKING:
    from advisor.engine import Chances

Change = Callable[[Position], Position]
TRIES = 3


class Undoing:
    def __init__(self, chances: Chances, better: Ending, other: Ending) -> None:
        self.chances, self.better, self.other = chances, better, other

    def _worth(self, line: Ending, change: Change = lambda position: position) -> float:
        last: Line = line.line[-1:]
        before = line.start.after(line.line[:-1])
        if last and before.shows_new_card(last[0]):
            changed = change(before)
            return self.chances.what_if(before if changed.objection(last[0]) else changed, last)
        return self.chances.what_if(change(line.position))

    @cached_property
    def _worths(self) -> tuple[float, float]:
        return self._worth(self.better), self._worth(self.other)

    def share(self, cause: Cause) -> float | None:
        """How much of the gap goes with the difference. None if there is no way to take it away."""
        return self._share(worths) if (worths := self._undone(cause)) else None

    def share_of_the_order(self, taken: Card | None) -> float:
        """The same, if the whole order of the stock were as the better line has it. `taken` has shifted it."""
        if taken and taken in self.other.position.foundation_tops and taken in self.other.drawn_out:
            change: Change = partial(self._returned, card=taken)
        else:
            lost = [card for card in self.better.reach + self.better.drawn_out if card in self.other.position.talon]
            change = partial(swapped, other=self._into_reach([card for card in lost if card not in self.other.reach]))
        return self._share((self._worths[0], self._worth(self.other, change)))

    def _share(self, worths: tuple[float, float]) -> float:
        gap = self._worths[0] - self._worths[1]
        return 1 - (worths[0] - worths[1]) / gap if gap > 0 else 0

    def _undone(self, cause: Cause) -> tuple[float, float] | None:
        better, other = self.better, self.other
        match cause.kind:
            case "takes_place" | "takes_column" | "wrong_king" | "covers" if cause.by and self._is_left_alone(cause.by):
                return self._worths[0], self._worth(other, partial(_back_in_the_stock, card=cause.by))
            case "takes_place" if cause.by and self._is_a_swap(cause) and (rest := other.without([cause.by])):
                return self._worths[0], self._worth(rest)
            case "takes_place" if cause.cards[0] in better.reach and (swaps := self._in_the_stock(cause.cards)):
                return self._both(partial(swapped, other=swaps))
            case "unseen_place" | "unseen_column" | "unseen_sent_up" | "stock_place" if swaps := self._in_the_stock(
                cause.cards
            ):
                return self._both(partial(swapped, other=swaps))
            case "sent_up" | "too_soon" | "shifts" | "in_reserve" | "needless" | "empties" if rest := other.without(
                cause.cards if not cause.by else [cause.by]
            ):
                return self._worths[0], self._worth(rest)
            case "in_reserve" if self._returned(other.position, cause.cards[0]) != other.position:
                return self._worths[0], self._worth(other, partial(self._returned, card=cause.cards[0]))
            case "locks":
                return self._both(partial(swapped, other=self._into_reach(cause.cards)))
            case "out_of_reach" | "frees" | "uncovers" | "into_reach" | "reaches" | "buries" | "too_soon":
                # The card that makes way may itself matter, so several are tried.
                changes = [partial(swapped, other=self._into_reach(cause.cards, passing)) for passing in range(TRIES)]
                changes += [partial(self._granted, cards=cause.cards)] * (cause.cards[0] in better.moved)
                return self._worths[0], max(self._worth(other, change) for change in changes)
            case "ladder" | "stock_out" | "vanishes" if rest := better.without(cause.cards):
                return self._worth(rest), self._worths[1]
            case "ladder" | "stock_out" | "vanishes" if self._granted(other.position, cause.cards) != other.position:
                return self._worths[0], self._worth(other, partial(self._granted, cards=cause.cards))
            case "deeper" | "deeper_first" | "clears" if better.turning and other.turning:
                # With the two piles changed round, the gap should turn round too. Level piles lie half-way.
                changed = self._both(partial(_with_piles_changed, columns=(better.turning, other.turning)))
                return (changed[0] + self._worths[0]) / 2, (changed[1] + self._worths[1]) / 2
        return None

    def _both(self, change: Change) -> tuple[float, float]:
        return self._worth(self.better, change), self._worth(self.other, change)

    def _returned(self, position: Position, card: Card) -> Position:
        """With a stock card back where it lay, if it is still on top of its pile."""
        if card in position.foundation_tops:
            heights = tuple(
                height - (suit == card.suit) for suit, height in zip(SUITS, position.foundations, strict=True)
            )
            position = replace(position, foundations=heights, stock=(*position.stock, card))
        position = _back_in_the_stock(position, card)
        if not all(position.talon):
            return position
        talon = tuple(one for one in self.other.start.talon if one in position.talon)
        drawn = len(position.waste) + (card in talon[: len(position.waste)])
        return replace(position, waste=talon[:drawn], stock=talon[drawn:])

    def _granted(self, position: Position, cards: Sequence[Card]) -> Position:
        """With these stock cards played as the better line plays them, though drawing may not reach them."""
        given = position
        for card in cards:
            if card not in given.talon:
                return position
            waste, stock = (tuple(one for one in pile if one != card) for pile in (given.waste, given.stock))
            given = replace(given, waste=(*waste, card), stock=stock)
            if not (way := way_to(given, card, card in self.better.placed, self.better.placed.get(card))):
                return position
            given = given.after(way)
        return given

    def _is_a_swap(self, cause: Cause) -> bool:
        """Whether the better line itself fills the place. If both cards would turn another, that is not the point."""
        return cause.cards[0] in self.better.placed and cause.by != self.other.turner

    def _is_left_alone(self, card: Card | None) -> bool:
        """Whether it came from the stock, and still ends its column."""
        return card in self.other.drawn_out and any(up[-1:] == (card,) for _, up in self.other.position.columns)

    def _idle(self, cards: Sequence[Card]) -> list[Card]:
        """Those that neither line has a use for, the least likely to matter first."""
        lines = self.better, self.other
        idle = [card for card in cards if not any(card in one.moved or one.position.places_for(card) for one in lines)]
        return sorted(idle, key=lambda card: (card.rank == KING, -card.rank))

    def _into_reach(self, cards: Sequence[Card], passing: int = 0) -> dict[Card, Card]:
        """Each changes places with a card that shows after the other line, if possible only after that one."""
        spare = sorted(self._idle(self.other.reach), key=lambda card: card in self.better.reach)
        return _swaps(cards, spare[passing:])

    def _in_the_stock(self, cards: Sequence[Card]) -> dict[Card, Card]:
        """Each card changes places with one that lies deep in the stock, so that it no longer can come up."""
        buried = [
            card for card in filter(None, self.better.start.talon) if card not in self.better.reach + self.other.reach
        ]
        return _swaps(cards, self._idle(buried) or self._idle(list(filter(None, self.better.start.talon))))


def _swaps(cards: Sequence[Card], others: Sequence[Card]) -> dict[Card, Card]:
    pairs = list(zip(cards, others, strict=False))
    return {**dict(pairs), **{second: first for first, second in pairs}}


def _back_in_the_stock(position: Position, card: Card) -> Position:
    """It gives up its place and goes last, so that the order stays as its move left it."""
    if not any(up[-1:] == (card,) for _, up in position.columns):
        return position
    columns = tuple(Column(down, up[: -1 if up[-1:] == (card,) else None]) for down, up in position.columns)
    return replace(position, columns=columns, stock=(*position.stock, card))


def _with_piles_changed(position: Position, columns: tuple[int, int]) -> Position:
    changed = list(position.columns)
    for one, other in (columns, columns[::-1]):
        changed[one - 1] = position.columns[one - 1]._replace(down=position.columns[other - 1].down)
    return replace(position, columns=tuple(changed))
