"""How far to go back, once a try is lost."""

from __future__ import annotations

from bisect import bisect_left
from itertools import accumulate

from advisor import engine
from advisor.advice.hint.results import WayBack
from advisor.advice.solve.blockades import stuck_cards
from advisor.game.moves import CardMove, Line
from advisor.game.position import Position
from advisor.words.language import say
from advisor.words.move_words import move_words

KEPT = 0.8  # Of the deal's winnable guesses. An undo must leave this share, or a restart is the better way.
DIG_STATES, DIG_MEMORY = 500_000, 64 << 20


def way_back(deal: Position, start: Position, moves: Line) -> WayBack:
    """`moves` lead from `start` to the lost position. That is the `deal`, unless the game was corrected on the way.

    Both name every card that the player has seen.
    """
    hopes = engine.Hopes()
    won, is_lost = hopes.winnable_guesses(deal)
    if not won:
        if (is_lost or _is_blocked(deal)) and not deal.assumptions.is_guess:
            return WayBack("stop", _lost_deal(deal))
        words = say("No win was found for this deal, but that is not a proof. A restart may show more of its cards.")
        return WayBack("restart", words)
    may_win = say("The deal can be won.") if not deal.unknown_cards[1:] else say("The deal may still be won.")
    positions = list(accumulate(moves, Position.play, initial=start))
    among = won if start == deal else hopes.winnable_guesses(start)[0]

    def is_spoiled(made: int) -> bool:
        return len(hopes.winnable_guesses(positions[made], among)[0]) < KEPT * len(won)

    # A guess that is lost stays lost, so the move that spoiled them can be found by halving.
    made = bisect_left(range(len(moves)), True, key=is_spoiled) - 1
    if made < 0 or (start == deal and sum(isinstance(move, CardMove) for move in moves[:made]) < 2):
        return WayBack("restart", say("{verdict} Restart.", verdict=may_win))
    figures = {"verdict": may_win, "count": len(moves) - made, "move": move_words(positions[made], moves[made])}
    if len(moves) - made == 1:
        return WayBack("undo", say("{verdict} Undo the last move, {move}.", **figures), 1)
    return WayBack("undo", say("{verdict} Undo {count} moves, to before {move}.", **figures), len(moves) - made)


def _is_blocked(deal: Position) -> bool:
    if stuck_cards(deal):
        return True
    has_unknown = all(deal.talon) and bool(deal.unknown_cards[1:])
    return has_unknown and engine.Solver().dig(deal, DIG_STATES, DIG_MEMORY, with_line=False).verdict == "unwinnable"


def _lost_deal(deal: Position) -> str:
    if deal.assumptions.draw and deal.rules.draw == 3:
        return say("With draw 3, which was assumed, the cards that you have seen prove that this deal cannot be won.")
    return say("The cards that you have seen prove that this deal cannot be won, so no restart will help.")
