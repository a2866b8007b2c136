"""The tips' reasons in words."""

from __future__ import annotations

from advisor.tips.catalogue import TIP_NAMES
from advisor.tips.reasons import Reason
from advisor.words.language import phrase, say, translate
from advisor.words.move_words import all_of, any_of, none_of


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
        none_of=none_of(reason.others),
        column=reason.column,
        count=reason.face_down,
        redeals=reason.redeals,
    )


def moves_words(count: int) -> str:
    return say("one card to move") if count == 1 else say("{count} cards to move", count=count)


def percent(chance: float) -> int:
    """A chance as it is shown."""
    return round(100 * chance)


def tip_name(tip: int) -> str:
    return phrase(TIP_NAMES[tip])
