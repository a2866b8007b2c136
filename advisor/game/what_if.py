"""A position as it would be if what was assumed of it were otherwise."""

from __future__ import annotations

from dataclasses import replace

from advisor.game.goals import Goal, vegas_rules
from advisor.game.position import Position, Rules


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


def drawing(rules: Rules, draw: int, goal: Goal | None) -> Rules:
    """The rules with another draw in place of one that was assumed. Vegas's redeals go with the draw."""
    is_vegas = goal == "vegas" and rules == vegas_rules(rules.draw, rules.takeback)
    return vegas_rules(draw, rules.takeback) if is_vegas else replace(rules, draw=draw)


def with_draw_1(position: Position, goal: Goal) -> Position | None:
    """None unless draw 3 was only assumed. Draw 1 can do all that draw 3 can, so only a loss needs a second look."""
    if not (position.assumptions.draw and position.rules.draw == 3):
        return None
    rules = vegas_rules(1, position.rules.takeback) if goal == "vegas" else replace(position.rules, draw=1)
    return replace(position, rules=rules, assumptions=replace(position.assumptions, draw=False))
