"""The position text, in all the ways that people type it."""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from advisor.formats.card_text import (
    expand,
    looks_like_cards,
    parse_pile,
    pile_tokens,
    plain,
    split_comment,
    tidy,
    top_card_first,
)
from advisor.formats.files import LARGEST_INPUT, too_large
from advisor.game.cards import DECK, SUITS, Card, Pile
from advisor.game.checks import FOUNDATIONS, STOCK, WASTE, check, column_name
from advisor.game.errors import AdvisorError, Message, PositionError, quoted
from advisor.game.position import COLUMNS, STANDARD, Column, Position, Rules

T = TypeVar("T")

_NAMES = {
    "draw": "draw めくり",
    "redeals": "redeals redeal 再配布",
    "takeback": "takeback takebacks 戻し",
    "foundations": "foundations foundation 組札 組み札",
    "waste": "waste wastepile discard 捨て札 捨札 手札",
    "stock": "stock stockpile deck talon 山札",
}
_FIELD_OF = {name: field for field, names in _NAMES.items() for name in names.split()}
_COLUMN = re.compile(r"(?:column|col\.?|pile|tableau|場札|列)?([0-9]{1,2})(?:列目?)?")
_ANSWERS = {"YES": True, "TRUE": True, "あり": True, "NO": False, "FALSE": False, "なし": False}
_NO_LIMIT = ("UNLIMITED", "無制限")
_MOST_TITLE_LINES = 20
NO_CARDS: Pile = ()

Fields = dict[str, tuple[int, str]]


def parse_position(text: str, rules: Rules = STANDARD) -> Position:
    """Read a position. `rules` supplies the house rules that the text does not state."""
    if len(text) > LARGEST_INPUT:
        raise too_large()
    fields = _split_fields(text)
    if missing := [n for n in range(1, COLUMNS + 1) if str(n) not in fields]:
        raise PositionError(
            Message(
                "column {numbers} is missing. All seven are needed; type '{first}:' for an empty one.",
                numbers=", ".join(map(str, missing)),
                first=missing[0],
            )
        )

    def read(field: str, place: Message | str, parse: Callable[[str], T], otherwise: T) -> T:
        if field not in fields:
            return otherwise
        line, value = fields[field]
        try:
            return parse(value)
        except AdvisorError as error:
            raise PositionError(error.message).at(place).on_line(line) from None

    rules = read("draw", "draw", lambda value: replace(rules, draw=_draw(value)), rules)
    rules = read("redeals", "redeals", lambda value: replace(rules, redeals=_redeals(value)), rules)
    rules = read("takeback", "takeback", lambda value: replace(rules, takeback=_takeback(value)), rules)
    columns = tuple(read(str(n), column_name(n), parse_column, Column()) for n in range(1, COLUMNS + 1))
    foundations = read("foundations", FOUNDATIONS, _foundations, _foundations(""))
    waste, open_ended = read("waste", WASTE, lambda value: _waste(value, "stock" in fields), (NO_CARDS, False))
    stock = read("stock", STOCK, parse_pile, NO_CARDS)
    placed = sum(foundations) + sum(len(down) + len(up) for down, up in columns) + len(waste) + len(stock)
    rest: Pile = (None,) * (len(DECK) - placed)
    if open_ended:
        waste = rest + waste
    elif "stock" not in fields:
        stock = rest
    return check(Position(columns, foundations, waste, stock, rules))


def position_text(position: Position) -> str:
    """The position with one field to a line, to be edited and read back."""
    text = "".join(f"{name}: {value}".rstrip() + "\n" for name, value in position.fields())
    return re.sub(r"\?(?: \?){3,}", lambda run: f"?x{run[0].count('?')}", text)


def field_named(name: str) -> str | None:
    name = re.sub(r"[\s_\"'*-]", "", name.lower())
    if column := _COLUMN.fullmatch(name):
        return str(int(column[1]))
    return _FIELD_OF.get(name)


def _parts(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.splitlines(), 1):
        for part in plain(split_comment(line)[0]).split(";"):
            if part := part.strip().strip("\"',"):
                yield number, part


def _split_fields(text: str) -> Fields:
    fields: Fields = {}
    titles: list[tuple[int, str]] = []
    for line, part in _parts(text):
        name, colon, value = part.partition(":")
        field = field_named(name) if colon else None
        if not fields and not field and len(titles) < _MOST_TITLE_LINES and _is_title(part):
            titles.append((line, part))
        elif fault := _field_fault(part, field, fields):
            raise PositionError(fault).on_line(line)
        elif field:
            fields[field] = line, value
    if not fields and not titles:
        raise PositionError(Message("the input is empty. Type a position such as '1: KC; 2: ? 8C; …', or try deal:7."))
    for line, title in titles:
        if not fields or ("draw" not in fields and re.search(r"(?i)draw[ -]?(1|one)\b|1枚めくり", title)):
            raise PositionError(_not_a_field(title)).on_line(line)
    return fields


def _close_field(name: str) -> str | None:
    close = difflib.get_close_matches(name.strip().lower()[:40], [*_FIELD_OF, "column"], 1, 0.7)
    return _FIELD_OF.get(close[0], "1 … 7") if close else None


def _is_title(part: str) -> bool:
    """Whether a line above the position can be passed over without losing a card or a rule."""
    name, colon, value = part.partition(":")
    words = tidy(value if colon else part).split()
    if looks_like_cards(" ".join(words)) or looks_like_cards(" ".join(words[1:])):
        return False
    if not colon:
        return not (len(words) == 2 and field_named(words[0]))
    is_setting = len(words) == 1 and (words[0] in (*_ANSWERS, *_NO_LIMIT) or len(words[0]) <= 2)
    return not is_setting and not _close_field(name)


def _not_a_field(part: str) -> Message:
    if looks_like_cards(part):
        return Message(
            "{text} has cards but no pile name, and a grid could be read by rows or by columns. Give each column "
            "its own line, deepest card first, such as '3: ? ? 5S'.",
            text=quoted(part),
        )
    return Message(
        "{text} is not 'name: value'. Type a field such as '3: ? ? 5S' or 'draw: 1', or put # before a comment.",
        text=quoted(part),
    )


def _field_fault(part: str, field: str | None, fields: Fields) -> Message | None:
    name, colon, _ = part.partition(":")
    if not colon or not name.strip():
        return _not_a_field(part)
    if name.strip().lower() == "moves":
        return Message("this is a game record, not a position. Open it with 'advisor replay' or 'advisor play'.")
    if not field:
        if close := _close_field(name):
            return Message("unknown field {name}. Did you mean '{close}'?", name=quoted(name), close=close)
        return Message(
            "unknown field {name}. The fields are 1 to 7, foundations, waste, stock, draw, redeals and takeback.",
            name=quoted(name),
        )
    if field.isdigit() and not 1 <= int(field) <= COLUMNS:
        return Message(
            "there is no column {number}. Number the columns 1 to 7, list each deepest card first (not top card "
            "first), and name the other piles 'waste' and 'stock'.",
            number=field,
        )
    if field in fields:
        return Message(
            "{name} is given twice, first on line {line}. Keep one of them.",
            name=quoted(name),
            line=fields[field][0],
        )
    return None


def _draw(value: str) -> int:
    draws = {"1": 1, "ONE": 1, "3": 3, "THREE": 3}
    if tidy(value) not in draws:
        raise PositionError(Message("draw must be 1 or 3, not {value}.", value=quoted(value.strip())))
    return draws[tidy(value)]


def _redeals(value: str) -> int | None:
    if tidy(value) in _NO_LIMIT:
        return None
    if not re.fullmatch("[0-9]{1,9}", tidy(value)):
        raise PositionError(
            Message("type 'unlimited' or how many redeals are left, not {value}.", value=quoted(value.strip()))
        )
    return int(tidy(value))


def _takeback(value: str) -> bool:
    if tidy(value) not in _ANSWERS:
        raise PositionError(Message("type yes or no, not {value}.", value=quoted(value.strip())))
    return _ANSWERS[tidy(value)]


def parse_column(value: str) -> Column:
    down: list[Card | None] = []
    up: list[Card] = []
    bracketed = False
    for token in pile_tokens(value):
        if token in ("[", "<", "]", ">"):
            if bracketed == (token in "[<"):
                break
            bracketed = not bracketed
            continue
        for card in expand(token):
            if card and not bracketed:
                up.append(card)
            elif up:
                raise top_card_first()
            else:
                down.append(card)
    else:
        if not bracketed:
            return Column(tuple(down), tuple(up))
    raise PositionError(Message("the brackets do not pair up. Type face-down cards as [7D 3C] 3S."))


def _foundations(value: str) -> tuple[int, ...]:
    heights = dict.fromkeys(SUITS, 0)
    for card in parse_pile(value):
        if not card or (heights[card.suit] and card.rank != heights[card.suit] + 1):
            raise PositionError(Message("give only the top card of each suit, such as 'foundations: 2C 5H'."))
        heights[card.suit] = card.rank
    return tuple(heights.values())


def _waste(value: str, stock_given: bool) -> tuple[Pile, bool]:
    """The cards typed, and whether "..." stands for all the rest beneath them."""
    cards = value.strip().lstrip(".")
    open_ended = len(value.strip()) - len(cards) >= 2
    if open_ended and not stock_given:
        raise PositionError(
            Message(
                "with '...', the stock is needed too, to tell how deep the waste is: add 'stock: ?x15' or the like."
            )
        )
    return parse_pile(cards if open_ended else value), open_ended
