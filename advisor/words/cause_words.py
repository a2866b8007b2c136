"""Why one line beats another, in words."""

from __future__ import annotations

from advisor.game.errors import Message
from advisor.tips.catalogue import TIP_NAMES
from advisor.tips.reasons import Cause, CauseKind
from advisor.words.language import say, translate
from advisor.words.move_words import all_of, any_of, none_of, sentence

# {better} and {other} name the two lines. {0}, {1} and so on are the cause's numbers.
_CAUSES: dict[CauseKind, Message] = {
    "takes_place": Message("{other} puts {by} on {on}, the only place that {cards} has"),
    "shares_place": Message("{other} puts {by} on {on}, the place that {better} uses for {cards}"),
    "takes_column": Message("{other} gives the empty column to {by}, and leaves none for {cards}"),
    "covers": Message("{better} sends {cards} up; {other} buries it under {by}"),
    "sent_up": Message("{other} sends {by} up, which leaves {cards} nowhere to go"),
    "wrong_king": Message("{other} chooses {by}, which cannot take {cards}; {on} can"),
    "out_of_reach": Message("{other} takes {by}, which shifts the threes and leaves {cards} out of reach"),
    "too_soon": Message(
        "{other} takes {by} too soon: that shifts the threes, so the moves of {better} no longer get at {cards}"
    ),
    "frees": Message(
        "{better} takes {by}, which frees {cards} from the stock; after {other}, drawing does not reach {none_of}"
    ),
    "uncovers": Message(
        "{better} takes {by}, which uncovers {cards} in the waste; after {other}, drawing does not reach {none_of}"
    ),
    "reaches": Message("after {better}, drawing reaches {cards}; after {other}, it does not"),
    "into_reach": Message(
        "{better} takes {by}, which shifts the threes: drawing then reaches {cards}, and after {other} it does not"
    ),
    "locks": Message(
        "{better} leaves {by} ready to play, which would bring {cards} within reach; after {other}, drawing does not "
        "reach {none_of}, and no earlier stock card has a move"
    ),
    "passes": Message("{other} draws past {cards}, which has a move, and drawing does not bring it back"),
    "buries": Message("{other} covers {cards}, and drawing does not bring it back; {better} turns a card first"),
    "last_pass": Message("{other} draws past {cards}, which has a move, and this is the last pass"),
    "ladder": Message(
        "{better} builds {cards} into a run from the stock; after {other}, {by} has no place when its turn comes"
    ),
    "stock_out": Message(
        "{better} gets {cards} out of the stock; after {other}, {by} has no place when its turn comes"
    ),
    "vanishes": Message("{better} plays {cards} while it can; after {other}, its place is gone"),
    "saves_redeal": Message("{better} turns its card sooner (redeals left: {0}, and after {other} {1})"),
    "comes_again": Message("{cards} comes round again in the next pass (redeals left: {0}), so it can wait"),
    "after_the_draw": Message(
        "{by} can still move after a draw; moving it now takes the place that {cards} could use whenever it shows"
    ),
    "turns": Message("{better} turns a card, and {other} does not"),
    "can_wait": Message("{cards} can still turn its card after {better}, but after {other}, {by} has no move"),
    "next_turn": Message("after {better}, {any_of} can turn another card; after {other}, it has no move"),
    "turn_ready": Message(
        "after {better}, {any_of} is ready to turn another card; after {other}, it needs other moves first"
    ),
    "deeper": Message("column {0} has {1} cards face down, and column {2} only {3}"),
    "deeper_first": Message(
        "column {0} has {1} cards face down, and column {2} only {3}; {cards} can still turn its card afterwards"
    ),
    "stock_place": Message("{other} puts {by} on {on}, where {cards} may need to go from the stock"),
    "empties": Message("{other} empties column {0} by moving {cards}, and no king is ready for it"),
    "can_follow": Message(
        "{other} commits {cards} now; that can still be done after {better}, when you have seen one more card"
    ),
    "clears": Message(
        "{better} turns the last face-down card of column {0}, and {cards} is waiting for an empty column"
    ),
    "unseen_place": Message("{other} puts {by} on {on}, where {cards}, not seen yet, may need to go"),
    "unseen_column": Message("{other} gives the empty column to {by}, when {any_of}, not seen yet, may need it"),
    "unseen_sent_up": Message("{other} sends {by} up, when {any_of}, not seen yet, may need to lie on it"),
    "unseen": Message(
        "if the next card is {any_of} ({0} of {1} unseen), {better} has a place ready for it and {other} does not"
    ),
    "stock_play": Message("after {better}, you can play {any_of} from the stock; after {other}, you cannot"),
    "in_reserve": Message(
        "{other} commits {cards} now; after {better} it can still be played, once you know whether it helps"
    ),
    "shifts": Message(
        "{other} takes {cards} now, which shifts the threes; after {better} it can still go up, once you know whether "
        "that helps"
    ),
    "columns_first": Message("{other} takes {cards} from the stock; {better} turns a card with what is in the columns"),
    "keeps_line": Message(
        "{better} turns a card without the stock, and {other} can still be played after it, when you know more"
    ),
    "needless": Message("{other} also plays {cards}, which it does not need, before the new card shows what is wanted"),
    "safe_first": Message("{cards} is of no use in a column, and {better} sends it up at once"),
    "free_look": Message("look through the stock first: {cards} can still move afterwards, and you will know more"),
    "dead": Message("after {other} the game cannot be won"),
    "dead_if": Message(
        "if the next card is {any_of} ({0} of {1} unseen), {other} leaves the game dead; {better} does not"
    ),
    "lost_if": Message("if the next card is {any_of}, {better} wins and {other} loses"),
}
# In their place where the first number is 1: the card would turn another, or it is the drawing that matters.
_VARIANTS: dict[CauseKind, Message] = {
    "in_reserve": Message(
        "{other} takes {cards} now, and leaves {on} out of reach; after {better}, drawing reaches both"
    ),
    "ladder": Message(
        "{better} builds {cards} into a run from the stock; after {other}, drawing does not reach {by} in time"
    ),
    "stock_out": Message("{better} gets {cards} out of the stock; after {other}, drawing does not reach {by} in time"),
    "vanishes": Message("{better} plays {cards} while it can; after {other}, drawing does not reach it"),
    "takes_place": Message("{other} puts {by} on {on}, the place that {cards} needs to turn a card"),
    "shares_place": Message("{other} puts {by} on {on}, where {cards} could go to turn a card"),
    "takes_column": Message("{other} gives the empty column to {by}, when {cards} needs it to turn a card"),
}
# Some of them again, for one move that has just been named.
_HARMS: dict[CauseKind, Message] = {
    "takes_place": Message("{cards} needs that place"),
    "shares_place": Message("{cards} could use that place"),
    "takes_column": Message("{cards} needs that column"),
    "covers": Message("that covers {cards}, which {better} sends up"),
    "sent_up": Message("that leaves {cards} nowhere to go"),
    "wrong_king": Message("it cannot take {cards}, and {on} can"),
    "out_of_reach": Message("that shifts the threes, and drawing no longer brings {none_of} on top"),
    "unseen_place": Message("{cards}, not seen yet, may need that place"),
    "unseen_column": Message("{any_of}, not seen yet, may need that column"),
    "unseen_sent_up": Message("{any_of}, not seen yet, may need to lie on it"),
    "shifts": Message("that shifts the threes, and it can still go up after {better}"),
    "in_reserve": Message("it can wait, since you can still play it after {better}"),
}


def can_follow_a_move(cause: Cause) -> bool:
    return cause.kind in _HARMS


def cause_words(cause: Cause, better: str, other: str | None) -> str:
    """A clause, with no capital and no full stop. Without `other`, it follows the name of a harmful move."""
    messages = _HARMS if not other else _VARIANTS if cause.kind in _VARIANTS and cause.numbers[0] else _CAUSES
    cards = {"cards": all_of(cause.cards), "any_of": any_of(cause.cards), "none_of": none_of(cause.cards)}
    cards |= {name: card.symbol for name, card in (("by", cause.by), ("on", cause.on)) if card}
    if cause.kind in ("frees", "into_reach") and cause.by and cause.on:
        cards["by"] = all_of([cause.by, cause.on])
    return translate(messages[cause.kind].template).format(*cause.numbers, better=better, other=other, **cards)


def deeper_words(column: int, depth: int, other_column: int, other_depth: int) -> str:
    return translate(_CAUSES["deeper"].template).format(column, depth, other_column, other_depth)


def with_tip(clause: str, tip: int | None, lesson: Message | None = None) -> str:
    """The clause as a sentence that cites its tip. The bare number would mislead where the lesson is an exception."""
    if not tip:
        return sentence(say("{clause}.", clause=clause))
    if lesson and lesson.template != TIP_NAMES[tip].template:
        return sentence(say("{clause} (tip {number}'s exception).", clause=clause, number=tip))
    return sentence(say("{clause} (tip {number}).", clause=clause, number=tip))


def tips_prefer_line_two() -> str:
    return say("By score alone, the tips would play line 2.")
