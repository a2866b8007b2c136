"""Learning how deep the waste is, in a game that was joined when only its top cards showed."""

from __future__ import annotations

from dataclasses import replace

from advisor.game.cards import Pile
from advisor.game.errors import Message, PositionError
from advisor.game.moves import DRAW
from advisor.game.places import Place
from advisor.game.stages import Namings
from advisor.game.what_if import deepened
from advisor.session.in_progress import Game


def with_deeper_waste(game: Game, cards: int) -> Game:
    """This many cards that were counted at the end of the stock lie under the waste."""

    def moved(seen: Namings) -> Namings:
        return tuple((place if place.column else Place(0, place.depth + cards), card) for place, card in seen)

    record = game.record
    moves = tuple(replace(entry, seen=moved(entry.seen)) for entry in record.moves)
    deeper = replace(record, start=deepened(record.start, cards), moves=moves, seen=moved(record.seen))
    return Game.of(deeper) if cards else game


def with_depth_known(game: Game) -> Game:
    return game.assuming(replace(game.assumptions, waste="known"))


def may_hide_cards(game: Game) -> bool:
    """Whether the last waste card that was known has gone, and only the player can see if another is there."""
    return game.assumptions.depth_is_unknown and not game.position.waste


def with_cards_beneath(game: Game, cards: Pile) -> Game:
    """These cards show where the waste was taken to be empty. With none, it is."""
    if not cards:
        return with_depth_known(game)
    if not cards[-1] or any(game.position.stock[-len(cards) :]) or len(cards) > len(game.position.stock):
        raise PositionError(Message("type the card that shows, or - if there is none."))
    namings = tuple((Place(0, depth), card) for depth, card in enumerate(cards) if card)
    return with_deeper_waste(game, len(cards)).naming(namings)


def may_be_last_draw(game: Game) -> bool:
    return game.assumptions.depth_is_unknown and game.last_move == DRAW


def with_short_draw(game: Game, cards: Pile, expected: int) -> Game | None:
    """If the draw just made shows these, the stock has run out: they are too few, or the first were there before."""
    if not may_be_last_draw(game) or len(cards) > expected:
        return None
    before = game.stages[-2].position
    old = max(n for n in range(len(cards) + 1) if not n or (all(cards[:n]) and before.waste[-n:] == cards[:n]))
    if len(new := cards[old:]) == expected or any(before.stock[len(new) :]):
        return None
    game = with_depth_known(with_deeper_waste(game.back_to(len(game.moves) - 1), len(before.stock) - len(new)))
    if not new:
        return game
    game = game.played(DRAW)
    return game.naming(tuple((place, card) for place, card in zip(game.places_shown(), new, strict=True) if card))
