"""The text around a deal: house rules, as fields or in words, and titles. None of it is dropped unseen."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from advisor.formats.card_text import tidy
from advisor.formats.rule_phrases import COUNTS, NO, NO_LIMIT, YES, check_rules_are_ours, rules_in
from advisor.game.assumptions import Assumptions
from advisor.game.errors import Message, OptionError, PositionError, quoted
from advisor.game.goals import Goal
from advisor.game.position import Rules

RULES = "draw", "redeals", "takeback"


def _draw(value: str) -> int:
    if (count := COUNTS.get(tidy(value), tidy(value))) not in ("1", "3"):
        raise PositionError(Message("draw must be 1 or 3, not {value}.", value=quoted(value.strip())))
    return int(count)


def _redeals(value: str) -> int | None:
    count = "0" if tidy(value) in NO else COUNTS.get(tidy(value), tidy(value))
    if count in NO_LIMIT:
        return None
    if not re.fullmatch("[0-9]{1,9}", count):
        raise PositionError(
            Message("type 'unlimited' or how many redeals are left, not {value}.", value=quoted(value.strip()))
        )
    try:
        return Rules(redeals=int(count)).redeals
    except OptionError as error:
        raise PositionError(error.message) from None


def _takeback(value: str) -> bool:
    if tidy(value) not in YES + NO:
        raise PositionError(Message("type yes or no, not {value}.", value=quoted(value.strip())))
    return tidy(value) in YES


def _stated_twice(rule: str) -> PositionError:
    return PositionError(Message("two different rules are given for {rule}. Keep one of them.", rule=rule))


class Margin:
    """What one source says besides its cards. `set_aside` is to be shown to whoever typed it."""

    def __init__(self) -> None:
        self.stated: dict[str, Any] = {}
        self.titles: list[str] = []
        self.marks: list[str] = []
        self.takes_waste_as_whole = False  # A few waste cards were typed, and nothing says that they are all of it.
        self.goal: Goal | None = None

    @property
    def set_aside(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.titles + self.marks))

    def rules(self, otherwise: Rules) -> Rules:
        return replace(otherwise, **self.stated)

    def assumptions(self, draw_is_given: bool) -> Assumptions:
        is_stated = draw_is_given or "draw" in self.stated
        return Assumptions(not is_stated, "as typed" if self.takes_waste_as_whole else "known")

    def state(self, rule: str, value: str) -> None:
        if rule == "goal":
            goal: Goal = "win" if tidy(value) == "WIN" else "score"
            if self.goal not in (None, goal):
                raise _stated_twice(rule)
            self.goal = goal
            return
        setting = {"draw": _draw, "redeals": _redeals, "takeback": _takeback}[rule](value)
        if self.stated.setdefault(rule, setting) != setting:
            raise _stated_twice(rule)

    def read_title(self, text: str) -> None:
        """Obey the rules in it, refuse one that we lack, and set the rest aside."""
        check_rules_are_ours(text)
        found, rest = rules_in(text)
        for rule, value in found:
            self.state(rule, value)
        if rest:
            self.titles.append(rest)
