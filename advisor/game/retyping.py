"""Going back to cards that were typed wrongly."""

from __future__ import annotations

from advisor.game.cards import Pile
from advisor.game.errors import Message, PositionError
from advisor.game.in_progress import Game


def ask_again(game: Game) -> bool:
    """Go back to the last cards that were named in this turn, if any were. The moves since then are queued."""
    if not game.turns or not any(learned := game.learned_in_turn()[:-1]):
        return False
    turn, kept = game.turns[-1], max(number for number, places in enumerate(learned, 1) if places)
    game.queued, game.typed_ahead = (*(entry.move for entry in turn[kept:]), *game.queued), ()
    game.to_confirm |= set(learned[kept - 1])
    game.take_back(len(turn) - kept)
    return True


def retyped(game: Game, cards: Pile) -> Game | None:
    """The game with its undone turn made again, and these in place of the last cards that it showed."""
    position = game.position
    is_on_the_table = any(card and (position.column_of(card) or position.is_home(card)) for card in cards)
    if not (game.undone and game.to_confirm and all(cards[-1:])) or is_on_the_table:
        return None
    again, turn = game.fork(), [entry.move for entry in game.undone[-1]]
    for made, move in enumerate(turn):
        again.play(move, same_turn=made > 0)
    if not any(learned := again.learned_in_turn()):
        return None
    kept = max(number for number, places in enumerate(learned, 1) if places)
    again.take_back(len(turn) - kept)
    again.to_confirm = frozenset(learned[kept - 1])
    if (count := len(again.places_to_name())) != len(cards):
        problem = Message("to correct the move that was undone, type its {count} card(s) again.", count=count)
        raise PositionError(problem)
    again.name_shown(cards)
    again.queued = tuple(turn[kept:])
    return again
