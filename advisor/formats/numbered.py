"""Deals that a number names: ours, PySolFC's, KPat's and Green Felt's."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

from advisor.formats.card_text import plain
from advisor.formats.margins import Margin
from advisor.game.cards import Card
from advisor.game.deals import DEALT, deal, lay_out
from advisor.game.errors import Message, PositionError, quoted
from advisor.game.position import COLUMNS, Position, Rules

_NUMBERED = re.compile(r"(deal|pysol|pysolfc|greenfelt|kpat) ?: ?(?!\"?[0-9 ]{31})([^\n:;]*)", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:https?://)?(?:www\.)?greenfelt\.net/\S*", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(?:(?:seed|game|deal) ?)?#? ?[0-9]+", re.IGNORECASE)
_FIRST_LONG_PYSOL, _LAST_PYSOL, _LAST_MS, _LAST_GREEN_FELT = 32000, 10**20 - 1, 2**33 - 1, 2**31 - 2
_LAST_KPAT = 2**31 - 1
_GREEN_FELT_DRAWS = {"klondike": "1", "klondike3": "3"}


def is_numbered(text: str) -> bool:
    text = plain(text).strip()
    return bool(
        _NUMBERED.fullmatch(text) or _ADDRESS.fullmatch(text) or (_BARE_NUMBER.fullmatch(text[:40]) and len(text) < 30)
    )


def has_deal_number(text: str) -> bool:
    return bool(re.search(r"(?i)(?:deal|pysol|pysolfc|greenfelt|kpat) ?[:：] ?(?:#|ms)?\d|greenfelt\.net/", text))


def parse_numbered(text: str, rules: Rules, margin: Margin) -> tuple[str, Position]:
    """The name of the numbering, and the deal."""
    text = plain(text).strip()
    if _ADDRESS.fullmatch(text):
        return "greenfelt", _from_address(text, rules, margin)
    match = _NUMBERED.fullmatch(text)
    if not match:
        raise PositionError(
            Message(
                "{text} does not say whose deal it is, and each program numbers its own. Type deal:7, pysol:7, "
                "kpat:7 or greenfelt:7.",
                text=quoted(text),
            )
        )
    program, number = match[1].lower().removesuffix("fc"), match[2].strip().lstrip("#").lower()
    if program == "deal":
        return program, deal(_number(number, 0, 10**18), rules)
    if program == "greenfelt":
        return program, green_felt(_number(number, 1, _LAST_GREEN_FELT), rules)
    if program == "kpat":
        return program, deal_by_rows(_pysol_deck(_number(number, 1, _LAST_KPAT), True)[::-1], kpat_rules(rules))
    if number.startswith("ms"):
        return program, pysol(_number(number[2:], 1, _LAST_MS), rules, microsoft=True)
    return program, pysol(_number(number, 1, _LAST_PYSOL), rules)


def _number(text: str, first: int, last: int) -> int:
    if not re.fullmatch("[0-9]{1,30}", text) or not first <= int(text) <= last:
        raise PositionError(Message("deal numbers run from {first} to {last}.", first=first, last=last)).at(
            quoted(text)
        )
    return int(text)


def _from_address(address: str, rules: Rules, margin: Margin) -> Position:
    """The address is only read, never fetched."""
    parts = urlsplit(address)
    numbers = parse_qs(parts.query).get("game")
    game = parts.path.rstrip("/").rpartition("/")[2].lower()
    if not numbers or game not in _GREEN_FELT_DRAWS:
        raise PositionError(
            Message("this Green Felt address names no Klondike deal. It should end like klondike3?game=815.")
        )
    margin.state("draw", _GREEN_FELT_DRAWS[game])
    return green_felt(_number(numbers[0], 1, _LAST_GREEN_FELT), margin.rules(rules))


def kpat_rules(rules: Rules) -> Rules:
    """With draw 3, KPat lets no card leave a foundation."""
    return replace(rules, takeback=rules.takeback and rules.draw == 1)


def _suit_major(suits: str) -> list[Card]:
    return [Card(rank, suit) for suit in suits for rank in range(1, 14)]


def deal_by_rows(deck: Sequence[Card], rules: Rules) -> Position:
    cards = iter(deck)
    columns: list[list[Card]] = [[] for _ in range(COLUMNS)]
    for row in range(COLUMNS):
        for column in columns[row:]:
            column.append(next(cards))
    return lay_out(columns, deck[DEALT:], rules)


def green_felt(number: int, rules: Rules) -> Position:
    deck, state = _suit_major("CDHS"), number
    for _ in range(7):
        for place in range(52):
            state = state * 16807 % (2**31 - 1)
            deck[place], deck[state % 52] = deck[state % 52], deck[place]
    return deal_by_rows(deck[::-1], rules)


def _microsoft_picker(number: int) -> Callable[[int], int]:
    """Microsoft's generator, with FreeCell Pro's two extra ranges from 2 ** 31 and 2 ** 32."""
    state = number

    def pick(choices: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % 2**32
        bits = state >> 16
        return (bits + 1 if number >= 2**32 else bits | 0x8000 if number >= 2**31 else bits & 0x7FFF) % choices

    return pick


def _twister_picker(number: int) -> Callable[[int], int]:
    generator = random.Random(number)
    return lambda choices: int(generator.random() * choices)


def _pysol_deck(number: int, microsoft: bool) -> list[Card]:
    if microsoft or number < _FIRST_LONG_PYSOL:
        deck, pick = sorted(_suit_major("CDHS")), _microsoft_picker(number)
    else:
        deck, pick = _suit_major("CSHD"), _twister_picker(number)
    for place in range(51, 0, -1):
        other = pick(place + 1)
        deck[place], deck[other] = deck[other], deck[place]
    return deck


def pysol(number: int, rules: Rules, microsoft: bool = False) -> Position:
    deck = _pysol_deck(number, microsoft)
    columns: list[list[Card]] = [[] for _ in range(COLUMNS)]
    for leftmost in [*range(1, COLUMNS), 0]:
        for column in reversed(columns[leftmost:]):
            column.append(deck.pop())
    return lay_out(columns, deck[::-1], rules)
