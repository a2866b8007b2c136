"""A hint for a game in progress, which knows what a position cannot: its guesses, and what drawing has shown.

Many apps never show the covered cards of a draw. The planner would go on drawing for ever to see them.
"""

from __future__ import annotations

from advisor.advice.hint.adviser import Adviser
from advisor.advice.hint.results import Hint
from advisor.game.doubts import Guess
from advisor.game.in_progress import Game


def hint_for(
    game: Game,
    adviser: Adviser,
    top: int = 1,
    why: str | None = None,
    think: bool = False,
    seconds: float | None = None,
    guess: Guess = Guess.NOTHING,
) -> Hint:
    view, guess = game.view_to_advise_on, max(guess, game.guess)
    return adviser.hint(view, top=top, why=why, think=think, seconds=seconds, guess=guess)
