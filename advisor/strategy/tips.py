"""The nine tips and their weights.

Each constant is a weight's place in `WEIGHTS`, and also the kind of reason that the weight gives. A range
keeps the sign that the tip asks for, and a tip's main weight has a floor, so that a tuned tip still means
what it says.
"""

from __future__ import annotations

from dataclasses import dataclass

from advisor.game.errors import Message

TIP_NAMES = {
    1: Message("Look before you draw"),
    2: Message("Aces and twos go up"),
    3: Message("Safe foundation plays"),
    4: Message("Mobility"),
    5: Message("Columns before waste"),
    6: Message("Turn cards up"),
    7: Message("Deepest pile first"),
    8: Message("The useful king"),
    9: Message("Delay emptying a column"),
}

KNOWN, UNKNOWN = "known_stock", "unknown_stock"
STOCKS = (KNOWN, UNKNOWN)


@dataclass(frozen=True, slots=True)
class Weight:
    """One number that a tip is judged by. `stocks` says which of a preset's two sets hold it."""

    tip: int
    name: str
    low: float
    high: float
    meaning: str
    stocks: tuple[str, ...]


WEIGHTS: list[Weight] = []


def _weight(tip: int, name: str, low: float, high: float, meaning: str, only: str | None = None) -> int:
    WEIGHTS.append(Weight(tip, name, low, high, meaning, (only,) if only else STOCKS))
    return len(WEIGHTS) - 1


EACH_MOVE = _weight(1, "each_move", -5, -0.05, "each card moved: not every move is useful")
REDEAL = _weight(1, "redeal", -40, 0, "using up a redeal, where they are limited")
PLACE_NOW = _weight(1, "place_now", 0.5, 20, "a waste card to a column before a blind draw", UNKNOWN)
WASTE_UP_NOW = _weight(1, "waste_up_now", 0.5, 20, "a waste card up before a blind draw", UNKNOWN)
COLUMN_UP_NOW = _weight(1, "column_up_now", 0, 15, "an unsafe column card up before a blind draw", UNKNOWN)

LOW_FROM_COLUMN = _weight(2, "low_from_column", 1, 15, "an ace or two up from a column")
LOW_FROM_WASTE = _weight(2, "low_from_waste", 0.5, 15, "an ace or two up from the waste")
PLAYABLE_IN_REACH = _weight(2, "playable_in_reach", 0, 10, "each more stock card that surfaces and plays", KNOWN)
READY_IN_REACH = _weight(2, "ready_in_reach", 0, 10, "and more if it can go up", KNOWN)
CARD_IN_REACH = _weight(2, "card_in_reach", 0, 5, "each more stock card that surfaces at all", KNOWN)
CARD_BURIED = _weight(2, "card_buried", -8, 0, "each more stock card that does not surface", KNOWN)
SHIFTS_THREES = _weight(2, "shifts_threes", -10, 0, "a waste play that shifts the threes", UNKNOWN)
EARLY_IN_PASS = _weight(2, "early_in_pass", -10, 0, "a waste play, by the share of the pass to come", UNKNOWN)

SAFE_FROM_COLUMN = _weight(3, "safe_from_column", 1, 15, "a safe card up from a column")
SAFE_FROM_WASTE = _weight(3, "safe_from_waste", 0.5, 15, "a safe card up from the waste")

STILL_NEEDED = _weight(4, "still_needed", -10, -0.2, "an unsafe card up: each card that may need it")
RANK_AHEAD = _weight(4, "rank_ahead", -5, 0, "an unsafe card up: each rank ahead of the other colour")
TAKE_BACK = _weight(4, "take_back", -15, 0, "a card taken back, besides what going up can earn")
TURN_UP_LEFT = _weight(4, "turn_up_left", 0, 15, "each other card that can be turned up afterwards")
TURN_UP_NEAR = _weight(4, "turn_up_near", 0, 15, "each card that one more waste play would turn up", KNOWN)
OPENS_PLACE = _weight(4, "opens_place", 0, 10, "a waste card that another card in view fits on")
PLACE_FOR_UNSEEN = _weight(4, "place_for_unseen", 0, 8, "each more unseen card that would have a move")

WASTE_TO_COLUMN = _weight(5, "waste_to_column", -15, -0.2, "a waste card to a column")
TWIN_UNSEEN = _weight(5, "twin_unseen", -20, 0, "and its twin, still unseen, may need that place")
TWIN_WAITING = _weight(5, "twin_waiting", -20, 0, "and its twin, heading a column, needs that place")
FAR_FROM_HOME = _weight(5, "far_from_home", -5, 0, "and each unseen card that must go up before it")

TURN_CARD = _weight(6, "turn_card", 5, 40, "turning up a card")
BY_UNSAFE_PLAY = _weight(6, "by_unsafe_play", -15, 0, "but by an unsafe foundation play")
BY_SHARED_PLACE = _weight(6, "by_shared_place", -15, 0, "but by taking a place that its twin may need")

EACH_FACE_DOWN = _weight(7, "each_face_down", 0.3, 10, "each face-down card in the column turned")
CLEARS_FOR_KING = _weight(7, "clears_for_king", 0, 15, "its last one, while a king waits for a column")

KING_WITH_QUEEN = _weight(8, "king_with_queen", 0.5, 15, "a king placed, with a queen in view to take")
KING_WITHOUT_QUEEN = _weight(8, "king_without_queen", -15, 0, "a king placed, with none")
KING_SHUT_OUT = _weight(8, "king_shut_out", -15, 0, "a waste king placed: each buried king left no column")

EMPTY_NO_KING = _weight(9, "empty_no_king", -15, -0.5, "emptying a column with no king to use it")
EMPTY_FOR_KING = _weight(9, "empty_for_king", 0.2, 15, "emptying a column for a waiting king")

WEIGHT_COUNT = len(WEIGHTS)
