"""The files of Klondike-Solver, KSolve and MinimalKlondike: 156-digit decks, and PySol-style board text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from advisor.formats.card_text import looks_like_cards, parse_pile, plain, split_comment
from advisor.formats.json_deals import check_complete
from advisor.formats.margins import Margin
from advisor.formats.numbered import deal_by_rows
from advisor.formats.position_text import parse_column
from advisor.formats.rule_phrases import is_only_rules
from advisor.formats.solver_commands import is_command, without_command
from advisor.game.cards import DECK, RANKS, SUITS, Card, Pile
from advisor.game.errors import AdvisorError, Message, PositionError, quoted
from advisor.game.position import COLUMNS, Column, Position, Rules

DIGITS = 3 * len(DECK)
_DIGIT_LINE = re.compile(r"[0-9][0-9 \t]*")
_BOARD_START = re.compile(r"(?:talon|nalot|nolat) *:|foundations *: *[CDHS]-", re.IGNORECASE)
_PRINTED_DEAL = re.compile(r"(?i)deal *: *\"?(?=[0-9 ]{31})")
_PRINTED_MOVES = re.compile(r"(?i:moves) *:|(?=(?:@|[A-L][A-L]| )+$)")


class Entry(NamedTuple):
    """One deal of a file, not yet read. Its kind is "digits", "board" or "game". `solution` is the one printed."""

    kind: str
    line: int
    lines: list[str]
    solution: list[str]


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
    return digits >= 30 or any(starts) or any(map(is_command, lines)) or is_printout(text)


def is_printout(text: str) -> bool:
    """Whether it is what MinimalKlondike prints: the deck after "Deal:", a picture of it, and "Moves:"."""
    return any(_PRINTED_DEAL.match(line) for _, line in _lines(text))


def split_entries(text: str, margin: Margin) -> list[Entry]:
    entries: list[Entry] = []
    has_command, is_printed = any(is_command(line) for _, line in _lines(text)), False
    for number, typed in _lines(text):
        try:
            line = without_command(typed, margin) if has_command else typed
            if printed := _PRINTED_DEAL.match(line):
                line, is_printed = line[printed.end() :], True
                if entries and entries[-1].lines == [line]:
                    continue  # The command has given it already.
            if is_printed and not _DIGIT_LINE.fullmatch(line):
                _read_printed(line, entries[-1:], margin)
            elif line:
                _read_line(number, line, entries, margin)
        except AdvisorError as error:
            raise error.on_line(number) from None
    if has_command:
        margin.stated.setdefault("draw", 1)  # Each of these solvers draws one card unless it is told otherwise.
    return entries


def _read_printed(line: str, last: list[Entry], margin: Margin) -> None:
    moves = _PRINTED_MOVES.match(line)
    if last and moves and (moves[0] or last[0].solution):
        last[0].solution.append(line[moves.end() :])
    elif is_only_rules(line):
        margin.read_title(line)
    elif line:
        margin.marks.append(line)


def _read_line(number: int, line: str, entries: list[Entry], margin: Margin) -> None:
    kind, lines = (entries[-1].kind, entries[-1].lines) if entries else ("", [])
    if _DIGIT_LINE.fullmatch(line):
        digits = "".join(line.split())
        if kind == "digits" and len(lines[0]) < DIGITS and len(digits) != DIGITS:
            lines[0] += digits
        else:
            entries.append(Entry("digits", number, [digits], []))
    elif re.match(r"(?i)game *:", line):
        entries.append(Entry("game", number, [line], []))
    elif _BOARD_START.match(line) and not (kind == "board" and len(lines) == 1):
        entries.append(Entry("board", number, [line], []))
    elif is_only_rules(line):
        margin.read_title(line)
    elif kind == "board":
        lines.append(line)
    elif entries or looks_like_cards(line) or re.search("[0-9]{12}", line):
        raise PositionError(
            Message("{text} is not part of a digit deck or a board. Put # before a comment.", text=quoted(line))
        )
    else:
        margin.read_title(line)


def parse_entry(entry: Entry, rules: Rules) -> Position:
    try:
        if entry.kind == "game":
            raise PositionError(
                Message(
                    "{text} needs Klondike-Solver's own shuffle, which the advisor lacks. Type the deal in, a column "
                    "at a time and deepest card first, such as '1: KC; 2: [JS] 8C; …; stock: 4S JD …'.",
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
                "a digit deck has 156 digits, three for each of 52 cards, but this has {count}, enough for {cards} "
                "cards. It must name every card, face-down ones too; to leave cards unknown, type a position.",
                count=len(digits),
                cards=len(digits) // 3,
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
    piles, is_reversed = [], False
    for line in lines:
        name, _, value = line.upper().rpartition(":")
        if name.strip() == "FOUNDATIONS":
            for top in value.split():
                if not (match := re.fullmatch(r"([CDHS])-(10|[0A2-9TJQK])", top)):
                    raise PositionError(Message("{text} is not a foundation such as H-0 or C-5.", text=quoted(top)))
                heights[match[1]] = RANKS.find(match[2].replace("10", "T")) + 1
        elif name.strip() in ("TALON", "NALOT", "NOLAT"):
            is_reversed = name.strip() != "TALON"
            drawn, _, to_draw = value.replace("<==", "").rpartition("==>")
            waste, stock = parse_pile(drawn)[::-1], parse_pile(to_draw)
        else:
            piles.append(value)
    if len(piles) != COLUMNS:
        raise PositionError(Message("this board has {count} column lines, not 7.", count=len(piles)))
    return check_complete(Position(_columns(piles, is_reversed), tuple(heights.values()), waste, stock, rules))


def _columns(piles: list[str], is_reversed: bool) -> tuple[Column, ...]:
    """KSolve marks no card as face down, since its boards are fresh deals."""
    if is_reversed or not any(mark in pile for pile in piles for mark in "<["):
        cards = [parse_pile(re.sub(r"[<>\[\]]", " ", pile))[:: -1 if is_reversed else 1] for pile in piles]
        if is_reversed or [len(pile) for pile in cards] == list(range(1, COLUMNS + 1)):
            return tuple(Column(pile[:-1], (pile[-1],)) if pile and pile[-1] else Column(pile) for pile in cards)
    return tuple(map(parse_column, piles))


def is_fresh_deal(position: Position) -> bool:
    dealt = all(len(down) == n and len(up) == 1 for n, (down, up) in enumerate(position.columns))
    return dealt and len(position.stock) == 24


def digits_text(position: Position) -> str:
    """A fully known, fresh deal as 156 digits."""
    columns = [down + up for down, up in position.columns]
    deck = [column[row] for row in range(COLUMNS) for column in columns[row:]] + list(position.stock)
    return "".join(f"{card.rank:02}{SUITS.index(card.suit) + 1}" for card in deck if card) + "\n"
