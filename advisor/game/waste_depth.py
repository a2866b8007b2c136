"""Learning how deep the waste is, in a game that was joined when only its top cards showed."""

from __future__ import annotations

from advisor.game.cards import Pile
from advisor.game.in_progress import Game
from advisor.game.moves import DRAW
from advisor.game.records import Place


def may_hide_cards(game: Game) -> bool:
    """Whether the last waste card that was known has gone, and only the player can see if another is there."""
    return game.app.depth_is_guess and not game.position.waste


def with_cards_beneath(game: Game, cards: Pile) -> Game:
    """These cards show where the waste was taken to be empty. With none, it is."""
    game = game.fork()
    game.deepen(len(cards))
    game.name_cards({Place(0, depth): card for depth, card in enumerate(cards) if card})
    game.app = game.app._replace(depth_is_guess=bool(cards and game.position.stock))
    return game


def may_be_last_draw(game: Game) -> bool:
    return game.app.depth_is_guess and bool(game.turns) and game.moves[-1].move == DRAW


def with_short_draw(game: Game, cards: Pile) -> Game | None:
    """If the draw just made shows these, the stock has run out: they are too few, or the first were there before."""
    if not may_be_last_draw(game) or len(cards) > len(game.places_to_name()):
        return None
    before = game.stages[-2].position
    old = max(n for n in range(len(cards) + 1) if not n or (all(cards[:n]) and before.waste[-n:] == cards[:n]))
    if len(new := cards[old:]) == len(game.places_to_name()):
        return None
    game = game.fork()
    game.take_back(1)
    game.deepen(len(before.stock) - len(new))
    game.app = game.app._replace(depth_is_guess=False)
    if new:
        game.play(DRAW)
        game.name_shown(new)
    return game
