"""Tip 8. A king helps if it has a queen to take, and harms if it shuts out a king that covers cards."""

from advisor.board.cardsets import KINGS, children
from advisor.board.spot import Spot, Table, empty_columns, exposed, unseen
from advisor.game.errors import Message
from advisor.tips.sheet import Play, Sheet, award, award_each
from advisor.tips.tip import Tip, scores_moves

TIP = Tip(8, Message("The useful king"))

KING_WITH_QUEEN = TIP.weight(
    "king_with_queen",
    Message("a king placed, with a queen in view to take"),
    between=(0.5, 15),
    known=2,
    unknown=2,
    says=Message("{card} leaves a king free for {any_of}"),
)
KING_WITHOUT_QUEEN = TIP.weight(
    "king_without_queen",
    Message("a king placed, with no queen to take"),
    between=(-15, 0),
    known=-2,
    unknown=-1,
    warns=2,
    says=Message("{card} opens no new place for a waiting queen"),
)
KING_SHUT_OUT = TIP.weight(
    "king_shut_out",
    Message("a waste king placed: each buried king left no column"),
    between=(-15, 0),
    known=-1,
    unknown=0,
    says=Message("{card} takes the only empty column, which {any_of} may need"),
)


@scores_moves
def the_useful_king(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    if play.card & KINGS and not play.goes_up and not play.from_home:
        queens = children(play.card) & (spot.anchors | play.reach)
        if not play.from_waste and not play.card & exposed(spot):
            queens = 0  # It carries a queen already.
        award(sheet, KING_WITH_QUEEN if queens else KING_WITHOUT_QUEEN, play.card, queens)
        if play.from_waste and empty_columns(spot) == 1:
            award_each(sheet, KING_SHUT_OUT, play.card, KINGS & (spot.anchors | unseen(table, spot)))
