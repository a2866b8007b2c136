"""The nine tips, each written once. The same code ranks a hint, explains it and plays the benchmark."""

from __future__ import annotations

from typing import Annotated, NamedTuple, Protocol

from advisor.engine.bits import count, lowest
from advisor.engine.cardsets import (
    ACES_AND_TWOS,
    KINGS,
    children,
    lower_in_suit,
    ready,
    safe_by_tip,
    suit_of,
    twins,
)
from advisor.engine.compiler import kernel, small_kernel
from advisor.engine.records import Floats, Ints
from advisor.engine.spot import (
    CARD,
    UP,
    Spot,
    Table,
    cards_under,
    empty_columns,
    in_reach,
    in_reach_this_pass,
    in_talon,
    liftable,
    unseen,
    with_a_place,
)
from advisor.strategy import tips as weight

MOST_ENTRIES = 4096


class Sheet(Protocol):
    """The weights in force and the points so far. While `explaining`, it also notes why."""

    weights: Annotated[Floats, "f8", weight.WEIGHT_COUNT]
    score: float
    explaining: int
    entries: int
    kind: Annotated[Ints, "i8", MOST_ENTRIES]
    points: Annotated[Floats, "f8", MOST_ENTRIES]
    moved: Annotated[Ints, "i8", MOST_ENTRIES]  # The card that the entry is about, as a set.
    others: Annotated[Ints, "i8", MOST_ENTRIES]  # The cards that make it so.


class Play(NamedTuple):
    """One move, as the tips see it."""

    card: int  # As a set.
    goes_up: bool
    from_waste: bool
    from_home: bool
    is_safe: bool
    face_down: int  # How many lie under the card; -1 unless it heads its column.
    reach: int


@small_kernel
def _enter(sheet: Sheet, kind: int, points: float, card: int, others: int) -> None:
    sheet.score += points
    if sheet.explaining:
        _note(sheet, kind, points, card, others)


@kernel
def _note(sheet: Sheet, kind: int, points: float, card: int, others: int) -> None:
    entry = sheet.entries
    if points != 0 and entry < MOST_ENTRIES:
        sheet.kind[entry], sheet.points[entry] = kind, points
        sheet.moved[entry], sheet.others[entry] = card, others
        sheet.entries += 1


@small_kernel
def _award(sheet: Sheet, kind: int, play: Play) -> None:
    _enter(sheet, kind, sheet.weights[kind], play.card, 0)


@small_kernel
def _award_each(sheet: Sheet, kind: int, card: int, others: int) -> None:
    _enter(sheet, kind, sheet.weights[kind] * count(others), card, others)


@small_kernel
def _award_change(sheet: Sheet, kind: int, before: int, after: int) -> None:
    change = count(after) - count(before)
    _enter(sheet, kind, sheet.weights[kind] * change, 0, after & ~before if change > 0 else before & ~after)


@small_kernel
def _waiting_kings(spot: Spot, play: Play) -> int:
    """The kings in view that want an empty column, if there are more of them than empty columns."""
    kings = KINGS & (spot.anchors | play.reach) & ~play.card
    return kings if count(kings) > empty_columns(spot) else 0


@small_kernel
def look_before_you_draw(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    """Tip 1. Moves cost a little, but with the stock unknown a chance passed over may not come again."""
    _award(sheet, weight.EACH_MOVE, play)
    if play.from_waste:
        _award(sheet, weight.WASTE_UP_NOW if play.goes_up else weight.PLACE_NOW, play)
        if spot.redeals > 0 and not play.card & in_reach_this_pass(table, spot):
            _award(sheet, weight.REDEAL, play)
    elif play.goes_up and not play.is_safe:
        _award(sheet, weight.COLUMN_UP_NOW, play)


@small_kernel
def aces_and_twos_go_up(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    """Tip 2. Its warning covers every waste card: taking one changes which cards surface."""
    if play.goes_up and play.card & ACES_AND_TWOS:
        _award(sheet, weight.LOW_FROM_WASTE if play.from_waste else weight.LOW_FROM_COLUMN, play)
    if play.from_waste and table.draw == 3 and spot.talon & table.unknown_slots:
        to_come = count(spot.talon >> table.slot_of[lowest(play.card)]) - 1
        if to_come and (count(spot.talon) - to_come) % 3 == 0:
            _award(sheet, weight.SHIFTS_THREES, play)
        share = to_come / count(spot.talon)
        _enter(sheet, weight.EARLY_IN_PASS, sheet.weights[weight.EARLY_IN_PASS] * share, play.card, 0)


@small_kernel
def safe_foundation_plays(sheet: Sheet, play: Play) -> None:
    """Tip 3."""
    if play.goes_up and play.is_safe and not play.card & ACES_AND_TWOS:
        kind = weight.SAFE_FROM_WASTE if play.from_waste else weight.SAFE_FROM_COLUMN
        _enter(sheet, kind, sheet.weights[kind], play.card, children(play.card))


@small_kernel
def mobility(sheet: Sheet, spot: Spot, play: Play) -> None:
    """Tip 4. A card sent up takes no others."""
    takes = children(play.card)
    if play.goes_up and not play.is_safe:
        in_runs = spot.up & ~spot.anchors
        _award_each(sheet, weight.STILL_NEEDED, play.card, takes & ~spot.home & ~in_runs)
        other_colour = suit_of(lowest(takes)) | suit_of(lowest(takes) + 1)
        behind = other_colour & ((takes & -takes) - 1) & ~spot.home
        _enter(sheet, weight.RANK_AHEAD, sheet.weights[weight.RANK_AHEAD] * count(behind) / 2, play.card, 0)
    elif play.from_home:
        # Repaying the most that going up can earn makes every circle of moves a loss.
        safe = max(sheet.weights[weight.LOW_FROM_COLUMN], sheet.weights[weight.SAFE_FROM_COLUMN])
        earned = max(safe, sheet.weights[weight.COLUMN_UP_NOW])
        _enter(sheet, weight.TAKE_BACK, sheet.weights[weight.TAKE_BACK] - earned, play.card, 0)
    elif play.from_waste and not play.goes_up and takes & (spot.anchors | play.reach):
        opens = sheet.weights[weight.OPENS_PLACE]
        _enter(sheet, weight.OPENS_PLACE, opens, play.card, takes & (spot.anchors | play.reach))


@small_kernel
def columns_before_waste(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    """Tip 5. A waste card takes a place that a column card may need."""
    if play.from_waste and not play.goes_up:
        _award(sheet, weight.WASTE_TO_COLUMN, play)
        if not play.card & KINGS:
            _award_each(sheet, weight.TWIN_UNSEEN, play.card, twins(play.card) & unseen(table, spot))
            _award_each(sheet, weight.TWIN_WAITING, play.card, twins(play.card) & spot.anchors)
        _award_each(sheet, weight.FAR_FROM_HOME, play.card, lower_in_suit(lowest(play.card)) & unseen(table, spot))


@small_kernel
def turn_cards_up(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    """Tip 6, and its exception for an unsafe foundation play."""
    if play.face_down > 0:
        _award(sheet, weight.TURN_CARD, play)
        if not play.goes_up:
            rival = twins(play.card) & (spot.anchors | unseen(table, spot))
            _award_each(sheet, weight.BY_SHARED_PLACE, play.card, rival)
        elif not play.is_safe:
            _award(sheet, weight.BY_UNSAFE_PLAY, play)


@small_kernel
def deepest_pile_first(sheet: Sheet, spot: Spot, play: Play) -> None:
    """Tip 7, and its exception for a column that a king is waiting for."""
    if play.face_down > 0:
        _enter(sheet, weight.EACH_FACE_DOWN, sheet.weights[weight.EACH_FACE_DOWN] * play.face_down, play.card, 0)
        kings = _waiting_kings(spot, play)
        if play.face_down == 1 and kings:
            _enter(sheet, weight.CLEARS_FOR_KING, sheet.weights[weight.CLEARS_FOR_KING], play.card, kings)


@small_kernel
def the_useful_king(sheet: Sheet, table: Table, spot: Spot, play: Play) -> None:
    """Tip 8. A king helps if it has a queen to take, and harms if it shuts out one that covers cards."""
    if play.card & KINGS and not play.goes_up and not play.from_home:
        queens = children(play.card) & (spot.anchors | play.reach)
        kind = weight.KING_WITH_QUEEN if queens else weight.KING_WITHOUT_QUEEN
        _enter(sheet, kind, sheet.weights[kind], play.card, queens)
        if play.from_waste and empty_columns(spot) == 1:
            _award_each(sheet, weight.KING_SHUT_OUT, play.card, KINGS & (spot.anchors | unseen(table, spot)))


@small_kernel
def delay_emptying_a_column(sheet: Sheet, spot: Spot, play: Play) -> None:
    """Tip 9. A safe card going up is no place to build, so it is not held back."""
    if play.face_down == 0:
        kings = _waiting_kings(spot, play)
        if kings:
            _enter(sheet, weight.EMPTY_FOR_KING, sheet.weights[weight.EMPTY_FOR_KING], play.card, kings)
        elif not (play.goes_up and play.is_safe):
            _award(sheet, weight.EMPTY_NO_KING, play)


@kernel
def score_move(sheet: Sheet, table: Table, spot: Spot, move: int, reach: int) -> None:
    """Add the points of one move. `reach` is the talon cards on offer in the spot."""
    card = 1 << (move & CARD)
    play = Play(
        card,
        move & UP != 0,
        card & (spot.up | spot.home) == 0,
        card & spot.home != 0,
        card & (safe_by_tip(spot.home) | ACES_AND_TWOS) != 0,
        cards_under(table, spot, move & CARD) if card & spot.anchors else -1,
        reach,
    )
    look_before_you_draw(sheet, table, spot, play)
    aces_and_twos_go_up(sheet, table, spot, play)
    safe_foundation_plays(sheet, play)
    mobility(sheet, spot, play)
    columns_before_waste(sheet, table, spot, play)
    turn_cards_up(sheet, table, spot, play)
    deepest_pile_first(sheet, spot, play)
    the_useful_king(sheet, table, spot, play)
    delay_emptying_a_column(sheet, spot, play)


class Outlook(NamedTuple):
    """What a spot leaves the player, each as a set of cards."""

    reach: int
    playable: int
    goes_up: int
    buried: int
    unseen_with_move: int
    turn_ups: int
    near_turn_ups: int


@kernel
def outlook(table: Table, spot: Spot) -> Outlook:
    reach, fits, goes_up = in_reach(table, spot), with_a_place(spot), ready(spot.home)
    turn_ups = spot.anchors & (fits | liftable(spot))
    near = spot.anchors & ~turn_ups & (children(reach & fits) | ready(spot.home | (reach & goes_up)))
    anchors = turn_ups | near
    while anchors:
        if not cards_under(table, spot, lowest(anchors)):
            turn_ups &= ~(anchors & -anchors)
            near &= ~(anchors & -anchors)
        anchors &= anchors - 1
    buried = in_talon(table, spot) & ~reach
    with_move = unseen(table, spot) & (fits | goes_up) & ~KINGS
    return Outlook(reach, reach & (fits | goes_up), reach & goes_up, buried, with_move, turn_ups, near)


@kernel
def score_ending(sheet: Sheet, start: Outlook, end: Outlook, turns_card: bool) -> None:
    """Add the points for what a line leaves behind: in the stock (tip 2) and on the table (tip 4)."""
    _award_change(sheet, weight.PLAYABLE_IN_REACH, start.playable, end.playable)
    _award_change(sheet, weight.READY_IN_REACH, start.goes_up, end.goes_up)
    _award_change(sheet, weight.CARD_IN_REACH, start.reach, end.reach)
    _award_change(sheet, weight.CARD_BURIED, start.buried, end.buried)
    _award_change(sheet, weight.PLACE_FOR_UNSEEN, start.unseen_with_move, end.unseen_with_move)
    if turns_card:
        _award_each(sheet, weight.TURN_UP_LEFT, 0, end.turn_ups)
        _award_each(sheet, weight.TURN_UP_NEAR, 0, end.near_turn_ups)
