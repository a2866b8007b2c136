"""Cards and moves in words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from advisor.game.cards import Card
from advisor.game.moves import DRAW, CardMove, Move
from advisor.game.position import Position, Rules
from advisor.words.language import say

MOST_CARDS_NAMED = 4


def listed(items: Sequence[str]) -> str:
    return say(", ").join(items)


def all_of(cards: Sequence[Card], most: int = MOST_CARDS_NAMED) -> str:
    """Such as "A♦, 5♣ and 9♥". A longer list is told whole, by its count."""
    names = [card.symbol for card in cards]
    if len(names) > most:
        return say("{card} and {count} other cards", card=names[0], count=len(names) - 1)
    return say("{cards} and {last}", cards=listed(names[:-1]), last=names[-1]) if names[1:] else "".join(names)


def any_of(cards: Sequence[Card], most: int = MOST_CARDS_NAMED) -> str:
    names = [card.symbol for card in cards]
    if len(names) > most:
        return say("{card} or one of {count} other cards", card=names[0], count=len(names) - 1)
    return say("{cards} or {last}", cards=listed(names[:-1]), last=names[-1]) if names[1:] else "".join(names)


def none_of(cards: Sequence[Card]) -> str:
    """`any_of`, after a negative. Japanese joins those cards differently."""
    names = [card.symbol for card in cards]
    if len(names) > MOST_CARDS_NAMED:
        return say("{first} or any of {count} other cards", first=names[0], count=len(names) - 1)
    return (
        say("{others} or {last}", others=listed(names[:-1]), last=names[-1])
        if names[1:]
        else say("{only}", only="".join(names))
    )


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def paragraph(sentences: Iterable[str]) -> str:
    """Japanese leaves no space between sentences."""
    return say("{first} {second}", first="", second="").join(sentences)


def move_words(position: Position, move: Move) -> str:
    """One legal move, such as "J♥ on to Q♣"."""
    if not isinstance(move, CardMove):
        return say("draw") if move == DRAW else say("redeal")
    card = move.card.symbol
    if move.column is None:
        return say("{card} up", card=card)
    run = position.columns[move.column - 1].up
    if position.is_home(move.card):
        if run:
            return say("{card} back down on to {other}", card=card, other=run[-1].symbol)
        return say("{card} back down to the empty column", card=card)
    if run:
        return say("{card} on to {other}", card=card, other=run[-1].symbol)
    return say("{card} to the empty column", card=card)


def line_steps(position: Position, line: Sequence[Move]) -> list[str]:
    """A line's steps, with draws in a row, and cards that go up in a row, told as one."""
    card_moves = position.card_moves(line)
    return run_words([(next(card_moves)[0] if isinstance(move, CardMove) else position, move) for move in line])


def run_words(made: Sequence[tuple[Position, Move]]) -> list[str]:
    """The same, for moves that each come with the position that they were made in."""
    told = [(move, move_words(before, move)) for before, move in made]

    def kind(step: tuple[Move, str]) -> str:
        return "up" if isinstance(step[0], CardMove) and step[0].column is None else step[1]

    steps = []
    for name, group in groupby(told, kind):
        moves, words = zip(*group, strict=True)
        if len(moves) == 1:
            steps.append(words[0])
        elif name == "up":
            steps.append(say("{card} up", card=" ".join(move.card.symbol for move in moves)))
        else:
            steps.append(say("draw twice") if len(moves) == 2 else say("draw {count} times", count=len(moves)))
    return steps


def line_words(position: Position, line: Sequence[Move]) -> str:
    return listed(line_steps(position, line))


def card_moves_words(position: Position, line: Sequence[Move]) -> str:
    """A line without its draws and redeals."""
    return listed([move_words(before, move) for before, move in position.card_moves(line)])


def rules_words(rules: Rules, draw: str | None = None) -> str:
    parts = [draw or say("Draw {count}", count=rules.draw)]
    if rules.redeals is not None:
        parts.append(say("redeals left: {count}", count=rules.redeals))
    if not rules.takeback:
        parts.append(say("no taking back"))
    return listed(parts)
