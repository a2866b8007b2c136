"""Tip 6. Turn cards up when you can; less gladly by an unsafe foundation play."""

from advisor.board.spot import Spot, Table
from advisor.game.errors import Message
from advisor.tips.sheet import Outlook, Play, Sheet, award, award_each
from advisor.tips.tip import KNOWN_STOCK, Tip, scores_endings, scores_moves

TIP = Tip(6, Message("Turn cards up"))

TURN_CARD = TIP.weight(
    "turn_card",
    Message("turning up a card"),
    between=(5, 40),
    known=10,
    unknown=20,
    matters=lambda rules, stock: stock != KNOWN_STOCK,
    minor=True,
    says=Message("{card} turns up a card in column {column}"),
)
BY_UNSAFE_PLAY = TIP.weight(
    "by_unsafe_play",
    Message("turning it by an unsafe foundation play"),
    between=(-15, 0),
    known=-1,
    unknown=-1,
    warns=6,
    lesson=Message("Beware an unsafe play"),
    says=Message("{card} turns a card by going up before it is safe"),
)
TURN_UP_LEFT = TIP.weight(
    "turn_up_left",
    Message("each other card that can be turned up afterwards"),
    between=(0, 15),
    known=3,
    unknown=3,
    says=Message("{any_of} can then turn another card"),
)
TURN_UP_NEAR = TIP.weight(
    "turn_up_near",
    Message("each card that one more waste play would turn up"),
    between=(0, 15),
    known=1,
    minor=True,
    says=Message("one more play from the stock would let {any_of} turn a card"),
)


@scores_moves
def turn_cards_up(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    if play.face_down > 0:
        award(sheet, TURN_CARD, play.card, 0)
        if play.goes_up and not play.is_safe:
            award(sheet, BY_UNSAFE_PLAY, play.card, 0)


@scores_endings
def cards_to_turn_next(sheet: Sheet, start: Outlook, end: Outlook, turns_card: bool) -> None:
    if turns_card:
        award_each(sheet, TURN_UP_LEFT, 0, end.turn_ups)
        award_each(sheet, TURN_UP_NEAR, 0, end.near_turn_ups)
