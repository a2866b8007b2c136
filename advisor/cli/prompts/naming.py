"""Asking for the cards that a move has shown."""

from __future__ import annotations

from advisor.cli.output import show
from advisor.formats.card_text import parse_pile
from advisor.formats.sighting_text import is_nothing
from advisor.game.errors import Message, PositionError
from advisor.game.in_progress import Game
from advisor.game.moves import DRAW, REDEAL
from advisor.game.records import card_at
from advisor.game.waste_depth import may_be_last_draw, with_cards_beneath, with_short_draw
from advisor.words.language import say


def card_question(game: Game) -> str:
    if not (places := game.places_to_name()):
        return say("The top card of the waste (- if it is empty): ")
    if places[0].column:
        question = say("The card turned up in column {number}", number=places[0].column)
    elif len(places) == 1:
        question = say("The top card of the waste")
    else:
        question = say("The {count} cards of this draw, playable one last", count=len(places))
    if named := [card.symbol for place in places if (card := card_at(game.position, place))]:
        return say("{question} (Enter for {cards}): ", question=question, cards=" ".join(named))
    if may_be_last_draw(game):
        return say("{question} (fewer if the stock ran out, - for none): ", question=question)
    if game.queued[:1] in ((DRAW,), (REDEAL,)) and not places[0].column and not game.is_looking:
        return say("{question} (Enter if you missed that): ", question=question)
    return say("{question}: ", question=question)


def answer_card_question(game: Game, answer: str) -> Game:
    """An answer that shows how deep the waste is gives a new game, so that `undo` can take it back whole."""
    places, cards = game.places_to_name(), () if is_nothing(answer) else parse_pile(answer)
    if not places:
        if not (is_nothing(answer) or (any(cards[-1:]) and len(cards) <= len(game.position.stock))):
            raise PositionError(Message("type the card that shows, or - if there is none."))
        return with_cards_beneath(game, cards)
    if answer and (ended := with_short_draw(game, cards)):
        show(say("So the stock has run out. If not, type undo, and then ? for each card that you cannot see."))
        if game.queued:
            show(say("The clicks after that one were not made here. Type d for each that you made."))
        return ended
    game.name_shown(cards if answer else tuple(card_at(game.position, place) for place in places))
    return game
