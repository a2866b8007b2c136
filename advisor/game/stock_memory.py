"""What each kind of player knows of the stock."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from advisor.game.position import Position
from advisor.game.records import Stage

Stock = Literal["known", "learned", "forgotten"]
IDLE_PASSES = 2  # A player with no notes gives up after this many free redeals without a move.


def players_view(stage: Stage, stock: Stock) -> Position:
    view = stage.view(stock_known=stock == "known")
    if stock != "forgotten":
        return view
    visible = view.waste[-view.rules.draw :]
    return replace(view, waste=(None,) * (len(view.waste) - len(visible)) + visible, stock=(None,) * len(view.stock))
