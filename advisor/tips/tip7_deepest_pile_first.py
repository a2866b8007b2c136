"""Tip 7. Dig where most cards are face down, unless a column is nearly clear for a waiting king."""

from advisor.board.spot import Spot, Table
from advisor.game.errors import Message
from advisor.tips.sheet import Play, Sheet, award, enter, waiting_kings
from advisor.tips.tip import Tip, scores_moves

TIP = Tip(7, Message("Deepest pile first"))

EACH_FACE_DOWN = TIP.weight(
    "each_face_down",
    Message("each face-down card in the column turned"),
    between=(0.3, 10),
    known=2,
    unknown=2,
    says=Message("column {column} has {count} face down"),
)
CLEARS_FOR_KING = TIP.weight(
    "clears_for_king",
    Message("turning a column's last card while a king waits"),
    between=(0, 15),
    known=2,
    unknown=2,
    lesson=Message("Clear a column for a king"),
    says=Message("{card} turns the last face-down card of column {column}, and {any_of} is waiting for a column"),
)


@scores_moves
def deepest_pile_first(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    if play.face_down > 0:
        enter(sheet, EACH_FACE_DOWN, sheet.weights[EACH_FACE_DOWN] * play.face_down, play.card, 0)
        if play.face_down == 1 and waiting_kings(spot, play):
            award(sheet, CLEARS_FOR_KING, play.card, waiting_kings(spot, play))
