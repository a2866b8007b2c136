"""A hint for a game in progress, which knows what a position cannot: its guesses, and what drawing has shown.

Many apps never show the covered cards of a draw. The planner would go on drawing for ever to see them.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from advisor.advice.hint.adviser import Adviser
from advisor.advice.hint.results import Hint
from advisor.game.cards import Card
from advisor.game.doubts import Guess
from advisor.game.in_progress import Game
from advisor.game.moves import REDEAL, CardMove
from advisor.words.language import say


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
    advice = adviser.hint(view, top=top, why=why, think=think, seconds=seconds, guess=guess)
    if why or not advice.suggestions or advice.suggestions[0].first_card_move or all(view.talon):
        return advice
    best, tops = advice.suggestions[0], _tops_of_an_idle_pass(game)
    if tops and view.waste_top and (moves := view.places_for(view.waste_top)):
        line = adviser.hint(view, top=1, why=moves[0], think=think, guess=guess).compared
        assert line
        note = say("A whole pass has shown nothing better, and only playing from the waste brings other cards on top.")
        return Hint(
            view, "playable", advice.weights, (replace(line, ranked_lower=None),), notes=(note,), goal=advice.goal
        )
    if tops and not any(map(view.places_for, tops)):
        note = say("Stuck: a whole pass showed no card to play. Some cards were never seen, so that is not a proof.")
        return Hint(view, "stuck", advice.weights, notes=(note,), nudge=note, goal=advice.goal)
    if view.after(best.line).waste_top:  # So the draw shows no new card.
        return replace(advice, suggestions=(replace(best, purpose=say("Go on through the stock.")),), because=None)
    return advice


def _tops_of_an_idle_pass(game: Game) -> list[Card]:
    """The cards that came on top, if the player has gone right through the stock, seen each, and moved nothing."""
    made = zip(reversed(game.moves), reversed(game.stages), strict=False)
    clicks = list(takewhile(lambda pair: not isinstance(pair[0].move, CardMove), made))
    redeals = [at for at, (entry, _) in enumerate(clicks) if entry.move == REDEAL]
    tops = [stage.position.waste_top for _, stage in clicks[redeals[0] + 1 : redeals[1]]] if redeals[1:] else []
    return [card for card in tops if card] if all(tops) else []
