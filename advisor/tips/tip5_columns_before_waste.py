"""Tip 5. A waste card takes a place that a column card may need."""

from advisor.board.bits import lowest
from advisor.board.cardsets import KINGS, lower_in_suit, twins
from advisor.board.spot import Spot, Table, unseen
from advisor.game.errors import Message
from advisor.tips.sheet import Play, Sheet, award, award_each, enter
from advisor.tips.tip import Tip, scores_moves

TIP = Tip(5, Message("Columns before waste"))

WASTE_TO_COLUMN = TIP.weight(
    "waste_to_column",
    Message("a waste card to a column"),
    between=(-15, -0.2),
    known=-2,
    unknown=-2,
    minor=True,
    says=Message("{card} from the waste takes up a place in the columns"),
)
TWIN_UNSEEN = TIP.weight(
    "twin_unseen",
    Message("a waste card placed where its unseen twin may need to go"),
    between=(-20, 0),
    known=-5,
    unknown=-2,
    warns=3,
    says=Message("{card} takes a place that the unseen {others} could use"),
)
TWIN_WAITING = TIP.weight(
    "twin_waiting",
    Message("a waste card placed where its twin could go from a column"),
    between=(-20, 0),
    known=-4,
    unknown=-3,
    warns=4,
    says=Message("{card} from the waste takes a place that {others} could take from its column"),
)
FAR_FROM_HOME = TIP.weight(
    "far_from_home",
    Message("a waste card placed: each unseen card that must go up first"),
    between=(-5, 0),
    known=-0.5,
    unknown=0,
    says=Message("{card} cannot go up until you find {others}, so it may block its column"),
)
TWIN_FAR_FROM_HOME = TIP.weight(
    "twin_far_from_home",
    Message("the same for its unseen twin"),
    between=(-5, 0),
    known=-1,
    limited=0,
    minor=True,
    says=Message("{card} takes a place that an unseen card could use, and that cannot go up until you find {others}"),
)
HIGH_CARD_OUT = TIP.weight(
    "high_card_out",
    Message("a waste card played: each rank above the ace"),
    between=(0, 3),
    known=0.5,
    unknown=0.5,
    limited=0,
    lesson=Message("Get high cards out of the stock"),
    minor=True,
    says=Message("{card} gets out of the stock, which matters more the higher a card is"),
)


@scores_moves
def columns_before_waste(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    if play.from_waste:
        enter(sheet, HIGH_CARD_OUT, sheet.weights[HIGH_CARD_OUT] * (lowest(play.card) >> 2), play.card, 0)
    if play.from_waste and not play.goes_up:
        award(sheet, WASTE_TO_COLUMN, play.card, 0)
        if not play.card & KINGS:
            award_each(sheet, TWIN_UNSEEN, play.card, twins(play.card) & unseen(table, spot))
            award_each(sheet, TWIN_WAITING, play.card, twins(play.card) & spot.anchors)
            twin = twins(play.card)
            if twin & unseen(table, spot):
                award_each(sheet, TWIN_FAR_FROM_HOME, play.card, lower_in_suit(lowest(twin)) & unseen(table, spot))
        award_each(sheet, FAR_FROM_HOME, play.card, lower_in_suit(lowest(play.card)) & unseen(table, spot))
