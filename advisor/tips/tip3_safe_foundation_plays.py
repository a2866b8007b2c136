"""Tip 3. A card may go up once both cards that could lie on it are up."""

from advisor.board.cardsets import ACES_AND_TWOS, children
from advisor.board.spot import Spot, Table
from advisor.game.errors import Message
from advisor.tips.sheet import Play, Sheet, award
from advisor.tips.tip import Tip, scores_moves

TIP = Tip(3, Message("Safe foundation plays"))

SAFE_FROM_COLUMN = TIP.weight(
    "safe_from_column",
    Message("a safe card up from a column"),
    between=(1, 15),
    known=2,
    unknown=2,
    says=Message("{card} is safe to send up, since {others} are up"),
)
SAFE_FROM_WASTE = TIP.weight(
    "safe_from_waste",
    Message("a safe card up from the waste"),
    between=(0.5, 15),
    known=2,
    unknown=2,
    says=Message("{card} is safe to send up, since {others} are up"),
)


@scores_moves
def safe_foundation_plays(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    if play.goes_up and play.is_safe and not play.card & ACES_AND_TWOS:
        award(sheet, SAFE_FROM_WASTE if play.from_waste else SAFE_FROM_COLUMN, play.card, children(play.card))
