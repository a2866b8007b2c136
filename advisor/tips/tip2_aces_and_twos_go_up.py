"""Tip 2. Aces and twos go up. Its exception, on the order of the stock, covers every waste card."""

from advisor.board.bits import count, lowest
from advisor.board.cardsets import ACES_AND_TWOS
from advisor.board.spot import Spot, Table, in_reach_this_pass, waste_top
from advisor.game.errors import Message
from advisor.tips.sheet import Outlook, Play, Sheet, award, award_change, enter
from advisor.tips.tip import WITH_FEW_REDEALS, Tip, scores_endings, scores_moves

TIP = Tip(2, Message("Aces and twos go up"))
STOCK_ORDER = Message("Mind the order of the stock")
STOCK_MOVES = Message("Keep moves in the stock")  # In its place, where the threes have not shifted.

LOW_FROM_COLUMN = TIP.weight(
    "low_from_column",
    Message("an ace or two up from a column"),
    between=(1, 15),
    known=3,
    unknown=3,
    says=Message("{card} goes up, and no card will miss it"),
)
LOW_FROM_WASTE = TIP.weight(
    "low_from_waste",
    Message("an ace or two up from the waste"),
    between=(0.5, 15),
    known=2,
    unknown=2,
    says=Message("{card} is so low that no column will miss it"),
)
PLAYABLE_IN_REACH = TIP.weight(
    "playable_in_reach",
    Message("each more stock card that surfaces and plays"),
    between=(0, 10),
    known=2,
    lesson=STOCK_ORDER,
    says=Message("you can then play {any_of} from the stock"),
    says_lost=Message("{others} in the stock will then not be ready to play"),
    says_used=Message("playing {others} now leaves less in reserve in the stock"),
)
READY_IN_REACH = TIP.weight(
    "ready_in_reach",
    Message("each more stock card that surfaces and can go up"),
    between=(0, 10),
    known=0.5,
    lesson=STOCK_ORDER,
    minor=True,
    says=Message("{others} can then go up from the stock"),
    says_lost=Message("{others} in the stock will then not be ready to go up"),
    says_used=Message("playing {others} now leaves less in reserve in the stock"),
)
CARD_IN_REACH = TIP.weight(
    "card_in_reach",
    Message("each more stock card that surfaces at all"),
    between=(0, 5),
    known=0.5,
    lesson=STOCK_ORDER,
    says=Message("drawing then brings {others} on top"),
    says_lost=Message("drawing then no longer brings {none_of} on top"),
    says_used=Message("playing {others} now leaves less in reserve in the stock"),
)
CARD_BURIED = TIP.weight(
    "card_buried",
    Message("each more stock card that does not surface"),
    between=(-8, 0),
    known=-0.5,
    lesson=STOCK_ORDER,
    minor=True,
    says=Message("drawing then no longer brings {none_of} on top"),
    says_lost=Message("drawing then brings {others} on top"),
    says_used=Message("you get at {others}, which drawing alone did not reach"),
)
LOCKED_IN = TIP.weight(
    "locked_in",
    Message("each more of those with no playable card before it"),
    between=(-10, 0),
    known=-2,
    limited=0,
    matters=lambda rules, stock: rules.draw == 3 and stock != WITH_FEW_REDEALS,
    lesson=STOCK_ORDER,
    minor=True,
    says=Message("drawing then does not reach {none_of}, and no earlier stock card can be played to shift the threes"),
    says_lost=Message("drawing then reaches {others}, or an earlier stock card can be played to shift the threes"),
    says_used=Message("you get at {others}, which drawing alone did not reach"),
)
SHIFTS_THREES = TIP.weight(
    "shifts_threes",
    Message("a waste play that shifts the threes"),
    between=(-10, 0),
    unknown=-1,
    warns=1,
    matters=lambda rules, stock: rules.draw == 3,
    lesson=STOCK_ORDER,
    says=Message("taking {card} regroups the threes after it on the next pass"),
)
EARLY_IN_PASS = TIP.weight(
    "early_in_pass",
    Message("a waste play, by the share of the pass to come"),
    between=(-10, 0),
    unknown=-1,
    matters=lambda rules, stock: rules.draw == 3,
    lesson=STOCK_ORDER,
    says=Message("taking {card} regroups the threes after it on the next pass"),
)
SHIFTED_ALREADY = TIP.weight(
    "shifted_already",
    Message("a waste card placed when the threes have shifted by one"),
    between=(-20, 0),
    unknown=-3,
    limited=0,
    warns=1,
    matters=lambda rules, stock: rules.draw == 3 and stock != WITH_FEW_REDEALS,
    lesson=STOCK_ORDER,
    says=Message("the rest of the stock will come in other threes in the next pass, even if {card} is left"),
)
UNDOES_SHIFT = TIP.weight(
    "undoes_shift",
    Message("a waste play that puts the threes back as they were"),
    between=(-25, 0),
    unknown=-6,
    limited=0,
    warns=6,
    matters=lambda rules, stock: rules.draw == 3 and stock != WITH_FEW_REDEALS,
    lesson=STOCK_ORDER,
    says=Message("taking {card} brings the rest of the stock round in the same threes, and leaving it changes them"),
)


@scores_moves
def aces_and_twos_go_up(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    if play.goes_up and play.card & ACES_AND_TWOS:
        award(sheet, LOW_FROM_WASTE if play.from_waste else LOW_FROM_COLUMN, play.card, 0)
    if play.from_waste and table.draw == 3 and spot.talon & table.unknown_slots:
        if spot.redeals == 0 or (spot.redeals == 1 and not play.card & in_reach_this_pass(table, spot)):
            return  # There is no next pass to change.
        to_come = count(spot.talon >> table.slot_of[lowest(play.card)]) - 1
        if to_come and (count(spot.talon) - to_come) % 3 == 0:
            award(sheet, SHIFTS_THREES, play.card, 0)
        enter(sheet, EARLY_IN_PASS, sheet.weights[EARLY_IN_PASS] * (to_come / count(spot.talon)), play.card, 0)


@scores_moves
def one_shift_a_pass(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    """A player with no notes can still count the waste, and so tell whether the next pass will be a new one."""
    is_counted = table.draw == 3 and spot.talon & table.unknown_slots and not table.guesses_depth
    if is_counted and play.from_waste and spot.redeals != 0 and count(spot.talon ^ spot.waste) > 3:
        if not play.card & waste_top(table, spot) or (play.goes_up and play.card & ACES_AND_TWOS):
            return
        if count(spot.waste) % 3 == 1:
            award(sheet, UNDOES_SHIFT, play.card, 0)
        elif count(spot.waste) % 3 == 2 and not play.goes_up:
            award(sheet, SHIFTED_ALREADY, play.card, 0)


@scores_endings
def the_order_of_the_stock(sheet: Sheet, start: Outlook, end: Outlook, turns_card: bool) -> None:
    award_change(sheet, PLAYABLE_IN_REACH, start.playable, end.playable)
    award_change(sheet, READY_IN_REACH, start.goes_up, end.goes_up)
    award_change(sheet, CARD_IN_REACH, start.reach, end.reach)
    award_change(sheet, CARD_BURIED, start.buried, end.buried)
    award_change(sheet, LOCKED_IN, start.locked, end.locked)
