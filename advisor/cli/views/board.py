"""The table drawn as a game's screen shows it: stock top left, waste beside it, foundations top right."""

from __future__ import annotations

from itertools import groupby, zip_longest
from typing import NamedTuple

from rich.text import Text

from advisor.cli.output import out
from advisor.game.cards import SUIT_SYMBOLS, SUITS, Card, Pile
from advisor.game.position import Position
from advisor.words.language import say

CELL = 8
SMALL_CELLS = (5,) * 7


class Unsure(NamedTuple):
    """What to mark with a ?: these cards, these piles, and the sizes of the waste and stock."""

    cards: frozenset[Card] = frozenset()
    piles: frozenset[str] = frozenset()
    depth: bool = False

    @staticmethod
    def of(position: Position) -> Unsure:
        assumed = position.assumptions
        piles = frozenset(doubt.pile for doubt in assumed.doubts if not doubt.card)
        return Unsure(frozenset(assumed.unsure_cards), piles, assumed.depth_is_unknown)

    def label(self, pile: str, words: object) -> Text:
        return Text(str(words)) + _DOUBT if pile in self.piles else Text(str(words))

    def card(self, card: Card | None, drawn: Text) -> Text:
        return drawn + _DOUBT if card in self.cards else drawn


_DOUBT = Text("?", "bold cyan")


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


def _fan(position: Position, unsure: Unsure) -> Pile:
    """A card that was only supposed to lie there is not drawn."""
    top = position.waste[-position.rules.draw :]
    return tuple(card for card in top[:-1] if card or not unsure.depth) + top[-1:]


def _top(position: Position, marked: Card | None, unsure: Unsure) -> list[Text]:
    visible = _fan(position, unsure)
    fan = Text().join(unsure.card(card, _card(card, marked)) for card in visible) if visible else Text("[   ]")
    homes = [
        unsure.card(Card(height, suit), _card(Card(height, suit), marked))
        if height
        else Text(f"[ {SUIT_SYMBOLS[suit]} ]", "dim")
        for suit, height in zip(SUITS, position.foundations, strict=True)
    ]
    widths = (CELL + 1, 2 * CELL, CELL - 1, CELL, CELL, CELL)
    stock, waste = ("?" if unsure.depth else len(pile) for pile in (position.stock, position.waste))
    labels = {
        "stock": say("Stock {count}", count=stock),
        "waste": say("Waste {count}", count=waste),
        "foundations": say("Foundations"),
    }
    return [
        _row(*(unsure.label(*named) for named in labels.items()), widths=widths),
        _row(Text("[###]", "dim") if position.stock else "[   ]", fan, *homes, widths=widths),
    ]


def draw_board(position: Position, marked: Card | None = None, face_down: bool = False) -> Text:
    """The board. `marked` is the card to move; with `face_down`, named face-down cards show in (round) brackets."""
    unsure = Unsure.of(position)
    columns = [
        [_card(card, brackets="()") if card and face_down else Text("[###]", "dim") for card in down]
        + [unsure.card(card, _card(card, marked)) for card in up]
        or [Text("[   ]", "dim")]
        for down, up in position.columns
    ]
    rows = [*_top(position, marked, unsure), Text(), _row(*(unsure.label(str(n), f"  {n}") for n in range(1, 8)))]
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


def _small_backs(down: Pile) -> list[Text]:
    """A card that the player remembers is in (round) brackets."""
    cells = []
    for card, alike in groupby(down):
        count = len(list(alike))
        cells.append(Text(f"({card.symbol})".rjust(5) if card else f" ?x{count}" if count > 1 else "   ?", "dim"))
    return cells


def draw_small_board(position: Position, marked: Card | None = None) -> Text:
    """The board in 35 columns, to stand beside advice. Unnamed face-down cards are counted, as they are typed."""
    unsure = Unsure.of(position)
    fan = [unsure.card(card, _small_card(card, marked)) for card in _fan(position, unsure)]
    if fan and marked and marked == position.waste_top:
        fan.insert(-1, Text(" "))
    homes = [
        unsure.card(Card(height, suit), _small_card(Card(height, suit), marked))
        if height
        else Text(f"{SUIT_SYMBOLS[suit]:>4}", "dim")
        for suit, height in zip(SUITS, position.foundations, strict=True)
    ]
    columns = [
        _small_backs(down) + [unsure.card(card, _small_card(card, marked)) for card in up] or [Text("  --", "dim")]
        for down, up in position.columns
    ]
    stock = Text(f"[{'?' if unsure.depth else len(position.stock):>2}]")
    labels = {"stock": say("Stock"), "waste": say("Waste"), "foundations": say("Foundations")}
    rows = [
        _row(*(unsure.label(*named) for named in labels.items()), widths=(6, 14, 15)),
        _row(stock, Text().join(fan), Text().join(homes), widths=(4, 14, 17)),
        _row(*(Text(f"{n:>4}", "dim underline") + unsure.label(str(n), "") for n in range(1, 8)), widths=SMALL_CELLS),
    ]
    rows += [_row(*cells, widths=SMALL_CELLS) for cells in zip_longest(*columns, fillvalue=Text())]
    return Text("\n").join(rows)


def talon_rows(position: Position, marked: Card | None) -> list[Text]:
    """The known order of the stock in its draws, and of the waste, so that a typing mistake shows."""
    if position.assumptions.depth_is_unknown or not (
        any(position.stock) or any(position.waste[: -position.rules.draw])
    ):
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
