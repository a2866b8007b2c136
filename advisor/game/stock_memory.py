"""What each kind of player knows of the stock."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from advisor.game.cards import Card
from advisor.game.position import Position
from advisor.game.stages import Stage

Stock = Literal["known", "learned", "forgotten", "tops"]
"""All of it; each card once drawn; only the waste cards that show; or each card once it has been on top."""

IDLE_PASSES = 2  # A player with no notes gives up after this many free redeals without a move.


def players_view(stage: Stage, stock: Stock, were_on_top: Collection[Card | None] = ()) -> Position:
    view = stage.view(stock_known=stock == "known")
    if stock == "tops":
        seen = {*were_on_top, view.waste_top}
        waste, rest = (tuple(card if card in seen else None for card in pile) for pile in (view.waste, view.stock))
        return replace(view, waste=waste, stock=rest)
    if stock != "forgotten":
        return view
    visible = view.waste[-view.rules.draw :]
    return replace(view, waste=(None,) * (len(view.waste) - len(visible)) + visible, stock=(None,) * len(view.stock))
