"""Tip 2. Aces and twos go up. Its warning covers every waste card: taking one changes which cards surface."""

from advisor.board.bits import count, lowest
from advisor.board.cardsets import ACES_AND_TWOS
from advisor.board.spot import Spot, Table
from advisor.game.errors import Message
from advisor.tips.sheet import Outlook, Play, Sheet, award, award_change, enter
from advisor.tips.tip import Tip, scores_endings, scores_moves

TIP = Tip(2, Message("Aces and twos go up"))

LOW_FROM_COLUMN = TIP.weight(
    "low_from_column",
    "an ace or two up from a column",
    between=(1, 15),
    known=3,
    unknown=3,
    says=Message("{card} is of no use in a column"),
)
LOW_FROM_WASTE = TIP.weight(
    "low_from_waste",
    "an ace or two up from the waste",
    between=(0.5, 15),
    known=2,
    unknown=2,
    says=Message("{card} goes up from the waste"),
)
PLAYABLE_IN_REACH = TIP.weight(
    "playable_in_reach",
    "each more stock card that surfaces and plays",
    between=(0, 10),
    known=2,
    says=Message("lets you play {others} from the stock"),
    says_reversed=Message("fewer plays left in the stock: {others}"),
)
READY_IN_REACH = TIP.weight(
    "ready_in_reach",
    "and more if it can go up",
    between=(0, 10),
    known=0.5,
    says=Message("lets {others} go up from the stock"),
    says_reversed=Message("fewer stock cards left to go up: {others}"),
)
CARD_IN_REACH = TIP.weight(
    "card_in_reach",
    "each more stock card that surfaces at all",
    between=(0, 5),
    known=0.5,
    says=Message("brings {others} to the surface"),
    says_reversed=Message("fewer cards surface: {others}"),
)
CARD_BURIED = TIP.weight(
    "card_buried",
    "each more stock card that does not surface",
    between=(-8, 0),
    known=-0.5,
    says=Message("buries {others} in the stock"),
    says_reversed=Message("fewer cards buried in the stock: {others}"),
)
SHIFTS_THREES = TIP.weight(
    "shifts_threes",
    "a waste play that shifts the threes",
    between=(-10, 0),
    unknown=-1,
    says=Message("taking {card} shifts the threes for the next pass"),
    warns=1,
    matters=lambda rules, stock: rules.draw == 3,
)
EARLY_IN_PASS = TIP.weight(
    "early_in_pass",
    "a waste play, by the share of the pass to come",
    between=(-10, 0),
    unknown=-1,
    says=Message("taking {card} this early changes the rest of the next pass"),
    matters=lambda rules, stock: rules.draw == 3,
)


@scores_moves
def aces_and_twos_go_up(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    if play.goes_up and play.card & ACES_AND_TWOS:
        award(sheet, LOW_FROM_WASTE if play.from_waste else LOW_FROM_COLUMN, play.card, 0)
    if play.from_waste and table.draw == 3 and spot.talon & table.unknown_slots:
        to_come = count(spot.talon >> table.slot_of[lowest(play.card)]) - 1
        if to_come and (count(spot.talon) - to_come) % 3 == 0:
            award(sheet, SHIFTS_THREES, play.card, 0)
        enter(sheet, EARLY_IN_PASS, sheet.weights[EARLY_IN_PASS] * (to_come / count(spot.talon)), play.card, 0)


@scores_endings
def the_order_of_the_stock(sheet: Sheet, start: Outlook, end: Outlook, turns_card: bool) -> None:
    award_change(sheet, PLAYABLE_IN_REACH, start.playable, end.playable)
    award_change(sheet, READY_IN_REACH, start.goes_up, end.goes_up)
    award_change(sheet, CARD_IN_REACH, start.reach, end.reach)
    award_change(sheet, CARD_BURIED, start.buried, end.buried)
