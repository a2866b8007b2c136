"""A whole deal as a bare list of 52 cards, which has two readings."""

from __future__ import annotations

from itertools import islice
from typing import Literal

from advisor.formats.card_text import parse_pile, split_comment
from advisor.formats.json_deals import check_complete
from advisor.formats.numbered import deal_by_rows
from advisor.game.cards import DECK, Card
from advisor.game.deals import DEALT, lay_out
from advisor.game.errors import AdvisorError, Message, PositionError
from advisor.game.position import COLUMNS, STANDARD, Position, Rules

Order = Literal["rows", "columns"]
LONGEST_LIST = 5000  # Characters.


def _cards(text: str) -> list[Card]:
    content = " ".join(split_comment(line)[0] for line in text.splitlines())
    return [card for card in parse_pile(content.strip(" []")) if card]


def is_card_list(text: str) -> bool:
    try:
        return len(text) < LONGEST_LIST and len(_cards(text)) == len(DECK)
    except AdvisorError:
        return False


def parse_card_list(text: str, order: Order, rules: Rules) -> Position:
    """The stock is the last 24 cards, in the order that they are drawn."""
    if len(deck := _cards(text)) != len(DECK):
        raise PositionError(Message("a list of cards must hold all 52, but this has {count}.", count=len(deck)))
    if order == "rows":
        return check_complete(deal_by_rows(deck, rules))
    cards = iter(deck)
    return check_complete(lay_out([list(islice(cards, size)) for size in range(1, COLUMNS + 1)], deck[DEALT:], rules))


def two_readings(text: str) -> PositionError:
    def face_up(order: Order) -> list[Card]:
        return [column.up[0] for column in parse_card_list(text, order, STANDARD).columns]

    return PositionError(
        Message(
            "these 52 cards can be dealt in two ways. Row by row, the face-up cards are {by_rows}: for that, add "
            "--format rows. Column by column, they are {by_columns}: add --format columns.",
            by_rows=face_up("rows"),
            by_columns=face_up("columns"),
        )
    )
