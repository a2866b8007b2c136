"""Moves as people type them."""

from __future__ import annotations

import re

from advisor.formats.card_text import CARD_PATTERN, as_card, tidy
from advisor.game.arguments import checked
from advisor.game.cards import Card
from advisor.game.errors import AmbiguousMoveError, IllegalMoveError, Message, MoveError, quoted
from advisor.game.moves import DRAW, REDEAL, CardMove, Line, Move
from advisor.game.position import Position

_STOCK_MOVES = {"DRAW": DRAW, "引く": DRAW, "めくる": DRAW, "REDEAL": REDEAL, "戻す": REDEAL}
_TO = r" ?(?:->|-|>|→) ?"
_CARD_MOVE = re.compile(rf"({CARD_PATTERN})(?:(?:{_TO}| (?:TO |ON TO |ONTO |ON )?)({CARD_PATTERN}|F|UP|[0-9]))?")
_CLICK = r"(?:D|DRAWS?|引く|めくる)"
_TIMES = re.compile(
    rf"{_CLICK} ?[X×*] ?([0-9]+)|{_CLICK} ?([0-9]+) ?(?:TIMES?|X|回)|([0-9]+) ?(?:DRAWS?|[X×*] ?{_CLICK}|回 ?{_CLICK})"
)
_BARE_COUNT = re.compile(r"(D|DRAW) ?([0-9]+)")
_COUNT_WORDS = {"ONCE": "1 TIMES", "TWICE": "2 TIMES"}
MOST_CLICKS = 50
MOVE_PATTERN = rf"{'|'.join(_STOCK_MOVES)}|(?:{CARD_PATTERN}){_TO}(?:{CARD_PATTERN}|F|[0-9])"


@checked
def parse_move(text: str, position: Position) -> Move:
    """The legal move that the text names: JH-3, JH-QC, JH-F, draw, redeal, or a card with only one move."""
    move = name_move(text, position)
    position.play(move)
    return move


def entry_meanings(text: str, position: Position) -> list[Line]:
    """Each legal line that an entry at the prompt could mean: one move, or clicks on the stock, such as "d d d"."""
    typed = " ".join(_COUNT_WORDS.get(word, word) for word in tidy(text).replace(",", " ").split())
    if re.fullmatch(r"(?:(?:D|DRAW|REDEAL) ?){2,}|D", typed):
        return [_clicks(position, len(re.findall("DRAW|REDEAL|D", typed)))]
    if times := _TIMES.fullmatch(typed):
        return [_clicks(position, int("".join(times.groups(""))[:9]))]
    if not (bare := _BARE_COUNT.fullmatch(typed)):
        return [(parse_move(text, position),)]
    count, card = int(bare[2][:9]), as_card(typed)
    # "d 3" is also a way to write the three of diamonds, and "draw 3" the rule for one draw.
    moves = [(move,) for move in position.legal_moves() if isinstance(move, CardMove) and move.card == card]
    one_draw = [_clicks(position, 1)] if count == position.rules.draw == 3 and not card else []
    try:
        return [*moves, *one_draw, _clicks(position, count)]
    except MoveError:
        if not moves:
            raise
        return [*moves]


def _clicks(position: Position, count: int) -> Line:
    if not 1 <= count <= MOST_CLICKS:
        raise MoveError(Message("draw 1 to {most} times in one entry, not {count}.", most=MOST_CLICKS, count=count))
    line = []
    for _ in range(count):
        line.append(position.next_click)
        position = position.play(line[-1])
    return tuple(line)


def parse_opening(text: str, position: Position) -> Line:
    """Like `parse_move`, but the card may still be in the stock or the waste. The draws that reach it come first."""
    match = _CARD_MOVE.fullmatch(tidy(text))
    card = as_card(match[1]) if match else None
    if not card or card not in position.talon:
        return (parse_move(text, position),)
    if (clicks := position.in_reach().get(card)) is None:
        raise IllegalMoveError(
            Message("as far as the stock is known, drawing does not bring {card} on top.", card=card)
        )
    if not position.places_for(card):
        raise IllegalMoveError(Message("{card} can be drawn, but has no move.", card=card))
    return (*clicks, parse_move(text, position.after(clicks)))


def name_move(text: str, position: Position) -> Move:
    """Like `parse_move`, but a move that is spelled out in full need not be legal."""
    typed = tidy(text)
    if typed in _STOCK_MOVES:
        return _STOCK_MOVES[typed]
    match = _CARD_MOVE.fullmatch(typed)
    if not match or not (card := as_card(match[1])):
        raise not_a_move(text)
    target = match[2]
    if not target:
        return _only_move(card, position)
    if other := as_card(target):
        number = position.column_of(other)
        if not number or position.columns[number - 1].up[-1] != other:
            raise IllegalMoveError(Message("{card} is not the last card of a column.", card=other))
        return CardMove(card, number)
    return CardMove(card, int(target) if target.isdigit() else None)


def not_a_move(text: str) -> MoveError:
    return MoveError(
        Message(
            "{text} is not a move. Type one such as JH-3, JH-QC, JH-F, draw or redeal.",
            text=quoted(text.strip()),
        )
    )


def _only_move(card: Card, position: Position) -> Move:
    moves = [move for move in position.legal_moves() if isinstance(move, CardMove) and move.card == card]
    # One empty column is as good as another.
    to_empty = [move for move in moves if move.column and not position.columns[move.column - 1].up]
    moves = [move for move in moves if move not in to_empty[1:]]
    if not moves:
        raise IllegalMoveError(Message("{card} has no legal move now.", card=card))
    if len(moves) > 1:
        raise AmbiguousMoveError(Message("{card} has more than one move. Type one of: {moves}", card=card, moves=moves))
    return moves[0]
