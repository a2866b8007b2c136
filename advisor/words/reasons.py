"""The tips' reasons in words."""

from __future__ import annotations

from advisor.game.errors import Message
from advisor.strategy import tips
from advisor.strategy.reasons import Reason
from advisor.words.language import phrase, say, translate
from advisor.words.moves import card_names

# {card} is the card moved, {others} are the cards that make it so, and {column} and {count} tell where the
# moved card lay and how many face-down cards were under it.
_REASONS = {
    tips.REDEAL: Message("reaching {card} uses up a redeal"),
    tips.PLACE_NOW: Message("{card} plays now, and may not surface again"),
    tips.WASTE_UP_NOW: Message("{card} goes up now, and may not surface again"),
    tips.COLUMN_UP_NOW: Message("{card} can go up before the next blind draw"),
    tips.LOW_FROM_COLUMN: Message("{card} is of no use in a column"),
    tips.LOW_FROM_WASTE: Message("{card} goes up from the waste"),
    tips.PLAYABLE_IN_REACH: Message("lets you play {others} from the stock"),
    tips.READY_IN_REACH: Message("lets {others} go up from the stock"),
    tips.CARD_IN_REACH: Message("brings {others} to the surface"),
    tips.CARD_BURIED: Message("buries {others} in the stock"),
    tips.SHIFTS_THREES: Message("taking {card} shifts the threes for the next pass"),
    tips.EARLY_IN_PASS: Message("taking {card} this early changes the rest of the next pass"),
    tips.SAFE_FROM_COLUMN: Message("{card} is safe: {others} are up"),
    tips.SAFE_FROM_WASTE: Message("{card} is safe: {others} are up"),
    tips.STILL_NEEDED: Message("{others} may still need {card}"),
    tips.RANK_AHEAD: Message("{card} runs ahead of the other colour"),
    tips.TAKE_BACK: Message("{card} has to come back down"),
    tips.TURN_UP_LEFT: Message("{others} can turn a card next"),
    tips.TURN_UP_NEAR: Message("{others} could turn a card after one waste play"),
    tips.OPENS_PLACE: Message("{card} makes a place for {others}"),
    tips.PLACE_FOR_UNSEEN: Message("makes a move ready for the unseen {others}"),
    tips.WASTE_TO_COLUMN: Message("{card} comes from the waste, not a column"),
    tips.TWIN_UNSEEN: Message("the unseen {others} may need the place of {card}"),
    tips.TWIN_WAITING: Message("{others} needs the place of {card}"),
    tips.FAR_FROM_HOME: Message("{card} cannot go up before the unseen {others}"),
    tips.TURN_CARD: Message("{card} turns up a card in column {column}"),
    tips.BY_UNSAFE_PLAY: Message("but {card} goes up before it is safe"),
    tips.BY_SHARED_PLACE: Message("but {card} takes a place that {others} may need"),
    tips.EACH_FACE_DOWN: Message("column {column} has {count} face down"),
    tips.CLEARS_FOR_KING: Message("column {column} is nearly clear for {others}"),
    tips.KING_WITH_QUEEN: Message("{card} takes {others}"),
    tips.KING_WITHOUT_QUEEN: Message("{card} has no queen in view to take"),
    tips.KING_SHUT_OUT: Message("{card} leaves no empty column for {others}"),
    tips.EMPTY_NO_KING: Message("{card} empties column {column} with no king to use it"),
    tips.EMPTY_FOR_KING: Message("{card} empties column {column} for {others}"),
}
# What a line leaves behind can be worse than before as well as better, or the other way about.
_REVERSED = {
    tips.PLAYABLE_IN_REACH: Message("fewer plays left in the stock: {others}"),
    tips.READY_IN_REACH: Message("fewer stock cards left to go up: {others}"),
    tips.CARD_IN_REACH: Message("fewer cards surface: {others}"),
    tips.CARD_BURIED: Message("fewer cards buried in the stock: {others}"),
    tips.PLACE_FOR_UNSEEN: Message("leaves no move for the unseen {others}"),
}
_MOST_CARDS_NAMED = 4


def reason_words(reason: Reason) -> str:
    is_reversed = (reason.points > 0) != (tips.WEIGHTS[reason.kind].high > 0)
    message = (_REVERSED if is_reversed else _REASONS)[reason.kind]
    others = card_names(reason.others[:_MOST_CARDS_NAMED]) + "…" * (len(reason.others) > _MOST_CARDS_NAMED)
    card = reason.card.symbol if reason.card else ""
    return translate(message.template).format(card=card, others=others, column=reason.column, count=reason.face_down)


def moves_words(count: int) -> str:
    return say("one card to move") if count == 1 else say("{count} cards to move", count=count)


def tip_name(tip: int) -> str:
    return phrase(tips.TIP_NAMES[tip])


def untrained_note() -> str:
    return say(
        "The net was not trained on these house rules. The search obeys them, but judges each line as if under the "
        "usual rules, so the chances are rough and run high."
    )
