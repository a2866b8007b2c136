"""Why one line beats another, in words."""

from __future__ import annotations

from advisor.game.errors import Message
from advisor.tips.catalogue import TIP_NAMES
from advisor.tips.reasons import Cause, CauseKind
from advisor.words.language import say, translate
from advisor.words.move_words import all_of, any_of, sentence

# {better} and {other} name the two lines. {0}, {1} and so on are the cause's numbers.
_CAUSES: dict[CauseKind, Message] = {
    "deeper": Message("column {0} has {1} cards face down, and column {2} only {3}"),
    "turns": Message("{better} turns a card, and {other} does not"),
    "takes_place": Message("{other} puts {by} in the place that {cards} needs"),
    "sent_up": Message("{other} sends {by} up, which leaves {cards} nowhere to go"),
    "wrong_king": Message("{other} chooses {by}, which cannot take {cards}; the king of {better} can"),
    "next_turn": Message("after {better}, {any_of} has a move that turns another card; after {other} it has none yet"),
    "can_wait": Message("{cards} can still turn its card after {better}, but {by} has no move yet after {other}"),
    "passes": Message("{other} draws past {cards}, which has a move"),
    "last_pass": Message("{other} draws past {cards}, which has a move, and this is the last pass"),
    "saves_redeal": Message("{better} turns its card sooner (redeals left: {0}, and after {other} {1})"),
    "after_the_draw": Message(
        "{by} can still move after a draw; moving it now takes the place that {cards} could use whenever it shows"
    ),
    "comes_again": Message("{cards} comes round again in the next pass (redeals left: {0}), so it can wait"),
    "out_of_reach": Message(
        "{other} takes {by}, which shifts the threes: {cards} no longer shows, and {better} has a move for it"
    ),
    "gone": Message("after {other}, drawing no longer brings {cards} on top, and {better} has a move for it"),
    "spoils": Message(
        "{other} takes {by} too soon: {better} then fails, since {cards} does not show when its turn comes"
    ),
    "into_reach": Message("{better} shifts the threes so that {cards} can be drawn and played; {other} does not"),
    "stock_play": Message("{better} leaves a move for {cards} in the stock, and {other} does not"),
    "in_reserve": Message("{other} plays {cards} from the stock now; after {better} you still can, when it helps"),
    "unseen": Message(
        "if the next card is {any_of} ({0} of {1} unseen), {better} has a move for it and {other} has none"
    ),
    "free_look": Message("look through the stock first: {cards} can still move afterwards, and you will know more"),
    "dead": Message("after {other} the game cannot be won"),
    "dead_if": Message(
        "if the next card is {any_of} ({0} of {1} unseen), {other} leaves the game dead; {better} does not"
    ),
    "lost_if": Message("if the next card is {any_of}, {better} wins and {other} loses"),
}
# Some of them again, for one move that has just been named.
_HARMS: dict[CauseKind, Message] = {
    "takes_place": Message("{cards} needs that place"),
    "sent_up": Message("that leaves {cards} nowhere to go"),
    "wrong_king": Message("it cannot take {cards}, and the king of {better} can"),
    "out_of_reach": Message("that shifts the threes, and drawing no longer brings {cards} on top"),
    "gone": Message("drawing then no longer brings {cards} on top, and {better} has a move for it"),
}


def cause_words(cause: Cause, better: str, other: str | None) -> str:
    """A clause, with no capital and no full stop. Without `other`, it follows the name of a harmful move."""
    cards, by = cause.cards, cause.by.symbol if cause.by else ""
    template = translate((_CAUSES if other else _HARMS)[cause.kind].template)
    return template.format(*cause.numbers, better=better, other=other, cards=all_of(cards), any_of=any_of(cards), by=by)


def with_tip(clause: str, tip: int | None, lesson: Message | None = None) -> str:
    """The clause as a sentence that cites its tip. The bare number would mislead where the lesson is an exception."""
    if not tip:
        return sentence(say("{clause}.", clause=clause))
    if lesson and lesson.template != TIP_NAMES[tip].template:
        return sentence(say("{clause} (tip {number}'s exception).", clause=clause, number=tip))
    return sentence(say("{clause} (tip {number}).", clause=clause, number=tip))


def tips_prefer_line_two() -> str:
    return say("By score alone, the tips would play line 2.")
