"""Tip 4. A card sent up takes no others, so keep places open."""

from advisor.board.bits import count, lowest
from advisor.board.cardsets import children, lower_in_suit, twins
from advisor.board.spot import UNLIMITED, Spot, Table, unseen
from advisor.game.errors import Message
from advisor.tips.sheet import Outlook, Play, Sheet, award, award_change, award_each, enter
from advisor.tips.tip import WITH_FEW_REDEALS, Tip, scores_endings, scores_moves
from advisor.tips.tip1_look_before_you_draw import COLUMN_UP_NOW
from advisor.tips.tip2_aces_and_twos_go_up import LOW_FROM_COLUMN
from advisor.tips.tip3_safe_foundation_plays import SAFE_FROM_COLUMN

TIP = Tip(4, Message("Mobility"))

STILL_NEEDED = TIP.weight(
    "still_needed",
    Message("an unsafe card up: each card that may need it"),
    between=(-10, -0.2),
    known=-2,
    unknown=-0.5,
    warns=7,
    says=Message("with {card} up, {any_of} has one place fewer"),
)
RANK_AHEAD = TIP.weight(
    "rank_ahead",
    Message("an unsafe card up: each rank ahead of the other colour"),
    between=(-5, 0),
    known=-0.5,
    unknown=-0.5,
    warns=5,
    says=Message("{card} is not yet safe to send up: {any_of} could lie on it"),
)
TAKE_BACK = TIP.weight(
    "take_back",
    Message("a card taken back, besides what going up can earn"),
    between=(-15, 0),
    known=-1,
    unknown=-1,
    matters=lambda rules, stock: rules.takeback,
    lesson=Message("Take back only for a gain"),
    says=Message("{card} has to come back from its foundation"),
)
OPENS_PLACE = TIP.weight(
    "opens_place",
    Message("a waste card that another card in view fits on"),
    between=(0, 10),
    known=1,
    unknown=2,
    says=Message("{card} makes a place for {any_of}"),
)
PLACE_FOR_UNSEEN = TIP.weight(
    "place_for_unseen",
    Message("each more unseen card that would have a move"),
    between=(0, 8),
    known=0.5,
    unknown=0,
    says=Message("if the next card is {any_of}, it will have a move"),
    says_lost=Message("if the next card is {any_of}, no place is ready for it any more"),
)
BY_SHARED_PLACE = TIP.weight(
    "by_shared_place",
    Message("turning a card by taking a place that its twin may need"),
    between=(-15, 0),
    known=-1,
    unknown=-1,
    says=Message("{card} takes a place that {others} could use"),
)
FOLLOWS_ON = TIP.weight(
    "follows_on",
    Message("each more stock card that plays after another has"),
    between=(0, 10),
    known=1,
    limited=0,
    matters=lambda rules, stock: stock != WITH_FEW_REDEALS,
    minor=True,
    says=Message("one more play from the stock would then let {any_of} follow"),
    says_lost=Message("one more play from the stock would then no longer let {none_of} follow"),
    says_used=Message("playing {others} now leaves less in reserve in the stock"),
)
DISPLACED = TIP.weight(
    "displaced",
    Message("each more card with no place, whose twin has one"),
    between=(-10, 0),
    known=-1,
    limited=0,
    minor=True,
    says=Message("no place is then open for {none_of}: the other card of that rank and colour has taken one"),
    says_lost=Message("the other card of the same rank and colour then no longer keeps {others} from a place"),
    says_used=Message("you play {others}, which had no place"),
)


@scores_moves
def mobility(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    takes = children(play.card)
    if play.goes_up and not play.is_safe:
        in_runs = spot.up & ~spot.anchors
        award_each(sheet, STILL_NEEDED, play.card, takes & ~spot.home & ~in_runs)
        behind = (lower_in_suit(lowest(takes)) | lower_in_suit(lowest(takes) + 1)) & ~spot.home
        enter(sheet, RANK_AHEAD, sheet.weights[RANK_AHEAD] * count(behind) / 2, play.card, takes & ~spot.home)
    elif play.from_home:
        # Repaying the most that going up can earn makes every circle of moves a loss.
        earned = max(max(sheet.weights[LOW_FROM_COLUMN], sheet.weights[SAFE_FROM_COLUMN]), sheet.weights[COLUMN_UP_NOW])
        if spot.talon & table.unknown_slots and spot.redeals == UNLIMITED:
            # A player with no notes sees and forgets the same cards in every pass, so places for them earn nothing.
            earned += sheet.weights[PLACE_FOR_UNSEEN] * count(takes & unseen(table, spot))
        enter(sheet, TAKE_BACK, sheet.weights[TAKE_BACK] - earned, play.card, 0)
    elif play.from_waste and not play.goes_up and takes & (spot.anchors | play.reach):
        award(sheet, OPENS_PLACE, play.card, takes & (spot.anchors | play.reach))
    elif play.face_down > 0 and not play.goes_up:
        award_each(sheet, BY_SHARED_PLACE, play.card, twins(play.card) & (spot.anchors | unseen(table, spot)))


@scores_endings
def places_left_open(sheet: Sheet, start: Outlook, end: Outlook, turns_card: bool) -> None:
    award_change(sheet, PLACE_FOR_UNSEEN, start.unseen_with_move, end.unseen_with_move)
    award_change(sheet, FOLLOWS_ON, start.follow_ups, end.follow_ups)
    award_change(sheet, DISPLACED, start.displaced, end.displaced)
