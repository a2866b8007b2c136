"""The table drawn as a game's screen shows it: stock top left, waste beside it, foundations top right."""

from __future__ import annotations

from itertools import zip_longest

from rich.text import Text

from advisor.cli.output import out
from advisor.game.cards import SUIT_SYMBOLS, SUITS, Card
from advisor.game.position import Position
from advisor.words.language import say

CELL = 8
SMALL_CELLS = (5,) * 7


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
    if talon := talon_rows(position, marked):
        rows += [Text(), *talon]
    return Text("\n").join(rows)


def _small_card(card: Card | None, marked: Card | None) -> Text:
    if card is None:
        return Text("  ?")
    style = "bold red" if card.is_red else "bold"
    if card == marked:
        return Text.assemble(" " * (3 - len(card.symbol)), (f">{card.symbol}<", f"{style} reverse"))
    return Text(f"{card.symbol:>4}", style)


def draw_small_board(position: Position, marked: Card | None = None) -> Text:
    """The board in 35 columns, to stand beside advice. Face-down cards are counted, as they are typed."""
    fan = [_small_card(card, marked) for card in position.waste[-position.rules.draw :]]
    if fan and marked and marked == position.waste_top:
        fan.insert(-1, Text(" "))
    homes = [
        _small_card(Card(height, suit), marked) if height else Text(f"{SUIT_SYMBOLS[suit]:>4}", "dim")
        for suit, height in zip(SUITS, position.foundations, strict=True)
    ]
    columns = [
        [Text(f" ?x{len(down)}" if down[1:] else "   ?", "dim")] * bool(down)
        + [_small_card(card, marked) for card in up]
        or [Text("  --", "dim")]
        for down, up in position.columns
    ]
    stock = Text(f"[{len(position.stock):>2}]")
    rows = [
        _row(say("Stock"), say("Waste"), say("Foundations"), widths=(6, 14, 15)),
        _row(stock, Text().join(fan), Text().join(homes), widths=(4, 14, 17)),
        _row(*(Text(f"{number:>4}", "dim underline") for number in range(1, 8)), widths=SMALL_CELLS),
    ]
    rows += [_row(*cells, widths=SMALL_CELLS) for cells in zip_longest(*columns, fillvalue=Text())]
    return Text("\n").join(rows)


def talon_rows(position: Position, marked: Card | None) -> list[Text]:
    """The known order of the stock in its draws, and of the waste, so that a typing mistake shows."""
    if not (any(position.stock) or any(position.waste[: -position.rules.draw])):
        return []
    rows = [Text()]
    for label, pile in ((say("Waste:"), position.waste), (say("To draw:"), position.stock)):
        draw = position.rules.draw
        for start in range(0, len(pile) if any(pile) else 0, draw):
            cards = Text(" ").join(_talon_card(card, marked) for card in pile[start : start + draw])
            group = Text.assemble(f"{label} " * (start == 0), cards)
            gap = "" if not rows[-1] else "   " if start == 0 else " | " if draw == 3 else " "
            if rows[-1].cell_len + len(gap) + group.cell_len > out.width:  # A draw is never split over two rows.
                rows.append(Text("  " * (start > 0)))
                gap = ""
            rows[-1].append(gap).append_text(group)
    return rows


def _talon_card(card: Card | None, marked: Card | None) -> Text:
    style = "red" if card and card.is_red else ""
    if card and card == marked:
        return Text(f">{card.symbol}<", f"bold reverse {style}")
    return Text(card.symbol if card else "?", style)
