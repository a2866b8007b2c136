"""Which of a line's reasons bear on this position. The tips score by rules of thumb, and some miss the point here."""

from __future__ import annotations

from collections.abc import Sequence

from advisor.advice.hint.endings import Ending
from advisor.game.cards import KING, Card
from advisor.tips.reasons import Reason
from advisor.tips.tip1_look_before_you_draw import COLUMN_UP_NOW, PLACE_NOW, WASTE_UP_NOW
from advisor.tips.tip2_aces_and_twos_go_up import CARD_IN_REACH, PLAYABLE_IN_REACH
from advisor.tips.tip4_mobility import BY_SHARED_PLACE, OPENS_PLACE, PLACE_FOR_UNSEEN, RANK_AHEAD, STILL_NEEDED
from advisor.tips.tip5_columns_before_waste import FAR_FROM_HOME, TWIN_UNSEEN, TWIN_WAITING
from advisor.tips.tip6_turn_cards_up import TURN_UP_LEFT
from advisor.tips.tip7_deepest_pile_first import EACH_FACE_DOWN
from advisor.tips.tip8_the_useful_king import KING_SHUT_OUT, KING_WITHOUT_QUEEN
from advisor.tips.tip9_delay_emptying_a_column import EMPTY_NO_KING


def teaches(fact: Reason, line: Ending, rivals: Sequence[Ending] = ()) -> bool:
    """A reason that does not is only in the full account of points."""
    kind, cards = fact.kind, fact.others
    if fact.weight.minor or fact.sense == "used":
        return False  # A card that is played no longer counts as waiting to be played. That is bookkeeping.
    if kind == EACH_FACE_DOWN:
        return _digs_deepest(line, rivals)
    if kind in (PLACE_NOW, WASTE_UP_NOW):
        return all(fact.card in rival.position.waste[:-1] for rival in rivals)  # Else it is not drawn past.
    if kind == TURN_UP_LEFT:
        return all(map(line.can_move, cards)) and any(_needs_the_line(card, line, rivals) for card in cards)
    if kind == PLAYABLE_IN_REACH:
        # If they surface either way, it is a place that has changed, and not the order of the stock.
        is_so = all(map(line.strands, cards)) if fact.sense == "lost" else True
        return is_so and is_about_the_order(fact, line)
    if kind in (CARD_IN_REACH, FAR_FROM_HOME, COLUMN_UP_NOW):
        return False  # These count for something over many games, but say little of any one.
    if kind == PLACE_FOR_UNSEEN:
        return fact.sense == "lost" or any(map(line.has_a_column, cards))
    if kind in (STILL_NEEDED, RANK_AHEAD):
        return not all(line.position.is_ready(card) or line.position.is_home(card) for card in cards)
    if kind in (BY_SHARED_PLACE, TWIN_UNSEEN, TWIN_WAITING):
        unseen = line.start.unknown_cards
        return all(not line.position.places_for(card) if card in unseen else line.strands(card) for card in cards)
    if kind == EMPTY_NO_KING:
        return not any(card.rank == KING for card in line.placed)  # The line may go on to find one.
    if kind == KING_SHUT_OUT:
        return all(rival.has_a_column(card) or card in rival.placed for rival in rivals for card in cards)
    if kind == KING_WITHOUT_QUEEN:
        return not any(up[:1] == (fact.card,) and up[1:] for _, up in line.position.columns)
    return kind != OPENS_PLACE or not set(cards).intersection(line.moved)  # Else a step says so.


def is_about_the_order(fact: Reason, line: Ending) -> bool:
    """Whether the line has changed which of the fact's cards come on top."""
    return any(
        card not in line.moved and (card in line.reach) != (card in line.start.in_reach()) for card in fact.others
    )


def _needs_the_line(card: Card, line: Ending, rivals: Sequence[Ending]) -> bool:
    """Whether the line gives the card its move, or keeps one that a rival takes away."""
    if not line.start.places_for(card):
        return True
    return any(card not in rival.turn_ups + rival.moved for rival in rivals)


def _digs_deepest(line: Ending, rivals: Sequence[Ending]) -> bool:
    """Whether its pile is deeper than each rival's. With no rival, whether it is the deepest of all."""
    columns = line.start.columns
    depths = [len(columns[one.turning - 1].down) for one in rivals if one.turning]
    depths = depths or [len(down) for number, (down, _) in enumerate(columns, 1) if down and number != line.turning]
    return bool(line.turning and depths) and len(columns[(line.turning or 1) - 1].down) > max(depths)
