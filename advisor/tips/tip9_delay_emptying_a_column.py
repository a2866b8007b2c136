"""Tip 9. An empty column serves only a king. A safe card going up is no place to build, so it is not held back."""

from advisor.board.spot import Spot, Table
from advisor.game.errors import Message
from advisor.tips.sheet import Play, Sheet, award, waiting_kings
from advisor.tips.tip import Tip, scores_moves

TIP = Tip(9, Message("Delay emptying a column"))

EMPTY_NO_KING = TIP.weight(
    "empty_no_king",
    Message("emptying a column with no king to use it"),
    between=(-15, -0.5),
    known=-3,
    unknown=-3,
    warns=8,
    says=Message("{card} empties column {column}, and no king needs it now"),
)
EMPTY_FOR_KING = TIP.weight(
    "empty_for_king",
    Message("emptying a column for a waiting king"),
    between=(0.2, 15),
    known=1,
    unknown=1,
    lesson=Message("A king is waiting"),
    says=Message("{card} empties column {column} for {any_of}"),
)


@scores_moves
def delay_emptying_a_column(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    if play.face_down == 0:
        kings = waiting_kings(spot, play)
        if kings:
            award(sheet, EMPTY_FOR_KING, play.card, kings)
        elif not (play.goes_up and play.is_safe):
            award(sheet, EMPTY_NO_KING, play.card, 0)
