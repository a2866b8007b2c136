"""A doubt about a picture, as a question."""

from __future__ import annotations

from advisor.game.assumptions import Doubt
from advisor.game.checks import pile_name
from advisor.game.position import Position
from advisor.words.language import phrase, say
from advisor.words.move_words import sentence


def doubt_words(doubt: Doubt, position: Position) -> str:
    pile = sentence(phrase(pile_name(doubt.pile)))
    if doubt.card and doubt.other:
        return say("{pile}: {card} or {other}?", pile=pile, card=doubt.card.symbol, other=doubt.other.symbol)
    if doubt.face_down is not None:
        count = len(position.columns[int(doubt.pile) - 1].down)
        return say("{pile}: {count} face down, or {other}?", pile=pile, count=count, other=doubt.face_down)
    return say("Is the stock empty?") if doubt.pile == "stock" else pile_question(doubt.pile)


def pile_question(pile: str) -> str:
    return say("{pile}: is it as shown?", pile=sentence(phrase(pile_name(pile))))
