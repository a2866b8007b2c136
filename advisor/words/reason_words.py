"""The tips' reasons in words."""

from __future__ import annotations

from advisor.tips.reasons import Reason
from advisor.tips.tip import TIP_NAMES
from advisor.words.language import phrase, say, translate
from advisor.words.move_words import card_names

_MOST_CARDS_NAMED = 4


def reason_words(reason: Reason) -> str:
    weight = reason.weight
    message = weight.says_reversed if (reason.points > 0) != (weight.high > 0) else weight.says
    if not message:
        return weight.meaning
    others = card_names(reason.others[:_MOST_CARDS_NAMED]) + "…" * (len(reason.others) > _MOST_CARDS_NAMED)
    card = reason.card.symbol if reason.card else ""
    return translate(message.template).format(card=card, others=others, column=reason.column, count=reason.face_down)


def moves_words(count: int) -> str:
    return say("one card to move") if count == 1 else say("{count} cards to move", count=count)


def tip_name(tip: int) -> str:
    return phrase(TIP_NAMES[tip])


def untrained_note() -> str:
    return say(
        "The net was not trained on these house rules. The search obeys them, but judges each line as if under the "
        "usual rules, so the chances are rough and run high."
    )
