"""The table drawn as a game's screen shows it: stock top left, waste beside it, foundations top right."""

from __future__ import annotations

from itertools import zip_longest

from rich.text import Text

from advisor.game.cards import SUIT_SYMBOLS, SUITS, Card
from advisor.game.position import Position
from advisor.words.language import say

CELL = 8


def _card(card: Card | None, marked: Card | None = None, brackets: str = "[]") -> Text:
    if card is None:
        return Text("[ ? ]")
    if card == marked:
        return Text(f">{card.symbol:>3}<", "bold reverse red" if card.is_red else "bold reverse")
    return Text.assemble(brackets[0], (f"{card.symbol:>3}", "bold red" if card.is_red else "bold"), brackets[1])


def _row(*cells: Text | str, widths: tuple[int, ...] = (CELL,) * 7) -> Text:
    row = Text()
    for cell, width in zip(cells, widths, strict=False):
        text = Text.assemble(cell)
        row.append_text(text).append(" " * (width - text.cell_len))
    row.rstrip()
    return row


def _top(position: Position, marked: Card | None) -> list[Text]:
    visible = position.waste[-position.rules.draw :]
    fan = Text().join(_card(card, marked) for card in visible) if visible else Text("[   ]")
    homes = [
        _card(Card(height, suit), marked) if height else Text(f"[ {SUIT_SYMBOLS[suit]} ]", "dim")
        for suit, height in zip(SUITS, position.foundations, strict=True)
    ]
    widths = (CELL + 1, 2 * CELL, CELL - 1, CELL, CELL, CELL)
    labels = say("Stock {count}", count=len(position.stock)), say("Waste {count}", count=len(position.waste))
    return [
        _row(*labels, say("Foundations"), widths=widths),
        _row(Text("[###]", "dim") if position.stock else "[   ]", fan, *homes, widths=widths),
    ]


def draw_board(position: Position, marked: Card | None = None, face_down: bool = False) -> Text:
    """The board. `marked` is the card to move; with `face_down`, named face-down cards show in (round) brackets."""
    columns = [
        [_card(card, brackets="()") if card and face_down else Text("[###]", "dim") for card in down]
        + [_card(card, marked) for card in up]
        or [Text("[   ]", "dim")]
        for down, up in position.columns
    ]
    rows = [*_top(position, marked), Text(), _row(*(f"  {number}" for number in range(1, 8)))]
    rows += [_row(*cells) for cells in zip_longest(*columns, fillvalue=Text())]
    if any(position.stock) or any(position.waste[: -position.rules.draw]):
        rows += [Text(), *_talon(position, marked)]
    return Text("\n").join(rows)


def _talon(position: Position, marked: Card | None) -> list[Text]:
    """The known order of the stock in its draws, and of the waste, so that a typing mistake shows."""
    rows = []
    for label, pile in ((say("Waste:"), position.waste), (say("To draw:"), position.stock)):
        if any(pile):
            row = Text(label)
            for index, card in enumerate(pile):
                style = "red" if card and card.is_red else ""
                name = Text(card.symbol if card else "?", style)
                if card and card == marked:
                    name = Text(f">{card.symbol}<", f"bold reverse {style}")
                row.append(" | " if index and index % 3 == 0 and position.rules.draw == 3 else " ").append_text(name)
            rows.append(row)
    return rows


def rules_line(position: Position) -> str:
    rules = position.rules
    parts = [say("Draw {count}", count=rules.draw)]
    if rules.redeals is not None:
        parts.append(say("redeals left: {count}", count=rules.redeals))
    if not rules.takeback:
        parts.append(say("no taking back"))
    return say(", ").join(parts)
