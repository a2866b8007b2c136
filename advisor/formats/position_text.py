"""The position text, in all the ways that people type it."""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import TypeVar

from advisor.formats.card_text import (
    count_in,
    expand,
    is_nothing,
    looks_like_cards,
    not_a_card,
    parse_pile,
    pile_tokens,
    plain,
    split_comment,
    stray_marks,
    tidy,
    top_card_first,
)
from advisor.formats.files import LARGEST_INPUT, too_large
from advisor.formats.margins import RULES, Margin
from advisor.formats.own_notes import assumption_notes, comment_lines
from advisor.formats.rule_phrases import SETTINGS, check_rules_are_ours, is_only_rules, states_a_rule
from advisor.game.cards import DECK, SUITS, Card, Pile
from advisor.game.checks import FOUNDATIONS, STOCK, WASTE, check, column_name, pile_name
from advisor.game.errors import AdvisorError, Message, PositionError, quoted
from advisor.game.position import COLUMNS, Column, Position, Rules

T = TypeVar("T")

_NAMES = {
    "draw": "draw めくり",
    "redeals": "redeals redeal 再配布",
    "takeback": "takeback takebacks 戻し",
    "foundations": "foundations foundation home 組札 組み札 台札 ホーム",
    "waste": "waste wastepile discard 捨て札 捨札 手札 めくり札 ウェイスト",
    "stock": "stock stockpile deck talon 山札 山 ストック デッキ",
}
_FIELD_OF = {name: field for field, names in _NAMES.items() for name in names.split()}
_FIELDS = {*_NAMES, *map(str, range(1, COLUMNS + 1))}
_COLUMN = re.compile(r"(?:column|col\.?|pile|tableau|場札|列)?([0-9]{1,2})(?:列目?)?")
_HEADING = re.compile(r"(?i)[\s=\[【-]*(?:tableaus?|tableau piles|columns|piles|table|場札|タブロー)[\s=\]】-]*:?")
_BRACKETED = re.compile(r"(.*?)\(([^()]{1,30})\)\s*")
MOST_TITLE_LINES = 20
_EMPHASIS = re.compile(r"(\*\*?)([^\s*](?:[^*]{0,200}[^\s*])?)\1")
_AFTER_A_NAME = re.compile(r"[:\]>]\s+")  # As in a chat: "[18:41] me: ".
NO_CARDS: Pile = ()

Fields = dict[str, tuple[int, str]]


def read_position(text: str, rules: Rules, margin: Margin) -> Position:
    if len(text) > LARGEST_INPUT:
        raise too_large()
    fields = _split_fields(text, margin)
    if missing := [n for n in range(1, COLUMNS + 1) if str(n) not in fields]:
        numbers = ", ".join(map(str, missing))
        fault = Message("column {number} is missing.", number=numbers)
        if missing[1:]:
            fault = Message("columns {numbers} are missing.", numbers=numbers)
        raise PositionError(
            Message("{fault} All seven are needed; type '{first}:' for an empty one.", fault=fault, first=missing[0])
        )

    def read(field: str, place: Message | str, parse: Callable[[str], T], otherwise: T) -> T:
        if field not in fields:
            return otherwise
        line, value = fields[field]
        try:
            return parse(value)
        except AdvisorError as error:
            raise PositionError(error.message).at(place).on_line(line) from None

    for rule in RULES:
        read(rule, rule, partial(margin.state, rule), None)
    columns = tuple(read(str(n), column_name(n), parse_column, Column()) for n in range(1, COLUMNS + 1))
    foundations = read("foundations", FOUNDATIONS, parse_foundations, parse_foundations(""))
    waste, open_ended = read("waste", WASTE, lambda value: _waste(value, "stock" in fields), (NO_CARDS, False))
    stock = read("stock", STOCK, _stock, NO_CARDS)
    # A player who gives the stock as a count is looking at an app, which shows only the top of the waste.
    open_ended |= "stock" in fields and count_in(fields["stock"][1]) is not None and 0 < len(waste) <= 3 and all(waste)
    if not any(foundations):
        columns = as_dealt(columns)
    placed = sum(foundations) + sum(len(down) + len(up) for down, up in columns) + len(waste) + len(stock)
    rest: Pile = (None,) * (len(DECK) - placed)
    _check_marks(fields, margin, is_counted=not rest)
    if open_ended:
        waste = rest + waste
    elif "stock" not in fields:
        stock = rest
        margin.takes_waste_as_whole = bool(rest and waste and all(waste) and len(waste) <= 3)
    return check(Position(columns, foundations, waste, stock, margin.rules(rules)))


def _check_marks(fields: Fields, margin: Margin, is_counted: bool) -> None:
    """A mark may be meant for a hidden card, unless there are 52 cards without it."""
    for field, (line, value) in fields.items():
        for mark, could_be_a_card in stray_marks(value, field.isdigit()):
            if could_be_a_card and not is_counted and field not in ("1", "foundations"):
                raise _not_a_back(mark).at(pile_name(field)).on_line(line)
            margin.marks.append(mark)


def _not_a_back(mark: str) -> PositionError:
    return PositionError(
        Message(
            "{mark} may stand for cards that you cannot see. Type one ? for each, as in '3: ? ? 9S', or leave it out.",
            mark=quoted(mark),
        )
    )


def position_text(position: Position) -> str:
    """The position with one field to a line, to be edited and read back. What was assumed is not stated."""
    assumed = {
        "draw": position.assumptions.draw,
        "stock": position.assumptions.waste == "as typed" and not any(position.stock),
    }
    text = "".join(f"{name}: {value}".rstrip() + "\n" for name, value in position.fields() if not assumed.get(name))
    return comment_lines(assumption_notes(position)) + re.sub(
        r"\?(?: \?){3,}", lambda run: f"?x{run[0].count('?')}", text
    )


def field_named(name: str) -> str | None:
    name = re.sub(r"[\s_\"'*-]", "", name.lower())
    if column := _COLUMN.fullmatch(name):
        return str(int(column[1]))
    return _FIELD_OF.get(name)


def has_piles(text: str) -> bool:
    with suppress(AdvisorError):
        return any(_field_of(_sender_and_field(part)[1]) not in (None, *RULES) for _, part in _parts(text))
    return True


def _named(part: str) -> tuple[str, str | None]:
    """A part's name and value. With no : or = it has no value."""
    name, *value = re.split("[:=]", part, maxsplit=1)
    if (counted := _BRACKETED.fullmatch(name)) and (field := field_named(counted[1])) and field not in RULES:
        with suppress(AdvisorError):
            return counted[1], _with_count(field, counted[2], "".join(value))
    return name, value[0] if value else None


def _with_count(field: str, count: str, value: str) -> str:
    """The pile that "Column 3 (2 hidden): 5S", "Waste (6): 8H" or "Stock (24)" stands for."""
    if (total := count_in(count)) is None:
        missing = len(parse_pile(count)) if not any(parse_pile(count)) else -1
    else:
        missing = total - sum(len(expand(token)) for token in pile_tokens(value) if token not in "[]<>")
    if missing < 0:
        raise not_a_card(count)
    unknown, named = f"?x{missing}" * bool(missing), "" if is_nothing(value) else value
    if field == "stock":
        return f"{named} {unknown}" if named.strip() else str(missing)
    return f"{unknown} {named}"


def _field_of(part: str) -> str | None:
    name, value = _named(part)
    return None if value is None else field_named(name)


def _parts(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.splitlines(), 1):
        content, comment = map(plain, split_comment(line))
        if comment[:1].isdigit() and content.strip() and ":" not in content:
            content += "#" + comment  # A title such as "Game #12, draw 1".
        for part in content.split(";"):
            if part := _EMPHASIS.sub(r"\2", part).strip().strip("\"',"):
                yield number, part
        hidden = comment.partition(";")[0].replace("#", " ")
        is_bare = comment and _field_of(part) not in (None, *RULES) and not _named(part)[1]
        if is_bare and (not hidden.strip() or looks_like_cards(hidden)):
            raise _not_a_back("#").on_line(number)


def _sender_and_field(part: str) -> tuple[str, str]:
    """The name that a chat puts before a field, if there is one, and the rest."""
    if _field_of(part) not in _FIELDS:
        for gap in _AFTER_A_NAME.finditer(part[:200]):
            if _field_of(field := part[gap.end() :]) in _FIELDS and not re.match(r"\d+:\d\d\b", field):
                return part[: gap.end()].strip(), field
    return "", part


def _split_fields(text: str, margin: Margin) -> Fields:
    fields: Fields = {}
    titles: list[tuple[int, str]] = []
    for line, typed in _parts(text):
        if _HEADING.fullmatch(typed):
            continue
        sender, part = _sender_and_field(typed)
        field = _field_of(part)
        try:
            if sender:
                margin.read_title(sender)
            if field not in _FIELDS and _is_title(part, is_above=not fields and len(titles) < MOST_TITLE_LINES):
                titles.append((line, part))
                margin.read_title(part)
            elif fault := _field_fault(part, field, fields):
                if not field:
                    check_rules_are_ours(part)
                raise PositionError(fault)
            elif field:
                name, value = _named(part)
                fields[field] = line, value or ""
                margin.marks += re.findall(r"^[*-]+|[*-]+$", name.strip())
        except AdvisorError as error:
            raise error.on_line(line) from None
    if not fields and not titles:
        raise PositionError(Message("the input is empty. Type a position such as '1: KC; 2: ? 8C; …', or try deal:7."))
    if not fields:
        raise PositionError(_not_a_field(titles[0][1])).on_line(titles[0][0])
    return fields


def _close_field(name: str) -> str | None:
    close = difflib.get_close_matches(name.strip().lower()[:40], [*_FIELD_OF, "column"], 1, 0.7)
    return _FIELD_OF.get(close[0], "1 … 7") if close else None


def _is_title(part: str, is_above: bool) -> bool:
    """Whether a part that is no field is a rule in words, or a remark that is not meant for one."""
    name, value = _named(part)
    words = tidy(part if value is None else value).split()
    if is_only_rules(part):
        return True
    if not is_above or looks_like_cards(" ".join(words)) or looks_like_cards(" ".join(words[1:])):
        return False
    if states_a_rule(part):
        return True
    if value is None:
        return not (len(words) == 2 and field_named(words[0]))
    is_setting = len(words) == 1 and (words[0] in SETTINGS or len(words[0]) <= 2)
    return not is_setting and not _close_field(name) and not field_named(name)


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
    name, value = _named(part)
    if value is None or not name.strip():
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


def as_dealt(columns: tuple[Column, ...]) -> tuple[Column, ...]:
    """A whole deal may come with no card marked face down. Its shape tells, since its columns are no runs."""
    is_dealt = all(not down and len(up) == number for number, (down, up) in enumerate(columns, 1))
    if is_dealt and not all(upper.fits_on(lower) for _, up in columns for lower, upper in pairwise(up)):
        return tuple(Column(up[:-1], up[-1:]) for _, up in columns)
    return columns


def _stock(value: str) -> Pile:
    return parse_pile(value if (count := count_in(value)) is None else f"?x{count}")


def parse_foundations(value: str) -> tuple[int, ...]:
    heights = dict.fromkeys(SUITS, 0)
    for card in parse_pile(" ".join(word for word in re.split("[ ,、]", value) if not is_nothing(word))):
        if not card:
            raise PositionError(Message("give only the top card of each suit, such as 'foundations: 2C 5H'."))
        if heights[card.suit] and card.rank != heights[card.suit] + 1:
            raise PositionError(
                Message(
                    "{first} and {second} are of one suit. Give only its top card, such as 'foundations: 2C 5H'.",
                    first=Card(heights[card.suit], card.suit),
                    second=card,
                )
            )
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
