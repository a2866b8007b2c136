"""Tip 1. Moves cost a little, but with the stock unknown a chance passed over may not come again."""

from advisor.board.spot import Spot, Table, in_reach_this_pass
from advisor.game.errors import Message
from advisor.tips.sheet import Play, Sheet, award
from advisor.tips.tip import Tip, scores_moves

TIP = Tip(1, Message("Look before you draw"))

EACH_MOVE = TIP.weight(
    "each_move",
    "each card moved: not every move is useful",
    between=(-5, -0.05),
    known=-0.5,
    unknown=-0.5,
)
REDEAL = TIP.weight(
    "redeal",
    "using up a redeal, where they are limited",
    between=(-40, 0),
    known=-10,
    unknown=-10,
    says=Message("reaching {card} uses up a redeal"),
    matters=lambda rules, stock: rules.redeals is not None,
)
PLACE_NOW = TIP.weight(
    "place_now",
    "a waste card to a column before a blind draw",
    between=(0.5, 20),
    unknown=7,
    says=Message("{card} plays now, and may not surface again"),
)
WASTE_UP_NOW = TIP.weight(
    "waste_up_now",
    "a waste card up before a blind draw",
    between=(0.5, 20),
    unknown=6,
    says=Message("{card} goes up now, and may not surface again"),
)
COLUMN_UP_NOW = TIP.weight(
    "column_up_now",
    "an unsafe column card up before a blind draw",
    between=(0, 15),
    unknown=3,
    says=Message("{card} can go up before the next blind draw"),
)


@scores_moves
def look_before_you_draw(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    award(sheet, EACH_MOVE, play.card, 0)
    if play.from_waste:
        award(sheet, WASTE_UP_NOW if play.goes_up else PLACE_NOW, play.card, 0)
        if spot.redeals > 0 and not play.card & in_reach_this_pass(table, spot):
            award(sheet, REDEAL, play.card, 0)
    elif play.goes_up and not play.is_safe:
        award(sheet, COLUMN_UP_NOW, play.card, 0)
