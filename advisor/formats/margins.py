"""The text around a deal: house rules, as fields or in words, and titles. None of it is dropped unseen."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from advisor.formats.card_text import plain, tidy
from advisor.game.errors import Message, OptionError, PositionError, quoted
from advisor.game.position import Rules

RULES = "draw", "redeals", "takeback"
_COUNTS = {"ZERO": "0", "ONE": "1", "ONES": "1", "SINGLE": "1", "TWO": "2", "THREE": "3", "THREES": "3"}
_COUNTS |= {"FOUR": "4", "FIVE": "5", "一": "1", "三": "3"}
_YES = "YES", "TRUE", "ON", "ALLOWED", "あり"
_NO = "NO", "FALSE", "OFF", "NONE", "WITHOUT", "なし"
_NO_LIMIT = "UNLIMITED", "INFINITE", "無制限"
SETTINGS = (*_YES, *_NO, *_NO_LIMIT)

_COUNT = rf"[0-9]{{1,3}}|{'|'.join(_COUNTS)}"
_LIMIT = "|".join([_COUNT, *_NO, *_NO_LIMIT])
_IS, _REDEALS = "[ :=_-]{0,3}", "re-?(?:deal|cycle)s?(?: left| allowed)?"
_DRAW = rf"(?:draw|flip|turn(?!{_IS}[0-9][0-9]))(?: ?count| mode)?"  # "Turn 12" counts moves.
_TAKEBACK = r"(?:take|taking|worry|worrying)[ -]?backs?"
# Each has one meaning. Its group is the rule's value, unless that stands beside it.
_PHRASES = [
    (rule, re.compile(rf"(?<![a-z0-9])(?:{pattern})(?![a-z0-9]|[.,][0-9])", re.IGNORECASE), value)
    for rule, pattern, value in (
        (
            "draw",
            rf"{_DRAW}{_IS}({_COUNT})(?: cards?)?(?: at a time)?",
            "",
        ),
        ("draw", rf"({_COUNT})[ -]?cards?(?:[ -](?:draw|turn|flip|at a time)|(?= klondike| solitaire|\)|$))", ""),
        ("draw", "deal[ -](one|three)", ""),
        ("draw", "by (ones|threes)", ""),
        ("draw", rf"({_COUNT}) ?枚(?:めくり|引き|ずつ)", ""),
        ("redeals", rf"({_LIMIT})[ -]{_REDEALS}", ""),
        ("redeals", rf"(?:{_REDEALS}|再配布){_IS}({_LIMIT})(?: left)?", ""),
        ("redeals", "山札を戻せるのは残り([0-9]{1,3})回", ""),
        ("redeals", "(unlimited|infinite) passes", ""),
        ("redeals", "(?:one|single|1)[ -]pass", "0"),
        ("takeback", rf"(no|without)[ -]{_TAKEBACK}", ""),
        ("takeback", rf"(?:{_TAKEBACK}|組札からの戻し){_IS}({'|'.join(_YES + _NO)})", ""),
    )
]
_OTHER_RULES = re.compile(
    rf"(?i)\b(?:{_REDEALS}|{_TAKEBACK}|pass(?:es)?|times? through|spaces?|gaps?|runs|build(?:ing)?|wrap\w*"
    r"|scoring|vegas|any card|kings? only|(?:same|any) (?:suit|colou?r)|(?:two|2) decks|thoughtful|empty \w+(?= ?[:=])"
    rf"|draws?(?= ?[:=]|\W.{{0,12}}\b(?:{_COUNT})\b)|(?:{_COUNT})[ -]draws?"
    r"|spider|free ?cell|yukon|canfield|(?:east|west)(?:haven|cliff)|whitehead|agnes|thumb and pouch)\b"
    r"|めくり|枚引|再配布|周まで|ベガス|空き列|得点方式"
)
_DOUBT = re.compile(r"(?i)\b(?:not?|never|or|vs|versus|than|instead|if|without)\b|n't|ではな|じゃな|または")
_FILLER = re.compile(r"(?i)(?:klondike|solitaire|rules?|and|with|クロンダイク|ソリティア|[\s,.:()、。-])*")


def _draw(value: str) -> int:
    if (count := _COUNTS.get(tidy(value), tidy(value))) not in ("1", "3"):
        raise PositionError(Message("draw must be 1 or 3, not {value}.", value=quoted(value.strip())))
    return int(count)


def _redeals(value: str) -> int | None:
    count = "0" if tidy(value) in _NO else _COUNTS.get(tidy(value), tidy(value))
    if count in _NO_LIMIT:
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
    if tidy(value) not in _YES + _NO:
        raise PositionError(Message("type yes or no, not {value}.", value=quoted(value.strip())))
    return tidy(value) in _YES


def _rules_in(text: str) -> tuple[list[tuple[str, str]], str]:
    """Each rule that the text states, with its value; and the rest of the text."""
    found, rest = [], " ".join(plain(text).split())
    for rule, phrase, value in _PHRASES:
        found += [(rule, value or match[1]) for match in phrase.finditer(rest)]
        rest = phrase.sub("", rest)
    return found, "" if found and _FILLER.fullmatch(rest) else " ".join(rest.split())


def states_a_rule(text: str) -> bool:
    return bool(_rules_in(text)[0])


def is_only_rules(text: str) -> bool:
    found, rest = _rules_in(text)
    return bool(found) and not rest


def check_rules_are_ours(text: str) -> None:
    found, rest = _rules_in(text)
    if other := _OTHER_RULES.search(rest) or (found and _DOUBT.search(rest)):
        raise PositionError(
            Message(
                "{text} speaks of a rule ({word}) that the advisor lacks or cannot read. Its rules are typed as "
                "'draw: 1', 'redeals: 2' and 'takeback: no'. If the line is only a remark, put # before it.",
                text=quoted(text),
                word=quoted(other[0]),
            )
        )


class Margin:
    """What one source says besides its cards. `set_aside` is to be shown to whoever typed it."""

    def __init__(self) -> None:
        self.stated: dict[str, Any] = {}
        self.titles: list[str] = []
        self.marks: list[str] = []
        self.assumes_depth = False  # A few waste cards were typed, and nothing says that they are all of it.

    @property
    def set_aside(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.titles + self.marks))

    def rules(self, otherwise: Rules) -> Rules:
        return replace(otherwise, **self.stated)

    def state(self, rule: str, value: str) -> None:
        setting = {"draw": _draw, "redeals": _redeals, "takeback": _takeback}[rule](value)
        if self.stated.setdefault(rule, setting) != setting:
            raise PositionError(Message("two different rules are given for {rule}. Keep one of them.", rule=rule))

    def read_title(self, text: str) -> None:
        """Obey the rules in it, refuse one that we lack, and set the rest aside."""
        check_rules_are_ours(text)
        found, rest = _rules_in(text)
        for rule, value in found:
            self.state(rule, value)
        if rest:
            self.titles.append(rest)
