"""Tip 1. Moves cost a little, but with the stock unknown a chance passed over may not come again."""

from advisor.board.spot import Spot, Table, in_reach_this_pass
from advisor.game.errors import Message
from advisor.tips.sheet import Play, Sheet, award, enter
from advisor.tips.tip import FEW_REDEALS, WITH_FEW_REDEALS, Tip, scores_moves

TIP = Tip(1, Message("Look before you draw"))
COUNT_PASSES = Message("Count the passes")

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
    matters=lambda rules, stock: rules.redeals is not None and stock != WITH_FEW_REDEALS,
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
LAST_PASS = TIP.weight(
    "last_pass",
    Message("a waste play on the last pass"),
    between=(0, 25),
    limited=5,
    lesson=COUNT_PASSES,
    says=Message("this is the last pass, so drawing will not bring {card} round again"),
)
PASS_TO_COME = TIP.weight(
    "pass_to_come",
    Message("a waste card to a column: each redeal left"),
    between=(-10, 0),
    limited=-1,
    warns=2,
    matters=lambda rules, stock: rules.redeals != 0,
    lesson=COUNT_PASSES,
    says=Message("this is not the last pass (redeals left: {redeals}), so {card} may have another chance"),
)


@scores_moves
def look_before_you_draw(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    award(sheet, EACH_MOVE, play.card, 0)
    if play.from_waste:
        award(sheet, WASTE_UP_NOW if play.goes_up else PLACE_NOW, play.card, 0)
        if spot.redeals > 0 and not play.card & in_reach_this_pass(table, spot):
            award(sheet, REDEAL, play.card, 0)
        elif spot.redeals == 0:
            award(sheet, LAST_PASS, play.card, 0)
        elif 0 < spot.redeals <= FEW_REDEALS and not play.goes_up and not spot.waste & table.unknown_slots:
            # Waiting pays only for a player who remembers the waste.
            enter(sheet, PASS_TO_COME, sheet.weights[PASS_TO_COME] * spot.redeals, play.card, 0)
    elif play.goes_up and not play.is_safe:
        award(sheet, COLUMN_UP_NOW, play.card, 0)
