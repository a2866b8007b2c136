"""The tips' reasons in words."""

from __future__ import annotations

from advisor.tips.reasons import Reason
from advisor.tips.tip import TIP_NAMES
from advisor.words.language import phrase, say, translate
from advisor.words.move_words import all_of, any_of


def reason_words(reason: Reason) -> str:
    weight = reason.weight
    message = {"plain": weight.says, "lost": weight.says_lost, "used": weight.says_used or weight.says_lost}[
        reason.sense
    ]
    if not message:
        return phrase(weight.meaning)
    return translate(message.template).format(
        card=reason.card.symbol if reason.card else "",
        others=all_of(reason.others),
        any_of=any_of(reason.others),
        column=reason.column,
        count=reason.face_down,
    )


def moves_words(count: int) -> str:
    return say("one card to move") if count == 1 else say("{count} cards to move", count=count)


def percent(chance: float) -> int:
    """A chance as it is shown. Every difference that is told is one between two of these."""
    return round(100 * chance)


def tip_name(tip: int) -> str:
    return phrase(TIP_NAMES[tip])


def untrained_note() -> str:
    return say("The engine was not trained on these house rules, so its chances are rough and run high.")
