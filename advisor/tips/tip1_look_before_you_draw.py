"""Tip 1. Moves cost a little, but with the stock unknown a chance passed over may not come again."""

from advisor.board.spot import Spot, Table, in_reach_this_pass
from advisor.game.errors import Message
from advisor.tips.sheet import Play, Sheet, award
from advisor.tips.tip import Tip, scores_moves

TIP = Tip(1, Message("Look before you draw"))

EACH_MOVE = TIP.weight(
    "each_move",
    Message("each card moved: not every move is useful"),
    between=(-5, -0.05),
    known=-0.5,
    unknown=-0.5,
    lesson=Message("Not every move is useful"),
    minor=True,
)
REDEAL = TIP.weight(
    "redeal",
    Message("using up a redeal, where they are limited"),
    between=(-40, 0),
    known=-10,
    unknown=-10,
    matters=lambda rules, stock: rules.redeals is not None,
    lesson=Message("Save your redeals"),
    says=Message("reaching {card} uses up a redeal"),
)
PLACE_NOW = TIP.weight(
    "place_now",
    Message("a waste card to a column before a blind draw"),
    between=(0.5, 20),
    unknown=7,
    says=Message("{card} is played rather than drawn past"),
)
WASTE_UP_NOW = TIP.weight(
    "waste_up_now",
    Message("a waste card up before a blind draw"),
    between=(0.5, 20),
    unknown=6,
    says=Message("{card} goes up rather than being drawn past"),
)
COLUMN_UP_NOW = TIP.weight(
    "column_up_now",
    Message("an unsafe column card up before a blind draw"),
    between=(0, 15),
    unknown=3,
    says=Message("{card} can go up from its column without a draw"),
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
