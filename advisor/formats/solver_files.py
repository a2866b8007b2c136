"""The files of Klondike-Solver and MinimalKlondike: 156-digit decks, and PySol-style board text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from advisor.formats.card_text import looks_like_cards, parse_pile, plain, split_comment
from advisor.formats.json_deals import check_complete
from advisor.formats.numbered import deal_by_rows
from advisor.formats.position_text import parse_column
from advisor.game.cards import DECK, RANKS, SUITS, Card, Pile
from advisor.game.errors import AdvisorError, Message, PositionError, quoted
from advisor.game.position import COLUMNS, Position, Rules

DIGITS = 3 * len(DECK)
_DIGIT_LINE = re.compile(r"[0-9][0-9 \t]*")
_COMMAND = re.compile(r"/D(?:ECK)? +\"?([0-9\s]+)", re.IGNORECASE)
_DRAW_FLAG = re.compile(r"/(?:DC|DRAW) +([13])\b", re.IGNORECASE)
_BOARD_START = re.compile(r"talon *:|foundations *: *[CDHS]-", re.IGNORECASE)


class Entry(NamedTuple):
    """One deal of a file, not yet read. Its kind is "digits", "board" or "game"."""

    kind: str
    line: int
    lines: list[str]


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.splitlines(), 1):
        if content := plain(split_comment(line)[0]).strip().strip("\"'"):
            yield number, content


def recognise(text: str) -> bool:
    """Whether the text is of these programs rather than our own position text, which numbers its columns."""
    lines = [line for _, line in _lines(text)]
    if any(re.match(r"\D{0,8}[1-7] *:", line) or ";" in line for line in lines if not _BOARD_START.match(line)):
        return False
    digits = sum(len(line) for line in lines if _DIGIT_LINE.fullmatch(line))
    starts = (
        (_BOARD_START.match(line) and ";" not in line) or re.fullmatch(r"(?i)game *: *\d+", line) for line in lines
    )
    return digits >= 30 or any(starts) or bool(_COMMAND.search(text))


def stated_draw(text: str) -> int | None:
    """The draw that a pasted command line asks for."""
    flag = _DRAW_FLAG.search(text) if _COMMAND.search(text) else None
    return int(flag[1]) if flag else None


def split_entries(text: str) -> list[Entry]:
    if command := _COMMAND.search(text):
        return [Entry("digits", 1, ["".join(command[1].split())])]
    entries: list[Entry] = []
    for number, line in _lines(text):
        kind, lines = (entries[-1].kind, entries[-1].lines) if entries else ("", [])
        if _DIGIT_LINE.fullmatch(line):
            digits = "".join(line.split())
            if kind == "digits" and len(lines[0]) < DIGITS and len(digits) != DIGITS:
                lines[0] += digits
            else:
                entries.append(Entry("digits", number, [digits]))
        elif re.match(r"(?i)game *:", line):
            entries.append(Entry("game", number, [line]))
        elif _BOARD_START.match(line) and not (kind == "board" and len(lines) == 1):
            entries.append(Entry("board", number, [line]))
        elif kind == "board":
            lines.append(line)
        elif entries or looks_like_cards(line) or re.search("[0-9]{12}", line):
            raise PositionError(
                Message(
                    "{text} is not part of a digit deck or a board. Put # before a comment.",
                    text=quoted(line),
                )
            ).on_line(number)
    return entries


def parse_entry(entry: Entry, rules: Rules) -> Position:
    try:
        if entry.kind == "game":
            raise PositionError(
                Message(
                    "{text} needs Klondike-Solver's own shuffle, which is not available here. Have that program print "
                    "the deal's 156 digits, and give those.",
                    text=quoted(entry.lines[0]),
                )
            )
        return _digits(entry.lines[0], rules) if entry.kind == "digits" else _board(entry.lines, rules)
    except AdvisorError as error:
        raise error.on_line(entry.line) from None


def _digits(digits: str, rules: Rules) -> Position:
    if len(digits) != DIGITS:
        raise PositionError(
            Message(
                "a digit deck has 156 digits, three for each of 52 cards, but this has {count}. It must name every "
                "card, face-down ones too; to leave cards unknown, type a position.",
                count=len(digits),
            )
        )
    deck = []
    for start in range(0, DIGITS, 3):
        rank, suit = int(digits[start : start + 2]), int(digits[start + 2])
        if not (1 <= rank <= 13 and 1 <= suit <= 4):
            raise PositionError(
                Message(
                    "card {number} is {digits}, but must be a rank from 01 to 13 and a suit from 1 to 4.",
                    number=start // 3 + 1,
                    digits=digits[start : start + 3],
                )
            )
        deck.append(Card(rank, SUITS[suit - 1]))
    return check_complete(deal_by_rows(deck, rules))


def _board(lines: list[str], rules: Rules) -> Position:
    heights = dict.fromkeys(SUITS, 0)
    waste: Pile = ()
    stock: Pile = ()
    columns = []
    for line in lines:
        name, _, value = line.upper().rpartition(":")
        if name.strip() == "FOUNDATIONS":
            for top in value.split():
                if not (match := re.fullmatch(r"([CDHS])-(10|[0A2-9TJQK])", top)):
                    raise PositionError(Message("{text} is not a foundation such as H-0 or C-5.", text=quoted(top)))
                heights[match[1]] = RANKS.find(match[2].replace("10", "T")) + 1
        elif name.strip() == "TALON":
            drawn, _, to_draw = value.replace("<==", "").rpartition("==>")
            waste, stock = parse_pile(drawn)[::-1], parse_pile(to_draw)
        else:
            columns.append(parse_column(value))
    if len(columns) != COLUMNS:
        raise PositionError(Message("this board has {count} column lines, not 7.", count=len(columns)))
    return check_complete(Position(tuple(columns), tuple(heights.values()), waste, stock, rules))


def is_fresh_deal(position: Position) -> bool:
    dealt = all(len(down) == n and len(up) == 1 for n, (down, up) in enumerate(position.columns))
    return dealt and len(position.stock) == 24


def digits_text(position: Position) -> str:
    """A fully known, fresh deal as 156 digits."""
    columns = [down + up for down, up in position.columns]
    deck = [column[row] for row in range(COLUMNS) for column in columns[row:]] + list(position.stock)
    return "".join(f"{card.rank:02}{SUITS.index(card.suit) + 1}" for card in deck if card) + "\n"
