"""The JSON of Solvitaire and lonelybot."""

from __future__ import annotations

import json
import re
from collections import Counter
from typing import Any

from advisor.formats.card_text import as_card, not_a_card, plain, tidy
from advisor.formats.margins import Margin
from advisor.formats.position_text import as_dealt
from advisor.game.cards import DECK, SUITS, Card, Pile
from advisor.game.checks import check, column_name
from advisor.game.errors import Message, PositionError, quoted
from advisor.game.position import COLUMNS, Column, Position, Rules

_PILES = "tableau piles"
_KEYS = {_PILES, "stock", "waste", "foundations", "foundation"}
_NUMBERED_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def parse_json(text: str, rules: Rules, margin: Margin) -> tuple[str, Position]:
    """The program whose form it is, and the position."""
    deal = _load(text)
    piles = deal[_PILES]
    if not isinstance(piles, list) or len(piles) != COLUMNS:
        raise PositionError(
            Message(
                "this deal has {count} columns. Only full Klondike, with 7 columns and 52 cards, can be read: not a "
                "miniature or another game.",
                count=len(piles) if isinstance(piles, list) else 0,
            )
        )
    names = [_names(pile, _PILES) for pile in piles]
    columns = [_column(number, pile) for number, pile in enumerate(names, 1)]
    stock, waste = (tuple(map(_card, _names(deal.get(key, []), key))) for key in ("stock", "waste"))
    for key in sorted(deal.keys() - _KEYS):
        value = deal[key]
        margin.read_title(f"{key}: {value:g}" if isinstance(value, float) else f"{key}: {value}"[:200])
    position = Position(as_dealt(tuple(columns)), _foundations(deal), waste, stock[::-1], margin.rules(rules))
    return "lonelybot" if "foundation" in deal else "solvitaire", check_complete(position)


def check_complete(position: Position) -> Position:
    """Check a position from a format that names every card."""
    count = sum(position.foundations) + len(position.talon) + sum(len(a) + len(b) for a, b in position.columns)
    if count < len(DECK):
        raise PositionError(
            Message(
                "the deck is short: {count} cards, not 52. Missing: {cards}",
                count=count,
                cards=position.unknown_cards,
            )
        )
    return check(position)


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    pairs = [(re.sub("[_ ]+", " ", key.strip().lower()), value) for key, value in pairs]
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise PositionError(Message("the key {key} is given twice. Keep one of them.", key=quoted(key)))
    return dict(pairs)


def _load(text: str) -> dict[str, Any]:
    # Whole-line comments, fences and last commas are not JSON, but have only one meaning.
    text = re.sub(r"(?m)^ *(?://|#).*|`+(?:json)?|,(?=\s{0,200}[\]}])", "", plain(text))
    try:
        deal = json.loads(text, object_pairs_hook=_no_repeats, parse_int=float)
    except json.JSONDecodeError as error:
        problem = Message(
            "this is not valid JSON ({reason}, at character {column}). Check the quotes, commas and brackets there.",
            reason=error.msg,
            column=error.colno,
        )
        raise PositionError(problem).on_line(error.lineno) from None
    except RecursionError:
        raise PositionError(Message("this is nested far too deeply to be a deal or a set of weights.")) from None
    if not isinstance(deal, dict) or _PILES not in deal:
        raise PositionError(Message('this JSON has no "tableau piles", so it is not a Solvitaire or lonelybot deal.'))
    return deal


def _names(pile: object, key: str) -> list[str]:
    if not isinstance(pile, list) or not all(isinstance(name, str) for name in pile) or len(pile) > len(DECK):
        raise PositionError(Message('"{key}" must hold lists of cards, such as ["10h", "QS"].', key=key))
    return pile


def _card(name: str) -> Card:
    typed = tidy(name)
    if typed == "##":
        raise PositionError(
            Message(
                "its face-down cards are written ##, so the deal is not in it. Type the cards that you know, a "
                "column at a time, such as '1: KC; 2: ? 8C; 3: ? ? 5S; …'."
            )
        )
    if card := as_card(_NUMBERED_RANKS.get(typed[:-1], typed[:-1]) + typed[-1:]):
        return card
    raise not_a_card(name)


def _column(number: int, names: list[str]) -> Column:
    backs = [name.strip()[-1:].islower() for name in names]
    cards = tuple(map(_card, names))
    if backs != sorted(backs, reverse=True):
        problem = Message("a face-down card (lower-case suit) lies on a face-up one. List the deepest card first.")
        raise PositionError(problem).at(column_name(number))
    return Column(cards[: sum(backs)], cards[sum(backs) :])


def _foundations(deal: dict[str, Any]) -> tuple[int, ...]:
    names: list[str] = []
    for key in ("foundations", "foundation"):
        piles = deal.get(key, [])
        nested = isinstance(piles, list) and all(isinstance(pile, list) for pile in piles)
        for pile in piles if nested else [piles]:
            names += _names(pile, key)
    heights = dict.fromkeys(SUITS, 0)
    for card in map(_card, names):
        heights[card.suit] += 1
        if card.rank != heights[card.suit]:
            raise PositionError(
                Message("the foundations must list each suit from its ace up; {card} is out of turn.", card=card)
            )
    return tuple(heights.values())


def json_text(position: Position, program: str) -> str:
    """A fully known position as Solvitaire's or lonelybot's JSON."""

    def names(pile: Pile, face_down: bool = False) -> list[str]:
        return [card.rank_name + (card.suit.lower() if face_down else card.suit) for card in pile if card]

    deal: dict[str, object] = {
        _PILES: [names(down, face_down=True) + names(up) for down, up in position.columns],
        "stock": names(position.stock[::-1]),
        "waste": names(position.waste),
    }
    home = [names(tuple(card for card in DECK if card.suit == suit and position.is_home(card))) for suit in "HDCS"]
    if program == "lonelybot":
        deal["foundation"] = home
    else:
        deal["foundations"] = [name for pile in home for name in pile]
    return "{\n" + ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in deal.items()) + "\n}\n"
