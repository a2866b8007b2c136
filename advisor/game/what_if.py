"""A position as it would be if what was assumed of it were otherwise."""

from __future__ import annotations

from dataclasses import replace

from advisor.game.goals import vegas_rules
from advisor.game.position import TALON_SIZE, Position, Rules


def deepened(position: Position, cards: int) -> Position:
    """With this many more cards, taken from the end of the stock, under the waste. Negative for fewer."""
    talon = position.talon[-cards:] + position.talon[:-cards]
    depth = len(position.waste) + cards
    return replace(position, waste=talon[:depth], stock=talon[depth:])


def with_least_depth(position: Position) -> Position:
    """A game keeps a waste of unknown depth as shallow as it can be, so that it only ever has to be deepened."""
    if not position.assumptions.depth_is_unknown:
        return position
    return deepened(position, -next((n for n, card in enumerate(position.waste) if card), len(position.waste[1:])))


def with_cautious_depth(position: Position) -> Position:
    """Advice takes a waste of unknown depth to be one at which a look through the stock is not free."""
    if not (position.assumptions.depth_is_unknown and position.look_is_free and position.rules.draw > 1):
        return position
    return deepened(position, 1) if position.waste and position.stock[1:] and not position.stock[-1] else position


def under_loosest_rules(position: Position) -> Position:
    """What cannot be done here cannot be done under any rules, with a waste of any depth."""
    return replace(position, rules=Rules(draw=1))


def with_draw(position: Position, draw: int) -> Position:
    """With this draw in place of the one that was assumed."""
    if draw == position.rules.draw:
        return position
    rules = vegas_rules(draw, position.rules.takeback) if position.assumptions.redeals else position.rules
    return replace(position, rules=replace(rules, draw=draw))


def with_draw_1(position: Position) -> Position | None:
    """None unless draw 3 was only assumed. Draw 1 can do all that draw 3 can, so only a loss needs a second look."""
    if not (position.assumptions.draw and position.rules.draw == 3):
        return None
    return replace(with_draw(position, 1), assumptions=position.assumptions.with_draw_known())


def fits_draw_3(position: Position) -> bool:
    """Whether drawing in threes can leave a stock of this size. Its pass began with 24 cards at most."""
    stock = len(position.stock)
    return not stock or any((began - stock) % 3 == 0 for began in range(len(position.talon), TALON_SIZE + 1))
