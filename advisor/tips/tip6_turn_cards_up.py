"""Tip 6. Turn cards up when you can; less gladly by an unsafe foundation play."""

from advisor.board.cardsets import twins
from advisor.board.spot import Spot, Table, unseen
from advisor.game.errors import Message
from advisor.tips.sheet import Play, Sheet, award, award_each
from advisor.tips.tip import KNOWN, Tip, scores_moves

TIP = Tip(6, Message("Turn cards up"))

TURN_CARD = TIP.weight(
    "turn_card",
    "turning up a card",
    between=(5, 40),
    known=10,
    unknown=20,
    says=Message("{card} turns up a card in column {column}"),
    matters=lambda rules, stock: stock != KNOWN,
)
BY_UNSAFE_PLAY = TIP.weight(
    "by_unsafe_play",
    "but by an unsafe foundation play",
    between=(-15, 0),
    known=-1,
    unknown=-1,
    says=Message("but {card} goes up before it is safe"),
    warns=6,
)
BY_SHARED_PLACE = TIP.weight(
    "by_shared_place",
    "but by taking a place that its twin may need",
    between=(-15, 0),
    known=-1,
    unknown=-1,
    says=Message("but {card} takes a place that {others} may need"),
)


@scores_moves
def turn_cards_up(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    if play.face_down > 0:
        award(sheet, TURN_CARD, play.card, 0)
        if not play.goes_up:
            award_each(sheet, BY_SHARED_PLACE, play.card, twins(play.card) & (spot.anchors | unseen(table, spot)))
        elif not play.is_safe:
            award(sheet, BY_UNSAFE_PLAY, play.card, 0)
